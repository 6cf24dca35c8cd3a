"""Trace the outlines of patches of pixels, which is how a bitmap font becomes a TrueType font.

Positions are in pixels, with y going down from the top of the picture.
"""

from collections import defaultdict
from collections.abc import Iterator

from PIL import Image

Pixel = tuple[int, int]
"""The x and y of a pixel."""
Corner = tuple[int, int]
"""The x and y of a point where pixels meet. Pixel (x, y) has corner (x, y) at its top left."""
Step = tuple[int, int]
"""The change in x and y along one side of a pixel."""

_EAST = (1, 0)
_SOUTH = (0, 1)
_WEST = (-1, 0)
_NORTH = (0, -1)
_RIGHT_TURN: dict[Step | None, Step] = {_EAST: _SOUTH, _SOUTH: _WEST, _WEST: _NORTH, _NORTH: _EAST}

_BYTES_PER_COLOUR = 4
_ALPHA = 3


def inked_pixels(ink: Image.Image) -> set[Pixel]:
    """Return the pixels that are set in a one-bit image."""
    width = ink.width
    values = ink.tobytes("raw", "L") if width else b""
    return {(index % width, index // width) for index, value in enumerate(values) if value}


def pixels_by_colour(picture: Image.Image) -> dict[bytes, set[Pixel]]:
    """Return the pixels of each colour in an RGBA image, by the colour's four bytes. Clear pixels are left out."""
    width = picture.width
    channels = picture.tobytes() if width else b""
    pixels = defaultdict(set)
    for index, alpha in enumerate(channels[_ALPHA::_BYTES_PER_COLOUR]):
        if alpha:
            start = index * _BYTES_PER_COLOUR
            colour = channels[start : start + _BYTES_PER_COLOUR]
            pixels[colour].add((index % width, index // width))
    return pixels


def outlines_of(inked: set[Pixel]) -> Iterator[list[Corner]]:
    """Yield the corners of each closed loop that bounds some pixels of ink.

    A loop has the ink on its right, so it goes clockwise round a patch of ink and anticlockwise round a hole.

    >>> list(outlines_of({(0, 0), (1, 0)}))
    [[(0, 0), (2, 0), (2, 1), (0, 1)]]
    """
    edges = _boundary_edges(inked)
    for start in sorted(edges):
        while edges[start]:
            yield _trace_loop(edges, start)


def _boundary_edges(inked: set[Pixel]) -> dict[Corner, list[Step]]:
    """Return every side of a pixel that has ink on its right and none on its left, as the steps from each corner."""
    edges: dict[Corner, list[Step]] = defaultdict(list)
    for x, y in inked:
        if (x, y - 1) not in inked:
            edges[x, y].append(_EAST)
        if (x + 1, y) not in inked:
            edges[x + 1, y].append(_SOUTH)
        if (x, y + 1) not in inked:
            edges[x + 1, y + 1].append(_WEST)
        if (x - 1, y) not in inked:
            edges[x, y + 1].append(_NORTH)
    return edges


def _trace_loop(edges: dict[Corner, list[Step]], start: Corner) -> list[Corner]:
    """Follow edges from `start` until they lead back there, and return the corners at which the path turns.

    The edges that it follows are removed from `edges`.
    """
    loop = []
    corner = start
    heading = None
    while True:
        # There is a choice of step only where two pixels touch at a corner. Turning right keeps those pixels apart.
        choices = edges[corner]
        right_turn = _RIGHT_TURN.get(heading)
        step = right_turn if right_turn in choices else min(choices)
        choices.remove(step)
        if step != heading:
            loop.append(corner)
        heading = step
        corner = (corner[0] + step[0], corner[1] + step[1])
        if corner == start:
            return loop

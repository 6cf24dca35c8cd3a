"""Drawing in "pens", which are indices into a palette. The colours are applied only when the picture is shown.

Pixels of the emulated screens are often not square. So a border has two thicknesses: `side` for its left and right
edges, and `top` for its top and bottom edges.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.sprite import Sprite
from retro_minefield.screen.text import ScreenFont

Pattern = tuple[str, ...]
"""The rows of a small picture that repeats. A `#` is painted, and any other character leaves its pixel alone."""
CHECKERBOARD: Pattern = ("#.", ".#")

_PEN_COUNT = 256
_OPAQUE = 255
_TRANSPARENT = 0


class Canvas:
    """A picture to draw on, held as a Pillow image with one byte, the pen, for each pixel."""

    def __init__(self, size: Size, pen: int | None = 0) -> None:
        """Make a canvas filled with `pen`. None leaves the memory uncleared, for a caller that paints every pixel."""
        self.image = Image.new("L", size, pen)
        self.box = Box(0, 0, *size)

    def copy(self) -> "Canvas":
        duplicate = Canvas(self.box.size, pen=None)
        duplicate.image.paste(self.image)
        return duplicate

    @contextmanager
    def clipped_to(self, box: Box) -> Iterator["Canvas"]:
        """Give a `with` block a canvas to draw on. Only what it draws inside the box reaches this canvas."""
        draft = self.copy()
        yield draft
        self.image.paste(draft.image.crop(box.edges), box.origin)

    def fill(self, box: Box, pen: int) -> None:
        if box.width > 0 and box.height > 0:
            self.image.paste(pen, box.edges)

    def outline(self, box: Box, pen: int, side: int = 1, top: int = 1) -> None:
        """Draw a border just inside the box."""
        for edge in box.rim(side, top):
            self.fill(edge, pen)

    def line(self, points: Sequence[Point], pen: int) -> None:
        """Join the points with straight lines."""
        ImageDraw.Draw(self.image).line(points, pen)

    def bevel(self, box: Box, upper_left: int, lower_right: int, side: int = 1, top: int = 1) -> None:
        """Draw a border in two pens, which makes the box look raised or sunken.

        The top and left edges get the pen `upper_left`, and the other two get `lower_right`. The pens meet along a
        diagonal in the upper right and lower left corners.
        """
        self.outline(box, lower_right, side, top)
        for row in range(top):
            slant = row * side // top
            row_of_top_edge = Box(box.x, box.y + row, box.width - 1 - slant, 1)
            row_of_lower_left_corner = Box(box.x, box.bottom - 1 - row, 1 + slant, 1)
            self.fill(row_of_top_edge, upper_left)
            self.fill(row_of_lower_left_corner, upper_left)
        left_edge = Box(box.x, box.y, side, box.height - top)
        self.fill(left_edge, upper_left)

    def pattern(self, box: Box, pen: int, pattern: Pattern, origin: Point | None = None) -> None:
        """Paint a repeating pattern over the box. Its first pixel lies on `origin`, by default the box's corner."""
        if box.width > 0 and box.height > 0:
            origin_x, origin_y = origin or box.origin
            phase = Point((box.x - origin_x) % len(pattern[0]), (box.y - origin_y) % len(pattern))
            self.image.paste(pen, box.origin, _pattern_mask(pattern, box.size, phase))

    def remap(self, box: Box, pens: Sequence[int]) -> None:
        """Turn each pen `p` in the box into `pens[p]`. Pens beyond the end of that list stay as they are."""
        if box.width > 0 and box.height > 0:
            table = bytes(pens) + bytes(range(len(pens), _PEN_COUNT))
            pixels = self.image.crop(box.edges).tobytes()
            remapped = Image.frombytes("L", box.size, pixels.translate(table))
            self.image.paste(remapped, box.origin)

    def remap_outline(self, box: Box, pens: Sequence[int], side: int = 1, top: int = 1) -> None:
        """Do as `remap` does, but only to a border just inside the box."""
        for edge in box.rim(side, top):
            self.remap(edge, pens)

    def stamp(self, sprite: Sprite, at: Point) -> None:
        """Draw a sprite with its upper left corner at `at`. Its transparent pixels leave the canvas alone."""
        self.image.paste(sprite.pixels, at, sprite.mask)

    def stamp_centred(self, sprite: Sprite, box: Box) -> None:
        self.stamp(sprite, box.centred(sprite.size).origin)

    def ink(self, mask: Image.Image, at: Point, pen: int) -> None:
        """Paint `pen` wherever the mask is set, with the mask's upper left corner at `at`."""
        if mask.width:
            self.image.paste(pen, at, mask)

    def text(self, font: ScreenFont, text: str, at: Point, pen: int) -> None:
        """Draw one line of text with its upper left corner at `at`."""
        self.ink(font.render(text), at, pen)

    def text_centred(self, font: ScreenFont, text: str, box: Box, pen: int) -> None:
        self.text(font, text, box.centred(font.size(text)).origin, pen)

    def tiles(self, at: Point, tile: Size, columns: Iterable[Sequence[bytes]]) -> None:
        """Draw columns of tiles side by side, from `at` rightwards. Each tile is its pens, row after row.

        The bytes of a column's tiles, joined end to end, are already the pixels of one tall picture. So a whole column
        takes a single paste, which is what makes drawing a large field quick.
        """
        for index, column in enumerate(columns):
            strip = Image.frombytes("L", (tile.width, tile.height * len(column)), b"".join(column))
            self.image.paste(strip, (at.x + index * tile.width, at.y))


class _CachedPaint(NamedTuple):
    box: Box
    shows: object
    image: Image.Image


class PaintCache:
    """A cache for one part of the screen that is slow to paint and seldom changes."""

    def __init__(self) -> None:
        self._cached: _CachedPaint | None = None

    def paint(self, canvas: Canvas, box: Box, shows: object, paint: Callable[[Canvas], object]) -> None:
        """Call `paint`, or paste the pixels that it made last time if `box` and `shows` are the same as then.

        `shows` is the key of the cache: any value that changes whenever the picture does. `paint` must fill the whole
        box, or else the cache would keep the old background too.
        """
        cached = self._cached
        if cached and cached.box == box and cached.shows == shows:
            canvas.image.paste(cached.image, box.origin)
        else:
            paint(canvas)
            self._cached = _CachedPaint(box, shows, canvas.image.crop(box.edges))


@lru_cache(maxsize=128)
def _pattern_mask(pattern: Pattern, size: Size, phase: Point) -> Image.Image:
    """Return a mask of `size` that is filled with the pattern, and starts at the pattern's pixel `phase`."""
    # One more repeat covers the remainder of the division, and another covers the phase.
    repeats = size.width // len(pattern[0]) + 2
    full_rows = []
    for row in pattern:
        one_repeat = bytes(_OPAQUE if pixel == "#" else _TRANSPARENT for pixel in row)
        full_rows.append((one_repeat * repeats)[phase.x : phase.x + size.width])
    pixels = b"".join(full_rows[(y + phase.y) % len(full_rows)] for y in range(size.height))
    return Image.frombytes("L", size, pixels)

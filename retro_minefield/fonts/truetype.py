"""Write a bitmap font as TrueType or WOFF2, by tracing an outline round each patch of ink.

At a font size equal to the bitmap font's height, the result is the same pixel for pixel. TrueType measures in font
units, with y going up from the baseline. Here the em is the font's height, and a pixel is a whole number of units.

This module needs fontTools, which is optional, so it is imported only when it is needed.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.ttProgram import Program
from PIL import Image

from retro_minefield.files.errors import check_range
from retro_minefield.fonts.bdf import ascii_name
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont, Glyph

Corner = tuple[int, int]
"""The x and y of a point where pixels meet. Pixel (x, y) has corner (x, y) at its top left."""
Step = tuple[int, int]
"""The change in x and y along one side of a pixel."""

_EAST = (1, 0)
_SOUTH = (0, 1)
_WEST = (-1, 0)
_NORTH = (0, -1)
_RIGHT_TURN: dict[Step | None, Step] = {_EAST: _SOUTH, _SOUTH: _WEST, _WEST: _NORTH, _NORTH: _EAST}

_USUAL_UNITS_PER_PIXEL = 64
_LARGEST_EM = 16_384
_LARGEST_COORDINATE = 32_767
_MOST_CORNERS = 32_000
_LONGEST_POSTSCRIPT_STEM = 50

# Values of the OS/2 table.
_MAY_BE_EMBEDDED = 0
_REGULAR_STYLE = 0x40
_LATIN_1_CODE_PAGE = 1

_PROGRAM_THAT_DOES_NOTHING = b"\xb0\x00\x21"  # PUSHB 0; POP
_PROGRAM_STACK_SIZE = 4
_MADE_IN_1993 = 2_808_691_200
"""The date that every font is given, in seconds since 1904. A fixed date gives the same bytes on every run."""


def write_truetype(font: BitmapFont, face: str, *, compressed: bool) -> bytes:
    """Return a font as a TrueType file, or as WOFF2 if `compressed`. `face` is the name of the font's family."""
    units_per_pixel = _units_per_pixel(font)
    builder = FontBuilder(font.height * units_per_pixel, isTTF=True)
    _add_glyphs(builder, font, units_per_pixel)
    _add_names(builder, face, font.height)
    _add_line_metrics(builder, font, units_per_pixel)
    _turn_off_automatic_hinting(builder)

    builder.updateHead(created=_MADE_IN_1993, modified=_MADE_IN_1993)
    builder.font.recalcTimestamp = False
    builder.font.flavor = "woff2" if compressed else None
    stream = io.BytesIO()
    builder.save(stream)
    return stream.getvalue()


def _units_per_pixel(font: BitmapFont) -> int:
    """Return the size of a pixel in font units. It is smaller in a font so large that it would pass a limit."""
    reach = max(abs(glyph.bearing) + glyph.ink.width + abs(glyph.advance) for glyph in font.glyphs.values())
    return min(_USUAL_UNITS_PER_PIXEL, _LARGEST_EM // font.height, _LARGEST_COORDINATE // max(1, reach))


def _add_glyphs(builder: FontBuilder, font: BitmapFont, units_per_pixel: int) -> None:
    """Add the glyphs' outlines and widths, and the map from characters to glyphs."""
    # TrueType wants its default glyph, `.notdef`, to come first. `DEFAULT` is negative, so sorting puts it there.
    names = {code: ".notdef" if code == DEFAULT else f"uni{code:04X}" for code in sorted(font.glyphs)}
    glyphs = {name: font.glyphs[code] for code, name in names.items()}
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({code: name for code, name in names.items() if code != DEFAULT})
    builder.setupGlyf({name: _draw_outline(glyph, font.ascent, units_per_pixel) for name, glyph in glyphs.items()})

    metrics = {}
    for name, glyph in glyphs.items():
        left_side_bearing = getattr(builder.font["glyf"][name], "xMin", 0)  # An empty outline has no xMin.
        metrics[name] = (_forward_advance(glyph) * units_per_pixel, left_side_bearing)
    builder.setupHorizontalMetrics(metrics)


def _forward_advance(glyph: Glyph) -> int:
    """Return a glyph's advance, or 0 if that is negative. TrueType cannot move the pen backwards."""
    return max(0, glyph.advance)


def _add_names(builder: FontBuilder, face: str, height: int) -> None:
    """Name the font. Each height is a separate family, such as "topaz 8"."""
    family = f"{face} {height}"
    postscript_stem = re.sub(r"\W", "", ascii_name(face))[:_LONGEST_POSTSCRIPT_STEM]
    names = {
        "familyName": family,
        "styleName": "Regular",
        "uniqueFontIdentifier": family,
        "fullName": family,
        "psName": f"{postscript_stem}-{height}",
        "version": "Version 1.0",
    }
    builder.setupNameTable(names, mac=False)


def _add_line_metrics(builder: FontBuilder, font: BitmapFont, units_per_pixel: int) -> None:
    """Add the tables that give the height of a line, the font's style, and whether the font is monospaced."""
    ascent = font.ascent * units_per_pixel
    descent = font.descent * units_per_pixel
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent, lineGap=0)
    builder.setupOS2(
        sTypoAscender=ascent,
        sTypoDescender=-descent,
        sTypoLineGap=0,
        usWinAscent=ascent,
        usWinDescent=descent,
        fsType=_MAY_BE_EMBEDDED,
        fsSelection=_REGULAR_STYLE,
        ulCodePageRange1=_LATIN_1_CODE_PAGE,
    )
    advances = {_forward_advance(glyph) for glyph in font.glyphs.values()}
    builder.setupPost(isFixedPitch=1 if len(advances) == 1 else 0)


def _turn_off_automatic_hinting(builder: FontBuilder) -> None:
    """Add a font program that does nothing. FreeType would reshape the glyphs of a font that had no program."""
    table = newTable("fpgm")
    table.program = Program()
    table.program.fromBytecode(_PROGRAM_THAT_DOES_NOTHING)
    builder.font["fpgm"] = table
    builder.font["maxp"].maxStackElements = _PROGRAM_STACK_SIZE


def _draw_outline(glyph: Glyph, ascent: int, units_per_pixel: int) -> Any:
    """Return a glyph as fontTools keeps it: its outlines, in font units."""
    pen = TTGlyphPen(None)
    corner_count = 0
    for loop in outlines_of(glyph.ink):
        corner_count += len(loop)
        check_range("the number of corners in one glyph", corner_count, 0, _MOST_CORNERS)
        points = [((glyph.bearing + x) * units_per_pixel, (ascent - y) * units_per_pixel) for x, y in loop]
        pen.moveTo(points[0])
        for point in points[1:]:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def outlines_of(ink: Image.Image) -> Iterator[list[Corner]]:
    """Yield the corners of each closed loop that bounds the ink of a one-bit image.

    A loop has the ink on its right, so it goes clockwise round a patch of ink and anticlockwise round a hole.

    >>> list(outlines_of(Image.new("1", (2, 1), 1)))
    [[(0, 0), (2, 0), (2, 1), (0, 1)]]
    """
    edges = _boundary_edges(ink)
    for start in sorted(edges):
        while edges[start]:
            yield _trace_loop(edges, start)


def _boundary_edges(ink: Image.Image) -> dict[Corner, list[Step]]:
    """Return every side of a pixel that has ink on its right and none on its left, as the steps from each corner."""
    pixels = ink.tobytes("raw", "L") if ink.width else b""
    inked = {(index % ink.width, index // ink.width) for index, value in enumerate(pixels) if value}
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

"""TrueType and WOFF2, with an outline round each patch of ink. At a font size of its height it is pixel for pixel."""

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

from retro_minefield.fonts.bdf import ascii_name
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont, Glyph
from retro_minefield.formats.files import check_range

Point = tuple[int, int]
_UNITS, _LARGEST_EM, _LARGEST_COORDINATE, _MOST_POINTS = 64, 16_384, 32_767, 32_000
_DO_NOTHING = b"\xb0\x00\x21"
"""A font program, without which FreeType's automatic hinting would reshape the glyphs."""
_MADE_IN_1993 = 2_808_691_200
"""In seconds since 1904. A fixed date gives the same bytes on every run."""


def write_truetype(font: BitmapFont, face: str, *, compressed: bool) -> bytes:
    reach = max(abs(glyph.bearing) + glyph.ink.width + abs(glyph.advance) for glyph in font.glyphs.values())
    unit = min(_UNITS, _LARGEST_EM // font.height, _LARGEST_COORDINATE // max(1, reach))
    ascent, descent = (font.baseline + 1) * unit, (font.height - font.baseline - 1) * unit
    names = {code: ".notdef" if code == DEFAULT else f"uni{code:04X}" for code in sorted(font.glyphs)}
    builder = FontBuilder(font.height * unit, isTTF=True)
    builder.setupGlyphOrder(list(names.values()))
    builder.setupCharacterMap({code: name for code, name in names.items() if code != DEFAULT})
    builder.setupGlyf({name: _outlined(font.glyphs[code], font.baseline, unit) for code, name in names.items()})
    outlines, advances = builder.font["glyf"], {name: max(0, font.glyphs[code].advance) for code, name in names.items()}
    builder.setupHorizontalMetrics(
        {name: (advance * unit, getattr(outlines[name], "xMin", 0)) for name, advance in advances.items()}
    )
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent, lineGap=0)
    family, plain = f"{face} {font.height}", re.sub(r"[^\w]", "", ascii_name(face))[:50]
    builder.setupNameTable(
        {
            "familyName": family,
            "styleName": "Regular",
            "uniqueFontIdentifier": family,
            "fullName": family,
            "psName": f"{plain}-{font.height}",
            "version": "Version 1.0",
        },
        mac=False,
    )
    builder.setupOS2(
        sTypoAscender=ascent,
        sTypoDescender=-descent,
        sTypoLineGap=0,
        usWinAscent=ascent,
        usWinDescent=descent,
        fsType=0,
        fsSelection=0x40,
        ulCodePageRange1=1,
    )
    builder.setupPost(isFixedPitch=int(len(set(advances.values())) == 1))
    builder.font["fpgm"] = newTable("fpgm")
    builder.font["fpgm"].program = Program()
    builder.font["fpgm"].program.fromBytecode(_DO_NOTHING)
    builder.font["maxp"].maxStackElements = 4
    builder.updateHead(created=_MADE_IN_1993, modified=_MADE_IN_1993)
    builder.font.recalcTimestamp, builder.font.flavor = False, "woff2" if compressed else None
    builder.save(stream := io.BytesIO())
    return stream.getvalue()


def _outlined(glyph: Glyph, baseline: int, unit: int) -> Any:
    pen, points = TTGlyphPen(None), 0
    for loop in outlines_of(glyph.ink):
        check_range("the number of corners in one glyph", points := points + len(loop), 0, _MOST_POINTS)
        first, *others = (((glyph.bearing + x) * unit, (baseline + 1 - y) * unit) for x, y in loop)
        pen.moveTo(first)
        for point in others:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def outlines_of(ink: Image.Image) -> Iterator[list[Point]]:
    """The corners of each loop, with the ink on its right.

    >>> list(outlines_of(Image.new("1", (2, 1), 1)))
    [[(0, 0), (2, 0), (2, 1), (0, 1)]]
    """
    pixels = ink.tobytes("raw", "L") if ink.width else b""
    inked = {(index % ink.width, index // ink.width) for index, value in enumerate(pixels) if value}
    ways: dict[Point, list[Point]] = defaultdict(list)
    for x, y in inked:
        for start, (dx, dy) in (
            ((x, y), (1, 0)),
            ((x + 1, y), (0, 1)),
            ((x + 1, y + 1), (-1, 0)),
            ((x, y + 1), (0, -1)),
        ):
            if (x + dy, y - dx) not in inked:
                ways[start].append((dx, dy))
    for start in sorted(ways):
        while ways[start]:
            loop, point, heading = list[Point](), start, (0, 0)
            while not loop or point != start:
                right = (-heading[1], heading[0])  # Where two pixels touch at a corner, that keeps them apart.
                way = right if right in ways[point] else min(ways[point])
                ways[point].remove(way)
                loop += [point] * (way != heading)
                point, heading = (point[0] + way[0], point[1] + way[1]), way
            yield loop

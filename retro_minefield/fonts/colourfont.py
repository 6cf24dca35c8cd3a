"""The part of a ColorTextFont that follows its TextFont."""

import struct
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from retro_minefield.fonts.hunk import region
from retro_minefield.formats.files import check_range
from retro_minefield.formats.planes import pens_of, twelve_bit_colours

_AT = 110
_GREY_STEPS, _ANTI_ALIASED = 2, 4


class ColorTextFont(NamedTuple):
    flags: int
    depth: int
    fg_color: int
    low: int
    high: int
    plane_pick: int
    plane_on_off: int
    color_font_colors: int


_RECORD, _COLOURS = struct.Struct(">H6BI"), struct.Struct(">2xHI")


def colour_strike(memory: bytes, size: tuple[int, int], warn: Callable[[str], None]) -> Image.Image:
    """All glyphs side by side, in RGBA."""
    font = ColorTextFont(*_RECORD.unpack(region(memory, "the colour header", _AT, _RECORD.size)))
    check_range("Depth", font.depth, 1, 8)
    pointers_at, planes = _AT + _RECORD.size, []
    for bit in range(font.depth):
        if font.plane_pick >> bit & 1:  # Only the planes that have data have a pointer.
            pointer, pointers_at = int.from_bytes(region(memory, "a plane's pointer", pointers_at, 4)), pointers_at + 4
            planes.append(Image.frombytes("1", size, region(memory, f"plane {bit}", pointer, size[0] // 8 * size[1])))
        else:
            planes.append(Image.new("1", size, font.plane_on_off >> bit & 1))
    pens = pens_of(planes, size)
    pens.putpalette(bytes(4) + b"".join(_colours(memory, font, warn)[1:]), "RGBA")
    return pens.convert("RGBA")


def _colours(memory: bytes, font: ColorTextFont, warn: Callable[[str], None]) -> list[bytes]:
    count, table = 1 << font.depth, b""
    if font.flags & _ANTI_ALIASED:
        full = font.high or count - 1
        return [bytes([255, 255, 255, min(255, 255 * pen // full)]) for pen in range(count)]
    if font.color_font_colors:
        entries, pointer = _COLOURS.unpack(region(memory, "the colour record", font.color_font_colors, _COLOURS.size))
        table = (
            twelve_bit_colours(region(memory, "the colour table", pointer, 2 * min(entries, count))) if entries else b""
        )
    if len(table) < 3 * min(count, font.high + 1) and not font.flags & _GREY_STEPS:
        warn("it does not give all its colours, so greys stand in")
    return [(table[3 * pen : 3 * pen + 3] or bytes([255 * pen // (count - 1)] * 3)) + b"\xff" for pen in range(count)]

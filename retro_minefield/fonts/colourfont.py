"""Read the pixels and colours of an Amiga colour font.

A colour font has a ColorTextFont record straight after the TextFont record that every font has. Its strike, the one
wide bitmap that holds all the glyphs side by side, is kept as up to eight planes. Each plane gives one bit of every
pixel's pen, which is the pixel's number in the palette.

`memory` is the font's file as AmigaOS would load it. Every pointer is an offset into `memory`.
"""

import struct
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from retro_minefield.files.errors import check_range
from retro_minefield.files.planes import merge_bitplanes, twelve_bit_colours
from retro_minefield.fonts.hunk import region


class ColorTextFont(NamedTuple):
    """The AmigaOS record of that name, from ctf_Flags to ctf_ColorFontColors. The pointers to the planes follow it."""

    flags: int
    depth: int
    """The number of planes."""
    fg_color: int
    low: int
    high: int
    """The highest pen that the font uses."""
    plane_pick: int
    """A bit for each plane, which is set if the file has data for that plane."""
    plane_on_off: int
    """A bit for each plane that has no data, which is the value of every pixel in that plane."""
    color_font_colors: int
    """A pointer to the ColorFontColors record, or 0."""


_COLOR_TEXT_FONT = struct.Struct(">H6BI")
_COLOR_TEXT_FONT_OFFSET = 110
_COLOR_FONT_COLORS = struct.Struct(">2xHI")
"""The ColorFontColors record: a reserved word, the number of colours, and a pointer to their table."""
_POINTER_SIZE = 4
_TABLE_ENTRY_SIZE = 2
_MAX_DEPTH = 8

# The bits of `ColorTextFont.flags`.
_CT_GREYFONT = 0x02
"""The pens are even steps of grey, so the font needs no table of colours."""
_CT_ANTIALIAS = 0x04
"""The pens are steps of opacity."""

_CLEAR = bytes(4)
_OPAQUE = b"\xff"


def read_colour_strike(memory: bytes, size: tuple[int, int], warn: Callable[[str], None]) -> Image.Image:
    """Return all the glyphs side by side, as an RGBA image of the given size. Pen 0 is clear."""
    record = region(memory, "the colour header", _COLOR_TEXT_FONT_OFFSET, _COLOR_TEXT_FONT.size)
    header = ColorTextFont(*_COLOR_TEXT_FONT.unpack(record))
    check_range("Depth", header.depth, 1, _MAX_DEPTH)
    pens = merge_bitplanes(_read_planes(memory, header, size), size)
    palette = _opacity_palette(header) if header.flags & _CT_ANTIALIAS else _colour_palette(memory, header, warn)
    palette[0] = _CLEAR
    pens.putpalette(b"".join(palette), "RGBA")
    return pens.convert("RGBA")


def _read_planes(memory: bytes, header: ColorTextFont, size: tuple[int, int]) -> list[Image.Image]:
    """Return each plane as a one-bit image, starting with the plane of the lowest bit."""
    width, height = size
    plane_bytes = width // 8 * height
    pointer_offset = _COLOR_TEXT_FONT_OFFSET + _COLOR_TEXT_FONT.size
    planes = []
    for index in range(header.depth):
        plane_bit = 1 << index
        if header.plane_pick & plane_bit:
            # Only the planes that have data have a pointer.
            pointer = int.from_bytes(region(memory, "a plane's pointer", pointer_offset, _POINTER_SIZE))
            pointer_offset += _POINTER_SIZE
            planes.append(Image.frombytes("1", size, region(memory, f"plane {index}", pointer, plane_bytes)))
        else:
            fill = 1 if header.plane_on_off & plane_bit else 0
            planes.append(Image.new("1", size, fill))
    return planes


def _opacity_palette(header: ColorTextFont) -> list[bytes]:
    """Return the RGBA colour of each pen of an anti-aliased font: white, which is fully opaque at the highest pen."""
    pen_count = 2**header.depth
    opaque_pen = header.high or pen_count - 1
    alphas = [min(255, 255 * pen // opaque_pen) for pen in range(pen_count)]
    return [bytes([255, 255, 255, alpha]) for alpha in alphas]


def _colour_palette(memory: bytes, header: ColorTextFont, warn: Callable[[str], None]) -> list[bytes]:
    """Return the RGBA colour of each pen. A pen that the font gives no colour for is a step of grey."""
    pen_count = 2**header.depth
    colours = _read_colour_table(memory, header, pen_count)
    pens_used = min(pen_count, header.high + 1)
    if len(colours) < pens_used and not (header.flags & _CT_GREYFONT):
        warn("it does not give all its colours, so greys stand in")
    for pen in range(len(colours), pen_count):
        grey = 255 * pen // (pen_count - 1)
        colours.append(bytes([grey, grey, grey]))
    return [rgb + _OPAQUE for rgb in colours]


def _read_colour_table(memory: bytes, header: ColorTextFont, pen_count: int) -> list[bytes]:
    """Return the RGB colours that the font gives, up to `pen_count` of them. There may be none."""
    if not header.color_font_colors:
        return []
    record = region(memory, "the colour record", header.color_font_colors, _COLOR_FONT_COLORS.size)
    colour_count, table_pointer = _COLOR_FONT_COLORS.unpack(record)
    if not colour_count:
        return []
    table = region(memory, "the colour table", table_pointer, _TABLE_ENTRY_SIZE * min(colour_count, pen_count))
    channels = twelve_bit_colours(table)
    return [channels[start : start + 3] for start in range(0, len(channels), 3)]

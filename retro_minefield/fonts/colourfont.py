"""Read and write the pixels and colours of an Amiga colour font.

A colour font has a ColorTextFont record straight after the TextFont record that every font has. Its strike, the one
wide bitmap that holds all the glyphs side by side, is kept as up to eight planes. Each plane gives one bit of every
pixel's pen, which is the pixel's number in the palette.

`memory` is the font's file as AmigaOS would load it. Every pointer is an offset into `memory`.
"""

import struct
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageChops

from retro_minefield.files.errors import FormatError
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


class ColourPart(NamedTuple):
    """The bytes that follow the TextFont record in a colour font: the colour records, and then the planes."""

    data: bytes
    first_plane_offset: int
    pointer_offsets: list[int]
    """The places in `memory` where these bytes hold pointers."""


_COLOR_TEXT_FONT = struct.Struct(">H6BI")
_COLOR_TEXT_FONT_OFFSET = 110
_COLOR_FONT_COLORS = struct.Struct(">2xHI")
"""The ColorFontColors record: a reserved word, the number of colours, and a pointer to their table."""
_POINTER_SIZE = 4
_TABLE_ENTRY_SIZE = 2
_MAX_DEPTH = 8
_MAX_PEN = 255
_ALL_PLANES = 0xFF
_NO_FG_COLOR = 0xFF
"""The FgColor which says that no pen is to be replaced by the pen that the user draws with."""

# The bits of `ColorTextFont.flags`.
_CT_COLORFONT = 0x01
"""The font has a table of the colours that its designer chose."""
_CT_GREYFONT = 0x02
"""The pens are even steps of grey, so the font needs no table of colours."""
_CT_ANTIALIAS = 0x04
"""The pens are steps of opacity."""

_CLEAR = bytes(4)
_OPAQUE = b"\xff"
_FULL = 255
"""The highest value of a channel."""
_LEVEL_STEP = 0x11
"""The distance between two of the 16 levels that an Amiga has for each of red, green and blue."""


def has_colour_header(memory: bytes) -> bool:
    """Return whether the TextFont record is followed by a ColorTextFont record that has a possible Depth."""
    if len(memory) < _COLOR_TEXT_FONT_OFFSET + _COLOR_TEXT_FONT.size:
        return False
    return 1 <= _read_colour_header(memory).depth <= _MAX_DEPTH


def _read_colour_header(memory: bytes) -> ColorTextFont:
    return ColorTextFont(*_COLOR_TEXT_FONT.unpack_from(memory, _COLOR_TEXT_FONT_OFFSET))


def read_colour_strike(memory: bytes, size: tuple[int, int], warn: Callable[[str], None]) -> Image.Image:
    """Return all the glyphs side by side, as an RGBA image of the given size. Pen 0 is clear.

    The caller must have checked `has_colour_header`.
    """
    header = _read_colour_header(memory)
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
    try:
        colours = _read_colour_table(memory, header, pen_count)
    except FormatError:
        colours = []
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


def write_colour_strike(strike: Image.Image, warn: Callable[[str], None]) -> ColourPart:
    """Return the colour part of a font, given all its glyphs side by side as an RGBA image.

    An Amiga font has either up to 255 solid colours of 12 bits, or steps of opacity. `warn` is told of what that loses.
    """
    pixel_values = _pixel_values(strike)
    is_white = all(value[:3] == (_FULL, _FULL, _FULL) for value in pixel_values if value[3])
    opacities = {value[3] for value in pixel_values}
    is_translucent = not opacities <= {0, _FULL}
    if is_white and is_translucent:
        high = _fewest_opacity_steps(opacities)
        pens = strike.getchannel("A").point([round(alpha * high / _FULL) for alpha in range(_FULL + 1)])
        greys = [_FULL * pen // high for pen in range(high + 1)]
        return _pack_colour_part(pens, [bytes([grey, grey, grey]) for grey in greys], _CT_ANTIALIAS)

    if is_translucent:
        warn("an Amiga font has no half-clear colours, so each such pixel is made solid or clear")
    pens, palette = _choose_pens(strike, warn)
    return _pack_colour_part(pens, palette, _CT_COLORFONT)


def _pixel_values(image: Image.Image) -> set[tuple[int, ...]]:
    """Return the different pixels of an image of several channels, each as a tuple with a number for each channel."""
    counted = image.getcolors(image.width * image.height) or []
    return {value for _count, value in counted if isinstance(value, tuple)}


def _fewest_opacity_steps(opacities: set[int]) -> int:
    """Return the lowest High with which an anti-aliased font gives exactly these opacities when it is read."""
    for high in range(1, _MAX_PEN):
        if opacities <= {_FULL * pen // high for pen in range(high + 1)}:
            return high
    return _MAX_PEN


def _choose_pens(strike: Image.Image, warn: Callable[[str], None]) -> tuple[Image.Image, list[bytes]]:
    """Return the pen of each pixel of an RGBA image, in mode L, and the RGB colour of each pen. Pen 0 is clear."""
    solid = strike.getchannel("A").point([_FULL if alpha > _FULL // 2 else 0 for alpha in range(_FULL + 1)])
    # The clear pixels are painted in the colour of a solid pixel, so that they use up no pen.
    first_solid = max(0, solid.tobytes().find(_OPAQUE))
    row, column = divmod(first_solid, strike.width)
    colours = strike.crop((column, row, column + 1, row + 1)).convert("RGB").resize(strike.size)
    colours.paste(strike, mask=solid)

    nearest_level = [_LEVEL_STEP * round(value / _LEVEL_STEP) for value in range(_FULL + 1)]
    rounded = colours.point(nearest_level * 3)
    if len(_pixel_values(rounded)) > _MAX_PEN:
        warn(f"an Amiga font has at most {_MAX_PEN} colours, so similar colours are merged")
    elif rounded != colours:
        warn("an Amiga has 4,096 colours, so each colour is changed to the nearest of those")

    # A median cut keeps every colour exactly if there are few enough.
    indexed = rounded.quantize(_MAX_PEN, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
    indexes = indexed.tobytes()
    channels = bytes(indexed.getpalette() or [])
    palette = [channels[3 * index : 3 * index + 3] for index in range(max(indexes) + 1)]
    pens = ImageChops.add(Image.frombytes("L", strike.size, indexes), Image.new("L", strike.size, 1))
    return ImageChops.darker(pens, solid), [bytes(3), *palette]


def _pack_colour_part(pens: Image.Image, palette: list[bytes], flags: int) -> ColourPart:
    """Lay out the ColorTextFont record, its eight plane pointers, the ColorFontColors, their table, and the planes."""
    high = len(palette) - 1
    depth = high.bit_length()
    pen_count = 2**depth
    table = b"".join(map(_pack_colour, palette)).ljust(_TABLE_ENTRY_SIZE * pen_count, b"\0")
    planes = [_bitplane(pens, bit) for bit in range(depth)]

    pointers_offset = _COLOR_TEXT_FONT_OFFSET + _COLOR_TEXT_FONT.size
    colours_offset = pointers_offset + _POINTER_SIZE * _MAX_DEPTH
    table_offset = colours_offset + _COLOR_FONT_COLORS.size
    plane_offsets = [table_offset + len(table) + index * len(planes[0]) for index in range(depth)]

    header = ColorTextFont(
        flags=flags,
        depth=depth,
        fg_color=_NO_FG_COLOR,
        low=0,
        high=high,
        plane_pick=_ALL_PLANES,
        plane_on_off=0,
        color_font_colors=colours_offset,
    )
    plane_pointers = b"".join(offset.to_bytes(_POINTER_SIZE) for offset in plane_offsets)
    records = [
        _COLOR_TEXT_FONT.pack(*header),
        plane_pointers.ljust(_POINTER_SIZE * _MAX_DEPTH, b"\0"),
        _COLOR_FONT_COLORS.pack(pen_count, table_offset),
        table,
    ]
    # ColorTextFont and ColorFontColors each end with a pointer.
    pointer_offsets = [pointers_offset - _POINTER_SIZE, table_offset - _POINTER_SIZE]
    pointer_offsets += [pointers_offset + _POINTER_SIZE * index for index in range(depth)]
    return ColourPart(b"".join(records + planes), plane_offsets[0], pointer_offsets)


def _pack_colour(rgb: bytes) -> bytes:
    """Return the nearest Amiga colour, as a word of the form 0x0RGB."""
    red, green, blue = (round(channel / _LEVEL_STEP) for channel in rgb)
    return bytes([red, (green << 4) | blue])


def _bitplane(pens: Image.Image, bit: int) -> bytes:
    """Return the plane that holds one bit of every pixel's pen."""
    has_bit = [_FULL if pen & (1 << bit) else 0 for pen in range(_MAX_PEN + 1)]
    return pens.point(has_bit, "1").tobytes()

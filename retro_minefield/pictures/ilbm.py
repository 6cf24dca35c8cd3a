"""Read IFF ILBM and PBM pictures, and write ILBM.

A picture stores a pen for each pixel, which is usually the pixel's number in the palette. ILBM splits the pens into
planes, each with one bit of every pen, and stores a row of each plane in turn. A picture of 24 or 32 planes has no
palette: each eight planes are red, green, blue or alpha. PBM is "chunky": it stores a whole byte for each pixel.

The file is made of named chunks, of which these matter:

    BMHD  the header
    CMAP  the palette, as three bytes for each pen
    CAMG  the Amiga's display mode
    SHAM  the first 16 colours of the palette, again for each row
    BODY  the pixels
"""

import math
import struct
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from PIL import Image

from retro_minefield.files.errors import MEGABYTE, FormatError, check_range
from retro_minefield.files.planes import merge_bitplanes, twelve_bit_colours
from retro_minefield.pictures import byterun, iff
from retro_minefield.pictures.colouring import apply_row_palettes, hold_and_modify, lasso

MAX_BYTES = 32 * MEGABYTE
MAX_PIXELS = 16_000_000

# The bits of the display mode.
CAMG_HIRES = 0x8000
"""Pixels are half as wide as usual."""
CAMG_HAM = 0x0800
"""Hold And Modify: a pen may change one channel of the colour on its left, in place of choosing from the palette."""
CAMG_HALF_BRITE = 0x0080
"""Pens 32 to 63 are pens 0 to 31 at half the brightness."""
CAMG_LACE = 0x0004
"""The display is interlaced, so pixels are half as tall as usual."""


class BitMapHeader(NamedTuple):
    """The BMHD chunk, with the format's names for its fields."""

    w: int
    h: int
    x: int
    y: int
    n_planes: int
    masking: int
    compression: int
    flags: int
    transparent_color: int
    x_aspect: int
    y_aspect: int
    page_width: int
    page_height: int


_BMHD = struct.Struct(">HHhhBBBBHBBhh")
_EMPTY_HEADER = BitMapHeader(*_BMHD.unpack(bytes(_BMHD.size)))

# The values of `BitMapHeader.masking`.
_MASK_NONE = 0
_MASK_PLANE = 1
"""An extra plane says which pixels are opaque."""
_MASK_TRANSPARENT_COLOUR = 2
"""Every pixel of the pen `transparent_color` is clear."""
_MASK_LASSO = 3
"""A pixel of the pen `transparent_color` is clear if such pixels connect it to the border."""

_BYTE_RUN_1 = 1
"""The only value of `BitMapHeader.compression` that we can unpack. 0 means that the pixels are not packed."""
_FULL_PALETTE = 0x80
"""A bit of `BitMapHeader.flags`, which promises that the palette uses all eight bits of each byte."""

_RGB_SIZE = 3
_PLANES_PER_BAND = 8
_TRUE_COLOUR_PLANES = (24, 32)
_MOST_PENS = 256
_HALF_BRITE_PLANES = 6
_BRIGHT_PENS = 32
_FEWEST_HAM_PLANES = 5
_HAM6_PLANES = 6
_HAM6_DATA_BITS = 4
_HAM8_DATA_BITS = 6
_SHAM_VERSION_SIZE = 2
_SHAM_COLOURS = 16
_SHAM_PALETTE_SIZE = 2 * _SHAM_COLOURS
_UNSUPPORTED_PALETTE_CHUNKS = (b"PCHG", b"CTBL")
_MOST_STRETCH = 4


class _Pixels(NamedTuple):
    """The decoded BODY chunk."""

    bands: list[Image.Image]
    """An image of mode L for every eight planes: only the pens, or else red, green, blue and perhaps alpha."""
    mask: Image.Image | None
    """The mask plane, if the picture has one."""


def read_ilbm(
    data: bytes,
    warn: Callable[[str], object] = lambda warning: None,
    *,
    transparent: bool = False,
    aspect: bool = False,
) -> Image.Image:
    """Return the picture in an ILBM or PBM file: in mode P if one palette colours all of it, and otherwise in RGB.

    With `transparent`, a picture that has transparency comes back in RGBA. With `aspect`, rows or columns are repeated
    to give the pixels their shape. A file that is only a palette gives one row, with a pixel for each colour.
    """
    chunks = iff.read_picture_chunks(data)
    bmhd = chunks.get(b"BMHD", b"")
    has_header = len(bmhd) >= _BMHD.size
    header = BitMapHeader(*_BMHD.unpack_from(bmhd)) if has_header else _EMPTY_HEADER
    cmap = chunks.get(b"CMAP", b"")
    if b"CMYK" in chunks and (not cmap or header.n_planes > _PLANES_PER_BAND):
        raise FormatError("a CMYK picture; only pictures in red, green and blue can be read")

    has_no_area = has_header and (header.w == 0 or header.h == 0)
    has_no_pixels = b"BODY" not in chunks or has_no_area
    if has_no_pixels and len(cmap) >= _RGB_SIZE:
        return _palette_as_picture(cmap, header, warn)
    if not has_header:
        raise FormatError("damaged: it has no BMHD header")
    if has_no_pixels:
        raise FormatError("damaged: it has no pixels")
    for name in _UNSUPPORTED_PALETTE_CHUNKS:
        if name in chunks:
            warn(f"its {name.decode()} chunk changes the palette from row to row, so some colours will be wrong")

    pixels = _decode_body(chunks[b"BODY"], header, chunky=iff.form_type(data) == iff.PBM)
    picture = _colour_pixels(pixels, header, chunks)
    if transparent and (alpha := _alpha_channel(pixels, header)):
        picture = picture.convert("RGB")
        picture.putalpha(alpha)
    if aspect:
        x_factor, y_factor = _stretch_factors(header, _display_mode(chunks))
        picture = picture.resize((header.w * x_factor, header.h * y_factor), Image.Resampling.NEAREST)
    return picture


def _display_mode(chunks: dict[bytes, bytes]) -> int:
    """Return the `CAMG_` bits of a picture, or 0 if it has no CAMG chunk."""
    return int.from_bytes(chunks.get(b"CAMG", b"")[:4])


def _palette_as_picture(cmap: bytes, header: BitMapHeader, warn: Callable[[str], object]) -> Image.Image:
    """Return one row with a pixel for each colour of a palette."""
    count = min(len(cmap) // _RGB_SIZE, _MOST_PENS)
    warn(f"only a palette, so the picture is a row with a pixel for each colour, of which it has {count}")
    picture = Image.frombytes("L", (count, 1), bytes(range(count)))
    picture.putpalette(_read_palette(cmap, count, header))
    return picture


def _plane_row_bytes(width: int) -> int:
    """Return the length of one row of one plane, which is a whole number of 16-bit words."""
    return 2 * math.ceil(width / 16)


def _decode_body(body: bytes, header: BitMapHeader, *, chunky: bool) -> _Pixels:
    """Check that we can read a picture's pixels, and decode them."""
    is_indexed = 1 <= header.n_planes <= _PLANES_PER_BAND
    is_true_colour = header.n_planes in _TRUE_COLOUR_PLANES and not chunky
    if not (is_indexed or is_true_colour):
        raise FormatError(f"a picture of {header.n_planes} planes; only 1 to 8, 24 and 32 can be read")
    if header.compression > _BYTE_RUN_1:
        raise FormatError(f"packed by method {header.compression}; only ByteRun1 can be read")
    padded_width = 8 * _plane_row_bytes(header.w)
    check_range("the number of pixels", padded_width * header.h, 1, MAX_PIXELS)
    return _decode_chunky(body, header) if chunky else _decode_planes(body, header)


def _decode_chunky(body: bytes, header: BitMapHeader) -> _Pixels:
    """Decode the BODY of a PBM picture, whose rows are padded to an even length."""
    stride = header.w + header.w % 2
    rows = _unpack_body(body, header, stride)
    pens = Image.frombytes("L", (header.w, header.h), rows, "raw", "L", stride)
    return _Pixels([pens], mask=None)


def _decode_planes(body: bytes, header: BitMapHeader) -> _Pixels:
    """Decode the BODY of an ILBM picture, which has a row of each plane in turn, with the mask plane last."""
    size = (header.w, header.h)
    row_bytes = _plane_row_bytes(header.w)
    stored_planes = header.n_planes + 1 if header.masking == _MASK_PLANE else header.n_planes
    stride = row_bytes * stored_planes

    # pillow picks out one plane if it starts at that plane's first row and moves on by `stride` for each row. It may
    # want a whole stride for the last row too, so a spare stride is added. The planes are made one at a time, as they
    # are needed, because each takes a byte for every pixel.
    rows = memoryview(_unpack_body(body, header, stride) + bytes(stride))
    planes = (Image.frombytes("1", size, rows[start:], "raw", "1", stride) for start in range(0, stride, row_bytes))
    band_count = math.ceil(header.n_planes / _PLANES_PER_BAND)
    planes_in_band = min(header.n_planes, _PLANES_PER_BAND)
    bands = [merge_bitplanes(islice(planes, planes_in_band), size) for _ in range(band_count)]
    return _Pixels(bands, mask=next(planes, None))


def _unpack_body(body: bytes, header: BitMapHeader, stride: int) -> bytes:
    """Return the BODY without compression, and check that it has `stride` bytes for every row of the picture."""
    if header.compression == _BYTE_RUN_1:
        body = byterun.unpack_rows(body, stride, header.h)
    if len(body) < stride * header.h:
        raise FormatError("damaged: its pixels end early")
    return body


def _colour_pixels(pixels: _Pixels, header: BitMapHeader, chunks: dict[bytes, bytes]) -> Image.Image:
    """Return the picture in colour, without any transparency."""
    if len(pixels.bands) > 1:
        return Image.merge("RGB", pixels.bands[:3])

    pens = pixels.bands[0]
    cmap = chunks.get(b"CMAP", b"")
    sham = chunks.get(b"SHAM", b"")
    if _is_hold_and_modify(header, chunks):
        data_bits = _HAM6_DATA_BITS if header.n_planes <= _HAM6_PLANES else _HAM8_DATA_BITS
        palette = _read_palette(cmap, 2**data_bits, header)
        row_palettes = _read_row_palettes(sham, palette, header.h) or [palette] * header.h
        return hold_and_modify(pens, row_palettes, data_bits)

    palette = _read_palette(cmap, 2**header.n_planes, header)
    if (_display_mode(chunks) & CAMG_HALF_BRITE) and header.n_planes == _HALF_BRITE_PLANES:
        bright_half = palette[: _RGB_SIZE * _BRIGHT_PENS]
        palette = bright_half + bytes(channel // 2 for channel in bright_half)
    if row_palettes := _read_row_palettes(sham, palette, header.h):
        return apply_row_palettes(pens, row_palettes)
    pens.putpalette(palette)
    return pens


def _is_hold_and_modify(header: BitMapHeader, chunks: dict[bytes, bytes]) -> bool:
    """Return whether a picture is in HAM mode. With no CAMG chunk, six planes but only 16 colours are taken as HAM."""
    if b"CAMG" in chunks:
        return bool(_display_mode(chunks) & CAMG_HAM) and header.n_planes >= _FEWEST_HAM_PLANES
    ham6_palette_size = _RGB_SIZE * 2**_HAM6_DATA_BITS
    return header.n_planes == _HAM6_PLANES and len(chunks.get(b"CMAP", b"")) == ham6_palette_size


def _read_palette(cmap: bytes, count: int, header: BitMapHeader) -> bytes:
    """Return a palette of exactly `count` colours. Missing colours are black, and no CMAP at all gives greys."""
    if not cmap:
        levels = [255 * pen // (count - 1) for pen in range(count)]
        return b"".join(bytes([level, level, level]) for level in levels)

    colours_given = min(len(cmap) // _RGB_SIZE, count)
    palette = cmap[: _RGB_SIZE * colours_given].ljust(_RGB_SIZE * count, b"\0")
    # Old programs kept the Amiga's four bits in the upper half of a byte, so that white was F0F0F0.
    uses_lower_halves = any(channel & 0x0F for channel in palette)
    if uses_lower_halves or (header.flags & _FULL_PALETTE):
        return palette
    return bytes(channel | (channel >> 4) for channel in palette)


def _read_row_palettes(sham: bytes, palette: bytes, height: int) -> list[bytes]:
    """Return the palette of each row, or an empty list if the SHAM chunk has no palettes.

    SHAM replaces only the first 16 colours of `palette`. If it has too few palettes, its last serves for the rest.
    """
    table = sham[_SHAM_VERSION_SIZE:]
    count = min(len(table) // _SHAM_PALETTE_SIZE, height)
    if not count:
        return []
    unchanged_colours = palette[_RGB_SIZE * _SHAM_COLOURS :]
    palettes = []
    for index in range(count):
        start = index * _SHAM_PALETTE_SIZE
        palettes.append(twelve_bit_colours(table[start : start + _SHAM_PALETTE_SIZE]) + unchanged_colours)

    # An interlaced picture has one palette for every two rows.
    rows_per_palette = 2 if count == math.ceil(height / 2) else 1
    return [palettes[min(y // rows_per_palette, count - 1)] for y in range(height)]


def _alpha_channel(pixels: _Pixels, header: BitMapHeader) -> Image.Image | None:
    """Return how opaque each pixel is, or None if the picture has no transparency."""
    if len(pixels.bands) == len("RGBA"):
        return pixels.bands[-1]
    if pixels.mask is not None:
        return pixels.mask
    if len(pixels.bands) > 1 or header.masking not in (_MASK_TRANSPARENT_COLOUR, _MASK_LASSO):
        return None

    # Transparency goes by the pen and not by its colour, since two pens can look the same.
    pens = pixels.bands[0]
    alpha_by_pen = bytes(0 if pen == header.transparent_color else 255 for pen in range(_MOST_PENS))
    alpha = Image.frombytes("L", pens.size, pens.tobytes().translate(alpha_by_pen))
    return lasso(alpha) if header.masking == _MASK_LASSO else alpha


def _stretch_factors(header: BitMapHeader, mode: int) -> tuple[int, int]:
    """Return how many times to repeat each column and each row, to give the pixels their shape.

    The header states the shape of a pixel. But paint programs write 1:1 without meaning it, so if the stated shape is
    nearly square, or is missing, the display mode decides.
    """
    if header.x_aspect and header.y_aspect:
        x_factor = _whole_factor(header.x_aspect / header.y_aspect)
        y_factor = _whole_factor(header.y_aspect / header.x_aspect)
        if x_factor > 1 or y_factor > 1:
            return x_factor, y_factor

    is_hires = bool(mode & CAMG_HIRES)
    is_interlaced = bool(mode & CAMG_LACE)
    if is_hires and not is_interlaced:
        return 1, 2
    if is_interlaced and not is_hires:
        return 2, 1
    return 1, 1


def _whole_factor(ratio: float) -> int:
    """Round a ratio to a whole number from 1 to `_MOST_STRETCH`."""
    return max(1, min(round(ratio), _MOST_STRETCH))


def write_ilbm(pens: Image.Image, palette: Sequence[tuple[int, int, int]], mode: int, aspect: tuple[int, int]) -> bytes:
    """Return a packed ILBM file with as few planes as the palette needs.

    `mode` is the display mode, made of `CAMG_` bits. `aspect` is the ratio of a pixel's width to its height.
    """
    highest_pen = len(palette) - 1
    plane_count = max(1, highest_pen.bit_length())
    x_aspect, y_aspect = aspect
    header = BitMapHeader(
        w=pens.width,
        h=pens.height,
        x=0,
        y=0,
        n_planes=plane_count,
        masking=_MASK_NONE,
        compression=_BYTE_RUN_1,
        flags=_FULL_PALETTE,
        transparent_color=0,
        x_aspect=x_aspect,
        y_aspect=y_aspect,
        page_width=pens.width,
        page_height=pens.height,
    )
    chunks = {
        b"BMHD": _BMHD.pack(*header),
        b"CMAP": b"".join(bytes(colour) for colour in palette),
        b"CAMG": mode.to_bytes(4),
        b"BODY": _encode_body(pens, plane_count),
    }
    return iff.write_form(iff.ILBM, chunks)


def _encode_body(pens: Image.Image, plane_count: int) -> bytes:
    """Split the pens into planes, and return a packed row of each plane in turn."""
    row_bytes = _plane_row_bytes(pens.width)
    planes = []
    for index in range(plane_count):
        plane_bit = 1 << index
        plane = pens.point([255 if pen & plane_bit else 0 for pen in range(_MOST_PENS)], "1")
        planes.append(plane.tobytes("raw", "1", row_bytes))

    body = bytearray()
    for y in range(pens.height):
        start = y * row_bytes
        for bits in planes:
            body += byterun.pack_row(bits[start : start + row_bytes])
    return bytes(body)

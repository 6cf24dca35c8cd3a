"""Read IFF ILBM, PBM and ACBM pictures, and write ILBM.

A picture stores a pen for each pixel, which is usually the pixel's number in the palette. ILBM splits the pens into
planes, each with one bit of every pen, and stores a row of each plane in turn. A picture of 24 or 32 planes has no
palette: each eight planes are red, green, blue or alpha. PBM is "chunky": it stores a whole byte for each pixel. ACBM
stores each whole plane in turn.

The file is made of named chunks, of which these matter:

    BMHD  the header
    CMAP  the palette, as three bytes for each pen
    CAMG  the Amiga's display mode
    PCHG  changes to the palette from row to row; SHAM and CTBL are older forms
    BODY  the pixels; ACBM calls this chunk ABIT
"""

from collections.abc import Callable, Sequence

from PIL import Image

from retro_minefield.files.errors import MEGABYTE, FormatError
from retro_minefield.pictures import byterun, iff
from retro_minefield.pictures.body import PLANES_PER_BAND, Pixels, decode_body
from retro_minefield.pictures.colouring import apply_row_palettes, hold_and_modify, lasso
from retro_minefield.pictures.header import (
    BMHD,
    BYTE_RUN_1,
    FULL_PALETTE,
    MASK_LASSO,
    MASK_NONE,
    MASK_TRANSPARENT_COLOUR,
    BitMapHeader,
    plane_row_bytes,
)
from retro_minefield.pictures.rowpalettes import read_row_palettes

MAX_PIXELS = 50_000_000
MAX_BYTES = 256 * MEGABYTE
"""This is room for the largest picture, with 32 planes that do not pack at all."""
_MAX_STRETCHED_PIXELS = 2 * MAX_PIXELS

# The bits of the display mode.
CAMG_HIRES = 0x8000
"""Pixels are half as wide as usual."""
CAMG_HAM = 0x0800
"""Hold And Modify: a pen may change one channel of the colour on its left, in place of choosing from the palette."""
CAMG_HALF_BRITE = 0x0080
"""Pens 32 to 63 are pens 0 to 31 at half the brightness."""
CAMG_LACE = 0x0004
"""The display is interlaced, so pixels are half as tall as usual."""

_EMPTY_HEADER = BitMapHeader(*BMHD.unpack(bytes(BMHD.size)))

_RGB_SIZE = 3
_MOST_PENS = 256
_HALF_BRITE_PLANES = 6
_BRIGHT_PENS = 32
_HALVING_TOLERANCE = 16
"""Programs halve a colour in four bits or in eight, so their results differ by up to this much."""
_FEWEST_HAM_PLANES = 5
_HAM6_PLANES = 6
_HAM6_DATA_BITS = 4
_HAM8_DATA_BITS = 6
_MOST_STRETCH = 4


def read_ilbm(
    data: bytes,
    warn: Callable[[str], object] = lambda warning: None,
    *,
    transparent: bool = False,
    aspect: bool = False,
) -> Image.Image:
    """Return the picture in an IFF file: in mode P if one palette colours all of it, and otherwise in RGB.

    With `transparent`, a picture that has transparency comes back in RGBA. With `aspect`, rows or columns are repeated
    to give the pixels their shape. A file that is only a palette gives one row, with a pixel for each colour.
    """
    form = iff.read_picture_form(data)
    chunks = form.chunks
    bmhd = chunks.get(b"BMHD", b"")
    has_header = len(bmhd) >= BMHD.size
    header = BitMapHeader(*BMHD.unpack_from(bmhd)) if has_header else _EMPTY_HEADER
    cmap = chunks.get(b"CMAP", b"")
    if b"CMYK" in chunks and (not cmap or header.n_planes > PLANES_PER_BAND):
        raise FormatError("a CMYK picture; only pictures in red, green and blue can be read")

    has_no_area = has_header and (header.w == 0 or header.h == 0)
    if form.body is None or has_no_area:
        if len(cmap) >= _RGB_SIZE:
            return _palette_as_picture(cmap, header, warn)
        if has_header:
            raise FormatError("damaged: it has no pixels")
    if form.body is None or not has_header:
        raise FormatError("damaged: it has no BMHD header")

    x_factor, y_factor = _stretch_factors(header, _display_mode(chunks)) if aspect else (1, 1)
    final_size = (header.w * x_factor, header.h * y_factor)
    _check_size("it is", (header.w, header.h), MAX_PIXELS)
    _check_size("with its pixels in their true shape, it would be", final_size, _MAX_STRETCHED_PIXELS)

    pixels = decode_body(form.kind, form.body, header)
    picture = _colour_pixels(pixels, header, chunks, warn)
    if transparent and (alpha := _alpha_channel(pixels, header)):
        if picture.mode != "RGB":
            picture = picture.convert("RGB")
        picture.putalpha(alpha)
    if final_size != picture.size:
        picture = picture.resize(final_size, Image.Resampling.NEAREST)
    return picture


def _check_size(subject: str, size: tuple[int, int], limit: int) -> None:
    """Raise a `FormatError` that starts with `subject` if a picture of this size has more than `limit` pixels."""
    width, height = size
    if width * height > limit:
        raise FormatError(f"{subject} {width}x{height}, which is more than the limit of {limit:,} pixels")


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


def _colour_pixels(
    pixels: Pixels, header: BitMapHeader, chunks: dict[bytes, bytes], warn: Callable[[str], object]
) -> Image.Image:
    """Return the picture in colour, without any transparency."""
    if len(pixels.bands) > 1:
        return Image.merge("RGB", pixels.bands[:3])

    pens = pixels.bands[0]
    cmap = chunks.get(b"CMAP", b"")
    if _is_hold_and_modify(header, chunks):
        data_bits = _HAM6_DATA_BITS if header.n_planes <= _HAM6_PLANES else _HAM8_DATA_BITS
        palette = _read_palette(cmap, 2**data_bits, header)
        row_palettes = read_row_palettes(chunks, palette, header.h, warn) or [palette] * header.h
        return hold_and_modify(pens, row_palettes, data_bits)

    palette = _read_palette(cmap, 2**header.n_planes, header)
    row_palettes = read_row_palettes(chunks, palette, header.h, warn)
    if _is_half_brite(header, chunks):
        palette = _with_halves(palette)
        row_palettes = [_with_halves(row_palette) for row_palette in row_palettes]
        if _stores_other_halves(cmap, palette):
            warn("it is marked as half-brite, so its stored colours 32 to 63 are replaced by halves of colours 0 to 31")
    elif cmap and not row_palettes:
        colour_count = len(cmap) // _RGB_SIZE
        if any(pens.histogram()[colour_count:]):
            warn(f"its palette lacks the colours from number {colour_count} on, so their pixels are black")
    if row_palettes:
        return apply_row_palettes(pens, row_palettes)
    pens.putpalette(palette)
    return pens


def _is_half_brite(header: BitMapHeader, chunks: dict[bytes, bytes]) -> bool:
    """Return whether a picture that is not in HAM mode is in half-brite mode.

    Many programs wrote no display mode, or left its bit out. Six planes with at most 32 colours can mean nothing else.
    """
    if header.n_planes != _HALF_BRITE_PLANES:
        return False
    colour_count = len(chunks.get(b"CMAP", b"")) // _RGB_SIZE
    return bool(_display_mode(chunks) & CAMG_HALF_BRITE) or 0 < colour_count <= _BRIGHT_PENS


def _with_halves(palette: bytes) -> bytes:
    """Return the first 32 colours of a palette, followed by the same colours at half the brightness."""
    bright_half = palette[: _RGB_SIZE * _BRIGHT_PENS]
    return bright_half + bytes(channel // 2 for channel in bright_half)


def _stores_other_halves(cmap: bytes, half_brite_palette: bytes) -> bool:
    """Return whether a CMAP chunk goes on past 32 colours, with colours that half-brite mode does not show."""
    start = _RGB_SIZE * _BRIGHT_PENS
    pairs = zip(cmap[start:], half_brite_palette[start:], strict=False)
    return any(abs(stored - shown) > _HALVING_TOLERANCE for stored, shown in pairs)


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
    if uses_lower_halves or (header.flags & FULL_PALETTE):
        return palette
    return bytes(channel | (channel >> 4) for channel in palette)


def _alpha_channel(pixels: Pixels, header: BitMapHeader) -> Image.Image | None:
    """Return how opaque each pixel is, or None if the picture has no transparency."""
    if len(pixels.bands) == len("RGBA"):
        return pixels.bands[-1]
    if pixels.mask is not None:
        return pixels.mask
    if len(pixels.bands) > 1 or header.masking not in (MASK_TRANSPARENT_COLOUR, MASK_LASSO):
        return None

    # Transparency goes by the pen and not by its colour, since two pens can look the same.
    pens = pixels.bands[0]
    alpha_by_pen = bytes(0 if pen == header.transparent_color else 255 for pen in range(_MOST_PENS))
    alpha = Image.frombytes("L", pens.size, pens.tobytes().translate(alpha_by_pen))
    return lasso(alpha) if header.masking == MASK_LASSO else alpha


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
        masking=MASK_NONE,
        compression=BYTE_RUN_1,
        flags=FULL_PALETTE,
        transparent_color=0,
        x_aspect=x_aspect,
        y_aspect=y_aspect,
        page_width=pens.width,
        page_height=pens.height,
    )
    chunks = {
        b"BMHD": BMHD.pack(*header),
        b"CMAP": b"".join(bytes(colour) for colour in palette),
        b"CAMG": mode.to_bytes(4),
        b"BODY": _encode_body(pens, plane_count),
    }
    return iff.write_form(iff.ILBM, chunks)


def _encode_body(pens: Image.Image, plane_count: int) -> bytes:
    """Split the pens into planes, and return a packed row of each plane in turn."""
    row_bytes = plane_row_bytes(pens.width)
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

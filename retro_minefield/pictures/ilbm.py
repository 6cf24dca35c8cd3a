"""IFF ILBM and PBM pictures."""

import struct
from collections.abc import Callable, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from PIL import Image

from retro_minefield.formats.explorer import what_it_is
from retro_minefield.formats.files import MEGABYTE, FormatError, OtherKindError, check_range
from retro_minefield.formats.planes import pens_of, twelve_bit_colours
from retro_minefield.pictures.colouring import by_rows, hold_and_modify, lassoed

MAX_BYTES = 32 * MEGABYTE
MAX_PIXELS = 16_000_000

CAMG_HIRES, CAMG_HAM, CAMG_HALF_BRITE, CAMG_LACE = 0x8000, 0x0800, 0x0080, 0x0004
_MASK_PLANE, _TRANSPARENT_COLOUR, _LASSO = 1, 2, 3
_BYTE_RUN_1, _FULL_PALETTE, _MOST_STRETCH = 1, 0x80, 4
_OTHER_FORMS = {
    b"ACBM": "an ACBM picture",
    b"ANIM": "an animation",
    b"RGB8": "an RGB8 picture",
    b"RGBN": "an RGBN picture",
    b"DEEP": "a DEEP picture",
}
_UNAPPLIED_PALETTES = (b"PCHG", b"CTBL")
_SHAM_ROW = 32


class BitMapHeader(NamedTuple):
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


def is_picture(head: bytes) -> bool:
    return head.startswith(b"FORM") and head[8:12] in (b"ILBM", b"PBM ")


def what_else(head: bytes) -> str:
    if not head.startswith(b"FORM") or len(head) < 12:
        return what_it_is(head) or "not an IFF picture"
    other = _OTHER_FORMS.get(head[8:12], f"an IFF file of type {head[8:12].decode('latin-1')}")
    return f"{other}; only ILBM and PBM can be read"


def read_ilbm(
    data: bytes,
    warn: Callable[[str], object] = lambda warning: None,
    *,
    transparent: bool = False,
    aspect: bool = False,
) -> Image.Image:
    """With a palette if it has just one. A file that is only a palette gives a row, with a pixel for each colour."""
    chunks = _chunks(data)
    has_header, cmap = len(chunks.get(b"BMHD", b"")) >= _BMHD.size, chunks.get(b"CMAP", b"")
    header = BitMapHeader(*_BMHD.unpack_from(chunks[b"BMHD"] if has_header else bytes(_BMHD.size)))
    if b"CMYK" in chunks and (not cmap or header.n_planes > 8):
        raise FormatError("a CMYK picture; only pictures in red, green and blue can be read")
    if len(cmap) >= 3 and (b"BODY" not in chunks or (has_header and not (header.w and header.h))):
        count = min(len(cmap) // 3, 256)
        warn(f"only a palette, so the picture is a row with a pixel for each colour, of which it has {count}")
        return _with_palette(Image.frombytes("L", (count, 1), bytes(range(count))), _palette(cmap, count, header))
    if not (has_header and header.w and header.h and b"BODY" in chunks):
        raise FormatError("damaged: it has no pixels" if has_header else "damaged: it has no BMHD header")
    for name in filter(chunks.__contains__, _UNAPPLIED_PALETTES):
        warn(f"its {name.decode()} chunk changes the palette from row to row, so some colours will be wrong")
    mode = int.from_bytes(chunks.get(b"CAMG", b"")[:4])
    bands, mask = _bands(chunks[b"BODY"], header, chunky=data[8:12] == b"PBM ")
    picture = Image.merge("RGB", bands[:3]) if len(bands) > 1 else _coloured(bands[0], header, mode, chunks)
    if transparent and (alpha := bands[3] if len(bands) > 3 else mask or _alpha(bands, header)):
        picture = picture.convert("RGB")
        picture.putalpha(alpha)
    if aspect:
        x, y = _stretch(header, mode)
        picture = picture.resize((header.w * x, header.h * y), Image.Resampling.NEAREST)
    return picture


def _bands(body: bytes, header: BitMapHeader, *, chunky: bool) -> tuple[list[Image.Image], Image.Image | None]:
    """A byte a pixel for every eight planes, and the mask plane."""
    if not (1 <= header.n_planes <= 8 or (header.n_planes in (24, 32) and not chunky)):
        raise FormatError(f"a picture of {header.n_planes} planes; only 1 to 8, 24 and 32 can be read")
    if header.compression > _BYTE_RUN_1:
        raise FormatError(f"packed by method {header.compression}; only ByteRun1 can be read")
    size, row_bytes, masked = (header.w, header.h), 2 * -(-header.w // 16), header.masking == _MASK_PLANE
    check_range("the number of pixels", 8 * row_bytes * header.h, 1, MAX_PIXELS)
    stride = header.w + header.w % 2 if chunky else row_bytes * (header.n_planes + masked)
    body = _unpack(body, stride, header.h) if header.compression else body
    if len(body) < stride * header.h:
        raise FormatError("damaged: its pixels end early")
    if chunky:
        return [Image.frombytes("L", size, body, "raw", "L", stride)], None
    rows = memoryview(body + bytes(stride))
    planes = (Image.frombytes("1", size, rows[at:], "raw", "1", stride) for at in range(0, stride, row_bytes))
    bands = [pens_of(islice(planes, min(8, header.n_planes)), size) for _ in range(0, header.n_planes, 8)]
    return bands, next(planes, None)


def _coloured(pens: Image.Image, header: BitMapHeader, mode: int, chunks: dict[bytes, bytes]) -> Image.Image:
    planes, cmap = header.n_planes, chunks.get(b"CMAP", b"")
    is_ham = planes >= 5 and (mode & CAMG_HAM or (planes == 6 and b"CAMG" not in chunks and len(cmap) == 3 * 16))
    data_bits = 4 if planes <= 6 else 6
    palette = _palette(cmap, 1 << (data_bits if is_ham else planes), header)
    if mode & CAMG_HALF_BRITE and planes == 6 and not is_ham:
        palette = palette[:96] + bytes(channel >> 1 for channel in palette[:96])
    sliced = chunks.get(b"SHAM", b"")[2:]
    count = min(len(sliced) // _SHAM_ROW, header.h)
    palettes = [twelve_bit_colours(sliced[row * _SHAM_ROW :][:_SHAM_ROW]) + palette[48:] for row in range(count)]
    if not palettes and not is_ham:
        return _with_palette(pens, palette)
    # An interlaced picture has one for every two rows.
    rows_each, palettes = 2 if 2 * count in (header.h, header.h + 1) else 1, palettes or [palette]
    of_rows = [palettes[min(y // rows_each, len(palettes) - 1)] for y in range(header.h)]
    return hold_and_modify(pens, of_rows, data_bits) if is_ham else by_rows(pens, of_rows)


def _with_palette(pens: Image.Image, palette: bytes) -> Image.Image:
    pens.putpalette(palette)
    return pens


def _alpha(bands: Sequence[Image.Image], header: BitMapHeader) -> Image.Image | None:
    """It goes by the colour's number, as two can look the same."""
    if len(bands) > 1 or header.masking not in (_TRANSPARENT_COLOUR, _LASSO):
        return None
    opaque = Image.frombytes(
        "L",
        bands[0].size,
        bands[0].tobytes().translate(bytes(255 * (pen != header.transparent_color) for pen in range(256))),
    )
    return lassoed(opaque) if header.masking == _LASSO else opaque


def _stretch(header: BitMapHeader, mode: int) -> tuple[int, int]:
    """Nearly square pixels are left alone. Paint programs write 1:1 without meaning it, so then the mode decides."""
    x, y = header.x_aspect or 1, header.y_aspect or 1
    stated = tuple(max(1, min(round(long / short), _MOST_STRETCH)) for long, short in ((x, y), (y, x)))
    if header.x_aspect and header.y_aspect and stated != (1, 1):
        return stated[0], stated[1]
    return {CAMG_HIRES: (1, 2), CAMG_LACE: (2, 1)}.get(mode & (CAMG_HIRES | CAMG_LACE), (1, 1))


def _chunks(data: bytes) -> dict[bytes, bytes]:
    if not is_picture(data):
        raise OtherKindError(what_else(data))
    chunks: dict[bytes, bytes] = {}
    offset = 12
    while offset + 8 <= len(data) and b"BODY" not in chunks:
        name, length = struct.unpack_from(">4sI", data, offset)
        start, offset = offset + 8, offset + 8 + length + length % 2
        if start + length > len(data):
            raise FormatError("damaged: cut short")
        chunks[name] = data[start : start + length]
    if b"BODY" not in chunks and len(data) < 8 + int.from_bytes(data[4:8]):
        raise FormatError("damaged: cut short")
    return chunks


def _unpack(packed: bytes, stride: int, rows: int) -> bytes:
    """ByteRun1. No sound file has a run that goes on into the next row, but one that has lost bytes does."""
    body, offset = bytearray(), 0
    for end in range(stride, stride * rows + 1, stride):
        while len(body) < end and offset < len(packed):
            code = packed[offset]
            if code < 128:
                body += packed[offset + 1 : offset + code + 2]
                offset += code + 2
            else:
                body += packed[offset + 1 : offset + 2] * (257 - code) if code > 128 else b""
                offset += 1 + (code > 128)
        if len(body) > end:
            raise FormatError("damaged: its packed rows do not line up")
    return bytes(body)


def _palette(cmap: bytes, count: int, header: BitMapHeader) -> bytes:
    if not cmap:
        return bytes(255 * pen // (count - 1) for pen in range(count) for _ in "rgb")
    palette = cmap[: len(cmap) // 3 * 3][: 3 * count].ljust(3 * count, b"\0")
    # Old programs kept the Amiga's four bits in the upper half of a byte, so that white was F0F0F0.
    if not header.flags & _FULL_PALETTE and not any(channel & 15 for channel in palette):
        palette = bytes(channel | channel >> 4 for channel in palette)
    return palette


def write_ilbm(pens: Image.Image, palette: Sequence[tuple[int, int, int]], mode: int, aspect: tuple[int, int]) -> bytes:
    width, height = pens.size
    planes, row_bytes = max(1, (len(palette) - 1).bit_length()), 2 * -(-width // 16)
    bitplanes = [
        pens.point([255 * (pen >> plane & 1) for pen in range(256)], "1").tobytes("raw", "1", row_bytes)
        for plane in range(planes)
    ]
    header = BitMapHeader(width, height, 0, 0, planes, 0, _BYTE_RUN_1, _FULL_PALETTE, 0, *aspect, width, height)
    chunks = {
        b"BMHD": _BMHD.pack(*header),
        b"CMAP": bytes(channel for colour in palette for channel in colour),
        b"CAMG": mode.to_bytes(4),
        b"BODY": b"".join(_pack(bits[y * row_bytes :][:row_bytes]) for y in range(height) for bits in bitplanes),
    }
    return _chunk(b"FORM", b"ILBM" + b"".join(_chunk(name, content) for name, content in chunks.items()))


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + len(content).to_bytes(4) + content + bytes(len(content) % 2)


def _pack(row: bytes) -> bytes:
    packed = bytearray()
    for start in range(0, len(row), 128):
        runs = [bytes(run) for _, run in groupby(row[start : start + 128])]
        for repeated, alike in groupby(runs, key=lambda run: len(run) > 2):
            if repeated:
                packed += b"".join(bytes([257 - len(run), run[0]]) for run in alike)
            else:
                literal = b"".join(alike)
                packed += bytes([len(literal) - 1]) + literal
    return bytes(packed)

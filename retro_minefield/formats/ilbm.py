"""IFF ILBM pictures with a palette."""

import struct
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from retro_minefield.formats.bitmapfont import check_range
from retro_minefield.formats.files import MEGABYTE, FormatError

MAX_BYTES = 32 * MEGABYTE
MAX_PIXELS = 16_000_000

CAMG_HIRES, CAMG_HAM, CAMG_HALF_BRITE = 0x8000, 0x0800, 0x0080
_MASK_PLANE, _BYTE_RUN_1, _FULL_PALETTE = 1, 1, 0x80
_OTHER_FORMS = {b"PBM ": "a chunky PBM picture", b"ACBM": "an ACBM picture", b"ANIM": "an animation"}
_CHANGING_PALETTES = (b"SHAM", b"PCHG", b"CTBL")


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


def read_ilbm(data: bytes, warn: Callable[[str], None] = lambda warning: None) -> Image.Image:
    """An opaque picture with a palette, at the file's own size."""
    chunks = _chunks(data)
    if len(chunks.get(b"BMHD", b"")) < _BMHD.size:
        raise FormatError("a palette, no picture" if chunks.keys() == {b"CMAP"} else "damaged: it has no BMHD header")
    header = BitMapHeader(*_BMHD.unpack_from(chunks[b"BMHD"]))
    mode = int.from_bytes(chunks.get(b"CAMG", b"")[:4])
    if b"BODY" not in chunks or not (header.w and header.h):
        raise FormatError("a palette, no picture" if b"CMAP" in chunks else "damaged: it has no pixels")
    if not 1 <= header.n_planes <= 8:
        raise FormatError(f"a picture of {header.n_planes} planes; only 1 to 8 can be read")
    if mode & CAMG_HAM:
        raise FormatError("a HAM picture; only pictures with a plain palette can be read")
    if header.compression > _BYTE_RUN_1:
        raise FormatError(f"packed by method {header.compression}; only ByteRun1 can be read")
    row_bytes = 2 * -(-header.w // 16)
    check_range("the number of pixels", 8 * row_bytes * header.h, 1, MAX_PIXELS)
    for name in filter(chunks.__contains__, _CHANGING_PALETTES):
        warn(f"its {name.decode()} chunk changes the palette from row to row, so some colours will be wrong")

    stride = row_bytes * (header.n_planes + (header.masking == _MASK_PLANE))
    body = _unpack(chunks[b"BODY"], stride, header.h) if header.compression else chunks[b"BODY"]
    if len(body) < stride * header.h:
        raise FormatError("damaged: its pixels end early")
    body += bytes(stride)
    pens = 0
    for plane in range(header.n_planes):
        bits = Image.frombytes("1", (header.w, header.h), body[plane * row_bytes :], "raw", "1", stride)
        pens |= int.from_bytes(bits.tobytes("raw", "L").replace(b"\xff", bytes([1 << plane])))
    picture = Image.frombytes("P", (header.w, header.h), pens.to_bytes(header.w * header.h))
    picture.putpalette(_palette(chunks.get(b"CMAP"), header, mode))
    return picture


def _chunks(data: bytes) -> dict[bytes, bytes]:
    if not data:
        raise FormatError("an empty file")
    if data.startswith(b"PP20"):
        raise FormatError("packed with PowerPacker; unpack it first")
    if not data.startswith(b"FORM") or len(data) < 12:
        raise FormatError("not an IFF picture")
    if (form := data[8:12]) != b"ILBM":
        other = _OTHER_FORMS.get(form, f"an IFF file of type {form.decode('latin-1')}")
        raise FormatError(f"{other}; only ILBM can be read")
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


def _palette(cmap: bytes | None, header: BitMapHeader, mode: int) -> bytes:
    count = 1 << header.n_planes
    if not cmap:
        return bytes(255 * pen // (count - 1) for pen in range(count) for _ in "rgb")
    palette = cmap[: len(cmap) // 3 * 3][: 3 * count].ljust(3 * count, b"\0")
    # Old programs kept the Amiga's four bits in the upper half of a byte, so that white was F0F0F0.
    if not header.flags & _FULL_PALETTE and not any(channel & 15 for channel in palette):
        palette = bytes(channel | channel >> 4 for channel in palette)
    if mode & CAMG_HALF_BRITE and header.n_planes == 6:
        palette = palette[:96] + bytes(channel >> 1 for channel in palette[:96])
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

"""Decodes the pixels of an IFF picture, however they are laid out and packed.

A plane has one bit of every pixel, and eight planes make a band, which has a byte for every pixel. Each layout is first
turned into rows as ILBM has them: a row of each plane in turn, with the mask plane last. The rows are then decoded a
strip at a time, so that a large picture needs little more memory than the result.
"""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from PIL import Image, ImageChops

from retro_minefield.files.errors import FormatError
from retro_minefield.pictures import byterun, iff, verticalruns
from retro_minefield.pictures.header import (
    BYTE_RUN_1,
    MASK_NONE,
    MASK_PLANE,
    NOT_PACKED,
    VERTICAL_RUNS,
    BitMapHeader,
    plane_row_bytes,
)

PLANES_PER_BAND = 8
_TRUE_COLOUR_PLANES = (24, 32)
_STRIP_PIXELS = 2**18
_ENDS_EARLY = "damaged: its pixels end early"


class Pixels(NamedTuple):
    """The decoded pixels of a picture."""

    bands: list[Image.Image]
    """An image of mode L for every eight planes: only the pens, or else red, green, blue and perhaps alpha."""
    mask: Image.Image | None
    """The mask plane, if the picture has one."""


def decode_body(kind: bytes, body: memoryview, header: BitMapHeader) -> Pixels:
    """Decode the chunk of pixels of an ILBM, PBM or ACBM picture, or raise `FormatError`."""
    is_chunky = kind == iff.PBM
    is_indexed = 1 <= header.n_planes <= PLANES_PER_BAND
    is_true_colour = header.n_planes in _TRUE_COLOUR_PLANES and not is_chunky
    if not (is_indexed or is_true_colour):
        raise FormatError(f"a picture of {header.n_planes} planes; only 1 to 8, 24 and 32 can be read")
    if header.compression == VERTICAL_RUNS and kind == iff.ILBM:
        planes = verticalruns.unpack_planes(body, plane_row_bytes(header.w), header.h)
        return _decode_whole_planes(planes, header)
    if header.compression not in (NOT_PACKED, BYTE_RUN_1):
        raise FormatError(f"packed by method {header.compression}; only ByteRun1, and method 2 in ILBM, can be read")

    if is_chunky:
        return _decode_chunky(body, header)
    if kind == iff.ACBM:
        # ACBM is never packed, even if its header was copied from a packed ILBM and says so.
        return _decode_whole_planes(_split(body, plane_row_bytes(header.w) * header.h), header)
    return _decode_rows(_unpack_rows(body, header, _row_length(header)), header)


def _stored_planes(header: BitMapHeader) -> int:
    return header.n_planes + 1 if header.masking == MASK_PLANE else header.n_planes


def _row_length(header: BitMapHeader) -> int:
    """Return the bytes that all planes together have for one row of the picture."""
    return plane_row_bytes(header.w) * _stored_planes(header)


def _split(data: memoryview, length: int) -> Iterator[bytes]:
    """Yield one piece of this length after another. A shorter piece at the end is left out."""
    for start in range(0, len(data) - length + 1, length):
        yield bytes(data[start : start + length])


def _unpack_rows(body: memoryview, header: BitMapHeader, row_length: int) -> Iterator[bytes]:
    if header.compression == BYTE_RUN_1:
        return byterun.unpack_rows(body, row_length)
    return _split(body, row_length)


def _take_rows(rows: Iterator[bytes], count: int) -> bytes:
    """Return the next `count` rows, joined. Raise `FormatError` if there are not so many."""
    taken = list(islice(rows, count))
    if len(taken) < count:
        raise FormatError(_ENDS_EARLY)
    return b"".join(taken)


def _decode_chunky(body: memoryview, header: BitMapHeader) -> Pixels:
    """Decode a PBM picture, which has a byte for each pixel, in rows that are padded to an even length."""
    row_length = header.w + header.w % 2
    rows = _take_rows(_unpack_rows(body, header, row_length), header.h)
    pens = Image.frombytes("L", (header.w, header.h), rows, "raw", "L", row_length)
    return Pixels([pens], mask=None)


def _decode_whole_planes(stored: Iterator[bytes], header: BitMapHeader) -> Pixels:
    """Decode a picture that stores each whole plane in turn. It may lack the mask plane that its header promises."""
    planes = list(islice(stored, _stored_planes(header)))
    if len(planes) < header.n_planes:
        raise FormatError(_ENDS_EARLY)
    if len(planes) < _stored_planes(header):
        header = header._replace(masking=MASK_NONE)
    row_bytes = plane_row_bytes(header.w)

    def rows() -> Iterator[bytes]:
        for start in range(0, row_bytes * header.h, row_bytes):
            yield b"".join(plane[start : start + row_bytes] for plane in planes)

    return _decode_rows(rows(), header)


def _decode_rows(rows: Iterator[bytes], header: BitMapHeader) -> Pixels:
    """Decode rows that each hold a row of every plane."""
    size = (header.w, header.h)
    bands = [Image.new("L", size) for _ in range(math.ceil(header.n_planes / PLANES_PER_BAND))]
    mask = Image.new("L", size) if header.masking == MASK_PLANE else None
    planes_in_band = min(header.n_planes, PLANES_PER_BAND)
    strip_height = _STRIP_PIXELS // header.w
    for top in range(0, header.h, strip_height):
        height = min(strip_height, header.h - top)
        planes = _split_planes(_take_rows(rows, height), header, height)
        for band in bands:
            band.paste(_merge_planes(list(islice(planes, planes_in_band))), (0, top))
        if mask:
            mask.paste(next(planes), (0, top))
    return Pixels(bands, mask)


def _split_planes(strip: bytes, header: BitMapHeader, height: int) -> Iterator[Image.Image]:
    """Yield each plane of a strip of `height` rows, as an image of mode 1."""
    # pillow picks out one plane if it starts at that plane's first row and moves on by `stride` for each row. It may
    # want a whole stride for the last row too, so a spare stride is added.
    stride = _row_length(header)
    padded = memoryview(strip + bytes(stride))
    for start in range(0, stride, plane_row_bytes(header.w)):
        yield Image.frombytes("1", (header.w, height), padded[start:], "raw", "1", stride)


def _merge_planes(planes: list[Image.Image]) -> Image.Image:
    """Combine up to eight planes into an image of mode L. The first plane gives the lowest bit."""
    band = Image.new("L", planes[0].size)
    for bit, plane in enumerate(planes):
        bit_values = plane.point([0] + [1 << bit] * 255, "L")
        band = ImageChops.add_modulo(band, bit_values)
    return band

"""How the Amiga kept pixels and colours."""

import struct
from collections.abc import Iterable

from PIL import Image


def pens_of(planes: Iterable[Image.Image], size: tuple[int, int]) -> Image.Image:
    """Each of up to eight planes gives one bit of a pixel, the lowest first."""
    pens = 0
    for bit, plane in enumerate(planes):
        pens |= int.from_bytes(plane.tobytes("raw", "L").replace(b"\xff", bytes([1 << bit])))
    return Image.frombytes("L", size, pens.to_bytes(size[0] * size[1]))


def twelve_bit_colours(words: bytes) -> bytes:
    r"""
    >>> twelve_bit_colours(b"\x0f\x80").hex()
    'ff8800'
    """
    return bytes(17 * (word >> shift & 15) for (word,) in struct.iter_unpack(">H", words) for shift in (8, 4, 0))

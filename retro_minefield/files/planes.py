"""Decodes pixels and colours as the Amiga stored them.

A pixel's value is a pen, which is an index into the palette. The Amiga stored a picture as bitplanes: a one-bit image
for each bit of the pen. It stored a colour as a 16-bit word, 0x0RGB, with four bits for each channel.
"""

import struct
from collections.abc import Iterable

from PIL import Image

_SET_PIXEL = b"\xff"
"""The byte that pillow gives for a set pixel of a one-bit image, when asked for a byte to each pixel."""
_CHANNEL_SHIFTS = (8, 4, 0)  # Red, green, blue.
_CHANNEL_MASK = 0xF
_FOUR_BITS_TO_EIGHT = 0x11
"""The factor that repeats a hexadecimal digit, so that 0xF becomes 0xFF."""


def merge_bitplanes(planes: Iterable[Image.Image], size: tuple[int, int]) -> Image.Image:
    """Combine up to eight bitplanes into an image of pens, in mode L. The first plane gives the lowest bit."""
    width, height = size
    # The whole picture is held as one integer with a byte for each pixel, so a single `|` merges a whole plane.
    pens = 0
    for bit, plane in enumerate(planes):
        bit_value = bytes([1 << bit])
        pixels = plane.tobytes("raw", "L").replace(_SET_PIXEL, bit_value)
        pens |= int.from_bytes(pixels)
    return Image.frombytes("L", size, pens.to_bytes(width * height))


def twelve_bit_colours(words: bytes) -> bytes:
    r"""Convert big-endian 0x0RGB words to a palette with three bytes for each colour: red, green and blue.

    >>> twelve_bit_colours(b"\x0f\x80").hex()
    'ff8800'
    """
    palette = bytearray()
    for (word,) in struct.iter_unpack(">H", words):
        for shift in _CHANNEL_SHIFTS:
            level = (word >> shift) & _CHANNEL_MASK
            palette.append(level * _FOUR_BITS_TO_EIGHT)
    return bytes(palette)

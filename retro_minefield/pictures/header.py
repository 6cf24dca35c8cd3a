"""The BMHD chunk, which is the header of an IFF picture: its size, and how its pixels are stored."""

import math
import struct
from typing import NamedTuple

BMHD = struct.Struct(">HHhhBBBBHBBhh")

# The values of `BitMapHeader.masking`.
MASK_NONE = 0
MASK_PLANE = 1
"""An extra plane says which pixels are opaque."""
MASK_TRANSPARENT_COLOUR = 2
"""Every pixel of the pen `transparent_color` is clear."""
MASK_LASSO = 3
"""A pixel of the pen `transparent_color` is clear if such pixels connect it to the border."""

# The values of `BitMapHeader.compression`.
NOT_PACKED = 0
BYTE_RUN_1 = 1
VERTICAL_RUNS = 2

FULL_PALETTE = 0x80
"""A bit of `BitMapHeader.flags`, which promises that the palette uses all eight bits of each byte."""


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


def plane_row_bytes(width: int) -> int:
    """Return the length of one row of one plane, which is a whole number of 16-bit words."""
    return 2 * math.ceil(width / 16)

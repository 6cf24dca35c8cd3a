"""The ways of colouring an Amiga picture that need more than a look-up in one palette.

A pen is the number that a picture stores for a pixel, and `pens` is an image of mode L that holds those numbers. A
palette is three bytes for each pen: red, green and blue.
"""

import re
from collections.abc import Sequence

from PIL import Image

# A colour is packed into an integer as 0xRRGGBB.
_ALL_CHANNELS = 0xFFFFFF
_RED_SHIFT = 16
_GREEN_SHIFT = 8
_BLUE_SHIFT = 0

# The values of a pixel during the flood fill of `lasso`.
_CLEAR = 0
_OUTSIDE = 1
_OPAQUE = 255
_CLEAR_RUN = re.compile(b"\0+")


def apply_row_palettes(pens: Image.Image, palettes: Sequence[bytes]) -> Image.Image:
    """Return the RGB image of a picture that has a palette for each row."""
    picture = Image.new("RGB", pens.size)
    for y, palette in enumerate(palettes):
        row = pens.crop((0, y, pens.width, y + 1))
        row.putpalette(palette)
        picture.paste(row.convert("RGB"), (0, y))
    return picture


def hold_and_modify(pens: Image.Image, palettes: Sequence[bytes], data_bits: int) -> Image.Image:
    """Return the RGB image of a picture in the Amiga's Hold And Modify mode, given a palette for each row.

    The lowest `data_bits` bits of a pen are a value, and the two bits above them say what the value is. With 0 it is
    an entry of the palette. With 1, 2 or 3 it is a new blue, red or green, and the other two channels are held from
    the pixel on the left. Each row starts from the first colour of its palette.

    For speed, all four cases are made into one. A table gives each pen an effect, which is a mask of the bits to keep
    from the previous colour, and the bits to add to them.
    """
    modifying_effects = _modifying_effects(data_bits)
    picture = Image.new("RGB", pens.size)
    width = pens.width
    current_palette = None
    effects: list[tuple[int, int]] = []
    for y, palette in enumerate(palettes):
        if palette is not current_palette:
            current_palette = palette
            effects = _palette_effects(palette, data_bits) + modifying_effects
        _, colour = effects[0]
        pixels = bytearray()
        for pen in pens.crop((0, y, width, y + 1)).tobytes():
            kept_bits, new_bits = effects[pen]
            colour = (colour & kept_bits) | new_bits
            pixels += colour.to_bytes(3)
        picture.paste(Image.frombytes("RGB", (width, 1), pixels), (0, y))
    return picture


def _palette_effects(palette: bytes, data_bits: int) -> list[tuple[int, int]]:
    """Return the effects of the pens that choose an entry of the palette. They keep nothing of the previous colour."""
    colours = [int.from_bytes(palette[3 * pen : 3 * pen + 3]) for pen in range(2**data_bits)]
    return [(0, colour) for colour in colours]


def _modifying_effects(data_bits: int) -> list[tuple[int, int]]:
    """Return the effects of the pens that replace one channel, in the order of those pens."""
    missing_bits = 8 - data_bits
    effects = []
    for shift in (_BLUE_SHIFT, _RED_SHIFT, _GREEN_SHIFT):
        other_channels = _ALL_CHANNELS ^ (0xFF << shift)
        for value in range(2**data_bits):
            # The value is widened to a byte by repeating its top bits, so that the highest value becomes 255.
            level = (value << missing_bits) | (value >> (data_bits - missing_bits))
            effects.append((other_channels, level << shift))
    return effects


def lasso(alpha: Image.Image) -> Image.Image:
    """Return a copy of an alpha channel in which only the clear pixels that are connected to the border stay clear.

    Every pixel of `alpha` must be 0 or 255.
    """
    # A clear frame joins up all of the border, so that one flood fill from a corner reaches everything outside.
    framed = Image.new("L", (alpha.width + 2, alpha.height + 2), _CLEAR)
    framed.paste(alpha, (1, 1))
    pixels = bytearray(framed.tobytes())
    _flood_from_corner(pixels, framed.width)

    flooded = Image.frombytes("L", framed.size, pixels)
    unframed = flooded.crop((1, 1, 1 + alpha.width, 1 + alpha.height))
    return unframed.point([_CLEAR if value == _OUTSIDE else _OPAQUE for value in range(256)])


def _flood_from_corner(pixels: bytearray, width: int) -> None:
    """Set every clear pixel that is connected to the top left corner to `_OUTSIDE`, a horizontal run at a time."""
    outside = bytes([_OUTSIDE])
    seeds = [0]
    while seeds:
        seed = seeds.pop()
        if pixels[seed] != _CLEAR:
            continue

        # The run reaches from the seed to the nearest opaque pixel on each side, or else to the end of the row.
        row_start = seed - seed % width
        row_end = row_start + width
        wall_on_left = pixels.rfind(_OPAQUE, row_start, seed)
        wall_on_right = pixels.find(_OPAQUE, seed, row_end)
        start = row_start if wall_on_left == -1 else wall_on_left + 1
        end = row_end if wall_on_right == -1 else wall_on_right
        pixels[start:end] = outside * (end - start)

        for row_step in (-width, width):
            if 0 <= row_start + row_step < len(pixels):
                touching_runs = _CLEAR_RUN.finditer(pixels, start + row_step, end + row_step)
                seeds.extend(run.start() for run in touching_runs)

"""The ways in which a pixel's number becomes more than an entry of one palette."""

import re
from collections.abc import Sequence

from PIL import Image

_CLEAR_RUN = re.compile(b"\0+")


def by_rows(pens: Image.Image, palettes: Sequence[bytes]) -> Image.Image:
    picture = Image.new("RGB", pens.size)
    for y, palette in enumerate(palettes):
        row = pens.crop((0, y, pens.width, y + 1))
        row.putpalette(palette)
        picture.paste(row.convert("RGB"), (0, y))
    return picture


def hold_and_modify(pens: Image.Image, palettes: Sequence[bytes], data_bits: int) -> Image.Image:
    """A pixel's top bits say whether the rest is a palette entry, or a new blue, red or green for the pixel before."""
    values, data, pixels = range(1 << data_bits), pens.tobytes(), bytearray()
    widened = [value << 8 - data_bits | value >> 2 * data_bits - 8 for value in values]
    changes = [(0xFFFFFF ^ 0xFF << shift, value << shift) for shift in (0, 16, 8) for value in widened]
    palette_in_use, effects = b"", changes
    for y, palette in enumerate(palettes):
        if palette is not palette_in_use:
            palette_in_use = palette
            effects = [*((0, int.from_bytes(palette[3 * value : 3 * value + 3])) for value in values), *changes]
        colour = effects[0][1]
        for kept, new in map(effects.__getitem__, data[y * pens.width : (y + 1) * pens.width]):
            colour = colour & kept | new
            pixels += colour.to_bytes(3)
    return Image.frombytes("RGB", pens.size, pixels)


def lassoed(opaque: Image.Image) -> Image.Image:
    """Only what is clear and connected to the border stays clear."""
    width, height = opaque.width + 2, opaque.height + 2
    framed = Image.new("L", (width, height))
    framed.paste(opaque, (1, 1))
    pixels, pending = bytearray(framed.tobytes()), [0]
    while pending:
        if not pixels[at := pending.pop()]:
            row = at - at % width
            start, stop = max(pixels.rfind(255, row, at) + 1, row), pixels.find(255, at, row + width)
            stop = row + width if stop < 0 else stop
            pixels[start:stop] = b"\1" * (stop - start)
            for step in (step for step in (-width, width) if 0 <= row + step < len(pixels)):
                pending += (run.start() for run in _CLEAR_RUN.finditer(pixels, start + step, stop + step))
    outside = Image.frombytes("L", (width, height), pixels).crop((1, 1, width - 1, height - 1))
    return outside.point([255, 0] + [255] * 254)

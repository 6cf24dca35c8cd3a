"""Small pictures in "pens", which are indices into a palette, and the art sheets that they come from.

Art is kept as rows of text, with one character for each pixel: `-` is transparent, `.` is pen 0, and a hexadecimal
digit is that pen. A "sheet" is a text file of such pictures, each with a name.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from retro_minefield.files.bundled import DATA
from retro_minefield.files.sheet import read_sheet
from retro_minefield.screen.geometry import Box, Size

_ICON_SIZE = Size(32, 32)
_TRANSPARENT_PEN = 255

# These are tables for `bytes.translate`. In a mask, 0xFF is opaque and 0 is transparent.
_CHARACTER_TO_PEN = bytes.maketrans(b"-.0123456789ABCDEF", bytes([_TRANSPARENT_PEN, 0, *range(16)]))
_PEN_TO_MASK = bytes(0 if pen == _TRANSPARENT_PEN else 0xFF for pen in range(256))


class Sprite(NamedTuple):
    """A picture in pens, with a mask that says which of its pixels are opaque."""

    pixels: Image.Image
    mask: Image.Image

    @property
    def size(self) -> Size:
        return Size(*self.pixels.size)


def sprite(rows: Sequence[str], recolour: Mapping[str, str | int] | None = None) -> Sprite:
    """Return the sprite that these rows of text describe. Sprites are cached and shared, so do not draw on the result.

    `recolour` first replaces characters of the text, each by another character or by the number of a pen.
    """
    text = "".join(rows)
    if recolour:
        replacements = {ord(old): _as_character(new) for old, new in recolour.items()}
        text = text.translate(replacements)
    return _sprite_from_text(Size(len(rows[0]), len(rows)), text)


def _as_character(pen: str | int) -> str:
    return pen if isinstance(pen, str) else f"{pen:X}"


@lru_cache(maxsize=512)
def _sprite_from_text(size: Size, text: str) -> Sprite:
    pens = text.encode().translate(_CHARACTER_TO_PEN)
    mask = pens.translate(_PEN_TO_MASK)
    return Sprite(Image.frombytes("L", size, pens), Image.frombytes("L", size, mask))


@cache
def art(sheet: str) -> dict[str, list[str]]:
    """Return the rows of each picture in the bundled sheet `pics/<sheet>.txt`, by the picture's name."""
    path = DATA / "pics" / f"{sheet}.txt"
    return read_sheet(path.read_text("utf-8")).pictures


def icon_of(picture: Sprite, palette: Sequence[tuple[int, int, int]]) -> Image.Image:
    """Return an icon for the real window: the sprite in these colours, centred on a transparent square."""
    coloured = picture.pixels.copy()
    coloured.putpalette([channel for colour in palette for channel in colour])
    position = Box(0, 0, *_ICON_SIZE).centred(picture.size).origin
    icon = Image.new("RGBA", _ICON_SIZE)
    icon.paste(coloured.convert("RGB"), position, picture.mask)
    return icon


def enlarged(rows: Sequence[str], x: int, y: int) -> list[str]:
    """Return the rows of a picture with every pixel made `x` times as wide and `y` times as tall.

    >>> enlarged(["12"], 2, 2)
    ['1122', '1122']
    """
    enlarged_rows = []
    for row in rows:
        wide_row = "".join(pixel * x for pixel in row)
        enlarged_rows += [wide_row] * y
    return enlarged_rows

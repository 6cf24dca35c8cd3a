"""Small pictures of palette indices, and the art sheets that they come from."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from retro_minefield.formats.bundled import DATA
from retro_minefield.formats.sheet import read_sheet
from retro_minefield.screen.geometry import Box, Size

_CLEAR = 255
_ICON = Size(32, 32)
_PENS = bytes.maketrans(b"-.0123456789ABCDEF", bytes([_CLEAR, 0, *range(16)]))
_OPACITY = b"\xff" * _CLEAR + b"\0"


class Sprite(NamedTuple):
    pixels: Image.Image
    mask: Image.Image

    @property
    def size(self) -> Size:
        return Size(*self.pixels.size)


def sprite(rows: Sequence[str], recolour: Mapping[str, str | int] | None = None) -> Sprite:
    """From text: `-` is transparent, `.` is pen 0, and a hexadecimal digit is that pen."""
    swaps = {ord(old): new if isinstance(new, str) else f"{new:X}" for old, new in (recolour or {}).items()}
    return _sprite(Size(len(rows[0]), len(rows)), "".join(rows).translate(swaps))


@lru_cache(maxsize=512)
def _sprite(size: Size, text: str) -> Sprite:
    pens = text.encode().translate(_PENS)
    return Sprite(Image.frombytes("L", size, pens), Image.frombytes("L", size, pens.translate(_OPACITY)))


@cache
def art(sheet: str) -> dict[str, list[str]]:
    return read_sheet((DATA / "pics" / f"{sheet}.txt").read_text("utf-8")).pictures


def icon_of(picture: Sprite, palette: Sequence[tuple[int, int, int]]) -> Image.Image:
    """For the host's desktop."""
    colours = picture.pixels.copy()
    colours.putpalette([channel for colour in palette for channel in colour])
    icon = Image.new("RGBA", _ICON)
    icon.paste(colours.convert("RGB"), Box(0, 0, *_ICON).centred(picture.size).origin, picture.mask)
    return icon


def enlarged(rows: Sequence[str], x: int, y: int) -> list[str]:
    """
    >>> enlarged(["12"], 2, 2)
    ['1122', '1122']
    """
    return ["".join(pixel * x for pixel in row) for row in rows for _ in range(y)]

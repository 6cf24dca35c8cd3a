"""Drawing in palette indices, called pens."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.sprite import Sprite
from retro_minefield.screen.text import Font

Pattern = tuple[str, ...]
"""A repeating tile, in which `#` is painted."""
CHECKERBOARD: Pattern = ("#.", ".#")


class Canvas:
    def __init__(self, size: Size, pen: int | None = 0) -> None:
        """With no `pen` it is left as the memory was, for one who will paint all of it."""
        self.image = Image.new("L", size, pen)
        self.box = Box(0, 0, *size)

    def copy(self) -> "Canvas":
        twin = Canvas(self.box.size, None)
        twin.image.paste(self.image)
        return twin

    def fill(self, box: Box, pen: int) -> None:
        if box.width > 0 and box.height > 0:
            self.image.paste(pen, box.edges)

    def outline(self, box: Box, pen: int, side: int = 1, top: int = 1) -> None:
        for edge in box.rim(side, top):
            self.fill(edge, pen)

    def line(self, points: Sequence[Point], pen: int) -> None:
        ImageDraw.Draw(self.image).line(points, pen)

    def bevel(self, box: Box, upper_left: int, lower_right: int, side: int = 1, top: int = 1) -> None:
        """Edges in two pens, mitred where they meet."""
        self.outline(box, lower_right, side, top)
        for row in range(top):
            self.fill(Box(box.x, box.y + row, box.width - 1 - row * side // top, 1), upper_left)
            self.fill(Box(box.x, box.bottom - 1 - row, 1 + row * side // top, 1), upper_left)
        self.fill(Box(box.x, box.y, side, box.height - top), upper_left)

    def pattern(self, box: Box, pen: int, pattern: Pattern, origin: Point | None = None) -> None:
        """The pattern's first pixel lies on `origin`, by default the corner of the box."""
        if box.width > 0 and box.height > 0:
            x, y = origin or box.origin
            phase = Point((box.x - x) % len(pattern[0]), (box.y - y) % len(pattern))
            self.image.paste(pen, box.origin, _tiled(pattern, box.size, phase))

    def remap(self, box: Box, pens: Sequence[int]) -> None:
        """Turn each pen `p` into `pens[p]`."""
        if box.width > 0 and box.height > 0:
            table = bytes(pens) + bytes(range(len(pens), 256))
            pixels = self.image.crop(box.edges).tobytes().translate(table)
            self.image.paste(Image.frombytes("L", box.size, pixels), box.origin)

    def remap_outline(self, box: Box, pens: Sequence[int], side: int = 1, top: int = 1) -> None:
        for edge in box.rim(side, top):
            self.remap(edge, pens)

    def stamp(self, sprite: Sprite, at: Point) -> None:
        self.image.paste(sprite.pixels, at, sprite.mask)

    def stamp_centred(self, sprite: Sprite, box: Box) -> None:
        self.stamp(sprite, box.centred(sprite.size).origin)

    def ink(self, mask: Image.Image, at: Point, pen: int) -> None:
        if mask.width:
            self.image.paste(pen, at, mask)

    def text(self, font: Font, text: str, at: Point, pen: int) -> None:
        self.ink(font.render(text), at, pen)

    def text_centred(self, font: Font, text: str, box: Box, pen: int) -> None:
        self.text(font, text, box.centred(font.size(text)).origin, pen)

    def tiles(self, at: Point, tile: Size, columns: Iterable[Sequence[bytes]]) -> None:
        """Tiles of equal width, joined end to end, are already the pixels of one tall picture."""
        for index, column in enumerate(columns):
            strip = Image.frombytes("L", (tile.width, tile.height * len(column)), b"".join(column))
            self.image.paste(strip, (at.x + index * tile.width, at.y))


class Memo:
    """Keeps a painted box, to paste for as long as what it shows stays the same. The painting must fill the box."""

    def __init__(self) -> None:
        self._kept: tuple[object, Image.Image] | None = None

    def paint(self, canvas: Canvas, box: Box, shows: object, paint: Callable[[Canvas], object]) -> None:
        if self._kept and self._kept[0] == (box, shows):
            canvas.image.paste(self._kept[1], box.origin)
        else:
            paint(canvas)
            self._kept = ((box, shows), canvas.image.crop(box.edges))


@lru_cache(maxsize=128)
def _tiled(pattern: Pattern, size: Size, phase: Point) -> Image.Image:
    repeats = size.width // len(pattern[0]) + 2
    lines = [(bytes(255 * (pixel == "#") for pixel in row) * repeats)[phase.x :][: size.width] for row in pattern]
    return Image.frombytes("L", size, b"".join(lines[(y + phase.y) % len(lines)] for y in range(size.height)))

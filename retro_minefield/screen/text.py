"""Measuring, wrapping and rendering text."""

from functools import cache, cached_property, lru_cache

from anyascii import anyascii

from retro_minefield.fonts.bitmapfont import BitmapFont
from retro_minefield.fonts.bmfont import load_atlas
from retro_minefield.formats.bundled import DATA
from retro_minefield.screen.geometry import Size

PRINTABLE = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]))
"""What all the bundled fonts can show."""
_ELLIPSIS = "..."


class Font:
    def __init__(self, bitmaps: BitmapFont) -> None:
        self.bitmaps = bitmaps
        self.height = bitmaps.height
        self.render = lru_cache(maxsize=512)(lambda text: bitmaps.render(self._drawable(text)))
        self._widths = lru_cache(maxsize=4096)(lambda text: bitmaps.lay_out(self._drawable(text))[1])
        self._fitting = lru_cache(maxsize=4096)(self._count_fitting)

    @cached_property
    def widest(self) -> str:
        return max(PRINTABLE, key=self.width)

    def width(self, text: str) -> int:
        return self._widths(text)

    def _drawable(self, text: str) -> str:
        """Each letter that the font lacks becomes the nearest that it has, one for one."""
        if text.isascii():
            return text
        return "".join(c if ord(c) in self.bitmaps.glyphs and ord(c) < 256 else anyascii(c)[:1] or "?" for c in text)

    def size(self, text: str) -> Size:
        return Size(self.width(text), self.height)

    def fitting(self, text: str, width: int) -> int:
        """How many characters from the start fit."""
        return self._fitting(text, width)

    def _count_fitting(self, text: str, width: int) -> int:
        low, high = 0, len(text)
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self.width(text[:middle]) <= width else (low, middle - 1)
        return low

    def shortened(self, text: str, width: int) -> str:
        if self.width(text) <= width:
            return text
        kept = text[: self.fitting(text, width - self.width(_ELLIPSIS))] + _ELLIPSIS
        return kept[: self.fitting(kept, width)]

    def wrap(self, text: str, width: int, most_lines: int | None = None) -> list[str]:
        """Break at spaces, and inside a word only when it is wider than a line.

        Of too many lines the middle ones go: it takes a very long path, and a message's cause comes after that.
        """
        lines = []
        for rest in text.split("\n"):
            while (count := max(1, self.fitting(rest, width))) < len(rest):
                space = rest.rfind(" ", 0, count + 1)
                cut = space if space > 0 else count
                lines.append(rest[:cut].rstrip(" "))
                rest = rest[cut:].lstrip(" ")
            lines.append(rest)
        if most_lines is None or len(lines) <= most_lines:
            return lines
        kept = (most_lines - 1) // 2
        return [*lines[:kept], _ELLIPSIS, *lines[kept + 1 - most_lines :]]


@cache
def bundled_font(name: str) -> Font:
    return Font(load_atlas(DATA / "fonts" / "atlases" / f"{name}.fnt"))

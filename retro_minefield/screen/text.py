"""Measuring, wrapping and rendering text in a bitmap font. All widths and heights are in pixels."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

from anyascii import anyascii
from PIL import Image

from retro_minefield.files.bundled import DATA
from retro_minefield.fonts.bitmapfont import BitmapFont
from retro_minefield.fonts.bmfont import load_atlas
from retro_minefield.screen.geometry import Size

_PRINTABLE_ASCII = range(0x20, 0x7F)
_PRINTABLE_UPPER_LATIN_1 = range(0xA1, 0x100)
_SOFT_HYPHEN = 0xAD
_LAST_LATIN_1 = 0xFF

PRINTABLE = "".join(chr(code) for code in [*_PRINTABLE_ASCII, *_PRINTABLE_UPPER_LATIN_1] if code != _SOFT_HYPHEN)
"""The characters that all the bundled fonts can show."""

_ELLIPSIS = "..."


class ScreenFont:
    """A bitmap font as the screen uses it: it measures, shortens, wraps and renders text in any script."""

    def __init__(self, bitmaps: BitmapFont) -> None:
        self.bitmaps = bitmaps
        self.height = bitmaps.height
        # Every frame draws much the same texts. The caches are made here so that each font has its own.
        self.render = lru_cache(maxsize=512)(self._render)
        """A function that returns one line of text as a mask, which is set where the letters have ink."""
        self._cached_width = lru_cache(maxsize=4096)(self._measure_width)
        self._cached_fitting = lru_cache(maxsize=4096)(self._count_fitting)

    @cached_property
    def widest(self) -> str:
        """The widest of the printable characters."""
        return max(PRINTABLE, key=self.width)

    def width(self, text: str) -> int:
        return self._cached_width(text)

    def size(self, text: str) -> Size:
        """Return the size of one line of text."""
        return Size(self.width(text), self.height)

    def fitting(self, text: str, width: int) -> int:
        """Return how many characters from the start of the text fit in `width`."""
        return self._cached_fitting(text, width)

    def shortened(self, text: str, width: int) -> str:
        """Return the text if it fits in `width`, or else as much of its start as fits with "..." after it."""
        if self.width(text) <= width:
            return text
        kept = self.fitting(text, width - self.width(_ELLIPSIS))
        shortened = text[:kept] + _ELLIPSIS
        # In a very narrow space, even the ellipsis must be cut.
        return shortened[: self.fitting(shortened, width)]

    def first_that_fits(self, wordings: Sequence[str], width: int) -> str:
        """Return the first of the wordings that fits in `width`. If none does, return the last, shortened."""
        for text in wordings:
            if self.width(text) <= width:
                return text
        return self.shortened(wordings[-1], width)

    def wrap(self, text: str, width: int, most_lines: int | None = None) -> list[str]:
        """Break text into lines that fit in `width`: at spaces, and inside a word only if it is wider than a line.

        If there are more than `most_lines`, a line of "..." replaces those in the middle. Only a very long path makes
        a message that long, and the cause of the trouble comes after the path, so the end must stay.
        """
        lines = []
        for paragraph in text.split("\n"):
            lines += self._wrap_paragraph(paragraph, width)
        if most_lines is None or len(lines) <= most_lines:
            return lines
        head_count = (most_lines - 1) // 2
        tail_count = most_lines - 1 - head_count
        return [*lines[:head_count], _ELLIPSIS, *lines[len(lines) - tail_count :]]

    def _wrap_paragraph(self, paragraph: str, width: int) -> list[str]:
        lines: list[str] = []
        remaining = paragraph
        while True:
            # Every line takes at least one character, or the loop would not end.
            fitting_count = max(1, self.fitting(remaining, width))
            if fitting_count >= len(remaining):
                return [*lines, remaining]
            last_space = remaining.rfind(" ", 0, fitting_count + 1)
            break_at = last_space if last_space > 0 else fitting_count
            lines.append(remaining[:break_at].rstrip(" "))
            remaining = remaining[break_at:].lstrip(" ")

    def _render(self, text: str) -> Image.Image:
        return self.bitmaps.render(self._drawable(text))

    def _measure_width(self, text: str) -> int:
        _, width = self.bitmaps.lay_out(self._drawable(text))
        return width

    def _count_fitting(self, text: str, width: int) -> int:
        """Find the length of the longest start of the text that fits in `width`, by binary search."""
        low = 0
        high = len(text)
        while low < high:
            middle = (low + high + 1) // 2
            if self.width(text[:middle]) <= width:
                low = middle
            else:
                high = middle - 1
        return low

    def _drawable(self, text: str) -> str:
        """Return the text with a stand-in for each character that the font lacks. The length stays the same."""
        if text.isascii():
            return text
        return "".join(self._drawable_character(character) for character in text)

    def _drawable_character(self, character: str) -> str:
        """Return the character if the font has it, or else the nearest ASCII character, or else `?`."""
        code = ord(character)
        if code <= _LAST_LATIN_1 and code in self.bitmaps.glyphs:
            return character
        transliteration = anyascii(character)
        return transliteration[0] if transliteration else "?"


@cache
def bundled_font(name: str) -> ScreenFont:
    """Return one of the fonts that come with the games. Each font is loaded only once."""
    return ScreenFont(load_atlas(DATA / "fonts" / "atlases" / f"{name}.fnt"))

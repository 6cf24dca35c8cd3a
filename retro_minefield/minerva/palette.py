"""Minerva's 16 colours, and the text file `minerva.pal` that holds them.

As on a VGA card, a colour is three *levels* from 0 to 63: red, green and blue. The file has a colour on each line, and
colours that it leaves out at the end stay standard. People write this file in an editor or export it from a
spreadsheet, so the reader accepts many separators and kinds of comment, and also a file of `#RRGGBB` lines.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

from retro_minefield.files.disk import CLI_TIMEOUT, UI_TIMEOUT, read_file, write_file
from retro_minefield.files.errors import FormatError, UnreadableError, prefix_errors
from retro_minefield.files.text import decode_text, numbered_lines
from retro_minefield.storage.folder import keep_aside, locked_for_saving

FILE_NAME = "minerva.pal"
MAX_BYTES = 64 * 1024
BRIGHTEST = 63

Rgb = tuple[int, int, int]
Palette = tuple[Rgb, ...]
"""The 16 colours, with levels from 0 to 63."""

STANDARD = {
    "black": (0, 0, 0),
    "blue": (0, 0, 42),
    "green": (0, 42, 0),
    "cyan": (0, 42, 42),
    "red": (42, 0, 0),
    "magenta": (42, 0, 42),
    "brown": (42, 21, 0),
    "light grey": (42, 42, 42),
    "dark grey": (21, 21, 21),
    "light blue": (21, 21, 63),
    "light green": (21, 63, 21),
    "light cyan": (21, 63, 63),
    "light red": (63, 21, 21),
    "light magenta": (63, 21, 63),
    "yellow": (63, 63, 21),
    "white": (63, 63, 63),
}
DEFAULT: Palette = tuple(STANDARD.values())

_LEVELS_IN_A_COLOUR = 3
_LONGEST_QUOTE = 20
"""An error message quotes at most this many characters of a bad word."""

# A semicolon has two meanings. Between a line's three numbers, or straight between digits or quotation marks, it is a
# separator. Anywhere else it starts a comment, as `#` and `//` do.
_TWO_NUMBERS_WITH_SEMICOLONS = re.compile(r'^"?(\d+)"?\s*;\s*"?(\d+)"?\s*;')
_COMMENT_START = re.compile(r"#|//|(?<![\d\"]);|;(?![\d\"])")
_SEPARATOR = re.compile(r"[\s,;\"]+")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}")

_END_OF_WORD = r"(?![^\s,;])"
_HEX_COLOUR = re.compile(r"#([0-9a-f]{6})" + _END_OF_WORD, re.IGNORECASE)
_MISTYPED_HEX_COLOUR = re.compile(r"#(?=[a-z]*[0-9]|[a-f]+$)\w{3,8}" + _END_OF_WORD, re.IGNORECASE)
"""A short word after `#` that has a digit, or only the letters A to F. It matches `#0000A`, but not `#colours`."""


class _ColourLine(NamedTuple):
    """A line of the file that should hold a colour."""

    number: int
    words: list[str]


def to_eight_bits(palette: Palette) -> list[Rgb]:
    """Return the colours with levels from 0 to 255, as a modern display takes them."""
    # The six bits move to the top, and their highest two are repeated below them, so that 63 becomes 255.
    # This runs for every frame, and so the formula is written out three times.
    return [(4 * red + red // 16, 4 * green + green // 16, 4 * blue + blue // 16) for red, green, blue in palette]


def greyed(palette: Palette) -> Palette:
    """Return the palette with each colour turned into the grey that looks equally bright."""
    greys = []
    for red, green, blue in palette:
        # The weights are the percentages of television's formula for brightness.
        level = round((30 * red + 59 * green + 11 * blue) / 100)
        greys.append((level, level, level))
    return tuple(greys)


def read_palette(data: bytes) -> Palette:
    r"""Return the palette that the bytes of a file describe. A `FormatError` names the line of a mistake.

    >>> read_palette(b"1, 2, 3  black\r\n")[:2]
    ((1, 2, 3), (0, 0, 42))
    >>> read_palette(b"#FF55AA")[0]
    (63, 21, 42)
    """
    lines = numbered_lines(decode_text(data))
    # Among decimal colours `#0000AA` is a comment, so it counts as a colour only in a file that has nothing else.
    colour_lines = _find_decimal_colours(lines) or _find_hex_colours(lines)
    colours: list[Rgb] = []
    for line in colour_lines:
        with prefix_errors(f"line {line.number}"):
            if len(colours) == len(DEFAULT):
                raise FormatError(f"more than {len(DEFAULT)} colours")
            colours.append(_parse_colour(line.words))
    return tuple(colours) + DEFAULT[len(colours) :]


def _find_decimal_colours(lines: list[tuple[int, str]]) -> list[_ColourLine]:
    """Return the words of every line that is more than a comment."""
    found = []
    for number, line in lines:
        with_spaces = _TWO_NUMBERS_WITH_SEMICOLONS.sub(r"\1 \2 ", line)
        before_comment = _COMMENT_START.split(with_spaces)[0]
        words = [word for word in _SEPARATOR.split(before_comment) if word]
        if words:
            found.append(_ColourLine(number, words))
    return found


def _find_hex_colours(lines: list[tuple[int, str]]) -> list[_ColourLine]:
    """Return every line that starts with `#RRGGBB`, rewritten as three decimal levels from 0 to 63.

    A mistyped colour is an error. To skip it as a comment would move all the later colours to the wrong places.
    """
    found = []
    for number, line in lines:
        if colour := _HEX_COLOUR.match(line):
            eight_bit_levels = bytes.fromhex(colour[1])
            found.append(_ColourLine(number, [str(level // 4) for level in eight_bit_levels]))
        elif mistake := _MISTYPED_HEX_COLOUR.match(line):
            raise FormatError(f"line {number}: {mistake[0]!r} is not six hexadecimal digits")
    return found


def _parse_colour(words: list[str]) -> Rgb:
    """Return the colour that the first three words give. More words are a comment, unless the fourth is a number."""
    levels = [_parse_level(word) for word in words[:_LEVELS_IN_A_COLOUR]]
    comment = words[_LEVELS_IN_A_COLOUR:]
    if len(levels) < _LEVELS_IN_A_COLOUR or (comment and comment[0].isdigit()):
        raise FormatError("a colour needs exactly three numbers: red, green and blue")
    red, green, blue = levels
    return red, green, blue


def _parse_level(word: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(word) or int(word) > BRIGHTEST:
        raise FormatError(f"{word[:_LONGEST_QUOTE]!r} is not a whole number from 0 to {BRIGHTEST}")
    return int(word)


class PaletteFile:
    """Loads and saves the `minerva.pal` of the player's folder."""

    def __init__(self, home: Path) -> None:
        self._home = home

    @property
    def path(self) -> Path:
        """The path of the file. DOS wrote names in capitals, so an existing file is found in any letter case."""
        try:
            names = [path.name for path in self._home.iterdir() if path.name.lower() == FILE_NAME]
        except OSError:
            names = []
        # Small letters sort after capitals, so of several spellings `max` prefers `minerva.pal`.
        return self._home / max(names, default=FILE_NAME)

    def load(self) -> Palette:
        """Return the file's colours, or the standard colours if there is no file. A `FormatError` names the file."""
        with prefix_errors(self.path):
            return self._read(CLI_TIMEOUT)

    def save(self, palette: Palette) -> None:
        """Write the colours. An old file with a mistake in it is still somebody's work, so it is renamed and kept."""
        path = self.path
        text = "".join(f"{red} {green} {blue}\n" for red, green, blue in palette)
        with locked_for_saving(path):
            try:
                self._read(UI_TIMEOUT)
            except UnreadableError as problem:
                # Nothing is known about the old file, so the save fails with the operating system's error.
                raise problem.cause from None
            except FormatError:
                keep_aside(path)
            write_file(path, text.encode())

    def _read(self, timeout: float) -> Palette:
        path = self.path
        if not os.path.isfile(path):
            return DEFAULT
        return read_palette(read_file(path, MAX_BYTES, timeout))

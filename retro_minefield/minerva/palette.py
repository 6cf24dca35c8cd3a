"""The 16 colours, and `minerva.pal`, in which people write them."""

import os
import re
from pathlib import Path

from retro_minefield.files.disk import CLI_TIMEOUT, UI_TIMEOUT, read_file, write_file
from retro_minefield.files.errors import FormatError, UnreadableError, prefix_errors
from retro_minefield.files.text import decode_text, numbered_lines
from retro_minefield.storage.folder import keep_aside, locked_for_saving

FILE_NAME = "minerva.pal"
MAX_BYTES = 64 * 1024
BRIGHTEST = 63

Palette = tuple[tuple[int, int, int], ...]
"""Red, green and blue, each from 0 to 63."""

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

# A semicolon between the three numbers, or straight between digits, parts them. Anywhere else it starts a comment.
_FIRST_SEMICOLONS = re.compile(r'^"?(\d+)"?\s*;\s*"?(\d+)"?\s*;')
_COMMENT = re.compile(r"#|//|(?<![\d\"]);|;(?![\d\"])")
_HEX = re.compile(r"#([0-9a-f]{6})(?![^\s,;])", re.IGNORECASE)
_NEARLY_HEX = re.compile(r"#(?=[a-z]*[0-9]|[a-f]+$)\w{3,8}(?![^\s,;])", re.IGNORECASE)
_SEPARATOR = re.compile(r"[\s,;\"]+")


def to_eight_bits(palette: Palette) -> list[tuple[int, int, int]]:
    return [(4 * red + red // 16, 4 * green + green // 16, 4 * blue + blue // 16) for red, green, blue in palette]


def greyed(palette: Palette) -> Palette:
    greys = (round((30 * red + 59 * green + 11 * blue) / 100) for red, green, blue in palette)
    return tuple((grey, grey, grey) for grey in greys)


def read_palette(data: bytes) -> Palette:
    r"""
    >>> read_palette(b"1, 2, 3  black\r\n")[:2]
    ((1, 2, 3), (0, 0, 42))
    >>> read_palette(b"#FF55AA")[0]
    (63, 21, 42)
    """
    colours: list[tuple[int, int, int]] = []
    lines = numbered_lines(decode_text(data))
    with_numbers = [(number, words) for number, line in lines if (words := _words(line))]
    for number, words in with_numbers or _from_hex(lines):
        with prefix_errors(f"line {number}"):
            if len(colours) == len(DEFAULT):
                raise FormatError(f"more than {len(DEFAULT)} colours")
            colours.append(_colour(words))
    return (*colours, *DEFAULT[len(colours) :])


def _words(line: str) -> list[str]:
    line = _FIRST_SEMICOLONS.sub(r"\1 \2 ", line)
    return [word for word in _SEPARATOR.split(_COMMENT.split(line)[0]) if word]


def _from_hex(lines: list[tuple[int, str]]) -> list[tuple[int, list[str]]]:
    """Only for a file with no other colours, since among those `#0000AA` is a comment."""
    found = {number: match[1] for number, line in lines if (match := _HEX.match(line))}
    for number, line in lines:
        if number not in found and (slip := _NEARLY_HEX.match(line)):
            raise FormatError(f"line {number}: {slip[0]!r} is not six hexadecimal digits")
    return [(number, [str(value // 4) for value in bytes.fromhex(digits)]) for number, digits in found.items()]


def _colour(words: list[str]) -> tuple[int, int, int]:
    """Words after the three numbers are a comment."""
    for word in words[:3]:
        if not re.fullmatch(r"[0-9]{1,9}", word) or int(word) > BRIGHTEST:
            raise FormatError(f"{word[:20]!r} is not a whole number from 0 to {BRIGHTEST}")
    if len(words) < 3 or "".join(words[3:4]).isdigit():
        raise FormatError("a colour needs exactly three numbers: red, green and blue")
    red, green, blue = map(int, words[:3])
    return red, green, blue


class PaletteFile:
    def __init__(self, home: Path) -> None:
        self._home = home

    @property
    def path(self) -> Path:
        """DOS wrote names in capitals, so any letter case will do."""
        try:
            names = [path.name for path in self._home.iterdir() if path.name.lower() == FILE_NAME]
        except OSError:
            names = []
        return self._home / max(names, default=FILE_NAME)

    def load(self) -> Palette:
        with prefix_errors(self.path):
            return self._read(CLI_TIMEOUT)

    def _read(self, patience: float) -> Palette:
        return read_palette(read_file(path, MAX_BYTES, patience)) if os.path.isfile(path := self.path) else DEFAULT

    def save(self, palette: Palette) -> None:
        """A file with a mistake in it is still somebody's work, so it is kept aside."""
        path = self.path
        with locked_for_saving(path):
            try:
                self._read(UI_TIMEOUT)
            except UnreadableError as problem:
                raise problem.cause from None
            except FormatError:
                keep_aside(path)
            write_file(path, "".join(f"{red} {green} {blue}\n" for red, green, blue in palette).encode())

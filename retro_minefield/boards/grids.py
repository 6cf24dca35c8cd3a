"""A rectangle of squares that was read from text, before it is known to be a board or a position.

A board says where all the mines of a field lie. A position is a field as its player sees it, with squares still
covered. People write both with many *symbols*. An alphabet turns each symbol into a *sign*, which has one meaning: a
digit from 0 to 8 for an open square, or one of the constants below.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from retro_minefield.files.errors import FormatError
from retro_minefield.plurals import amount

NUMBERS = "12345678"
DIGITS = "0" + NUMBERS
COVERED = "#"
MARKED = "X"
"""A square that the player has flagged as a mine."""
MINE = "*"
BLANK = "."
"""A safe square with no number. In a position, that is an open square with no mine around it."""

WHITE = "w"
BLACK = "b"
BLUE = "u"
PLAIN = WHITE + BLACK + BLUE
"""The signs of the plain coloured square emoji. Some people use them for covered squares, and others for blanks."""


class TextGrid(NamedTuple):
    """The squares of a text as symbols or as signs, a character each, with what else the text said about them."""

    rows: list[str]
    line_numbers: list[int]
    """The line of the text that each row came from."""
    mines: int | None
    """The number of mines, if a caption or a heading states it."""
    remarks: list[str]
    """Notes for the user on how the text was read, where that is not obvious."""
    fault_in_own_alphabet: str | None = None
    """If another alphabet was chosen although our own has all the symbols, this says why."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def shows_every_mine(self) -> bool:
        """True if the text states a number of mines, and exactly that many squares are mines or are marked."""
        shown = sum(row.count(MINE) + row.count(MARKED) for row in self.rows)
        return shown == self.mines

    def has_any(self, signs: str) -> bool:
        """Return whether any square has one of these signs."""
        return any(sign in row for row in self.rows for sign in signs)

    def squares(self) -> Iterator[tuple[int, int, str]]:
        """Yield the x, the y and the sign of every square, row after row."""
        for y, row in enumerate(self.rows):
            for x, sign in enumerate(row):
                yield x, y, sign

    def signs_around(self, x: int, y: int) -> str:
        """Return the signs of a square's neighbours, together with the sign of the square itself."""
        left = max(0, x - 1)
        top = max(0, y - 1)
        return "".join(row[left : x + 2] for row in self.rows[top : y + 2])

    def describe_place(self, x: int, y: int) -> str:
        """Return where a square stands in the text, for an error message."""
        return f"line {self.line_numbers[y]}, square {x + 1}"


def check_rectangular(grid: TextGrid) -> None:
    """Raise `FormatError` unless all the rows are equally long. The error blames a row that differs from most."""
    [(width, _)] = Counter(len(row) for row in grid.rows).most_common(1)
    others = "the first row has" if width == grid.width else "other rows have"
    for number, row in zip(grid.line_numbers, grid.rows, strict=True):
        if len(row) != width:
            raise FormatError(f"line {number}: {amount(len(row), 'square')}, where {others} {width}")


def find_impossible_blank(grid: TextGrid, blank: str, open_signs: str = DIGITS + BLANK) -> str | None:
    """Test whether the sign `blank` can stand for blanks. Describe the first place where it cannot, or return None.

    Opening a blank opens all its neighbours, so a real blank touches only its own kind and the `open_signs`.
    """
    for x, y, sign in grid.squares():
        if sign == blank and grid.signs_around(x, y).strip(open_signs + blank):
            return grid.describe_place(x, y)
    return None

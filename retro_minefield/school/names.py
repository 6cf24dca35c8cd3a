"""How the sentences of a proof refer to numbers and squares.

In a window a sentence can point at highlights: "this 2", "the dotted squares". In plain text it has to give
coordinates: "the 2 at r2c3", "r1c2+r1c3". Each way is a class here, with the same methods.

A *clue* is a number on the field, with the covered squares around it.
"""

from collections.abc import Collection, Iterable

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.plurals import plural
from retro_minefield.solver.position import Clue
from retro_minefield.solver.words import counted, in_words

_MOST_SQUARES_LISTED = 8
"""The largest group that plain text lists square by square. A larger group is described by its size."""

_NAMES_OF_HIGHLIGHTS = {
    Highlight.PART: "the dotted {squares}",
    Highlight.REST: "the striped {squares}",
    Highlight.SAFE: "the ticked {squares}",
    Highlight.MINE: "the framed {squares}",
    Highlight.SUPPOSED: "the {squares} in dashes",
    Highlight.SUPPOSED_SAFE: "the ticked {squares} in dashes",
}


class HighlightNames:
    """Names numbers and squares for a reader who sees the highlights on the field."""

    sees_the_field = True
    """Whether the reader sees the game's counter, and the highlights that earlier steps have left."""

    def number(self, clue: Clue, beside: Clue | None = None) -> str:
        """Name a number. `beside` is another number that is highlighted in the same step."""
        if beside is None:
            return f"this {clue.number}"
        if clue.number != beside.number:
            return f"the {clue.number}"
        return f"the {_side(clue.at, beside.at)} {clue.number}"

    def group(self, squares: Collection[Square], highlight: Highlight) -> str:
        """Name the squares that bear a highlight."""
        return _NAMES_OF_HIGHLIGHTS[highlight].format(squares=plural(len(squares), "square"))

    def just_counted(self, squares: Collection[Square]) -> str:
        """Name the squares that the step has just spoken of by their count, as in "only two squares are left"."""
        if len(squares) == 1:
            return "that square"
        if len(squares) == 2:
            return "both squares"
        return f"all {in_words(len(squares))} squares"

    def tried(self, squares: Collection[Square]) -> str:
        """Name the square that a supposition was about."""
        return "the square that we tried"

    def wrong_marks(self, squares: Collection[Square]) -> str:
        return f"the crossed-out {plural(len(squares), 'mark')}"


class CoordinateNames(HighlightNames):
    """Names numbers and squares by their coordinates, for a reader of plain text: r2c3 is row 2, column 3."""

    sees_the_field = False

    def number(self, clue: Clue, beside: Clue | None = None) -> str:
        return f"the {clue.number} at {coordinates(clue.at)}"

    def group(self, squares: Collection[Square], highlight: Highlight) -> str:
        if len(squares) <= _MOST_SQUARES_LISTED:
            return f"the {plural(len(squares), 'square')} {_listed(squares)}"
        if highlight is Highlight.PART:
            return f"those {len(squares):,} squares"
        return f"the other {len(squares):,} unknown squares"

    def just_counted(self, squares: Collection[Square]) -> str:
        return _listed(squares) if len(squares) <= _MOST_SQUARES_LISTED else super().just_counted(squares)

    def tried(self, squares: Collection[Square]) -> str:
        return _listed(squares)

    def wrong_marks(self, squares: Collection[Square]) -> str:
        if len(squares) <= _MOST_SQUARES_LISTED:
            return f"the {plural(len(squares), 'mark')} at {_listed(squares)}"
        return f"the {counted(len(squares), 'mark')} there"


def _side(square: Square, other: Square) -> str:
    """Return the word that tells a square from another square."""
    x, y = square
    other_x, other_y = other
    if abs(x - other_x) >= abs(y - other_y):
        return "left" if x < other_x else "right"
    return "upper" if y < other_y else "lower"


def _listed(squares: Iterable[Square]) -> str:
    return "+".join(coordinates(square) for square in in_reading_order(squares))


def coordinates(square: Square) -> str:
    """Write a square as players do: row first, and counted from 1.

    >>> coordinates((2, 1))
    'r2c3'
    """
    column, row = square
    return f"r{row + 1}c{column + 1}"


def in_reading_order(squares: Iterable[Square]) -> list[Square]:
    """Return the squares row by row, and each row from left to right."""

    def row_then_column(square: Square) -> tuple[int, int]:
        column, row = square
        return row, column

    return sorted(squares, key=row_then_column)

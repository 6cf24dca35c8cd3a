"""How the sentences of a proof refer to numbers and squares.

In a window a sentence can point at highlights: "this 2", "the dotted squares". In plain text it has to give
coordinates: "the 2 at r2c3", "r1c2+r1c3". Each way is a class here, with the same four methods.

A *clue* is a number on the field, with the covered squares around it. A proof often splits a group of squares in two:
a part, which is drawn dotted (`Highlight.PART`), and the rest, which is drawn striped (`Highlight.REST`).
"""

from collections.abc import Iterable

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.solver.position import Clue
from retro_minefield.solver.proofs import Squares

_MOST_SQUARES_LISTED = 8
"""The largest group that plain text lists square by square. A larger group is described by its size."""

_HIGHLIGHT_ADJECTIVES = {Highlight.PART: "dotted", Highlight.REST: "striped"}


class HighlightNames:
    """Names numbers and squares for a reader who sees the highlights on the field."""

    def number(self, clue: Clue) -> str:
        """Name the number that a sentence is about."""
        return f"this {clue.number}"

    def second_number(self, clue: Clue, first: Clue) -> str:
        """Name the number of `clue`, in a sentence that has already named the number of `first`."""
        if clue.number == first.number:
            return f"the other {clue.number}"
        return f"the {clue.number}"

    def group(self, squares: Squares, highlight: Highlight | None) -> str:
        """Name some squares that are drawn dotted or striped. With no highlight, they are just "these squares"."""
        is_single = len(squares) == 1
        if highlight is None:
            return "this square" if is_single else "these squares"
        noun = "square" if is_single else "squares"
        return f"the {_HIGHLIGHT_ADJECTIVES[highlight]} {noun}"

    def derived_group(self, squares: Squares, origin: Clue | None) -> str:
        """Name a group that an earlier step arrived at. `origin` is the number that it is left over from, if any."""
        if origin is None:
            return "this group"
        return f"what is left of {self.number(origin)}"


class CoordinateNames(HighlightNames):
    """Names numbers and squares by their coordinates, for a reader of plain text: r2c3 is row 2, column 3."""

    def number(self, clue: Clue) -> str:
        return f"the {clue.number} at {coordinates(clue.at)}"

    def second_number(self, clue: Clue, first: Clue) -> str:
        return self.number(clue)

    def group(self, squares: Squares, highlight: Highlight | None) -> str:
        if len(squares) <= _MOST_SQUARES_LISTED:
            return "+".join(coordinates(square) for square in in_reading_order(squares))
        if highlight is None:
            return f"these {len(squares):,} squares"
        if highlight is Highlight.PART:
            return f"those {len(squares):,} squares"
        return f"the other {len(squares):,} squares"

    def derived_group(self, squares: Squares, origin: Clue | None) -> str:
        if len(squares) <= _MOST_SQUARES_LISTED:
            return f"the group {self.group(squares, None)}"
        return super().derived_group(squares, origin)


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

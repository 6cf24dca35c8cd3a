"""The shape of a field: its columns and rows, and which squares are neighbours."""

from collections.abc import Iterator
from typing import NamedTuple

Square = tuple[int, int]
"""A square's column and row, counted from 0 at the upper left."""

CORNER: Square = (0, 0)
"""The upper left square."""


class Grid(NamedTuple):
    """The size of a rectangular field, in squares. It says nothing about what is on them."""

    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    @property
    def area(self) -> int:
        return self.columns * self.rows

    def holds(self, square: Square) -> bool:
        """Return whether the square lies inside the grid."""
        x, y = square
        return 0 <= x < self.columns and 0 <= y < self.rows

    def squares(self) -> Iterator[Square]:
        """Return every square, in reading order."""
        return ((x, y) for y in range(self.rows) for x in range(self.columns))

    def corner_area(self) -> list[Square]:
        """Return the upper left square and its neighbours. If they have no mines, opening the corner starts a flood."""
        return [CORNER, *self.neighbours(CORNER)]

    def neighbours(self, square: Square) -> list[Square]:
        """Return the squares that touch `square` at a side or a corner, in reading order.

        >>> Grid(3, 3).neighbours((0, 0))
        [(1, 0), (0, 1), (1, 1)]
        """
        x, y = square
        return [
            (column, row)
            for row in range(max(y - 1, 0), min(y + 2, self.rows))
            for column in range(max(x - 1, 0), min(x + 2, self.columns))
            if column != x or row != y
        ]


def squared_distance(start: tuple[int, int], end: tuple[int, int]) -> int:
    """Return the squared distance between two squares or points. It sorts in the same order as the true distance."""
    return (start[0] - end[0]) ** 2 + (start[1] - end[1]) ** 2

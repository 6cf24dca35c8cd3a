"""The shape of a field."""

from collections.abc import Iterator
from typing import NamedTuple

Square = tuple[int, int]
"""Column and row, from 0 at the upper left."""
CORNER: Square = (0, 0)


class Grid(NamedTuple):
    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"

    @property
    def area(self) -> int:
        return self.columns * self.rows

    def holds(self, square: Square) -> bool:
        x, y = square
        return 0 <= x < self.columns and 0 <= y < self.rows

    def squares(self) -> Iterator[Square]:
        """Every square, in reading order."""
        return ((x, y) for y in range(self.rows) for x in range(self.columns))

    def corner_area(self) -> list[Square]:
        """What must be free of mines for the upper left corner to be blank."""
        return [CORNER, *self.neighbours(CORNER)]

    def neighbours(self, square: Square) -> list[Square]:
        """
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


def distance(one: tuple[int, int], other: tuple[int, int]) -> int:
    """Squared, which orders them the same."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2

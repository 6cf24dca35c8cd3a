"""3BV: the fewest clicks that open every safe square. Each blank area takes one, and so does each other number."""

from typing import NamedTuple

from retro_minefield.field.field import Field
from retro_minefield.field.squareset import SquareSet

MOST_SQUARES = 250_000


class ThreeBV(NamedTuple):
    done: int
    total: int


def three_bv(mines: SquareSet, opened: SquareSet) -> ThreeBV:
    field, rows = Field(mines), range(mines.grid.rows)
    clicks = []
    for x in range(mines.grid.columns):
        for y, number in enumerate(field.numbers(x, rows)):
            if not number and (x, y) not in mines and (x, y) not in field.opened:
                field.open((x, y))
                clicks.append((x, y))
    clicks += [square for square in ~field.opened if square not in mines]
    return ThreeBV(sum(square in opened for square in clicks), len(clicks))

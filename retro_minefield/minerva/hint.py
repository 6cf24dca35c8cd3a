"""Minerva's hint, in which the cursor hops about the field until it lands on a covered safe square.

The search is slow on purpose, as the game's manual describes it. Times are milliseconds on the game's clock, so a pause
stops the search as well.
"""

from collections.abc import Iterator
from random import Random

from retro_minefield.field.chance import random_below
from retro_minefield.field.clock import SECOND
from retro_minefield.field.entries import Action
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.record import Record

HOP_TIME = 100


class HintSearch:
    """Chooses the squares that the cursor hops to. The caller looks at each square, and stops at a safe square.

    The hops are random for as many seconds as the hint costs. Then they go through every square, so the search ends.
    """

    def __init__(self, record: Record, time: int) -> None:
        game = record.game
        random_hops = game.hint_seconds * SECOND // HOP_TIME
        self._squares = _squares_to_try(game.grid, random_hops, record.chance(Action.HINT))
        self.due = time + HOP_TIME
        """The time of the next hop."""

    def hop(self, time: int) -> Square | None:
        """Return the square that the cursor goes to, or None if it is too soon for the next hop."""
        if time < self.due:
            return None
        self.due = time + HOP_TIME
        return next(self._squares)


def _squares_to_try(grid: Grid, random_hops: int, rng: Random) -> Iterator[Square]:
    """Yield `random_hops` random squares, and then all the squares, backwards from the bottom right corner."""
    for _ in range(random_hops):
        x = random_below(grid.columns, rng)
        y = random_below(grid.rows, rng)
        yield x, y
    yield from reversed(list(grid.squares()))

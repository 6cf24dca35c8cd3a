"""The hint, whose search for a safe square is slow on purpose."""

from itertools import chain

from retro_minefield.field.chance import random_below
from retro_minefield.field.clock import SECOND
from retro_minefield.field.entries import Action
from retro_minefield.field.grid import Square
from retro_minefield.field.record import Record

HOP_TIME = 100


class HintSearch:
    """Its times are those of the game's clock, so a pause holds it."""

    def __init__(self, record: Record, time: int) -> None:
        game, rng = record.game, record.chance(Action.HINT)
        columns, rows = game.grid
        at_random = (
            (random_below(columns, rng), random_below(rows, rng)) for _ in range(game.hint_seconds * SECOND // HOP_TIME)
        )
        self._hops = chain(at_random, reversed(list(game.grid.squares())))
        self.due = time + HOP_TIME

    def hop(self, time: int) -> Square | None:
        """Where the cursor goes, if it is time."""
        if time < self.due:
            return None
        self.due = time + HOP_TIME
        return next(self._hops)

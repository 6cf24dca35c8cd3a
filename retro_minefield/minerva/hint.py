"""The hint, whose search for a safe square is slow on purpose."""

from itertools import chain
from random import Random

from retro_minefield.field.chance import below
from retro_minefield.field.clock import SECOND
from retro_minefield.field.grid import Square
from retro_minefield.minerva.rules import MinervaGame

HOP_TIME = 100


class HintSearch:
    """It goes by the game's clock, so a pause holds it."""

    def __init__(self, game: MinervaGame, rng: Random, now: int) -> None:
        self._game = game
        columns, rows = game.grid
        at_random = ((below(columns, rng), below(rows, rng)) for _ in range(game.hint_seconds * SECOND // HOP_TIME))
        self._hops = chain(at_random, reversed(list(game.grid.squares())))
        self._due = game.clock.elapsed(now) + HOP_TIME
        self.found = False

    def wake_at(self, now: int) -> int | None:
        clock = self._game.clock
        return now + max(0, self._due - clock.elapsed(now)) if clock.running else None

    def hop(self, now: int) -> Square | None:
        """Where the cursor goes, if it is time."""
        elapsed, field = self._game.clock.elapsed(now), self._game.field
        if elapsed < self._due:
            return None
        self._due = elapsed + HOP_TIME
        square = next(self._hops)
        self.found = square not in field.mines and square not in field.opened
        return square

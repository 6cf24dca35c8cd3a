"""Minefield's rules: the game is won by marking, not by opening."""

from random import Random
from typing import Self

from retro_minefield.field.chance import pick_square
from retro_minefield.field.clock import SECOND
from retro_minefield.field.field import Field
from retro_minefield.field.game import Action, Game, Move
from retro_minefield.field.grid import Square


class MinefieldGame(Game):
    def __init__(self, field: Field, countdown: int | None = None, safe_start: Random | None = None) -> None:
        """With `safe_start`, a mine under the first square revealed moves somewhere else."""
        super().__init__(field)
        self.safe_start = safe_start
        self.countdown = countdown

    def on(self, field: Field) -> Self:
        return type(self)(field, self.countdown)

    def dealt(self) -> Field:
        """With the mine that a safe start moved in its new place."""
        field = super().dealt()
        field.mines = self.field.mines.copy()
        return field

    @property
    def next_is_sure_to_be_safe(self) -> bool:
        return self.safe_start is not None and not self.field.opened

    @property
    def only_marking_is_left(self) -> bool:
        return not self.over and len(self.field.opened) + len(self.field.mines) == self.grid.area

    @property
    def mines_to_find(self) -> int:
        return len(self.field.mines) - len(self.field.flags) - len(self.field.doubts)

    def seconds_shown(self, now: int) -> int:
        seconds = self.clock.elapsed(now) // SECOND
        return seconds if self.countdown is None else max(0, self.countdown - seconds)

    def can_reveal(self, square: Square) -> bool:
        return not self.over and square not in self.field.opened and not self.field.is_marked(square)

    def reveal(self, square: Square, now: int) -> None:
        self.tick(now)
        if not self.can_reveal(square):
            return
        if self.safe_start and not self.field.opened and square in self.field.mines:
            self.apply(Move(Action.MOVE_MINE, square, pick_square(~self.field.mines, self.safe_start)), now)
        self.apply(Move(Action.OPEN, square), now)

    def mark(self, square: Square, now: int) -> None:
        self.tick(now)
        if square not in self.field.opened:
            self.apply(Move(Action.MARK, square), now)

    def tick(self, now: int) -> None:
        if self.countdown is not None and (late := self.clock.elapsed(now) - self.countdown * SECOND) >= 0:
            self.apply(Move(Action.TIME_UP), now - late)

    def _is_won(self) -> bool:
        return not self.field.doubts and self.field.flags == self.field.mines

"""Dealing a no-guess field into a game, a slice at a time."""

from random import Random
from typing import Generic

from retro_minefield.extras.table import G, Table
from retro_minefield.field.chance import scatter
from retro_minefield.field.field import Field
from retro_minefield.field.grid import Grid
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError
from retro_minefield.solver.reasons import capitalised

_SLICES_AT_ONCE = 4
"""Enough for most small fields, which then appear without a flicker."""


class Dealing(Generic[G]):
    def __init__(self, table: Table[G]) -> None:
        self._table = table
        self.deal: NoGuessDeal | None = None

    def start(self, grid: Grid, mine_count: int, obstacle: str = "") -> bool:
        """Whether it has taken on the next field. It has not if that is off, or if it cannot, which it says."""
        table = self._table
        if not table.dealer.no_guess or table.dealer.board:
            return False
        try:
            if obstacle:
                raise NoSuchFieldError(obstacle)
            deal = NoGuessDeal(grid, mine_count, table.dealer.rng)
        except NoSuchFieldError as error:
            self._give_up(error)
            return False
        stand_in = scatter(grid, mine_count, Random(0))
        table.begin(table.game_on(stand_in).on(Field(stand_in)))
        self.deal = deal
        for _ in range(_SLICES_AT_ONCE):
            self.go_on()
        return True

    def go_on(self) -> None:
        try:
            if self.deal and (mines := self.deal.advance()) is not None:
                self._table.begin(self._table.game_on(mines))
        except NoSuchFieldError as error:
            self._give_up(error)
            self._table.new_game()

    def toggle(self) -> None:
        """Turning it off leaves a finished field alone."""
        dealer = self._table.dealer
        dealer.no_guess = not dealer.no_guess
        if dealer.no_guess or self.deal:
            dealer.board = None
            self._table.new_game()

    def _give_up(self, error: NoSuchFieldError) -> None:
        self._table.dealer.no_guess = False
        self._table.tell(f"{capitalised(str(error))}.\nNo-Guess Fields is now off, and this field may need a guess.")

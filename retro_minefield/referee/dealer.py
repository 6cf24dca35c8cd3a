"""Where fields come from: chance, a seed, or a board file."""

import copy
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from retro_minefield.boards.board import MineMap
from retro_minefield.field.chance import random_below, scatter, scatter_in_slices
from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.record import Deal, Origin, Record
from retro_minefield.field.rules import Hazard, Rules
from retro_minefield.field.setup import MAX_SQUARES
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import Work
from retro_minefield.files.errors import FormatError
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError

ROCK_PERCENT = 5
DETECTOR_FAILURE_PERCENT = 20
_UNPROVABLE = {
    Hazard.DETECTOR: "the detector would hide numbers that the proof needs",
    Hazard.JUMPING_MINES: "jumping mines would undo the proof",
}


class GameSpec(NamedTuple):
    """The kind of game that is wanted."""

    rules: Rules
    grid: Grid
    mine_count: int
    corner_open: bool = False


class Dealer:
    """Mines have a stream of chance to themselves, so a seed gives the same fields whatever is played on them."""

    def __init__(
        self,
        seed: int | None = None,
        board: SquareSet | None = None,
        *,
        no_guess: bool = False,
        chance: Random | None = None,
    ) -> None:
        """Without a `seed`, `chance` stands in for the system's randomness."""
        self.seed, self.board, self.no_guess = seed, board, no_guess
        self._mines = (chance or Random()) if seed is None else Random(seed)
        self._record_seeds = Random(self._mines.random() if seed is None else f"records {seed}")

    def deal(self, order: GameSpec) -> Work[Record]:
        """It works on a copy of the stream, so a deal that is called off uses none of it.

        Raises `NoSuchFieldError` if a field that needs no guess cannot be made.
        """
        if self.board is not None:
            return self.record_for(replace(order.rules, countdown=None), self._lay_out(order, self.board, Origin.FILE))
        rng = copy.copy(self._mines)
        if self.no_guess:
            for hazard in filter(_UNPROVABLE.__contains__, order.rules.hazards):
                raise NoSuchFieldError(_UNPROVABLE[hazard])
            order, mines = (
                order._replace(corner_open=True),
                (yield from NoGuessDeal(order.grid, order.mine_count, rng).work()),
            )
        else:
            kept_clear = order.grid.corner_area() if order.corner_open else []
            mines = yield from scatter_in_slices(order.grid, order.mine_count, rng, avoiding=kept_clear)
        self._mines = rng
        return self.record_for(order.rules, self._lay_out(order, mines, self._origin)._replace(no_guess=self.no_guess))

    def record_for(self, rules: Rules, deal: Deal) -> Record:
        return Record(rules, deal, random_below(2**53, self._record_seeds))

    @property
    def _origin(self) -> Origin:
        return Origin.CHANCE if self.seed is None else Origin.SEED

    @cached_property
    def _terrain(self) -> Random:
        """For rocks and the detector. A seed's start where its mines have got to, as they have in every release."""
        return Random(self._record_seeds.random()) if self.seed is None else copy.copy(self._mines)

    def _lay_out(self, order: GameSpec, mines: SquareSet, origin: Origin) -> Deal:
        grid, hazards = mines.grid, order.rules.hazards
        corner, rocks, unreadable = grid.corner_area(), SquareSet(grid), SquareSet(grid)
        if Hazard.ROCKS in hazards:
            taken = {*corner, *mines}
            count = min(grid.area * ROCK_PERCENT // 100, max(0, grid.area - len(taken) - order.rules.safe_start))
            rocks = scatter(grid, count, self._terrain, avoiding=taken)
        if Hazard.DETECTOR in hazards:
            count = (grid.area - len(corner)) * DETECTOR_FAILURE_PERCENT // 100
            unreadable = scatter(grid, count, self._terrain, avoiding=corner)
        deal = Deal(origin, mines, rocks, unreadable, order.corner_open and CORNER not in mines)
        if deal.corner_open and not order.rules.won_by_marking and len(deal.field().opened) + len(mines) == grid.area:
            return deal._replace(corner_open=False)  # It would win the game before it began.
        return deal


def mines_of(board: "MineMap") -> SquareSet:
    grid = Grid(board.columns, board.rows)
    if grid.area > MAX_SQUARES:
        raise FormatError(f"a board of {grid} is more than the limit of {MAX_SQUARES:,} squares")
    return SquareSet.from_digits(grid, board.digits)

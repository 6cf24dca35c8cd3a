"""The dealer lays out fields: by chance, from a seed, or as a board file gives them."""

import copy
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from retro_minefield.field.chance import random_below, scatter, scatter_in_slices
from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Deal, Origin, Record
from retro_minefield.field.rules import Hazard, Rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import Work
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError, check_limits
from retro_minefield.solver.words import capitalised

ROCK_PERCENT = 5
DETECTOR_FAILURE_PERCENT = 20
_RECORD_SEEDS = 2**53
_UNPROVABLE = {
    Hazard.DETECTOR: "the detector would hide numbers that the proof needs",
    Hazard.JUMPING_MINES: "jumping mines would undo the proof",
}
"""The hazards that rule out a no-guess field, each with the reason."""


class GameSpec(NamedTuple):
    """The kind of game to deal: its rules, its size and its number of mines."""

    rules: Rules
    grid: Grid
    mine_count: int
    corner_open: bool = False
    """True if the upper left corner is kept clear of mines, and opened before the first move."""


class Dealer:
    """Deals one field after another.

    The mines have a stream of random numbers to themselves, so a seed gives the same fields whatever is played on them.
    """

    def __init__(
        self,
        seed: int | None = None,
        board: SquareSet | None = None,
        *,
        luck: Luck = Luck.AS_DEALT,
        chance: Random | None = None,
    ) -> None:
        """Tests give `chance` in place of a `seed` to get repeatable fields that still count as dealt by chance."""
        self.seed = seed
        self.board = board
        """The mines of a board file. While this is set, every deal has these mines."""
        self.luck = luck
        if seed is None:
            self._mine_rng = chance or Random()
            self._record_seed_rng = Random(self._mine_rng.random())
        else:
            self._mine_rng = Random(seed)
            self._record_seed_rng = Random(f"records {seed}")

    @property
    def deals_by_chance(self) -> bool:
        """True if nobody can know the next field beforehand."""
        return self.seed is None and self.board is None

    def deal(self, spec: GameSpec) -> Work[Record]:
        """Deal the next field, in slices, and return the record of a game that has not started.

        It works on a copy of the random stream, so a cancelled deal does not change the next field. Raise
        `NoSuchFieldError` if a no-guess field is wanted and cannot be made.
        """
        if self.board is not None:
            deal = self._lay_out(spec, self.board, Origin.FILE)
            return self.record_for(replace(spec.rules, countdown=None), deal)
        rng = copy.copy(self._mine_rng)
        if self.luck.no_guess:
            _check_provable(spec.rules)
            spec = spec._replace(corner_open=True)
            mines = yield from NoGuessDeal(spec.grid, spec.mine_count, rng).work()
        else:
            kept_clear = spec.grid.corner_area() if spec.corner_open else []
            mines = yield from scatter_in_slices(spec.grid, spec.mine_count, rng, avoiding=kept_clear)
        self._mine_rng = rng
        origin = Origin.CHANCE if self.seed is None else Origin.SEED
        deal = self._lay_out(spec, mines, origin)._replace(luck=self.luck)
        return self.record_for(spec.rules, deal)

    def record_for(self, rules: Rules, deal: Deal) -> Record:
        """Return the record of a new game on a field that is already laid out."""
        return Record(rules, deal, seed=random_below(_RECORD_SEEDS, self._record_seed_rng))

    @cached_property
    def _terrain_rng(self) -> Random:
        """The stream that places rocks and the detector's failures.

        With a seed it starts where the stream of the mines stands on first use. Seeded boards depend on that.
        """
        if self.seed is None:
            return Random(self._record_seed_rng.random())
        return copy.copy(self._mine_rng)

    def _lay_out(self, spec: GameSpec, mines: SquareSet, origin: Origin) -> Deal:
        """Add the hazards and the open corner to the mines."""
        rocks = self._place_rocks(spec.rules, mines)
        unreadable = self._place_detector_failures(spec.rules, mines.grid)
        deal = Deal(origin, mines, rocks, unreadable)
        if spec.corner_open and CORNER not in mines:
            with_open_corner = deal._replace(start=CORNER)
            if not _is_won_at_once(spec.rules, with_open_corner):
                return with_open_corner
        return deal

    def _place_rocks(self, rules: Rules, mines: SquareSet) -> SquareSet:
        grid = mines.grid
        if Hazard.ROCKS not in rules.hazards:
            return SquareSet(grid)
        taken = {*grid.corner_area(), *mines}
        room = grid.area - len(taken)
        if rules.safe_start:
            room -= 1  # A mine under the first click needs a square to move to.
        count = min(grid.area * ROCK_PERCENT // 100, max(0, room))
        return scatter(grid, count, self._terrain_rng, avoiding=taken)

    def _place_detector_failures(self, rules: Rules, grid: Grid) -> SquareSet:
        if Hazard.DETECTOR not in rules.hazards:
            return SquareSet(grid)
        corner = grid.corner_area()
        count = (grid.area - len(corner)) * DETECTOR_FAILURE_PERCENT // 100
        return scatter(grid, count, self._terrain_rng, avoiding=corner)


def why_not(luck: Luck, spec: GameSpec) -> str:
    """Return a sentence that says why this kind of game cannot have this luck, or nothing if it can be tried."""
    try:
        if luck.no_guess:
            _check_provable(spec.rules)
            check_limits(spec.grid, spec.mine_count)
    except NoSuchFieldError as error:
        return f"{capitalised(str(error))}."
    return ""


def _check_provable(rules: Rules) -> None:
    for hazard in rules.hazards:
        if hazard in _UNPROVABLE:
            raise NoSuchFieldError(_UNPROVABLE[hazard])


def _is_won_at_once(rules: Rules, deal: Deal) -> bool:
    """Tell whether the open corner alone would win the game, before the player has made a move."""
    safe_squares = deal.mines.grid.area - len(deal.mines)
    return not rules.won_by_marking and len(deal.field().opened) == safe_squares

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
from retro_minefield.solver.budget import TooMuchWorkError
from retro_minefield.solver.grades import grade_of
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError, check_limits
from retro_minefield.solver.position import MOST_SQUARES
from retro_minefield.solver.words import capitalised

ROCK_PERCENT = 5
DETECTOR_FAILURE_PERCENT = 20
_RECORD_SEEDS = 2**53
_UNPROVABLE = {
    Hazard.DETECTOR: "the detector would hide numbers that the proof needs",
    Hazard.JUMPING_MINES: "jumping mines would undo the proof",
}
"""The hazards that rule out a no-guess field and a Fair game, each with the reason."""


class NoSuchLuckError(Exception):
    """A kind of game cannot have the luck that was chosen. The message is a sentence for the player."""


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
        first_deal: Deal | None = None,
    ) -> None:
        """Tests give `chance` in place of a `seed` to get repeatable fields that still count as dealt by chance."""
        self.seed = seed
        self.board = board
        """The mines of a board file. While this is set, every deal has these mines."""
        self.luck = luck
        self._first_deal = first_deal
        """A given field to deal once, before any other."""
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
        `NoSuchLuckError` if the game cannot have the chosen luck, and `NoSuchFieldError` if the search for a no-guess
        field fails.
        """
        if given := self._first_deal:
            self._first_deal = None
            return self.record_for_given(spec.rules, given)
        if self.board is not None:
            return self.record_for(replace(spec.rules, countdown=None), self._deal_board(spec, self.board))
        if reason := why_not(self.luck, spec):
            raise NoSuchLuckError(reason)

        rng = copy.copy(self._mine_rng)
        laid_at_first_click = self.deals_by_chance and can_start_anywhere(self.luck, spec)
        if self.luck.no_guess and not laid_at_first_click:
            spec = spec._replace(corner_open=True)
            mines = yield from NoGuessDeal(spec.grid, spec.mine_count, rng, grade=self.luck.grade).work()
        else:
            kept_clear = spec.grid.corner_area() if spec.corner_open else []
            mines = yield from scatter_in_slices(spec.grid, spec.mine_count, rng, avoiding=kept_clear)
        self._mine_rng = rng
        origin = Origin.CHANCE if self.seed is None else Origin.SEED
        deal = self._lay_out(spec, mines, origin)._replace(luck=self.luck, laid_at_first_click=laid_at_first_click)
        return self.record_for(spec.rules, deal)

    def record_for(self, rules: Rules, deal: Deal) -> Record:
        """Return the record of a new game on a field that is already laid out."""
        return Record(rules, deal, seed=random_below(_RECORD_SEEDS, self._record_seed_rng))

    def record_for_given(self, own_rules: Rules, deal: Deal) -> Record:
        """Return the record of a new game on a *given* field: a field that other people play too.

        It has the classic rules, with no hazard and no countdown. Of the player's own rules only the game, the use of
        the mouse and the look of the end are kept.
        """
        rules = replace(own_rules, classic=True, won_by_marking=False, ranked=False, countdown=None, hazards=())
        return self.record_for(rules, deal)

    @cached_property
    def _terrain_rng(self) -> Random:
        """The stream that places rocks and the detector's failures.

        With a seed it starts where the stream of the mines stands on first use. Seeded boards depend on that.
        """
        if self.seed is None:
            return Random(self._record_seed_rng.random())
        return copy.copy(self._mine_rng)

    def _deal_board(self, spec: GameSpec, mines: SquareSet) -> Deal:
        """A board's mines never move, so it is not Fair. It is a no-guess field only if it happens to be one."""
        if self.luck.no_guess and _needs_no_guess_from_corner(mines, spec.rules):
            deal = self._lay_out(spec._replace(corner_open=True), mines, Origin.FILE)
            return deal._replace(luck=Luck.NO_GUESS)
        return self._lay_out(spec, mines, Origin.FILE)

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


def covered_stand_in(spec: GameSpec) -> Record:
    """Return a covered field of the right size, to show until the real field is ready."""
    mines = SquareSet.first(spec.grid, spec.mine_count)
    no_squares = SquareSet(spec.grid)
    return Record(spec.rules, Deal(Origin.SEED, mines, rocks=no_squares, unreadable=no_squares), seed=0)


def why_not(luck: Luck, spec: GameSpec) -> str:
    """Return a sentence that says why this kind of game cannot have this luck, or nothing if it can be tried."""
    if luck is Luck.FAIR:
        cause = _obstacle_to_fair(spec)
        return f"This game cannot be Fair: {cause}." if cause else ""
    try:
        if luck.no_guess:
            _check_provable(spec.rules)
            check_limits(spec.grid, spec.mine_count)
    except NoSuchFieldError as error:
        return f"{capitalised(str(error))}."
    return ""


def can_start_anywhere(luck: Luck, spec: GameSpec) -> bool:
    """Tell whether this kind of game can have its mines laid around the first click.

    Rocks would have to show before the mines are laid, and the games' own levels start as they did in 1993.
    """
    rules = spec.rules
    is_plain_classic = rules.classic and not rules.won_by_marking and Hazard.ROCKS not in rules.hazards
    return luck.no_guess and is_plain_classic and not spec.corner_open and not why_not(luck, spec)


def _obstacle_to_fair(spec: GameSpec) -> str:
    for hazard in spec.rules.hazards:
        if hazard in _UNPROVABLE:
            return _UNPROVABLE[hazard]
    if spec.grid.area > MOST_SQUARES:
        return f"{spec.grid} is too large for the coach, who judges each guess; the limit is {MOST_SQUARES:,} squares"
    return ""


def _check_provable(rules: Rules) -> None:
    for hazard in rules.hazards:
        if hazard in _UNPROVABLE:
            raise NoSuchFieldError(_UNPROVABLE[hazard])


def _needs_no_guess_from_corner(mines: SquareSet, rules: Rules) -> bool:
    try:
        _check_provable(rules)
        return grade_of(mines, CORNER) is not None
    except (NoSuchFieldError, TooMuchWorkError):
        return False


def _is_won_at_once(rules: Rules, deal: Deal) -> bool:
    """Tell whether the open corner alone would win the game, before the player has made a move."""
    return not rules.won_by_marking and deal.field().is_cleared

"""Makes fields that can be solved without a guess, from a start that opens an area.

At 28% mines and more, dealing at random again and again never finds such a field. So a fast solver, the *sweep*, plays
the field, and wherever it gets stuck the field is *repaired*: mines are moved until the undecided squares of one number
are all mines or all safe. That changes numbers which earlier steps relied on, so a repaired field is solved again from
the start. Each of those attempts is a *pass*, and the field is ready when a pass needs no repair at all.

A field of a chosen grade (`grades.py`) is made in the same way, with three differences:

- A pass uses the methods of that grade and no others, so the field cannot come out too hard.
- A field that comes out too easy is thrown away, and the mines are dealt afresh.
- A pass must decide every square. So the field never ends with squares that are shut in by mines, and an easy or a
  medium field never needs the counter.

Seeds must keep their boards. Any change to the steps or to the limits here gives other boards to some seeds.
So may a change in how `counting.py` counts its steps, but only where a frontier is too tangled for the budget.
"""

from random import Random

from retro_minefield.field.chance import scatter
from retro_minefield.field.grid import CORNER, Grid, Square
from retro_minefield.field.luck import Grade
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import Work, finish
from retro_minefield.plurals import amount
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.grades import MOST_SQUARES, grade_of_sweep, take_hard_step
from retro_minefield.solver.proofs import ProofKind
from retro_minefield.solver.repairs import Repairer
from retro_minefield.solver.sweep import MineArray, Sweep

MOST_PERCENT = 40
"""The highest density of mines that is attempted."""

_MOST_PASSES = 400
_MOST_GRADED_PASSES = 5000
"""A field with few mines is nearly always easy, so a higher grade can take many deals."""
_PASSES_PER_DEAL = 80
"""Repairs can go round in a circle, so after this many passes the mines are dealt afresh."""

_WORK_LIMIT = 100_000_000
"""The work after which the search gives up. It comes to some seconds at most, on a field of any shape.

A pass is charged for every square of the field, and a repair for every square that is still undecided. A repair looks
at far fewer squares than that, so a narrow field, which needs many repairs, gives up sooner than a square field does.
The limit is checked between passes. That is enough, because every repair lets the sweep decide a square or takes one
safe square away, so a pass is short. Lowering the limit would take their boards away from some seeds.
"""
_WORK_TO_SWEEP_A_SQUARE = 60
_WORK_TO_COUNT_A_NUMBER = 400
"""A hard step is charged this for each number of the frontier, and like a repair for each undecided square."""

_HARD_TRIES_PER_PASS = 20
"""The most searches for a hard step in one pass. After that the pass only repairs, so it is short on a large field."""
_MOST_SQUARES_COUNTED = 30
"""A hard field asks the player to count mines only when at most this many squares are undecided."""
_STEPS_PER_HARD_TRY = 2 * WORK_LIMIT
"""Half of these steps are for chains, and half for counting."""
_PROGRESS_TO_INSIST_ON_A_CHAIN = 0.03
"""Most hard fields are hard only in one last count of mines. For this share of the search they are thrown away too."""

_GRADED_WORK_PER_SLICE = 80_000
"""A graded field may take hundreds of short passes. A window draws between slices, so short passes share a slice."""
_NUMBERS_PER_SLICE = 3000
_REPAIRS_PER_SLICE = 50

_FIELD_NAMES = {
    None: "a field",
    Grade.EASY: "an easy field",
    Grade.MEDIUM: "a medium field",
    Grade.HARD: "a hard field",
}


class NoSuchFieldError(Exception):
    """A field that needs no guess cannot be made. The message gives the cause."""

    def __init__(self, cause: str, grade: Grade | None = None) -> None:
        super().__init__(f"{_FIELD_NAMES[grade]} that needs no guess cannot be made: {cause}")


def check_limits(grid: Grid, mine_count: int, start: Square = CORNER) -> None:
    """Raise `NoSuchFieldError` if the field is too large or too dense to attempt."""
    if grid.area > MOST_SQUARES:
        raise NoSuchFieldError(f"{grid} is too large; the limit is {MOST_SQUARES:,} squares")
    room_for_mines = grid.area - len(_start_area(grid, start))
    most_mines = min(grid.area * MOST_PERCENT // 100, room_for_mines)
    if mine_count > most_mines:
        raise NoSuchFieldError(
            f"with {amount(mine_count, 'mine')} it is too dense; the limit on {grid} is {most_mines:,}"
        )


class NoGuessDeal:
    """The search for one field that needs no guess. It works in short slices, so that a window can stay alive.

    The field is solved from `start`, which is a blank. With no `grade`, the field comes out easy or medium.
    """

    def __init__(
        self, grid: Grid, mine_count: int, rng: Random, *, start: Square = CORNER, grade: Grade | None = None
    ) -> None:
        check_limits(grid, mine_count, start)
        self.rng = rng
        self.passes = 0
        self._most_passes = _MOST_GRADED_PASSES if grade else _MOST_PASSES
        self._work_done = 0
        self._work_at_last_pause = 0
        self._work_per_slice = _GRADED_WORK_PER_SLICE if grade else 0
        self._layout = MineArray(grid)
        self._mine_count = mine_count
        self._start = start
        self._grade = grade
        self._kept_clear = _start_area(grid, start)
        self._repairer = Repairer(self._layout, mine_count, self._kept_clear, rng)

    def finish(self) -> SquareSet:
        """Run `work` to its end without a pause, and return the mines."""
        return finish(self.work())

    def work(self) -> Work[SquareSet]:
        """Search in slices, and return the mines. Raise `NoSuchFieldError` on giving up.

        Nobody knows how near success is, so the progress yielded after each slice says how near giving up is.
        """
        cause = "the field is too dense or too narrow"
        while self._progress < 1:
            solution = yield from self._deal_and_repair()
            if solution is None:
                continue
            if self._is_wanted(solution):
                return self._layout.mines()
            cause = "the fields were too easy, so try more mines or a larger field"
            yield from self._pause_if_due()
        raise NoSuchFieldError(f"none was found in {self.passes:,} tries; {cause}", self._grade)

    @property
    def _progress(self) -> float:
        return min(1, max(self.passes / self._most_passes, self._work_done / _WORK_LIMIT))

    def _pause_if_due(self) -> Work[None]:
        if self._work_done - self._work_at_last_pause >= self._work_per_slice:
            self._work_at_last_pause = self._work_done
            yield self._progress

    def _is_wanted(self, solution: Sweep) -> bool:
        """Tell whether to keep a field that needs no guess, from the sweep that has cleared it."""
        if self._grade is None:
            return True
        if self._grade is Grade.HARD and self._progress < _PROGRESS_TO_INSIST_ON_A_CHAIN:
            return ProofKind.CHAIN in solution.kinds_used
        return grade_of_sweep(solution) is self._grade

    def _deal_and_repair(self) -> Work[Sweep | None]:
        """Deal the mines afresh, and run passes. Return the first sweep that needs no repair, or None on giving up."""
        self._layout.lay(scatter(self._layout.grid, self._mine_count, self.rng, avoiding=self._kept_clear))
        for _ in range(_PASSES_PER_DEAL):
            solution = yield from self._run_pass()
            if solution is not None:
                return solution
            yield from self._pause_if_due()
            if self._progress == 1:
                break
        return None

    def _run_pass(self) -> Work[Sweep | None]:
        """Solve the field from the start, repairing it on the way. Return the sweep if it needed no repair."""
        self.passes += 1
        self._work_done += _WORK_TO_SWEEP_A_SQUARE * self._layout.grid.area
        sweep = Sweep(self._layout, self._start, may_compare=self._grade is not Grade.EASY)
        hard_tries_left = _HARD_TRIES_PER_PASS if self._grade is Grade.HARD else 0
        repairs = 0
        while True:
            while sweep.advance(_NUMBERS_PER_SLICE):
                yield self._progress
            if self._is_cleared(sweep):
                return sweep if repairs == 0 else None

            if hard_tries_left and sweep.frontier:
                hard_tries_left -= 1
                is_freed = self._try_hard_step(sweep)
                yield from self._pause_if_due()
                if is_freed:
                    continue

            can_go_on = self._repairer.repair(sweep)
            if not can_go_on:
                return None
            repairs += 1
            self._work_done += len(sweep.undecided)
            if repairs % _REPAIRS_PER_SLICE == 0:
                yield self._progress

    def _is_cleared(self, sweep: Sweep) -> bool:
        """Tell whether a pass is over. Only a field with no chosen grade may leave its last squares to the counter."""
        return sweep.solved if self._grade is None else not sweep.undecided

    def _try_hard_step(self, sweep: Sweep) -> bool:
        """Return True if a chain or the count of mines has freed the stuck sweep."""
        self._work_done += _WORK_TO_COUNT_A_NUMBER * len(sweep.frontier) + len(sweep.undecided)
        may_count = len(sweep.undecided) <= _MOST_SQUARES_COUNTED
        try:
            return take_hard_step(sweep, Budget(_STEPS_PER_HARD_TRY), may_count=may_count)
        except TooMuchWorkError:
            return False


def _start_area(grid: Grid, start: Square) -> list[Square]:
    """Return the start and its neighbours. They have no mines, so that the start is a blank."""
    if not grid.holds(start):
        raise ValueError(f"the start {start} is not a square of {grid}")
    return [start, *grid.neighbours(start)]

"""Makes fields that can be solved without a guess, from a start that opens an area.

At 28% mines and more, dealing at random again and again never finds such a field. So a fast solver, the *sweep*, plays
the field, and wherever it gets stuck the field is *repaired*: mines are moved until the undecided squares of one number
are all mines or all safe. That changes numbers which earlier steps relied on, so a repaired field is solved again from
the start. Each of those attempts is a *pass*, and the field is ready when a pass needs no repair at all.
"""

from random import Random

from retro_minefield.field.chance import scatter
from retro_minefield.field.grid import CORNER, Grid, Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import Work, finish
from retro_minefield.plurals import amount
from retro_minefield.solver.repairs import Repairer
from retro_minefield.solver.sweep import MineArray, Sweep

MOST_SQUARES = 10_000
MOST_PERCENT = 40
"""The highest density of mines that is attempted."""

_MOST_PASSES = 400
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

_NUMBERS_PER_SLICE = 3000
_REPAIRS_PER_SLICE = 50


class NoSuchFieldError(Exception):
    """A field that needs no guess cannot be made. The message gives the cause."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"a field that needs no guess cannot be made: {cause}")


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
    """The search for one field that needs no guess. It works in short slices, so that a window can stay alive."""

    def __init__(self, grid: Grid, mine_count: int, rng: Random, *, start: Square = CORNER) -> None:
        check_limits(grid, mine_count, start)
        self.rng = rng
        self.passes = 0
        self._work_done = 0
        self._layout = MineArray(grid)
        self._mine_count = mine_count
        self._start = start
        self._kept_clear = _start_area(grid, start)
        self._repairer = Repairer(self._layout, mine_count, self._kept_clear, rng)

    def finish(self) -> SquareSet:
        """Run `work` to its end without a pause, and return the mines."""
        return finish(self.work())

    def work(self) -> Work[SquareSet]:
        """Search in slices, and return the mines. Raise `NoSuchFieldError` on giving up.

        Nobody knows how near success is, so the progress yielded after each slice says how near giving up is.
        """
        grid = self._layout.grid
        while self.passes < _MOST_PASSES and self._work_done < _WORK_LIMIT:
            if self.passes % _PASSES_PER_DEAL == 0:
                self._layout.lay(scatter(grid, self._mine_count, self.rng, avoiding=self._kept_clear))
            self.passes += 1
            self._work_done += _WORK_TO_SWEEP_A_SQUARE * grid.area
            needs_no_guess = yield from self._run_pass()
            if needs_no_guess:
                return self._layout.mines()
            yield self._progress
        raise NoSuchFieldError(f"none was found in {self.passes} tries; the field is too dense or too narrow")

    @property
    def _progress(self) -> float:
        return min(1, max(self.passes / _MOST_PASSES, self._work_done / _WORK_LIMIT))

    def _run_pass(self) -> Work[bool]:
        """Solve the field from the start, repairing it on the way. Return True if it was solved with no repair."""
        sweep = Sweep(self._layout, self._start)
        repairs = 0
        while True:
            while sweep.advance(_NUMBERS_PER_SLICE):
                yield self._progress
            if sweep.solved:
                return repairs == 0
            can_go_on = self._repairer.repair(sweep)
            if not can_go_on:
                return False
            repairs += 1
            self._work_done += len(sweep.undecided)
            if repairs % _REPAIRS_PER_SLICE == 0:
                yield self._progress


def _start_area(grid: Grid, start: Square) -> list[Square]:
    """Return the start and its neighbours. They have no mines, so that the start is a blank."""
    if not grid.holds(start):
        raise ValueError(f"the start {start} is not a square of {grid}")
    return [start, *grid.neighbours(start)]

"""Fields that can be solved from the upper left corner without a guess.

At 28% mines and more, dealing again and again never finds one. So the field is solved, and wherever the solver
sticks, mines are moved until one number's squares are all mines or all safe. That changes numbers which earlier
steps relied on, so a repaired field is solved again from the start, until it needs no repair at all.
"""

from random import Random

from retro_minefield.field.chance import below, pick, scatter
from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import Work, finish
from retro_minefield.formats.plurals import amount
from retro_minefield.solver.sweep import Layout, Sweep

MOST_SQUARES = 10_000
MOST_PERCENT = 40
_MOST_PASSES, _PASSES_FOR_A_DEAL = 400, 80
_NUMBERS_IN_A_SLICE, _REPAIRS_IN_A_SLICE = 3000, 50
_WORK_LIMIT, _WORK_TO_SWEEP_A_SQUARE = 100_000_000, 60
"""In squares looked at by repairs. It comes to some seconds."""
_NUMBERS_COMPARED = 4


class NoSuchFieldError(Exception):
    def __init__(self, cause: str) -> None:
        super().__init__(f"a field that needs no guess cannot be made: {cause}")


def check_limits(grid: Grid, mine_count: int) -> None:
    if grid.area > MOST_SQUARES:
        raise NoSuchFieldError(f"{grid} is too large; the limit is {MOST_SQUARES:,} squares")
    most_mines = min(grid.area * MOST_PERCENT // 100, grid.area - len(grid.corner_area()))
    if mine_count > most_mines:
        raise NoSuchFieldError(
            f"with {amount(mine_count, 'mine')} it is too dense; the limit on {grid} is {most_mines:,}"
        )


class NoGuessDeal:
    """Works in short slices, so that a window can stay alive between them."""

    def __init__(self, grid: Grid, mine_count: int, rng: Random) -> None:
        check_limits(grid, mine_count)
        self.rng, self._layout = rng, Layout(grid)
        self._mine_count = mine_count
        self._density = mine_count / grid.area
        kept_clear = set(map(self._layout.index, grid.corner_area()))
        self._movable = [index for index in self._layout.indices if index not in kept_clear]
        self.passes = self._work_done = 0

    def finish(self) -> SquareSet:
        return finish(self.work())

    def work(self) -> Work[SquareSet]:
        """Raises `NoSuchFieldError` when it gives up. Its progress is only towards that."""
        layout, grid = self._layout, self._layout.grid
        while self.passes < _MOST_PASSES and self._work_done < _WORK_LIMIT:
            # Repairs can go round in a circle, which a fresh deal breaks.
            if self.passes % _PASSES_FOR_A_DEAL == 0:
                layout.lay(scatter(grid, self._mine_count, self.rng, avoiding=grid.corner_area()))
            self.passes += 1
            self._work_done += _WORK_TO_SWEEP_A_SQUARE * grid.area
            sweep, repairs = Sweep(layout, CORNER), 0
            while True:
                while sweep.advance(_NUMBERS_IN_A_SLICE):
                    yield self._share_tried
                if sweep.solved and not repairs:
                    return layout.mines()
                if sweep.solved or not self._repair(sweep):
                    break
                repairs += 1
                self._work_done += len(sweep.undecided)
                if repairs % _REPAIRS_IN_A_SLICE == 0:
                    yield self._share_tried
            yield self._share_tried
        raise NoSuchFieldError(f"none was found in {self.passes} tries; the field is too dense or too narrow")

    @property
    def _share_tried(self) -> float:
        return min(1, max(self.passes / _MOST_PASSES, self._work_done / _WORK_LIMIT))

    def _repair(self, sweep: Sweep) -> bool:
        """Whether the sweep can go on, which it cannot once a square behind it has been changed."""
        mined = self._layout.mined
        if not sweep.frontier:
            self._breach_wall(sweep)
            return True
        # Fill a number's squares while mines are piling up ahead, and empty them otherwise.
        wanted = sweep.mines_left > self._density * len(sweep.undecided)
        numbers = list(sweep.frontier)
        candidates = (sweep.squares_of(pick(numbers, self.rng)) for _ in range(_NUMBERS_COMPARED))
        squares = min(candidates, key=lambda squares: sum(mined[index] != wanted for index in squares))
        for filling in (wanted, not wanted):
            changing = [index for index in squares if mined[index] != filling]
            spare = [index for index in sweep.undecided if mined[index] == filling and index not in squares]
            if len(spare) >= len(changing):
                for index in changing + self._take(spare, len(changing)):
                    sweep.toggle(index)
                return True
        filling = bool(below(2, self.rng))
        changing = [index for index in squares if mined[index] != filling]
        spare = [index for index in self._movable if mined[index] == filling and index not in squares]
        if len(spare) >= len(changing):
            for index in changing + self._take(spare, len(changing)):
                mined[index] ^= 1
        return False

    def _breach_wall(self, sweep: Sweep) -> None:
        """Mines have shut some squares in. One of those mines moves inside."""
        mined, inside = self._layout.mined, list(sweep.undecided)
        beside = (index + step for index in inside for step, _, _ in self._layout.around)
        wall = [index for index in beside if mined[index] and index not in sweep.undecided]
        sweep.toggle(pick([index for index in inside if not mined[index]], self.rng))
        sweep.breach(pick(wall, self.rng))

    def _take(self, indices: list[int], count: int) -> list[int]:
        return [indices.pop(below(len(indices), self.rng)) for _ in range(count)]

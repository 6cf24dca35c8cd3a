"""Makes fields that need a pattern, such as 1-2-1, and no guess.

`gates.py` says exactly what *need* means. In short, the taught patterns clear the field, and on the way lies a *gate*:
a position that only a needed pattern gets past.

Mines are dealt at random until a field has a gate. A rare pattern would take too long, so its mines are *planted*
(`plants.py`) and only the others are dealt. If the field then needs a guess behind the gate, it is *mended*: a mine is
moved near the place where play stopped, and the move is kept if the field still has a gate and play gets no less far.

Seeds must keep their boards. Any change to the steps or the limits here, to the plants, or to what counts as a gate
gives other boards to some seeds. So may a change in which proofs `patterns.py` and `prover.py` find.
"""

from collections.abc import Collection, Sequence
from random import Random

from retro_minefield.field.chance import pick, scatter
from retro_minefield.field.grid import CORNER, Grid, Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver.gates import GateFinder, Trial
from retro_minefield.solver.noguess import NoSuchFieldError, check_limits
from retro_minefield.solver.plants import NO_PLANT, Plant, plants_of
from retro_minefield.solver.position import around
from retro_minefield.solver.proofs import Squares

_WORK_LIMIT = 1_500_000
"""The work after which the search gives up, which comes to some seconds.

Each play is charged for every square of the field, and as much again whenever it stops to look for a pattern.
"""
_LEAST_AREA_CHARGED = 64
_DEALS_PER_PLANT = 10
_SQUARES_PER_MOVE_IN_VAIN = 8
"""When moves of a mine get play no further, the mines are dealt afresh. A larger field is worth more such moves."""


class NeedsDeal:
    """The search for a field that `taught` clears from the blank at `start`, and that needs one of `needs`.

    Plants are used only if the start is the top left corner.
    """

    def __init__(
        self,
        grid: Grid,
        mine_count: int,
        rng: Random,
        *,
        needs: Sequence[str],
        taught: Collection[str],
        start: Square = CORNER,
    ) -> None:
        check_limits(grid, mine_count, start)
        self._grid = grid
        self._mine_count = mine_count
        self._rng = rng
        self._needs = needs
        self._start = start
        self._kept_clear = around(start).intersection(grid.squares()) | {start}
        self._finder = GateFinder(grid, start, needs, taught)
        plants = [plant for pattern in needs for plant in plants_of(pattern)] if start == CORNER else []
        self._plants = [NO_PLANT, *filter(self._has_room_for, plants)]
        self._plays = 0
        self._work_done = 0

    def finish(self) -> SquareSet:
        """Return the mines. Raise `NoSuchFieldError` on giving up."""
        while self._work_done < _WORK_LIMIT:
            plant = pick(self._plants, self._rng)
            for _ in range(_DEALS_PER_PLANT):
                mines = self._deal(plant)
                trial = self._play(mines)
                if trial.gate and (mended := self._mend(mines, trial)):
                    return SquareSet(self._grid, mended)
        raise NoSuchFieldError(
            f"none that needs {' or '.join(self._needs)} was found in {self._plays:,} tries; try a size from 8x8 to"
            " 30x16, with a mine in every fifth square"
        )

    def _has_room_for(self, plant: Plant) -> bool:
        fixed = plant.mines | plant.safe | self._kept_clear
        mines_to_deal = self._mine_count - len(plant.mines)
        return all(map(self._grid.holds, fixed)) and 0 <= mines_to_deal <= self._grid.area - len(fixed)

    def _deal(self, plant: Plant) -> Squares:
        fixed = plant.mines | plant.safe | self._kept_clear
        return plant.mines.union(scatter(self._grid, self._mine_count - len(plant.mines), self._rng, avoiding=fixed))

    def _play(self, mines: Squares) -> Trial:
        trial = self._finder.play(mines)
        self._plays += 1
        self._work_done += (1 + trial.stops) * max(self._grid.area, _LEAST_AREA_CHARGED)
        return trial

    def _mend(self, mines: Squares, trial: Trial) -> Squares | None:
        """Move mines until a field with a gate can be cleared. Return its mines, or None on giving up."""
        moves_in_vain = 0
        while trial.undecided:
            if moves_in_vain * _SQUARES_PER_MOVE_IN_VAIN >= self._grid.area or self._work_done >= _WORK_LIMIT:
                return None
            moves_in_vain += 1
            new_mines = self._move_a_mine(mines, trial)
            new_trial = self._play(new_mines)
            if new_trial.gate and len(new_trial.undecided) <= len(trial.undecided):
                if len(new_trial.undecided) < len(trial.undecided):
                    moves_in_vain = 0
                mines = new_mines
                trial = new_trial
        return mines

    def _move_a_mine(self, mines: Squares, trial: Trial) -> Squares:
        """Move a mine to or from the place where play stopped. If possible, change no number that led to the gate."""
        assert trial.gate is not None
        movable = [square for square in self._grid.squares() if square not in self._kept_clear]
        undecided = set(trial.undecided)
        decided = set(self._grid.squares()) - undecided
        rim = [square for square in trial.undecided if not around(square).isdisjoint(decided)]
        near_rim = set(rim).union(*(around(square) & mines for square in rim))
        first = pick(sorted(near_rim - self._kept_clear), self._rng)

        partners = [square for square in movable if (square in mines) != (first in mines)]
        if not partners:
            return mines
        out_of_sight = [square for square in partners if around(square).isdisjoint(trial.gate.numbers)]
        still_undecided = [square for square in out_of_sight if square in undecided]
        second = pick(still_undecided or out_of_sight or partners, self._rng)
        return mines ^ {first, second}

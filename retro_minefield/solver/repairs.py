"""Moves a few mines, so that a sweep which is stuck can go on. The number of mines stays the same.

Squares here are indices into `MineArray.mined`, which holds 1 for a mine and 0 for a safe square.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable
from random import Random

from retro_minefield.field.chance import pick, random_below
from retro_minefield.field.grid import Square
from retro_minefield.solver.sweep import MineArray, Sweep

_NUMBERS_COMPARED = 4


class Repairer:
    """Repairs one layout, and never moves a mine to a square that is `kept_clear`."""

    def __init__(self, layout: MineArray, mine_count: int, kept_clear: Iterable[Square], rng: Random) -> None:
        self._layout = layout
        self._rng = rng
        self._density = mine_count / layout.grid.area
        clear_indices = {layout.index(square) for square in kept_clear}
        self._may_hold_mines = [index for index in layout.indices if index not in clear_indices]

    def repair(self, sweep: Sweep) -> bool:
        """Move mines to free a stuck sweep. Return False if the sweep cannot go on and a new pass has to start."""
        if not sweep.undecided_safe:
            self._thin_wall(sweep)
            return False
        if not sweep.frontier:
            self._breach_wall(sweep)
            return True

        # Fill a number's squares while mines are piling up in the undecided part, and empty the squares otherwise.
        prefer_filling = sweep.mines_left > self._density * len(sweep.undecided)
        squares = self._choose_squares_to_repair(sweep, prefer_filling)
        for fill in (prefer_filling, not prefer_filling):
            pool = sweep.undecided_mines if fill else sweep.undecided_safe
            swaps = self._plan_swaps(squares, fill, pool)
            if swaps is not None:
                for index in swaps:
                    sweep.toggle_mine(index)
                return True

        # The undecided squares have too little to swap with, so use the whole field. That changes squares which the
        # sweep has already decided, so the sweep cannot go on.
        self._swap_with_whole_field(squares, fill=bool(random_below(2, self._rng)))
        return False

    def _swap_with_whole_field(self, squares: list[int], *, fill: bool) -> None:
        """Make the squares all mines (`fill`) or all safe, if the rest of the field has enough to swap with."""
        pool = [index for index in self._may_hold_mines if self._layout.mined[index] == fill]
        swaps = self._plan_swaps(squares, fill, pool)
        if swaps is not None:
            for index in swaps:
                self._layout.mined[index] ^= 1

    def _choose_squares_to_repair(self, sweep: Sweep, fill: bool) -> list[int]:
        """Pick a few stuck numbers at random, and return the undecided squares of the cheapest to fill or to empty."""
        mined = self._layout.mined
        numbers = list(sweep.frontier)
        candidates = [sweep.undecided_around(pick(numbers, self._rng)) for _ in range(_NUMBERS_COMPARED)]

        def changes_needed(squares: list[int]) -> int:
            return len([index for index in squares if mined[index] != fill])

        return min(candidates, key=changes_needed)

    def _plan_swaps(self, squares: list[int], fill: bool, pool: list[int]) -> list[int] | None:
        """Return the squares to toggle so that `squares` become all mines (`fill`) or all safe.

        Each change is paired with the opposite change on a random square of `pool`, which keeps the number of mines
        the same. The pool is a sorted list of mines when filling, and of safe squares when emptying. Return None if
        the pool has too few squares besides `squares`.
        """
        mined = self._layout.mined
        changing = [index for index in squares if mined[index] != fill]

        # The pool may have thousands of squares, so it is not copied. The few places that are barred are stepped over.
        barred_places = _places_in(pool, squares)
        if len(pool) - len(barred_places) < len(changing):
            return None
        partners = []
        for _ in changing:
            place = random_below(len(pool) - len(barred_places), self._rng)
            for barred in barred_places:
                if barred <= place:
                    place += 1
            insort(barred_places, place)
            partners.append(pool[place])
        return changing + partners

    def _breach_wall(self, sweep: Sweep) -> None:
        """Open a way into undecided squares that are shut in by mines, by moving one mine of the wall inside."""
        sweep.toggle_mine(pick(sweep.undecided_safe, self._rng))
        sweep.open_mine(pick(sweep.wall(), self._rng))

    def _thin_wall(self, sweep: Sweep) -> None:
        """Let numbers reach mines that touch only other mines, by moving a few mines of the wall away."""
        wall = sweep.wall()
        leaving = {pick(wall, self._rng) for _ in sweep.undecided_mines}
        self._swap_with_whole_field(sorted(leaving), fill=False)


def _places_in(pool: list[int], squares: list[int]) -> list[int]:
    """Return, in rising order, the places in the sorted `pool` at which any of the squares stand."""
    places = []
    for index in sorted(squares):
        place = bisect_left(pool, index)
        if place < len(pool) and pool[place] == index:
            places.append(place)
    return places

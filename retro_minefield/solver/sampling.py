"""Picks one layout at random. A *layout* is one way to lay the mines that meets every clue.

There can be far too many layouts to list, so a layout is put together from choices: how many mines lie on the
*frontier*, which is the squares that a clue touches; how many of those lie in each group of clues; and so on down to
single squares. Each option is weighted by the exact number of layouts that it leads to. That makes every layout as
likely as any other.
"""

from collections.abc import Sequence
from math import comb
from random import Random

from retro_minefield.field.chance import pick_several, pick_weighted
from retro_minefield.field.grid import Square
from retro_minefield.solver.budget import Budget
from retro_minefield.solver.counting import CombinedTally, Tally
from retro_minefield.solver.grouping import group_clues
from retro_minefield.solver.odds import settle
from retro_minefield.solver.position import Clue


class LayoutPool:
    """All the ways to lay a number of mines on the `covered` squares so that every clue is met.

    Clues that contradict each other either raise `ImpossibleError` or give a `size` of 0. Clues that are too hard to
    count raise `TooMuchWorkError`.
    """

    def __init__(self, covered: set[Square], mine_count: int, clues: Sequence[Clue], budget: Budget) -> None:
        self._known_mines, known_safe, undecided = settle(clues)
        self._mines_left = mine_count - len(self._known_mines)
        self._frontier = CombinedTally([Tally(group, budget) for group in group_clues(undecided)], budget)
        touched = [clue.squares for clue in undecided]
        self._elsewhere = sorted(covered.difference(self._known_mines, known_safe, *touched))
        self._ways = {
            held: ways * comb(len(self._elsewhere), self._mines_left - held)
            for held, ways in self._frontier.ways.items()
            if held <= self._mines_left
        }
        """The number of layouts, for each number of mines on the frontier."""

    @property
    def size(self) -> int:
        """The number of layouts."""
        return sum(self._ways.values())

    def pick(self, rng: Random) -> set[Square]:
        """Return the mines of one layout. The pool must not be empty."""
        held = pick_weighted(self._ways, rng)
        on_frontier = self._frontier.pick_layout(held, rng)
        elsewhere = pick_several(self._elsewhere, self._mines_left - held, rng)
        return self._known_mines.union(on_frontier, elsewhere)

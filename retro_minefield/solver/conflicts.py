"""Finds a few clues that contradict each other.

A *clue* says that an open number needs so many mines among certain covered squares. A *conflict* is a set of clues
that no arrangement of mines can meet all at once.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

from retro_minefield.solver.budget import Budget
from retro_minefield.solver.counting import Tally
from retro_minefield.solver.grouping import group_clues
from retro_minefield.solver.position import Clue

_SMALLEST_BATCH = 4


def smallest_conflict(clues: Iterable[Clue], budget: Budget) -> list[Clue]:
    """Return a conflict from which no clue can be spared, or an empty list if all the clues can be met.

    Earlier clues are preferred, and `clues` is read only as far as is needed.
    """
    # Take clues in growing batches until they conflict.
    unread = iter(clues)
    conflict: list[Clue] = []
    while _can_be_met(conflict, budget):
        batch = list(islice(unread, _SMALLEST_BATCH + len(conflict) // 2))
        if not batch:
            return []
        conflict += batch

    # Then drop every clue that the conflict does not need, starting with the last.
    for candidate in conflict[::-1]:
        without_candidate = [clue for clue in conflict if clue is not candidate]
        if not _can_be_met(without_candidate, budget):
            conflict = without_candidate
    return conflict


def _can_be_met(clues: Sequence[Clue], budget: Budget) -> bool:
    return all(Tally(group, budget).ways for group in group_clues(clues))

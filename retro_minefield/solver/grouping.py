"""Finds out which clues overlap.

A *clue* says that an open number needs so many mines among certain covered squares. A *group* is a set of clues that
are joined by shared squares, directly or through other clues. Separate groups can be solved separately.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from retro_minefield.field.grid import Square
from retro_minefield.solver.position import Clue


def clues_by_square(clues: Iterable[Clue]) -> dict[Square, list[Clue]]:
    """Return, for each covered square, the clues that include the square."""
    touching = defaultdict(list)
    for clue in clues:
        for square in clue.squares:
            touching[square].append(clue)
    return touching


def group_clues(clues: Sequence[Clue]) -> list[list[Clue]]:
    """Split the clues into groups. Each group is in breadth-first order from its first clue."""
    touching = clues_by_square(clues)
    seen: set[Square] = set()
    groups = []
    for first in clues:
        if first.at in seen:
            continue
        seen.add(first.at)
        group = [first]
        for clue in group:  # The group is also the queue of the search, and grows during the loop.
            for square in clue.squares:
                for neighbour in touching.pop(square, ()):
                    if neighbour.at not in seen:
                        seen.add(neighbour.at)
                        group.append(neighbour)
        groups.append(group)
    return groups

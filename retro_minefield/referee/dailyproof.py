"""The test that a daily field must pass: how far a player gets who looks at only a few numbers at a time.

Some open numbers *prove* a covered square if that square is a mine in every way of laying mines that fits those
numbers, or is safe in every way. The count of mines is never used. A player of *reach* n opens or marks whatever any n
numbers prove, until nothing is left that they prove.

What is proved stays proved when more squares are known. So the player always stops at the same point, in whatever order
the numbers are taken, and the result is a fact about the mines alone. There is no limit on work, and no choice.

The project's solver is not used, because it is free to get stronger and to tune its limits. This code may be made
faster, but it must always compute exactly what is defined here. `dailyfield.py` says why.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from retro_minefield.field.grid import Grid

Place = int
"""A square, counted from 0 in reading order. Sets of these are much faster than sets of columns and rows."""
TOP_LEFT: Place = 0

_MOST_REMEMBERED = 10_000


class Standstill(NamedTuple):
    """Where a player stops."""

    is_cleared: bool
    """True if every safe square is open."""
    border: set[Place]
    """The *undecided* squares that touch an open number: they are neither open nor proved to be mines."""
    reach_needed: int
    """The smallest reach that gets this far."""


class _Clue(NamedTuple):
    """What an open number says: its undecided neighbours hold this many mines."""

    squares: frozenset[Place]
    mines: int


class _Region(NamedTuple):
    """Some squares that touch the same clues of a group, so that those clues cannot tell them apart."""

    clues: tuple[int, ...]
    """The indices of those clues in the group."""
    size: int


def play_from_corner(grid: Grid, mines: frozenset[Place], reach: int) -> Standstill:
    """Open the top left square, and go on as a player of this reach, who uses as few numbers as will do."""
    neighbours = neighbours_in(grid)
    undecided = set(neighbours)
    clues: dict[Place, _Clue] = {}
    reach_needed = 1
    proved = {TOP_LEFT}
    while proved:
        undecided -= proved
        changed = [number for number, clue in clues.items() if not clue.squares.isdisjoint(proved)]
        for number in [*changed, *(proved - mines)]:
            if squares := neighbours[number] & undecided:
                clues[number] = _Clue(squares, len(squares & mines))
            else:
                clues.pop(number, None)
        proved, numbers_used = _easiest_step(clues.values(), reach)
        reach_needed = max(reach_needed, numbers_used)
    border = {square for clue in clues.values() for square in clue.squares}
    return Standstill(undecided <= mines, border, reach_needed)


@cache
def neighbours_in(grid: Grid) -> dict[Place, frozenset[Place]]:
    """Return the neighbours of every square."""
    places = {square: place for place, square in enumerate(grid.squares())}
    return {place: frozenset(places[other] for other in grid.neighbours(square)) for square, place in places.items()}


def _easiest_step(clues: Collection[_Clue], reach: int) -> tuple[set[Place], int]:
    """Return all that the smallest groups of clues prove, and the size of those groups. That is 0 if nothing is proved.

    Clues that share no square say nothing more together than apart, so only groups that hang together are tried.
    """
    proved = {square for squares, mines in clues if mines in (0, len(squares)) for square in squares}
    if proved:
        return proved, 1
    overlapping = {clue: [other for other in clues if not clue.squares.isdisjoint(other.squares)] for clue in clues}
    groups = {frozenset([clue]) for clue in clues}
    for size in range(2, reach + 1):
        groups = {
            group | {other} for group in groups for clue in group for other in overlapping[clue] if other not in group
        }
        proved = {square for group in groups for square in _proved_by(group)}
        if proved:
            return proved, size
    return set(), 0


@lru_cache(maxsize=_MOST_REMEMBERED)
def _proved_by(group: frozenset[_Clue]) -> list[Place]:
    """Return the squares that these clues prove together."""
    touched_by: dict[Place, tuple[int, ...]] = defaultdict(tuple)
    for index, clue in enumerate(group):
        for square in clue.squares:
            touched_by[square] += (index,)
    keys = list(touched_by.values())
    regions = tuple(_Region(key, keys.count(key)) for key in sorted(set(keys)))
    certain = _certain_regions(regions, tuple(clue.mines for clue in group))
    return [square for square, key in touched_by.items() if key in certain]


@lru_cache(maxsize=_MOST_REMEMBERED)
def _certain_regions(regions: tuple[_Region, ...], wanted: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Return the regions, by their clues, that are always full or always empty if each clue has its wanted mines."""
    fitting = _fitting_counts(regions, wanted)
    counts_by_region = zip(regions, map(set, zip(*fitting, strict=True)), strict=True)
    return [region.clues for region, counts in counts_by_region if counts in ({0}, {region.size})]


@lru_cache(maxsize=_MOST_REMEMBERED)
def _fitting_counts(regions: tuple[_Region, ...], wanted: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Return every way to give each region a count of mines, so that each clue gets exactly the mines that it wants."""
    if not regions:
        return [] if any(wanted) else [()]
    region = regions[0]
    most = min(region.size, *(wanted[clue] for clue in region.clues))
    ways = []
    for count in range(most + 1):
        still_wanted = tuple(mines - count if clue in region.clues else mines for clue, mines in enumerate(wanted))
        ways += [(count, *rest) for rest in _fitting_counts(regions[1:], still_wanted)]
    return ways

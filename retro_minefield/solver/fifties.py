"""50/50s: two ways to lay some mines, which nothing that is opened later can tell apart."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from retro_minefield.field.grid import Grid, Square
from retro_minefield.solver.counting import groups
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.prospects import Prospects

_SHAPES = (
    (((0, 0), (1, 0)), [(x, y) for x in (-1, 2) for y in (-1, 0, 1)]),
    (((0, 0), (0, 1)), [(x, y) for x in (-1, 0, 1) for y in (-1, 2)]),
    (((0, 0), (1, 1), (0, 1), (1, 0)), [(x, y) for x in (-1, 2) for y in (-1, 2)]),
)
"""The squares of each, of which the first half are one way to fill it; and those that could tell the ways apart."""
_MOST_NEEDED, _WORTH_COUNTING = 3, 0.004


def fifty_fifties(grid: Grid, odds: Odds) -> set[Square]:
    """Their squares, in a position where none is safe.

    Pairs that hold one mine each, joined end to end, can be filled in just two ways. Those cannot be told apart if
    they take as many mines, and every other square that could show a number touches as many in both.
    """
    found, mines = set[Square](), odds.mines
    clues = [clue.knowing(mines) for clue in odds.undecided]
    for pairs in groups([clue for clue in clues if clue.need == 1 and len(clue.squares) == 2]):
        side = {min(pairs[0].squares): 1}
        for one, other in (sorted(pair.squares, key=side.__contains__) for pair in pairs):
            side[one] = -side[other]
        tells: dict[Square, int] = {}
        for square, sign in side.items():
            for neighbour in grid.neighbours(square):
                tells[neighbour] = tells.get(neighbour, 0) + sign
        if not sum(side.values()) and all(at in side or at in mines for at, change in tells.items() if change):
            found.update(side)
    return found


class Threat(NamedTuple):
    """Squares that will be a 50/50 if some others turn out to be mines."""

    squares: tuple[Square, ...]
    needed: frozenset[Square]
    share: float
    """Of all layouts, those in which it comes to that and is filled in one of its two ways."""


def threats(prospects: Prospects, squares: Iterable[Square]) -> list[Threat]:
    """Those that lie on these squares: two side by side with one mine, or a block of four with two on a diagonal."""
    position, chances, unknown, found = prospects.position, prospects.odds.chances, prospects.unknown, []
    places = {(index, x - dx, y - dy) for x, y in squares for index, shape in enumerate(_SHAPES) for dx, dy in shape[0]}
    for index, x, y in sorted(places):
        inside = tuple((x + dx, y + dy) for dx, dy in _SHAPES[index][0])
        if not unknown.issuperset(inside):
            continue
        outside = {square for dx, dy in _SHAPES[index][1] if position.grid.holds(square := (x + dx, y + dy))}
        needed = frozenset(outside & unknown)
        if outside <= position.covered and len(needed) <= _MOST_NEEDED:
            mines, safe = [*inside[: len(inside) // 2], *needed], inside[len(inside) // 2 :]
            if prod(sorted(chances[square] for square in mines)) > _WORTH_COUNTING:
                found.append(Threat(inside, needed, prospects.share_with(mines, safe)))
    return [threat for threat in found if threat.share]

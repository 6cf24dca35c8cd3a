"""Finds the 50/50s of a position, and the places where a 50/50 may yet arise.

A *50/50* is a set of squares whose mines can lie in two ways, which nothing that is opened later can tell apart. The
player will have to guess there sooner or later. A *threat* is a set of squares that will be a 50/50 if certain squares
around it turn out to be mines. A *layout* is one way to lay all the mines that fits the position.
"""

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from retro_minefield.field.grid import Grid, Square
from retro_minefield.solver.grouping import group_clues
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.position import Clue
from retro_minefield.solver.prospects import Prospects

_Offset = tuple[int, int]


class _ThreatShape(NamedTuple):
    """The form of a possible 50/50, as offsets from its upper left square."""

    inside: tuple[_Offset, ...]
    """The squares of the 50/50. The mines lie either on the first half of these squares or on the second half."""
    witnesses: tuple[_Offset, ...]
    """The squares whose numbers could tell the two ways apart."""


_PAIR_IN_A_ROW = _ThreatShape(
    inside=((0, 0), (1, 0)),
    witnesses=((-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)),
)
_PAIR_IN_A_COLUMN = _ThreatShape(
    inside=((0, 0), (0, 1)),
    witnesses=((-1, -1), (-1, 2), (0, -1), (0, 2), (1, -1), (1, 2)),
)
_BLOCK_OF_FOUR = _ThreatShape(
    inside=((0, 0), (1, 1), (0, 1), (1, 0)),
    witnesses=((-1, -1), (-1, 2), (2, -1), (2, 2)),
)
_SHAPES = (_PAIR_IN_A_ROW, _PAIR_IN_A_COLUMN, _BLOCK_OF_FOUR)

_MOST_MINES_NEEDED = 3
_LEAST_CHANCE_WORTH_COUNTING = 0.004


class Threat(NamedTuple):
    """Some `squares` that will be a 50/50 if all the `needed` squares turn out to be mines."""

    squares: tuple[Square, ...]
    needed: frozenset[Square]
    share: float
    """The fraction of all layouts in which the 50/50 arises and its mines lie in a given one of the two ways."""


def fifty_fifties(grid: Grid, odds: Odds) -> set[Square]:
    """Return the squares of the 50/50s, in a position where no square is safe.

    Pairs of squares that hold one mine each, joined end to end, can be filled in just two ways. Those ways cannot be
    told apart if they take the same number of mines, and every other square that could show a number touches the same
    number of mines in both.
    """
    clues = [clue.knowing(odds.mines) for clue in odds.undecided]
    pairs = [clue for clue in clues if clue.need == 1 and len(clue.squares) == 2]
    found: set[Square] = set()
    for joined_pairs in group_clues(pairs):
        signs = _alternate_signs(joined_pairs)
        takes_equal_mines = sum(signs.values()) == 0
        if takes_equal_mines and not _can_be_told_apart(signs, grid, odds.mines):
            found.update(signs)
    return found


def _alternate_signs(joined_pairs: Sequence[Clue]) -> dict[Square, int]:
    """Give +1 to the squares that are mines in one way of filling the pairs, and -1 to the mines of the other way.

    Every pair after the first must share a square with an earlier pair.
    """
    signs = {min(joined_pairs[0].squares): 1}
    for pair in joined_pairs:
        first, second = pair.squares
        if first in signs and second not in signs:
            signs[second] = -signs[first]
        else:
            signs[first] = -signs[second]
    return signs


def _can_be_told_apart(signs: dict[Square, int], grid: Grid, known_mines: set[Square]) -> bool:
    """Return True if some square outside the pairs could show a different number for the two ways of filling them."""
    difference: dict[Square, int] = {}
    for square, sign in signs.items():
        for neighbour in grid.neighbours(square):
            difference[neighbour] = difference.get(neighbour, 0) + sign
    witnesses = [square for square, change in difference.items() if change]
    return any(square not in signs and square not in known_mines for square in witnesses)


def find_threats(prospects: Prospects, squares: Iterable[Square]) -> list[Threat]:
    """Return the threats that include any of `squares`.

    A threat is two squares side by side with one mine, or a block of four squares with two mines on a diagonal.
    """
    placements = set()
    for x, y in squares:
        for shape_index, shape in enumerate(_SHAPES):
            for dx, dy in shape.inside:
                placements.add((shape_index, x - dx, y - dy))

    threats = []
    for shape_index, x, y in sorted(placements):
        if threat := _threat_at(x, y, _SHAPES[shape_index], prospects):
            threats.append(threat)
    return threats


def _threat_at(x: int, y: int, shape: _ThreatShape, prospects: Prospects) -> Threat | None:
    """Return the threat of this shape with its upper left square here, or None if it is impossible or too unlikely."""
    inside = tuple([(x + dx, y + dy) for dx, dy in shape.inside])
    if not prospects.unknown.issuperset(inside):
        return None

    # A witness that is open or safe tells the two ways apart, so every witness on the field has to be a mine.
    position = prospects.position
    places = [(x + dx, y + dy) for dx, dy in shape.witnesses]
    witnesses = {square for square in places if position.grid.holds(square)}
    needed = frozenset(witnesses & prospects.unknown)
    if not witnesses <= position.covered or len(needed) > _MOST_MINES_NEEDED:
        return None

    # An exact count is slow, so first estimate the chance as if the squares did not depend on each other.
    half = len(inside) // 2
    mines = [*inside[:half], *needed]
    safe = inside[half:]
    rough_chance = prod(sorted(prospects.odds.chances[square] for square in mines))
    if rough_chance <= _LEAST_CHANCE_WORTH_COUNTING:
        return None
    share = prospects.share_with(mines, safe)
    return Threat(inside, needed, share) if share else None

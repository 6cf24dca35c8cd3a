"""The guesser of release b76a473, as a baseline: a safest square, and of those the likeliest to lead on."""

from contextlib import suppress
from math import prod

from retro_minefield.field.grid import Square, squared_distance
from retro_minefield.solver.odds import ImpossibleError, Odds, odds_under, settle
from retro_minefield.solver.position import Clue, Position

_MOST_COMPARED, _WORK_LIMIT = 10, 100_000
_SHARE_LOOKED_AT = 0.97
"""The rarest numbers that a square could show are not worth the time."""


def best_guess(position: Position, odds: Odds, near: Square) -> Square:
    lowest = min(odds.chances.values())
    unknown = position.covered - odds.mines

    def around(square: Square) -> frozenset[Square]:
        return frozenset(unknown.intersection(position.grid.neighbours(square)))

    def chance_of_a_blank(square: Square) -> float:
        """Roughly, as if the neighbours did not depend on each other."""
        return prod(sorted(1 - odds.chances[neighbour] for neighbour in around(square))) if around(square) else 0

    safest = [square for square, chance in odds.chances.items() if chance == lowest]
    safest.sort(key=lambda square: (-chance_of_a_blank(square), squared_distance(square, near), square))
    if len(safest) == 1 or not odds.exact or position.mines is None:
        return safest[0]

    mines, _, clues = settle(odds.clues)
    clues = [clue.knowing(odds.mines - mines) for clue in clues]
    rest = position._replace(covered=unknown, mines=position.mines - len(odds.mines))
    touched = set().union(*(clue.squares for clue in clues))
    # Squares that lie away from every number are all alike, but for how many neighbours they have.
    kinds: dict[object, Square] = {}
    for square in safest:
        kinds.setdefault(len(around(square)) if touched.isdisjoint({square, *around(square)}) else square, square)
    layouts = odds.layout_count - odds.layout_count * round(lowest * 2**53) // 2**53
    candidates = list(kinds.values())[:_MOST_COMPARED]
    return max(candidates, key=lambda square: _promise(square, around(square), rest, clues, layouts))


def _promise(
    square: Square, around: frozenset[Square], position: Position, clues: list[Clue], layouts: int
) -> tuple[float, float]:
    """If it is safe: the chance that its number proves another square safe, and how many it does on average."""
    opened = position._replace(covered=position.covered - {square})
    clues = [clue.knowing((), [square]) for clue in clues]
    looked_at = leads_on = proved = 0.0
    for number in range(len(around) + 1):
        with suppress(ImpossibleError):
            odds = odds_under([*clues, Clue(square, number, number, around)], opened, square, _WORK_LIMIT)
            share = odds.layout_count / layouts if odds.exact else 0
            looked_at += share
            leads_on += share * bool(odds.safe)
            proved += share * len(odds.safe)
        if looked_at >= _SHARE_LOOKED_AT:
            break
    return round(leads_on, 6), round(proved, 6)

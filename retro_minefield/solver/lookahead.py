"""Scores a guess by the chance of living through it and the next. The method and its weights are JSMinesweeper's."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from math import prod

from retro_minefield.field.grid import Square, distance
from retro_minefield.solver.fifties import Threat
from retro_minefield.solver.prospects import Prospects

_NEARLY_AS_SAFE, _NEARLY_AS_SAFE_ELSEWHERE, _FEW_ELSEWHERE, _MOST_CANDIDATES = 0.9, 0.95, 30, 32
_WEIGHT_OF_SAFEST, _WEIGHT_OF_THREATS, _WEIGHT_OF_PROGRESS, _LIKELY_THREAT = 0.8, 0.9, 0.001, 0.025


def candidates(prospects: Prospects, living: set[Square], threats: Sequence[Threat], near: Square) -> list[Square]:
    """The likeliest to be best come first."""
    chances, numbers = prospects.odds.chances, prospects.position.numbers
    at_numbers, elsewhere = living.intersection(prospects.touching), living.difference(prospects.touching)
    best = max((1 - chances[square] for square in at_numbers), default=0)
    worth = {square: 1 - chances[square] + influence(square, threats, chances[square]) for square in at_numbers}
    chosen = [square for square in at_numbers if worth[square] >= _NEARLY_AS_SAFE * best]
    if elsewhere and 1 - chances[next(iter(elsewhere))] > _NEARLY_AS_SAFE_ELSEWHERE * best:
        two_steps = {(x + dx, y + dy) for x, y in numbers for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2))}
        kinds: dict[object, Square] = {}
        for square in sorted(elsewhere, key=lambda square: (distance(square, near), square)):
            beside = prospects.unknown_around(square)
            if len(elsewhere) < _FEW_ELSEWHERE or len(beside) <= 3 or square in two_steps:
                # Squares far from every number are all alike, but for how many neighbours they have.
                kinds.setdefault(
                    len(beside)
                    if beside.isdisjoint(prospects.touching) and len(elsewhere) >= _FEW_ELSEWHERE
                    else square,
                    square,
                )
        chosen += kinds.values()

    def promise(square: Square) -> tuple[float, float, int, Square]:
        blank = prod(sorted(1 - chances[other] for other in prospects.unknown_around(square)))
        return -worth.get(square, 1 - chances[square]), -blank, distance(square, near), square

    return sorted(chosen or living, key=promise)[:_MOST_CANDIDATES]


def influence(square: Square, threats: Sequence[Threat], chance: float) -> float:
    """The share of layouts in which it is part of a 50/50, or makes a likely one. Those are not lost by opening it."""
    pairs = sum(threat.share for threat in threats if square in threat.squares and len(threat.squares) == 2)
    block = max((threat.share for threat in threats if square in threat.squares and len(threat.squares) > 2), default=0)
    made = sum(threat.share for threat in threats if square in threat.needed and threat.share > _LIKELY_THREAT)
    return min(pairs + block + made, chance, 1 - chance)


def best_possible(chance: float, influence: float) -> float:
    return (1 - chance + _WEIGHT_OF_THREATS * influence) * (1 + _WEIGHT_OF_PROGRESS)


def score(
    square: Square, prospects: Prospects, influence: float, is_dead: Callable[[Square, Square | None], bool]
) -> float:
    outcomes, safety = prospects.outcomes(square), 1 - prospects.odds.chances[square]
    if len(outcomes) == 1 and is_dead(square, square):
        return 0
    tells = cache(lambda other: not is_dead(other, square))
    safe_anyway = set.intersection(
        *({other for chance, box in one.chances if not chance for other in box} for one in outcomes)
    )
    lives_twice = progress = 0.0
    for share, chances, elsewhere in outcomes:
        living = (chance for chance, box in chances if chance < elsewhere for other in box if tells(other))
        safest, second, *_ = (*islice(living, 2), None, None)
        safest = min(elsewhere, next((chance for chance, _ in chances), 1)) if safest is None else safest
        second = (elsewhere if elsewhere < 1 else safest) if second is None else second
        lives_twice += share * (1 - _WEIGHT_OF_SAFEST * safest - (1 - _WEIGHT_OF_SAFEST) * second)
        progress += share * any(
            tells(other) for chance, box in chances if not chance for other in box if other not in safe_anyway
        )
    return lives_twice * (1 + _WEIGHT_OF_THREATS * influence / safety) * (1 + _WEIGHT_OF_PROGRESS * progress)

"""Scores a guess by the chance of surviving both that guess and the next.

The method and its weights are JSMinesweeper's. These terms are used:

- A square's *chance* is its chance of being a mine, and its *safety* is one minus that chance.
- The *frontier* is the unknown squares that touch a number. The other unknown squares lie *elsewhere*.
- A square is *dead* if its number is known beforehand, so that opening it tells nothing. Other squares are *living*.
- A *threat* is a set of squares that may become a 50/50, which is a guess that no later number can help with.

Chances are sorted before they are multiplied, so that rounding does not depend on the order of a set.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from math import prod

from retro_minefield.field.grid import Square, squared_distance
from retro_minefield.solver.fifties import Threat
from retro_minefield.solver.prospects import NumberOutcome, Prospects

# A candidate must have about this fraction of the safety of the safest square on the frontier.
_NEARLY_AS_SAFE = 0.9
_NEARLY_AS_SAFE_ELSEWHERE = 0.95

_FEW_SQUARES_ELSEWHERE = 30
_NEIGHBOURS_OF_A_CORNER = 3
_TWO_STEPS = ((2, 0), (-2, 0), (0, 2), (0, -2))
_MOST_CANDIDATES = 32

_WEIGHT_OF_SAFEST = 0.8
"""The risk of the next guess is a blend: this much of the safest square's chance, and the rest of the runner-up's."""
_WEIGHT_OF_THREATS = 0.9
_WEIGHT_OF_PROGRESS = 0.001
_LIKELY_THREAT_SHARE = 0.025


def choose_candidates(
    prospects: Prospects, living: set[Square], threats: Sequence[Threat], near: Square
) -> list[Square]:
    """Return the living squares that are worth scoring, with the likeliest to be best first."""
    chances = prospects.odds.chances
    frontier = living.intersection(prospects.touching)
    elsewhere = living.difference(prospects.touching)
    best_safety = max((1 - chances[square] for square in frontier), default=0)

    worth = {square: 1 - chances[square] + threat_influence(square, threats, chances[square]) for square in frontier}
    candidates = [square for square in frontier if worth[square] >= _NEARLY_AS_SAFE * best_safety]
    if elsewhere:
        safety_elsewhere = 1 - chances[next(iter(elsewhere))]  # It is the same for all of those squares.
        if safety_elsewhere > _NEARLY_AS_SAFE_ELSEWHERE * best_safety:
            candidates += _candidates_elsewhere(prospects, elsewhere, near)

    def most_promising_first(square: Square) -> tuple[float, float, int, Square]:
        square_worth = worth.get(square, 1 - chances[square])
        chance_of_blank = prod(sorted(1 - chances[neighbour] for neighbour in prospects.unknown_around(square)))
        return -square_worth, -chance_of_blank, squared_distance(square, near), square

    return sorted(candidates or living, key=most_promising_first)[:_MOST_CANDIDATES]


def _candidates_elsewhere(prospects: Prospects, elsewhere: set[Square], near: Square) -> list[Square]:
    """Return the squares off the frontier that are worth scoring.

    If there are few, all of them are. Otherwise a square must have no more unknown neighbours than a corner has, or
    must lie two steps from a number in a straight line.
    """
    nearest_first = sorted(elsewhere, key=lambda square: (squared_distance(square, near), square))
    if len(elsewhere) < _FEW_SQUARES_ELSEWHERE:
        return nearest_first

    two_steps_from_a_number = {(x + dx, y + dy) for x, y in prospects.position.numbers for dx, dy in _TWO_STEPS}
    neighbour_counts_seen = set()
    candidates = []
    for square in nearest_first:
        neighbours = prospects.unknown_around(square)
        if len(neighbours) > _NEIGHBOURS_OF_A_CORNER and square not in two_steps_from_a_number:
            continue
        # Squares with no neighbour on the frontier differ only in how many neighbours they have, so one stands for all.
        if neighbours.isdisjoint(prospects.touching):
            if len(neighbours) in neighbour_counts_seen:
                continue
            neighbour_counts_seen.add(len(neighbours))
        candidates.append(square)
    return candidates


def threat_influence(square: Square, threats: Sequence[Threat], chance: float) -> float:
    """Return the fraction of layouts in which a mine on the square is part of a 50/50, or causes a likely 50/50.

    Those layouts force a guess in any case, so they are not counted as lost by opening the square.
    """
    containing = [threat for threat in threats if square in threat.squares]
    in_pairs = sum(threat.share for threat in containing if len(threat.squares) == 2)
    in_a_block = max((threat.share for threat in containing if len(threat.squares) > 2), default=0)
    caused = sum(threat.share for threat in threats if square in threat.needed and threat.share > _LIKELY_THREAT_SHARE)
    return min(in_pairs + in_a_block + caused, chance, 1 - chance)


def highest_possible_score(chance: float, influence: float) -> float:
    """Return a limit that `score` cannot pass. It is cheap to work out, so it saves scoring hopeless squares."""
    return (1 - chance + _WEIGHT_OF_THREATS * influence) * (1 + _WEIGHT_OF_PROGRESS)


def score(
    square: Square, prospects: Prospects, influence: float, is_dead: Callable[[Square, Square | None], bool]
) -> float:
    """Return the chance of surviving this guess and the next, with a bonus for `influence` and a tiny one for progress.

    `influence` is the square's `threat_influence`. Progress is the chance that the square's number makes a living
    square safe. `is_dead(target, opened)` says if `target` is dead once `opened` is open.
    """
    outcomes = prospects.outcomes(square)
    if len(outcomes) == 1 and is_dead(square, square):
        return 0

    @cache
    def is_living(target: Square) -> bool:
        return not is_dead(target, square)

    # A square that is safe whatever number shows owes nothing to that number, so it does not count as progress.
    safe_squares = [_safe_squares(outcome) for outcome in outcomes]
    always_safe = set.intersection(*safe_squares)

    survives_twice = 0.0
    progress = 0.0
    for outcome, safe in zip(outcomes, safe_squares, strict=True):
        lowest, runner_up = _two_lowest_chances(outcome, is_living)
        next_safety = 1 - _WEIGHT_OF_SAFEST * lowest - (1 - _WEIGHT_OF_SAFEST) * runner_up
        survives_twice += outcome.share * next_safety
        if any(map(is_living, safe - always_safe)):
            progress += outcome.share

    safety = 1 - prospects.odds.chances[square]
    threat_bonus = 1 + _WEIGHT_OF_THREATS * influence / safety
    progress_bonus = 1 + _WEIGHT_OF_PROGRESS * progress
    return survives_twice * threat_bonus * progress_bonus


def _safe_squares(outcome: NumberOutcome) -> set[Square]:
    return {square for chance, squares in outcome.chances if chance == 0 for square in squares}


def _two_lowest_chances(outcome: NumberOutcome, is_living: Callable[[Square], bool]) -> tuple[float, float]:
    """Return the chances of a mine on the best and the second best square for the next guess.

    These are living squares of the frontier, as long as they are safer than the squares elsewhere.
    """
    elsewhere = outcome.chance_elsewhere
    living_chances = (
        chance for chance, squares in outcome.chances if chance < elsewhere for square in squares if is_living(square)
    )
    found = list(islice(living_chances, 2))
    if len(found) == 2:
        return found[0], found[1]

    if found:
        lowest = found[0]
    elif outcome.chances:
        lowest_even_if_dead, _ = outcome.chances[0]
        lowest = min(elsewhere, lowest_even_if_dead)
    else:
        lowest = elsewhere
    runner_up = elsewhere if elsewhere < 1 else lowest
    return lowest, runner_up

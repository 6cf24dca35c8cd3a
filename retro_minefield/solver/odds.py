"""The exact chance of a mine under each covered square, taking every possible layout as equally likely."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from math import comb, prod
from typing import NamedTuple

from retro_minefield.field.grid import Square, distance
from retro_minefield.solver.counting import Budget, Tally, TooMuchWorkError, clues_by_square, groups, smallest_conflict
from retro_minefield.solver.position import Clue, Position

WORK_LIMIT = 150_000


class ImpossibleError(Exception):
    """No layout of mines fits the position."""


class UnmetNumberError(ImpossibleError):
    def __init__(self, clue: Clue, others: Sequence[Clue] = ()) -> None:
        self.clue, self.others = clue, others


class UnmetCountError(ImpossibleError):
    def __init__(self, fewest: int, most: int) -> None:
        self.fewest, self.most = fewest, most


class Odds(NamedTuple):
    """`safe` and `mines` are certain even when the chances are not `exact`."""

    chances: dict[Square, float]
    safe: set[Square]
    mines: set[Square]
    clues: list[Clue]
    """Those that were used."""
    left_out: int
    """How many numbers were dropped to stay within the work limit."""
    exact: bool
    layouts: int
    """How many fit, if the whole field and its count of mines are known."""


def work_out_odds(position: Position, near: Square = (0, 0), work_limit: int = WORK_LIMIT) -> Odds:
    """Past the work limit, the numbers farthest from `near` are dropped until the rest can be counted."""
    return odds_under(position.clues(), position, near, work_limit)


def odds_under(clues: list[Clue], position: Position, near: Square, work_limit: int) -> Odds:
    """With these clues in place of the position's own numbers."""
    mines, safe, undecided = settle(clues)
    kept = undecided
    while True:
        try:
            weights, total, layouts = _weigh(position, mines, safe, kept, Budget(work_limit))
            break
        except TooMuchWorkError:
            kept = sorted(kept, key=lambda clue: distance(clue.at, near))[: len(kept) // 2]
    weights |= dict.fromkeys(mines, total) | dict.fromkeys(safe | position.rocks, 0)
    chance_of = {weight: weight / total for weight in set(weights.values())}
    dropped = {clue.at for clue in undecided} - {clue.at for clue in kept}
    return Odds(
        chances={square: chance_of[weight] for square, weight in weights.items()},
        safe={square for square, weight in weights.items() if not weight},
        mines={square for square, weight in weights.items() if weight == total},
        clues=[clue for clue in clues if clue.at not in dropped],
        left_out=len(dropped),
        exact=not dropped and position.unseen is None,
        layouts=layouts,
    )


def settle(clues: Sequence[Clue]) -> tuple[set[Square], set[Square], list[Clue]]:
    """Follow single numbers as far as they go: the mines, the safe squares, and what the clues still ask."""
    touching = clues_by_square(clues)
    mines: set[Square] = set()
    safe: set[Square] = set()
    need = {clue.at: clue.need for clue in clues}
    room = {clue.at: len(clue.squares) for clue in clues}
    pending = [clue for clue in reversed(clues) if not 0 < clue.need < len(clue.squares)]
    for clue in pending:
        if not 0 <= clue.need <= len(clue.squares):
            raise UnmetNumberError(clue)
    while pending:
        clue = pending.pop()
        if not room[clue.at]:
            continue
        mined = need[clue.at] > 0
        for square in clue.squares - mines - safe:
            (mines if mined else safe).add(square)
            for other in touching[square]:
                at = other.at
                need[at] -= mined
                room[at] -= 1
                if not 0 <= need[at] <= room[at]:
                    raise UnmetNumberError(other, [clue])
                if need[at] in (0, room[at]):
                    pending.append(other)
    return mines, safe, [clue.knowing(mines, safe) for clue in clues if room[clue.at]]


def _weigh(
    position: Position, mines: set[Square], safe: set[Square], clues: Sequence[Clue], budget: Budget
) -> tuple[dict[Square, int], int, int]:
    """The weight of the layouts that mine each unsettled square, the weight of all layouts, and their number."""
    tallies = [_tally(group, budget) for group in groups(clues)]
    untouched = position.covered.difference(mines, safe, *(clue.squares for clue in clues))
    elsewhere = len(untouched) + (position.unseen or 0)

    # before[n] counts the layouts of the first n groups, by the mines that they hold.
    before = [{0: 1}]
    for tally in tallies:
        combined: dict[int, int] = defaultdict(int)
        for held, ways in before[-1].items():
            for count, more in tally.ways.items():
                combined[held + count] += ways * more
        budget.spend(len(combined))
        before.append(combined)
    on_frontier = before.pop()

    if position.mines is None:
        after = dict.fromkeys(on_frontier, 2)
        untouched_weight = sum(on_frontier.values())
    else:
        left = position.mines - len(mines)
        after = _ways_elsewhere(elsewhere, left, sorted(on_frontier))
        mines_elsewhere = sum(ways * after[held] * (left - held) for held, ways in on_frontier.items())
        untouched_weight = mines_elsewhere // max(1, elsewhere)
    total = sum(ways * after[held] for held, ways in on_frontier.items())
    if not total:
        raise UnmetCountError(len(mines) + min(on_frontier), len(mines) + max(on_frontier) + elsewhere)

    layouts = 0
    if position.mines is not None and position.unseen is None:
        layouts = sum(ways * comb(elsewhere, left - held) for held, ways in on_frontier.items() if after[held])

    weights = dict.fromkeys(untouched, untouched_weight)
    for tally, earlier in zip(reversed(tallies), reversed(before), strict=True):
        weights |= tally.mined_weights(
            {count: sum(ways * after[held + count] for held, ways in earlier.items()) for count in tally.ways}
        )
        after = {held: sum(ways * after[held + count] for count, ways in tally.ways.items()) for held in earlier}
    return weights, total, layouts


def _tally(group: Sequence[Clue], budget: Budget) -> Tally:
    tally = Tally(group, budget)
    if not tally.ways:
        with suppress(TooMuchWorkError):
            group = smallest_conflict(group, budget)
        raise UnmetNumberError(group[-1], group[:-1])
    return tally


def _ways_elsewhere(squares: int, mines: int, held_counts: Sequence[int]) -> dict[int, int]:
    """In proportion to `comb(squares, mines - held)`, which on a huge field has millions of digits.

    Each is a multiple of `squares`, so that one square's share is a whole number too.
    """
    lowest, highest = max(held_counts[0], mines - squares), min(held_counts[-1], mines)
    ways = {}
    weight = max(1, squares) * prod(range(squares - mines + lowest + 1, squares - mines + highest + 1))
    for held in range(lowest, highest + 1):
        ways[held] = weight
        weight = weight * (mines - held) // (squares - mines + held + 1)
    return {held: ways.get(held, 0) for held in held_counts}

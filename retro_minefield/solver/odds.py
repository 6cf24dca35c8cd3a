"""The exact chance of a mine under each covered square, taking every possible layout as equally likely."""

from collections.abc import Sequence
from contextlib import suppress
from math import comb, prod
from typing import NamedTuple

from retro_minefield.field.grid import Square, distance
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.counting import Box, Frontiers, Tally, clues_by_square, groups, smallest_conflict
from retro_minefield.solver.position import Clue, Position, new_clue
from retro_minefield.solver.words import counted

_LATER_TRIES = 12
"""After the first, each has this fraction of the work."""


class ImpossibleError(Exception):
    """No layout of mines fits the position."""


class UnmetNumberError(ImpossibleError):
    def __init__(self, clue: Clue, others: Sequence[Clue] = ()) -> None:
        self.clue, self.others = clue, others

    def __str__(self) -> str:
        name, *others = (
            f"the {c.number} at (row {c.at[1] + 1}, column {c.at[0] + 1})" for c in (self.clue, *self.others[:2])
        )
        if not others:
            return f"{name} cannot be met: it touches {counted(len(self.clue.squares), 'covered square')}"
        others += ["others"] * (len(self.others) > 2)
        return f"{name} cannot be met, given what follows from {' and '.join(others)}"


class UnmetCountError(ImpossibleError):
    def __init__(self, mines: int, fewest: int, most: int) -> None:
        self.mines, self.fewest, self.most = mines, fewest, most

    def __str__(self) -> str:
        possible = f"exactly {self.fewest}" if self.fewest == self.most else f"from {self.fewest} to {self.most}"
        return f"the position holds {possible}{f', but never {self.mines}' * (self.fewest < self.mines < self.most)}"


class Odds(NamedTuple):
    """`safe` and `mines` are certain even when the chances are not `exact`."""

    chances: dict[Square, float]
    safe: set[Square]
    mines: set[Square]
    clues: list[Clue]
    """Those that were used."""
    undecided: list[Clue]
    """What those still ask, when single numbers have been followed as far as they go."""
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
    kept, budget = undecided, Budget(work_limit)
    while True:
        try:
            weights, total, layouts = _weigh(position, mines, safe, kept, budget)
            break
        except TooMuchWorkError:
            kept = sorted(kept, key=lambda clue: distance(clue.at, near))[: len(kept) // 2]
            budget = Budget(work_limit // _LATER_TRIES)
    safe |= position.rocks
    chances = dict.fromkeys(position.covered, weights[-1][1] / total)
    chances |= dict.fromkeys(mines, 1.0)
    chances |= dict.fromkeys(safe, 0.0)
    for box, weight in weights[:-1]:
        chances |= dict.fromkeys(box, weight / total)
    for box, weight in weights:
        if weight in (0, total):
            (mines if weight else safe).update(box)
    if dropped := {clue.at for clue in undecided} - {clue.at for clue in kept}:
        clues = [clue for clue in clues if clue.at not in dropped]
    return Odds(chances, safe, mines, clues, kept, len(dropped), not dropped and position.unseen is None, layouts)


def settle(clues: Sequence[Clue]) -> tuple[set[Square], set[Square], list[Clue]]:
    """Follow single numbers as far as they go: the mines, the safe squares, and what the clues still ask.

    Most are decided at a glance, and whole sets at a time. Only the rest are followed square by square.
    """
    mines = set[Square]().union(*[squares for _, _, need, squares in clues if need == len(squares)])
    unmet = [(clue, clue.need - len(clue.squares & mines)) for clue in clues if clue.need != len(clue.squares)]
    safe = set[Square]().union(*[clue.squares for clue, need in unmet if not need]) - mines
    known = mines | safe
    rests = [new_clue((at, number, need, squares - known)) for (at, number, _, squares), need in unmet if need]
    try:
        more_mines, more_safe, undecided = _follow(rests)
    except UnmetNumberError:
        _follow(clues)  # Taken in order, it can also say which other number is to blame.
        raise
    return mines | more_mines, safe | more_safe, undecided


def _follow(clues: Sequence[Clue]) -> tuple[set[Square], set[Square], list[Clue]]:
    mines, safe = set[Square](), set[Square]()
    pending = [clue for clue in reversed(clues) if not 0 < clue.need < len(clue.squares)]
    for clue in pending:
        if not 0 <= clue.need <= len(clue.squares):
            raise UnmetNumberError(clue)
    if not pending:
        return mines, safe, list(clues)
    touching, current = clues_by_square(clues), {clue.at: clue for clue in clues}
    while pending:
        clue = current[pending.pop().at]
        found, mined = clue.squares, clue.need > 0
        (mines if mined else safe).update(found)
        for at in {other.at for square in found for other in touching[square]}:
            _, number, need, squares = before = current[at]
            rest = squares - found
            need -= mined * (len(squares) - len(rest))
            if not 0 <= need <= len(rest):
                raise UnmetNumberError(before, [clue])
            current[at] = after = new_clue((at, number, need, rest))
            if rest and need in (0, len(rest)):
                pending.append(after)
    return mines, safe, [clue for clue in current.values() if clue.squares]


def _weigh(
    position: Position, mines: set[Square], safe: set[Square], clues: Sequence[Clue], budget: Budget
) -> tuple[list[tuple[Box, int]], int, int]:
    """The weight of the layouts that mine a square of each box, the weight of all layouts, and their number.

    The last box is that of the squares that touch no number.
    """
    frontiers = Frontiers([_tally(group, budget) for group in groups(clues)], budget)
    on_frontier = frontiers.ways
    untouched = position.covered.difference(mines, safe, *[clue.squares for clue in clues])
    elsewhere, layouts = len(untouched) + (position.unseen or 0), 0
    if position.mines is None:
        after = dict.fromkeys(on_frontier, 2)
        untouched_weight = sum(on_frontier.values())
    else:
        left = position.mines - len(mines)
        budget.spend(
            4 * len(on_frontier), len(on_frontier) * elsewhere.bit_length(), max(on_frontier.values()).bit_length()
        )
        after = _ways_elsewhere(elsewhere, left, sorted(on_frontier))
        mines_elsewhere = sum(ways * after[held] * (left - held) for held, ways in on_frontier.items())
        untouched_weight = mines_elsewhere // max(1, elsewhere)
    total = sum(ways * after[held] for held, ways in on_frontier.items())
    if not total:
        raise UnmetCountError(
            position.mines or 0, len(mines) + min(on_frontier), len(mines) + max(on_frontier) + elsewhere
        )
    if position.mines is not None and position.unseen is None:
        held = next(held for held, weight in after.items() if weight)
        layouts = total * comb(elsewhere, left - held) // after[held]
    return [*frontiers.mined_weights(after), (list(untouched), untouched_weight)], total, layouts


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

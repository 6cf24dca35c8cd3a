"""Works out the exact chance of a mine under each covered square.

A *clue* says that an open number needs so many mines among certain covered squares. A *layout* is one way to lay the
mines that meets every clue, and all layouts are taken to be equally likely. The *frontier* is the covered squares that
a clue touches, and the other covered squares are said to lie *elsewhere*.

The work has three stages:

1. `settle` finds the squares that single numbers decide.
2. The layouts of the remaining frontier are counted, separately for each number of mines that the frontier can hold.
3. Each of those layouts gets a *weight*, in proportion to the number of ways to lay the other mines elsewhere. The
   chance of a square is the weight of the layouts with a mine there, divided by the weight of all layouts.

Weights are integers, so a square that is certain is never mistaken for a square that is only very likely.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import comb, prod
from typing import NamedTuple

from retro_minefield.field.grid import Square, squared_distance
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.conflicts import smallest_conflict
from retro_minefield.solver.counting import Box, CombinedTally, Tally
from retro_minefield.solver.grouping import clues_by_square, group_clues
from retro_minefield.solver.position import Clue, Position, new_clue
from retro_minefield.solver.words import counted

_RETRY_WORK_DIVISOR = 12
"""When counting runs out of work, each further try gets the work limit divided by this."""
_STEPS_PER_MINE_COUNT = 4
_MOST_OTHERS_NAMED = 2


class ImpossibleError(Exception):
    """No layout of mines fits the position."""


class UnmetNumberError(ImpossibleError):
    """The number of `clue` cannot get the mines that it needs. `others` are the clues that prevent it, if any."""

    def __init__(self, clue: Clue, others: Sequence[Clue] = ()) -> None:
        self.clue = clue
        self.others = others

    def __str__(self) -> str:
        name = _describe_number(self.clue)
        if not self.others:
            return f"{name} cannot be met: it touches {counted(len(self.clue.squares), 'covered square')}"
        causes = [_describe_number(clue) for clue in self.others[:_MOST_OTHERS_NAMED]]
        if len(self.others) > _MOST_OTHERS_NAMED:
            causes.append("others")
        return f"{name} cannot be met, given what follows from {' and '.join(causes)}"


class UnmetCountError(ImpossibleError):
    """The numbers can be met with from `fewest` to `most` mines, but not with the stated number of `mines`."""

    def __init__(self, mines: int, fewest: int, most: int) -> None:
        self.mines = mines
        self.fewest = fewest
        self.most = most

    def __str__(self) -> str:
        if self.fewest == self.most:
            return f"the position holds exactly {self.fewest}"
        message = f"the position holds from {self.fewest} to {self.most}"
        if self.fewest < self.mines < self.most:
            message += f", but never {self.mines}"
        return message


def _describe_number(clue: Clue) -> str:
    x, y = clue.at
    return f"the {clue.number} at (row {y + 1}, column {x + 1})"


class Odds(NamedTuple):
    """What is known about the covered squares. `safe` and `mines` are certain even when the chances are not `exact`."""

    chances: dict[Square, float]
    """The chance of a mine under each covered square and each rock."""
    safe: set[Square]
    mines: set[Square]
    clues: list[Clue]
    """The clues that were used."""
    undecided: list[Clue]
    """What is left of those clues when single numbers have been followed as far as they go."""
    left_out: int
    """How many numbers were dropped to stay within the work limit."""
    exact: bool
    """True if the solver saw the whole field and dropped no number."""
    layout_count: int
    """How many layouts fit. This is 0 unless the whole field and its number of mines are known."""


class SettledClues(NamedTuple):
    """The squares that single numbers decide, and what is left of the clues without those squares."""

    mines: set[Square]
    safe: set[Square]
    undecided: list[Clue]


class _Weights(NamedTuple):
    """The weights from which the chances follow. A square's weight is that of the layouts with a mine there."""

    frontier: list[tuple[Box, int]]
    """The frontier in boxes of interchangeable squares, each with the weight of one of its squares."""
    elsewhere: Box
    """The covered squares that touch no clue."""
    weight_elsewhere: int
    """The weight of one square of `elsewhere`."""
    total: int
    """The weight of all layouts."""
    layout_count: int


def work_out_odds(position: Position, near: Square = (0, 0), work_limit: int = WORK_LIMIT) -> Odds:
    """Return the odds of a position, or raise `ImpossibleError` if no layout fits.

    Past the work limit, the numbers farthest from `near` are dropped until the rest can be counted.
    """
    clues = position.clues()
    mines, safe, undecided = settle(clues)
    kept = undecided
    budget = Budget(work_limit)
    while True:
        try:
            weights = _weigh(position, mines, safe, kept, budget)
            break
        except TooMuchWorkError:
            nearest_first = sorted(kept, key=lambda clue: squared_distance(clue.at, near))
            kept = nearest_first[: len(kept) // 2]
            budget = Budget(work_limit // _RETRY_WORK_DIVISOR)

    safe |= position.rocks
    total = weights.total
    chances = dict.fromkeys(position.covered, weights.weight_elsewhere / total)
    chances |= dict.fromkeys(mines, 1.0)
    chances |= dict.fromkeys(safe, 0.0)
    for box, weight in weights.frontier:
        chances |= dict.fromkeys(box, weight / total)

    for box, weight in [*weights.frontier, (weights.elsewhere, weights.weight_elsewhere)]:
        if weight == 0:
            safe.update(box)
        elif weight == total:
            mines.update(box)

    dropped = {clue.at for clue in undecided} - {clue.at for clue in kept}
    if dropped:
        clues = [clue for clue in clues if clue.at not in dropped]
    return Odds(
        chances,
        safe,
        mines,
        clues,
        undecided=kept,
        left_out=len(dropped),
        exact=not dropped and position.unseen is None,
        layout_count=weights.layout_count,
    )


def settle(clues: Sequence[Clue]) -> SettledClues:
    """Follow single numbers as far as they go. Raise `UnmetNumberError` if that shows a number cannot be met.

    A number decides its squares when it needs all of them, or none. Most numbers do so at once, and are handled first
    with a few operations on whole sets. Only the rest are followed one by one, which is slower.
    """
    mines = set[Square]().union(*[squares for _, _, need, squares in clues if need == len(squares)])
    needs_left = [(clue, clue.need - len(clue.squares & mines)) for clue in clues if clue.need != len(clue.squares)]
    safe = set[Square]().union(*[clue.squares for clue, need in needs_left if not need]) - mines
    known = mines | safe
    remaining = [new_clue((at, number, need, squares - known)) for (at, number, _, squares), need in needs_left if need]
    try:
        more = _propagate(remaining)
    except UnmetNumberError:
        # Following all the clues one by one raises a better error, which says which other number is to blame.
        _propagate(clues)
        raise
    return SettledClues(mines | more.mines, safe | more.safe, more.undecided)


def _propagate(clues: Sequence[Clue]) -> SettledClues:
    """Take the squares of each decisive clue out of its neighbours, until no clue is decisive.

    A clue is decisive if it needs all of its squares, or none.
    """
    mines: set[Square] = set()
    safe: set[Square] = set()
    decisive = [clue for clue in reversed(clues) if not 0 < clue.need < len(clue.squares)]
    for clue in decisive:
        if not 0 <= clue.need <= len(clue.squares):
            raise UnmetNumberError(clue)
    if not decisive:
        return SettledClues(mines, safe, list(clues))

    touching = clues_by_square(clues)
    current = {clue.at: clue for clue in clues}
    while decisive:
        clue = current[decisive.pop().at]  # The clue may have lost squares while it waited.
        decided = clue.squares
        are_mines = clue.need > 0
        if are_mines:
            mines.update(decided)
        else:
            safe.update(decided)
        for at in {neighbour.at for square in decided for neighbour in touching[square]}:
            before = current[at]
            _, number, need, squares = before
            squares_left = squares - decided
            if are_mines:
                need -= len(squares) - len(squares_left)
            if not 0 <= need <= len(squares_left):
                raise UnmetNumberError(before, [clue])
            after = new_clue((at, number, need, squares_left))
            current[at] = after
            if squares_left and need in (0, len(squares_left)):
                decisive.append(after)
    return SettledClues(mines, safe, [clue for clue in current.values() if clue.squares])


def _weigh(
    position: Position, mines: set[Square], safe: set[Square], clues: Sequence[Clue], budget: Budget
) -> _Weights:
    """Count and weigh the layouts of `clues`, from which the known `mines` and `safe` squares have been taken out."""
    frontier = CombinedTally([_tally_or_raise(group, budget) for group in group_clues(clues)], budget)
    frontier_ways = frontier.ways  # In the loops below, `held` is a number of mines on the frontier.
    elsewhere = position.covered.difference(mines, safe, *[clue.squares for clue in clues])
    room_elsewhere = len(elsewhere) + (position.unseen or 0)

    if position.mines is None:
        # With no count of mines, all layouts weigh the same, and a square elsewhere is a mine in half of them.
        weight_of_count = dict.fromkeys(frontier_ways, 2)
        weight_elsewhere = sum(frontier_ways.values())
    else:
        mines_left = position.mines - len(mines)
        weight_bits = len(frontier_ways) * room_elsewhere.bit_length()
        ways_bits = max(frontier_ways.values()).bit_length()
        budget.spend(_STEPS_PER_MINE_COUNT * len(frontier_ways), weight_bits, ways_bits)
        weight_of_count = _relative_ways_elsewhere(room_elsewhere, mines_left, sorted(frontier_ways))
        weighted_mines_elsewhere = sum(
            ways * weight_of_count[held] * (mines_left - held) for held, ways in frontier_ways.items()
        )
        weight_elsewhere = weighted_mines_elsewhere // max(1, room_elsewhere)

    total = sum(ways * weight_of_count[held] for held, ways in frontier_ways.items())
    if not total:
        fewest = len(mines) + min(frontier_ways)
        most = len(mines) + max(frontier_ways) + room_elsewhere
        raise UnmetCountError(position.mines or 0, fewest, most)

    layout_count = 0
    if position.mines is not None and position.unseen is None:
        # Weights are only in proportion to numbers of layouts. Any weight that is not zero gives the scale.
        held = next(held for held, weight in weight_of_count.items() if weight)
        layout_count = total * comb(room_elsewhere, mines_left - held) // weight_of_count[held]
    return _Weights(frontier.mined_weights(weight_of_count), list(elsewhere), weight_elsewhere, total, layout_count)


def _tally_or_raise(group: Sequence[Clue], budget: Budget) -> Tally:
    """Count the layouts of a group. If it has none, raise an error that blames as few clues as the budget allows."""
    tally = Tally(group, budget)
    if not tally.ways:
        with suppress(TooMuchWorkError):
            group = smallest_conflict(group, budget)
        raise UnmetNumberError(group[-1], group[:-1])
    return tally


def _relative_ways_elsewhere(squares: int, mines: int, held_counts: Sequence[int]) -> dict[int, int]:
    """Return a weight in proportion to `comb(squares, mines - held)` for each of the ascending `held_counts`.

    On a huge field the binomials have millions of digits, but the ratio between two neighbours is simple:

        comb(squares, k - 1) / comb(squares, k) == k / (squares - k + 1)

    The first weight is the product of all the divisors to come, so each later weight is a whole number. Every weight
    is also a multiple of `squares`, so that one square's share is a whole number too.
    """
    fewest_held = max(held_counts[0], mines - squares)
    most_held = min(held_counts[-1], mines)
    divisors = range(squares - mines + fewest_held + 1, squares - mines + most_held + 1)
    weight = max(1, squares) * prod(divisors)
    weights = {}
    for held in range(fewest_held, most_held + 1):
        weights[held] = weight
        mines_elsewhere = mines - held
        weight = weight * mines_elsewhere // (squares - mines_elsewhere + 1)
    return {held: weights.get(held, 0) for held in held_counts}

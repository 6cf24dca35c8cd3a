"""The layouts themselves: the ways to lay mines that fit a position."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations
from operator import or_
from typing import TypeVar

from retro_minefield.field.grid import Square
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.counting import Tally, groups
from retro_minefield.solver.odds import settle
from retro_minefield.solver.position import Clue, Position

S = TypeVar("S")
Choices = Callable[[S], Iterator[tuple[Sequence[Square], S]]]
"""From a state: each way to lay some more mines, with the state that it leads to. None is a dead end."""


def layouts(position: Position, clues: list[Clue] | None = None, work_limit: int = WORK_LIMIT) -> Iterator[set[Square]]:
    """One at a time, so the first comes quickly. Without a count of mines, they are laid only beside numbers.

    Raises `ImpossibleError` or `TooMuchWorkError`, or gives none if there are none.
    """
    mines, safe, undecided = settle(position.clues() if clues is None else clues)
    budget = Budget(work_limit)
    tallies = [Tally(group, budget) for group in groups(undecided)]
    untouched = sorted(position.covered.difference(mines, safe, *(clue.squares for clue in undecided)))
    # Bit n of an entry says whether the groups after that one, and the untouched squares, can hold n mines.
    can_hold = [(2 << len(untouched)) - 1]
    for tally in reversed(tallies):
        can_hold.append(reduce(or_, [can_hold[-1] << count for count in tally.ways], 0))
    can_hold.reverse()

    def in_group(index: int, left: int | None) -> Iterator[tuple[Sequence[Square], int | None]]:
        for count in sorted(tallies[index].ways):
            if left is None or (count <= left and can_hold[index + 1] >> left - count & 1):
                for laid in _paths(tallies[index].choices_backwards(), count):
                    yield laid, None if left is None else left - count

    def elsewhere(left: int | None) -> Iterator[tuple[Sequence[Square], int | None]]:
        return ((laid, 0) for laid in combinations(untouched, left or 0))

    left = None if position.mines is None else position.mines - len(mines)
    if left is None or left >= 0:
        for laid in _paths([*(partial(in_group, index) for index in range(len(tallies))), elsewhere], left):
            yield mines.union(laid)


def _paths(stages: Sequence[Choices[S]], start: S) -> Iterator[list[Square]]:
    """Every way through the stages. There can be thousands of those, so it keeps a stack of its own."""
    open_choices, taken = [stages[0](start)], list[Sequence[Square]]()
    while open_choices:
        del taken[len(open_choices) - 1 :]
        if (choice := next(open_choices[-1], None)) is None:
            open_choices.pop()
            continue
        taken.append(choice[0])
        if len(taken) == len(stages):
            yield [square for laid in taken for square in laid]
        else:
            open_choices.append(stages[len(taken)](choice[1]))

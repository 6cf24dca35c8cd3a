"""Lists the layouts of a position. A *layout* is one way to lay the mines that fits every open number.

A layout is built in stages: one stage for each group of overlapping clues, and a last stage for the covered squares
that touch no number. A stage offers only choices that the later stages can complete, so the search wastes no time in
dead ends.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import TypeVar

from retro_minefield.field.grid import Square
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.counting import Tally
from retro_minefield.solver.grouping import group_clues
from retro_minefield.solver.odds import settle
from retro_minefield.solver.position import Clue, Position

State = TypeVar("State")
_Stage = Callable[[State], Iterator[tuple[Sequence[Square], State]]]
"""A function that takes a state, and yields each way to lay some more mines with the state that this leads to."""


def layouts(position: Position, clues: list[Clue] | None = None, work_limit: int = WORK_LIMIT) -> Iterator[set[Square]]:
    """Yield the mines of each layout. Layouts are made one at a time, so the first comes quickly.

    If `clues` are given, they replace the position's numbers. If the position has no count of mines, mines are laid
    only beside numbers.

    An impossible position either raises `ImpossibleError` or yields nothing. A position that is too hard raises
    `TooMuchWorkError`.
    """
    if clues is None:
        clues = position.clues()
    known_mines, known_safe, undecided = settle(clues)
    budget = Budget(work_limit)
    tallies = [Tally(group, budget) for group in group_clues(undecided)]
    untouched = sorted(position.covered.difference(known_mines, known_safe, *(clue.squares for clue in undecided)))

    # The state between the stages is the number of mines left to lay, or None if that is not known.
    mines_left = None
    if position.mines is not None:
        mines_left = position.mines - len(known_mines)
        if mines_left < 0:
            return

    stages: list[_Stage[int | None]] = []
    for tally, later_counts in zip(tallies, _counts_possible_after(tallies, len(untouched)), strict=True):
        stages.append(partial(_fill_group, tally, later_counts))
    stages.append(partial(_fill_untouched, untouched))
    for mines in _walk_stages(stages, mines_left):
        yield known_mines.union(mines)


def _counts_possible_after(tallies: Sequence[Tally], untouched_count: int) -> list[int]:
    """Return a bit set for each group. Bit `n` is set if the later groups and untouched squares can hold `n` mines."""
    possible = (1 << (untouched_count + 1)) - 1
    bit_sets = []
    for tally in reversed(tallies):
        bit_sets.append(possible)
        with_group = 0
        for mine_count in tally.ways:
            with_group |= possible << mine_count
        possible = with_group
    return bit_sets[::-1]


def _fill_group(
    tally: Tally, later_counts: int, mines_left: int | None
) -> Iterator[tuple[Sequence[Square], int | None]]:
    """Yield each layout of one group that leaves a number of mines which is in the bit set `later_counts`."""
    for mine_count in sorted(tally.ways):
        left_after = None
        if mines_left is not None:
            left_after = mines_left - mine_count
            if left_after < 0 or not (later_counts >> left_after) & 1:
                continue
        for mines in _walk_stages(tally.choices_backwards(), mine_count):
            yield mines, left_after


def _fill_untouched(squares: Sequence[Square], mines_left: int | None) -> Iterator[tuple[Sequence[Square], int | None]]:
    """Yield each way to lay all the remaining mines on the squares that touch no number."""
    for mines in combinations(squares, mines_left or 0):
        yield mines, 0


def _walk_stages(stages: Sequence[_Stage[State]], start: State) -> Iterator[list[Square]]:
    """Yield the mines of every path through the stages, depth first.

    There can be thousands of stages, which is too deep for recursion, so the walk keeps an explicit stack.
    """
    stack = [stages[0](start)]  # For each stage that has been entered, the choices that are not tried yet.
    path: list[Sequence[Square]] = []  # For each stage, the mines of its current choice.
    while stack:
        del path[len(stack) - 1 :]
        choice = next(stack[-1], None)
        if choice is None:
            stack.pop()
            continue
        mines, state = choice
        path.append(mines)
        if len(path) == len(stages):
            yield [square for stage_mines in path for square in stage_mines]
        else:
            next_stage = stages[len(path)]
            stack.append(next_stage(state))

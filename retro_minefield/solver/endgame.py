"""Finds the perfect move, in a position whose layouts are few enough to list.

A *layout* is one way to lay the mines that fits the position, and all layouts are equally likely. The best move is the
move that wins the game in the most layouts.

A set of layouts is an integer with a bit for each layout. Opening a square loses the layouts in which the square is a
mine, and *splits* the others by the number that the square shows. A set wins as many layouts as its best move does. A
set that no square can split wins just one layout, because all that the player can do is to bet on one.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from retro_minefield.field.grid import Grid, Square
from retro_minefield.solver.budget import Budget

_STEPS_PER_SPLIT = 4
_STEPS_PER_SET = 10

_LayoutSet = int
_Split = tuple[_LayoutSet, tuple[_LayoutSet, ...]]
"""The pair `(safe, parts)`: the layouts in which a square is safe, and those layouts divided by the number it shows.

No part is empty. This is a plain tuple because the search makes one in its innermost loop.
"""


class Endgame:
    """A search through every way to play on from one position.

    Its methods raise `TooMuchWorkError` when the budget runs out. Solved sets are remembered, so the same call can
    carry on after the budget has been refilled.
    """

    def __init__(self, grid: Grid, squares: Iterable[Square], layouts: Sequence[set[Square]], budget: Budget) -> None:
        """`squares` are the squares that may be opened, and `layouts` has the mines of every possible layout."""
        self._budget = budget
        all_layouts = (1 << len(layouts)) - 1
        mined_in: dict[Square, _LayoutSet] = defaultdict(int)
        for index, layout in enumerate(layouts):
            for square in layout:
                mined_in[square] |= 1 << index

        self._splits: dict[Square, _Split] = {}
        for square in sorted(squares):
            safe = all_layouts & ~mined_in.get(square, 0)
            neighbours = [mined_in[neighbour] for neighbour in grid.neighbours(square) if neighbour in mined_in]
            self._splits[square] = (safe, _divide_by_number(safe, neighbours))

        distinct_splits = dict.fromkeys(self._splits.values())
        self._informative_splits = [(safe, parts) for safe, parts in distinct_splits if len(parts) > 1]
        self._wins_of_set: dict[_LayoutSet, int] = {}

    def wins(self, square: Square) -> int:
        """Return how many layouts are won by opening the square and playing perfectly from there."""
        _, parts = self._splits[square]
        return sum(self._solve(part, self._informative_splits) for part in parts)

    def best(self, squares: Iterable[Square]) -> Square:
        """Return the square that wins the most layouts. A tie goes to the safest square, and then to the first."""
        safest_first = sorted(squares, key=self._count_safe_layouts, reverse=True)
        best_square = safest_first[0]
        most_wins = 0
        for square in safest_first:
            safe, parts = self._splits[square]
            if safe.bit_count() <= most_wins:
                break  # A move cannot win more layouts than it survives.
            wins = self._wins_if_above(most_wins, safe, parts, self._informative_splits)
            if wins > most_wins:
                best_square = square
                most_wins = wins
        return best_square

    def _count_safe_layouts(self, square: Square) -> int:
        safe, _ = self._splits[square]
        return safe.bit_count()

    def _solve(self, layouts: _LayoutSet, splits: Sequence[_Split]) -> int:
        """Return how many of `layouts` perfect play wins, if `splits` are the moves on offer."""
        has_several_layouts = layouts & (layouts - 1)
        if not has_several_layouts:
            return 1
        if layouts in self._wins_of_set:
            return self._wins_of_set[layouts]
        self._budget.spend(_STEPS_PER_SPLIT * len(splits) + _STEPS_PER_SET)

        # Narrow each move to these layouts. A square that can show only one number never tells anything again.
        moves: list[_Split] = []
        for safe, parts in splits:
            safe &= layouts
            possible_parts = [narrowed for part in parts if (narrowed := part & safe)]
            if len(possible_parts) > 1:
                moves.append((safe, tuple(possible_parts)))
        moves.sort(key=_safest_and_most_informative_first)

        most_wins = 1
        tried: set[_LayoutSet] = set()
        for safe, parts in moves:
            if safe.bit_count() <= most_wins:
                break  # A move cannot win more layouts than it survives.
            if safe not in tried:  # Squares that are safe in the same layouts can be opened in any order.
                tried.add(safe)
                most_wins = max(most_wins, self._wins_if_above(most_wins, safe, parts, moves))
            if safe == layouts:
                break  # This move risks nothing, so no other move can be better.
        self._wins_of_set[layouts] = most_wins
        return most_wins

    def _wins_if_above(
        self, threshold: int, safe: _LayoutSet, parts: Sequence[_LayoutSet], splits: Sequence[_Split]
    ) -> int:
        """Return how many layouts a move wins, or give up with a number that is at most `threshold` if it wins no more.

        The count starts as if every layout that survives the move were won, and drops as each part is solved.
        """
        upper_bound = safe.bit_count()
        for part in parts:
            upper_bound -= part.bit_count() - self._solve(part, splits)
            if upper_bound <= threshold:
                break
        return upper_bound


def _divide_by_number(layouts: _LayoutSet, neighbours: Iterable[_LayoutSet]) -> tuple[_LayoutSet, ...]:
    """Divide layouts by how many neighbours are mines. A neighbour is given as the layouts in which it is a mine."""
    by_number = [layouts]  # Entry `n` has the layouts with `n` mines among the neighbours so far.
    for mined in neighbours:
        staying = [*by_number, 0]
        moving_up = [0, *by_number]
        by_number = [(same & ~mined) | (lower & mined) for same, lower in zip(staying, moving_up, strict=True)]
    return tuple(part for part in by_number if part)


def _safest_and_most_informative_first(move: _Split) -> tuple[int, int]:
    safe, parts = move
    return -safe.bit_count(), -len(parts)

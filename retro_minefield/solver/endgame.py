"""Perfect play, where the layouts are few enough to list.

A set of layouts is an integer with a bit for each. Opening a square drops those in which it is a mine, and splits the
others by the number that it shows. A set wins as many layouts as its best move does; one that no square can split wins
one, which is bet on.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from retro_minefield.field.grid import Grid, Square
from retro_minefield.solver.budget import Budget

_STEPS_FOR_A_SPLIT, _STEPS_FOR_A_SET = 4, 10

Split = tuple[int, tuple[int, ...]]
"""The layouts in which a square is safe, and those again by the number that it shows."""


class Endgame:
    def __init__(self, grid: Grid, squares: Iterable[Square], layouts: Sequence[set[Square]], budget: Budget) -> None:
        """Its methods raise `TooMuchWorkError`."""
        self._budget, self._everything = budget, (1 << len(layouts)) - 1
        mined: dict[Square, int] = defaultdict(int)
        for index, layout in enumerate(layouts):
            for square in layout:
                mined[square] |= 1 << index
        self._splits: dict[Square, Split] = {}
        for square in sorted(squares):
            safe = self._everything & ~mined.get(square, 0)
            by_number = [safe]
            for bits in filter(None, map(mined.get, grid.neighbours(square))):
                by_number = [
                    same & ~bits | fewer & bits for same, fewer in zip([*by_number, 0], [0, *by_number], strict=True)
                ]
            self._splits[square] = safe, tuple(filter(None, by_number))
        self._telling = list(dict.fromkeys(split for split in self._splits.values() if len(split[1]) > 1))
        self._solved: dict[int, int] = {}

    def wins(self, square: Square) -> int:
        """How many layouts are won by opening it, and playing perfectly from there."""
        return sum(self._best(part, self._telling) for part in self._splits[square][1])

    def best(self, squares: Iterable[Square]) -> Square:
        """Of equally good ones the safest, and then the first."""
        ordered = sorted(squares, key=lambda square: -self._splits[square][0].bit_count())
        best, most = ordered[0], 0
        for square in ordered:
            safe, parts = self._splits[square]
            if safe.bit_count() <= most:
                break
            if (wins := self._wins_beyond(most, safe, parts, self._telling)) > most:
                best, most = square, wins
        return best

    def _best(self, layouts: int, splits: Sequence[Split]) -> int:
        if not layouts & layouts - 1:
            return 1
        if layouts in self._solved:
            return self._solved[layouts]
        self._budget.spend(_STEPS_FOR_A_SPLIT * len(splits) + _STEPS_FOR_A_SET)
        moves: list[Split] = []
        for safe, parts in splits:
            safe &= layouts
            # Once a square can show only one number, it never tells anything again.
            if len(possible := tuple([some for part in parts if (some := part & safe)])) > 1:
                moves.append((safe, possible))
        moves.sort(key=lambda move: (-move[0].bit_count(), -len(move[1])))
        most, tried = 1, set()
        for safe, parts in moves:
            if safe.bit_count() <= most:
                break
            if safe not in tried:  # Squares that are safe together can be opened in any order.
                tried.add(safe)
                most = max(most, self._wins_beyond(most, safe, parts, moves))
            if safe == layouts:
                break  # It costs nothing, so no other move can be better.
        self._solved[layouts] = most
        return most

    def _wins_beyond(self, enough: int, safe: int, parts: Sequence[int], splits: Sequence[Split]) -> int:
        """What a move wins, if that is more than `enough`."""
        at_best = safe.bit_count()
        for part in parts:
            at_best -= part.bit_count() - self._best(part, splits)
            if at_best <= enough:
                break
        return at_best

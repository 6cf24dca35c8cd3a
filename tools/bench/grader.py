"""A second opinion on the grade of a field. It shares no code with the solver, and is plain rather than fast.

The field is played up to three times from its start, each time with stronger methods, and the first play that clears it
gives the grade. One number, or two, are judged by trying every count of mines that fits them. The strongest method is
the odds of the peer, ms_toollib.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import ms_toollib

Square = tuple[int, int]

_PEER_COVERED = 10
_ROUNDING_ERROR = 1e-12
"""The peer works in floating point, so a chance below this counts as no chance."""


class Verdict(NamedTuple):
    """What the plays of one field have shown."""

    grade: str
    """One of "easy", "medium", "hard" and "needs a guess"."""
    leaves_squares_to_counter: bool
    """True if the play that gave the grade ended with squares that only the counter shows to be all safe or mines."""


class _Number(NamedTuple):
    """An open number, as the count of mines that it still needs among its unknown neighbours."""

    need: int
    unknown: set[Square]


class _Proof(NamedTuple):
    squares: set[Square]
    are_mines: bool


class _Play:
    """One play of a field. It looks at the mines only to show numbers, and to check what a method has claimed."""

    def __init__(self, columns: int, rows: int, mines: set[Square], start: Square) -> None:
        self._columns = columns
        self._rows = rows
        self._mines = mines
        self.unknown = {(x, y) for x in range(columns) for y in range(rows)}
        self._flags: set[Square] = set()
        self._shown: dict[Square, int] = {}
        self._unfinished: set[Square] = set()
        self._learn(_Proof({start}, are_mines=False))

    @property
    def is_cleared(self) -> bool:
        """True if the counter shows that the unknown squares are all safe or all mines."""
        return len(self._mines) - len(self._flags) in (0, len(self.unknown))

    def go_on(self, methods: Sequence[Callable[["_Play"], Iterator[_Proof]]]) -> None:
        """Use the methods until none of them proves anything new."""
        while self.unknown:
            for method in methods:
                if proofs := [proof for proof in method(self) if proof.squares]:
                    break
            else:
                return
            for proof in proofs:
                self._learn(proof)

    def by_one_number(self) -> Iterator[_Proof]:
        for number in self._numbers():
            yield from _what_is_forced(number.unknown, {number.need})

    def by_two_numbers(self) -> Iterator[_Proof]:
        numbers = self._numbers()
        for index, first in enumerate(numbers):
            for second in numbers[:index]:
                if shared := first.unknown & second.unknown:
                    yield from _what_a_pair_forces(first, second, shared)

    def by_the_peer(self) -> Iterator[_Proof]:
        board = [[self._shown.get((x, y), _PEER_COVERED) for x in range(self._columns)] for y in range(self._rows)]
        chances = ms_toollib.cal_probability_onboard(board, float(len(self._mines)))[0]
        yield _Proof({(x, y) for x, y in self.unknown if chances[y][x] < _ROUNDING_ERROR}, are_mines=False)

    def _numbers(self) -> list[_Number]:
        self._unfinished = {square for square in self._unfinished if _block(square) & self.unknown}
        return [
            _Number(self._shown[square] - len(_block(square) & self._flags), _block(square) & self.unknown)
            for square in self._unfinished
        ]

    def _learn(self, proof: _Proof) -> None:
        for square in proof.squares:
            assert (square in self._mines) == proof.are_mines, f"the proof of {square} is wrong"
            self.unknown.discard(square)
            if proof.are_mines:
                self._flags.add(square)
            else:
                self._shown[square] = len(_block(square) & self._mines)
                self._unfinished.add(square)


def second_opinion(columns: int, rows: int, mines: set[Square], start: Square) -> Verdict:
    """Return the grade of a field whose first open square is `start`."""
    methods_by_grade = {
        "easy": [_Play.by_one_number],
        "medium": [_Play.by_one_number, _Play.by_two_numbers],
        "hard": [_Play.by_one_number, _Play.by_the_peer],
    }
    for grade, methods in methods_by_grade.items():
        play = _Play(columns, rows, mines, start)
        play.go_on(methods)
        if play.is_cleared:
            return Verdict(grade, leaves_squares_to_counter=bool(play.unknown))
    return Verdict("needs a guess", leaves_squares_to_counter=False)


def _block(square: Square) -> set[Square]:
    """Return a square and the eight around it."""
    x, y = square
    return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


def _what_is_forced(squares: set[Square], possible_counts: set[int]) -> Iterator[_Proof]:
    """Yield a proof if the only count of mines that the squares can hold is none, or all of them."""
    if possible_counts == {0}:
        yield _Proof(squares, are_mines=False)
    elif possible_counts == {len(squares)}:
        yield _Proof(squares, are_mines=True)


def _what_a_pair_forces(first: _Number, second: _Number, shared: set[Square]) -> Iterator[_Proof]:
    """Try every count of mines on the shared squares, and yield what is true of all the counts that fit."""
    only_first = first.unknown - shared
    only_second = second.unknown - shared
    fitting = {
        count
        for count in range(len(shared) + 1)
        if 0 <= first.need - count <= len(only_first) and 0 <= second.need - count <= len(only_second)
    }
    yield from _what_is_forced(shared, fitting)
    yield from _what_is_forced(only_first, {first.need - count for count in fitting})
    yield from _what_is_forced(only_second, {second.need - count for count in fitting})

"""A player who knows only the five rules that the school's course teaches, and uses them as they are taught.

The pupil shares no code with the solver, so it is an independent check of how far the course takes a player. Every
pattern that the course names is a case of one of these rules.
"""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from retro_minefield.field.field import Field
from retro_minefield.field.grid import Square

_NO_SQUARES = frozenset[Square]()
_LONGEST_CHAIN = 6


class MineGroup(NamedTuple):
    """Some covered squares, and exactly how many mines they hold. Each number on the field gives a group."""

    squares: frozenset[Square]
    mines: int


class ProvedSquares(NamedTuple):
    """The squares that a rule has proved. Either set may be empty."""

    safe: frozenset[Square] = _NO_SQUARES
    mines: frozenset[Square] = _NO_SQUARES


class Pupil:
    """A player who opens and marks only what the course's rules prove, and never guesses."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self.marks: set[Square] = set()
        """The squares that are known to be mines."""
        self._finished_numbers: set[Square] = set()
        """The open squares with no unknown neighbour left. They are not looked at again."""

    def play_until_stuck(self) -> int:
        """Make moves until no rule proves anything, and return how many squares were proved."""
        proved_count = 0
        while True:
            safe, mines = self._apply_simplest_rule()
            if not safe and not mines:
                return proved_count
            assert all(square in self._field.mines for square in mines), "a rule marked a safe square"
            assert not any(square in self._field.mines for square in safe), "a rule opened a mine"
            proved_count += len(safe) + len(mines)
            self.marks |= mines
            for square in safe:
                self._field.open(square)

    def _apply_simplest_rule(self) -> ProvedSquares:
        """Try the rules in the course's order, and return all that the first useful rule proves."""
        groups = self._groups_from_numbers()
        for rule in (_one_number_rule, _pair_rule, _corner_rule, _chain_rule, self._counting_rule):
            safe: set[Square] = set()
            mines: set[Square] = set()
            for proved in rule(groups):
                safe |= proved.safe
                mines |= proved.mines
            if safe or mines:
                return ProvedSquares(frozenset(safe), frozenset(mines))
        return ProvedSquares()

    def _groups_from_numbers(self) -> list[MineGroup]:
        """Return the group around each number, with the marked mines taken off (lesson 3)."""
        opened = set(self._field.opened)
        groups = set()
        for square in opened - self._finished_numbers:
            neighbours = set(self._field.grid.neighbours(square))
            unknown = neighbours - opened - self.marks
            if unknown:
                mines_left = self._field.number(square) - len(neighbours & self.marks)
                groups.add(MineGroup(frozenset(unknown), mines_left))
            else:
                self._finished_numbers.add(square)
        return list(groups)

    def _counting_rule(self, groups: list[MineGroup]) -> Iterator[ProvedSquares]:
        """Treat the mine counter as one more number, which touches every unknown square (lesson 9).

        Groups that do not overlap are taken away from the counter's group, those with the most mines first.
        """
        unknown = frozenset(~self._field.opened) - self.marks
        mines_left = len(self._field.mines) - len(self.marks)
        for group in sorted(groups, key=lambda group: (-group.mines, len(group.squares), min(group.squares))):
            if group.squares <= unknown:
                unknown -= group.squares
                mines_left -= group.mines
        return _one_number_rule([MineGroup(unknown, mines_left)])


def _one_number_rule(groups: list[MineGroup]) -> Iterator[ProvedSquares]:
    """Find the groups that have no mines, or as many mines as squares (lesson 1)."""
    for group in groups:
        if group.mines == 0:
            yield ProvedSquares(safe=group.squares)
        elif group.mines == len(group.squares):
            yield ProvedSquares(mines=group.squares)


def _pair_rule(groups: list[MineGroup]) -> Iterator[ProvedSquares]:
    """Compare two groups that overlap (lessons 2 to 7).

    The higher number's extra mines must lie in the squares that only it touches. If they fill those squares, then all
    the lower number's mines are shared, and the squares that only the lower number touches are safe.
    """
    for lower, higher in permutations(groups, 2):
        if not lower.squares & higher.squares:
            continue
        only_higher = higher.squares - lower.squares
        if higher.mines - lower.mines == len(only_higher):
            yield ProvedSquares(safe=lower.squares - higher.squares, mines=only_higher)


def _corner_rule(groups: list[MineGroup]) -> Iterator[ProvedSquares]:
    """Compare a middle group with two groups that overlap different squares of it (lesson 8).

    The two sides can give the middle only so many mines, and must give it at least so many. If the middle's number
    is at either limit, then all the squares that are not shared are decided.
    """
    for middle in groups:
        sides = [group for group in groups if group.squares & middle.squares and group.squares != middle.squares]
        for left, right in combinations(sides, 2):
            if left.squares & right.squares & middle.squares:
                continue
            only_middle = middle.squares - left.squares - right.squares
            left_outside = left.squares - middle.squares
            right_outside = right.squares - middle.squares
            most_shared_mines = left.mines + right.mines
            fewest_shared_mines = most_shared_mines - len(left_outside) - len(right_outside)
            if middle.mines == most_shared_mines + len(only_middle):
                yield ProvedSquares(safe=left_outside | right_outside, mines=only_middle)
            elif middle.mines == fewest_shared_mines:
                yield ProvedSquares(safe=only_middle, mines=left_outside | right_outside)


def _chain_rule(groups: list[MineGroup]) -> Iterator[ProvedSquares]:
    """Take each group away from the groups that contain it, and use what is left as a new number (lesson 8)."""
    known = set(groups)
    for _ in range(_LONGEST_CHAIN):
        remainders = {
            MineGroup(whole.squares - part.squares, whole.mines - part.mines)
            for part, whole in permutations(known, 2)
            if part.squares < whole.squares
        }
        if remainders <= known:
            break
        known |= remainders
    yield from _one_number_rule(list(known))
    yield from _pair_rule(list(known))

"""A player who knows only the rules that the school's course teaches, and uses them as they are taught.

The pupil shares no code with the solver, so it is an independent check of how far the course takes a player. Every
pattern that the course names is a case of one of these rules, except for Combinations, which the pupil does not know.
"""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from itertools import combinations, permutations
from typing import NamedTuple

from retro_minefield.field.field import Field
from retro_minefield.field.grid import Square

_NO_SQUARES = frozenset[Square]()
_LONGEST_CHAIN = 6
_MOST_SQUARES_COUNTED = 20


class Skill(Enum):
    """A rule that a pupil may know, in the order in which the course teaches the rules."""

    ONE_NUMBER = auto()
    PAIRS = auto()
    COUNTING = auto()
    SHORT_CHAINS = auto()
    BOTH_SIDES = auto()
    CORNERS = auto()
    LONG_CHAINS = auto()


WHOLE_COURSE = frozenset(Skill)
CORE = WHOLE_COURSE - {Skill.CORNERS, Skill.LONG_CHAINS}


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

    def __init__(self, field: Field, skills: Collection[Skill] = WHOLE_COURSE) -> None:
        self._field = field
        rules = {
            Skill.ONE_NUMBER: _one_number_rule,
            Skill.PAIRS: _pair_rule,
            Skill.COUNTING: self._counting_rule,
            Skill.SHORT_CHAINS: _short_chain_rule,
            Skill.BOTH_SIDES: _both_sides_rule,
            Skill.CORNERS: _corner_rule,
            Skill.LONG_CHAINS: _long_chain_rule,
        }
        self._rules = [rule for skill, rule in rules.items() if skill in skills]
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
        for rule in self._rules:
            safe: set[Square] = set()
            mines: set[Square] = set()
            for proved in rule(groups):
                safe |= proved.safe
                mines |= proved.mines
            if safe or mines:
                return ProvedSquares(frozenset(safe), frozenset(mines))
        return ProvedSquares()

    def _groups_from_numbers(self) -> list[MineGroup]:
        """Return the group around each number, with the marked mines taken off."""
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
        """Take separate groups off the counter. What is left may settle the squares that touch no number."""
        unknown = frozenset(~self._field.opened) - self.marks
        rests = {MineGroup(unknown, len(self._field.mines) - len(self.marks))}
        if len(unknown) <= _MOST_SQUARES_COUNTED:
            for group in groups:
                rests |= {_without(rest, group) for rest in rests if group.squares <= rest.squares}
        far = unknown.difference(*(group.squares for group in groups))
        for proved in _one_number_rule(list(rests)):
            yield ProvedSquares(proved.safe & far, proved.mines & far)


def _without(whole: MineGroup, part: MineGroup) -> MineGroup:
    return MineGroup(whole.squares - part.squares, whole.mines - part.mines)


def _one_number_rule(groups: list[MineGroup]) -> Iterator[ProvedSquares]:
    """Find the groups that have no mines, or as many mines as squares."""
    for group in groups:
        if group.mines == 0:
            yield ProvedSquares(safe=group.squares)
        elif group.mines == len(group.squares):
            yield ProvedSquares(mines=group.squares)


def _pair_rule(groups: list[MineGroup]) -> Iterator[ProvedSquares]:
    """Compare two groups that overlap.

    The higher number's extra mines must lie in the squares that only it touches. If they fill those squares, then all
    the lower number's mines are shared, and the squares that only the lower number touches are safe.
    """
    for lower, higher in permutations(groups, 2):
        if not lower.squares & higher.squares:
            continue
        only_higher = higher.squares - lower.squares
        if higher.mines - lower.mines == len(only_higher):
            yield ProvedSquares(safe=lower.squares - higher.squares, mines=only_higher)


def _short_chain_rule(groups: list[MineGroup]) -> Iterator[ProvedSquares]:
    """Take one group off a group that contains it, and compare what is left with a third group."""
    for part, whole in permutations(groups, 2):
        if part.squares < whole.squares:
            rest = _without(whole, part)
            for third in groups:
                yield from _pair_rule([rest, third])


def _both_sides_rule(groups: list[MineGroup]) -> Iterator[ProvedSquares]:
    """Find 1>2<1: a 2 whose squares are all shared with one 1 or another. The other squares of each 1 are safe."""
    for only_middle, outside in _middles_with_two_sides(groups, middle_mines=2, side_mines=1):
        if not only_middle:
            yield ProvedSquares(safe=outside)


def _corner_rule(groups: list[MineGroup]) -> Iterator[ProvedSquares]:
    """Find the two corners. In 1-3-1 each side gives the middle at most one mine, and in 2-2-2 at least one."""
    for only_middle, outside in _middles_with_two_sides(groups, middle_mines=3, side_mines=1):
        if len(only_middle) == 1:
            yield ProvedSquares(safe=outside, mines=only_middle)
    for only_middle, outside in _middles_with_two_sides(groups, middle_mines=2, side_mines=2, most_outside=1):
        if len(outside) == 2:
            yield ProvedSquares(safe=only_middle, mines=outside)


def _middles_with_two_sides(
    groups: list[MineGroup], *, middle_mines: int, side_mines: int, most_outside: int = 8
) -> Iterator[tuple[frozenset[Square], frozenset[Square]]]:
    """Find each middle group that shares different squares with two side groups.

    Yield the squares that only the middle has, and the squares of the sides that lie outside the middle.
    """
    for middle in groups:
        if middle.mines != middle_mines:
            continue
        sides = [
            group.squares
            for group in groups
            if group.mines == side_mines
            and group.squares & middle.squares
            and len(group.squares - middle.squares) <= most_outside
        ]
        for left, right in combinations(sides, 2):
            if not left & right & middle.squares:
                yield middle.squares - left - right, (left | right) - middle.squares


def _long_chain_rule(groups: list[MineGroup]) -> Iterator[ProvedSquares]:
    """Take each group off the groups that contain it, again and again, and use what is left as a new number."""
    known = set(groups)
    for _ in range(_LONGEST_CHAIN):
        rests = {_without(whole, part) for part, whole in permutations(known, 2) if part.squares < whole.squares}
        if rests <= known:
            break
        known |= rests
    yield from _pair_rule(list(known))

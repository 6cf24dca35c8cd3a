"""A player who knows only what the course teaches, as it is taught. It shares nothing with the solver.

Every named pattern is a case of one of its rules.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

from retro_minefield.field.field import Field
from retro_minefield.field.grid import Square

Group = tuple[frozenset[Square], int]
"""Covered squares, and how many mines they hold."""
Moves = tuple[frozenset[Square], frozenset[Square]]
"""Safe squares, and mines."""
_NONE = frozenset[Square]()
_LONGEST_CHAIN = 6


class Pupil:
    def __init__(self, field: Field) -> None:
        self._field, self._grid = field, field.grid
        self.marks: set[Square] = set()
        self._finished: set[Square] = set()

    def play_until_stuck(self) -> int:
        """Returns how many squares it proved."""
        proved = 0
        while True:
            groups = self._numbers()
            rules = (_one_number(groups), _pair(groups), _corner(groups), _chain(groups), self._count(groups))
            found = next(filter(None, ([moves for moves in rule if any(moves)] for rule in rules)), None)
            if not found:
                return proved
            safe, mines = (_NONE.union(*squares) for squares in zip(*found, strict=True))
            assert all(square in self._field.mines for square in mines)
            assert not any(square in self._field.mines for square in safe)
            proved += len(safe) + len(mines)
            self.marks |= mines
            for square in safe:
                self._field.open(square)

    def _numbers(self) -> list[Group]:
        """Lesson 3: marked mines are taken off."""
        opened, groups = set(self._field.opened), set()
        for at in opened - self._finished:
            around = set(self._grid.neighbours(at))
            if covered := around - opened - self.marks:
                groups.add((frozenset(covered), self._field.number(at) - len(around & self.marks)))
            else:
                self._finished.add(at)
        return list(groups)

    def _count(self, groups: list[Group]) -> Iterator[Moves]:
        """Lesson 9: the counter is one more number. Separate numbers are taken away from it, the largest first."""
        covered, left = frozenset(~self._field.opened) - self.marks, len(self._field.mines) - len(self.marks)
        for squares, mines in sorted(groups, key=lambda group: (-group[1], len(group[0]), min(group[0]))):
            if squares <= covered:
                covered, left = covered - squares, left - mines
        return _one_number([(covered, left)])


def _one_number(groups: list[Group]) -> Iterator[Moves]:
    """Lesson 1."""
    for squares, mines in groups:
        yield squares if mines == 0 else _NONE, squares if mines == len(squares) else _NONE


def _pair(groups: list[Group]) -> Iterator[Moves]:
    """Lessons 2 to 7."""
    for (smaller, few), (larger, many) in permutations(groups, 2):
        if smaller & larger and many - few == len(larger - smaller):
            yield smaller - larger, larger - smaller


def _corner(groups: list[Group]) -> Iterator[Moves]:
    """Lesson 8: two neighbours each allow a number only so many mines, or each force so many on it."""
    for middle, mines in groups:
        neighbours = [group for group in groups if group[0] & middle and group[0] != middle]
        for (one, first), (other, second) in combinations(neighbours, 2):
            if not one & other & middle:
                rest, own = middle - one - other, (one | other) - middle
                if mines - first - second == len(rest):
                    yield own, rest
                elif first - len(one - middle) + second - len(other - middle) == mines:
                    yield rest, own


def _chain(groups: list[Group]) -> Iterator[Moves]:
    """Lesson 8: what is left of a number, when another is taken away from it, is a new number."""
    known = set(groups)
    for _ in range(_LONGEST_CHAIN):
        rests = {(whole - part, many - few) for (part, few), (whole, many) in permutations(known, 2) if part < whole}
        if rests <= known:
            break
        known |= rests
    yield from _one_number(list(known))
    yield from _pair(list(known))

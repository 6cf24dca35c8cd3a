"""Counts the ways to lay mines under a group of overlapping clues, without listing them.

Squares touched by exactly the same clues are interchangeable, so they form one box, and `k` mines fit a box
of `n` in `comb(n, k)` ways. The boxes are filled one after another. All that the later boxes care about is
how many mines each clue has so far, and how many there are in all, so layouts that agree on that are merged
into one state with a count. Along a frontier few clues are half-filled at a time, which keeps states few.

A state is one integer: the mines in all, then a slot for each clue. Adding a bias to it carries into a
slot's guard bit just when that clue passes a limit, which checks all the clues of a box at once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, islice
from math import comb

from retro_minefield.field.grid import Square
from retro_minefield.solver.position import Clue

_TOTAL_BITS, _SLOT_BITS, _GUARD = 20, 5, 16
_TOTAL = (1 << _TOTAL_BITS) - 1


class TooMuchWorkError(Exception):
    pass


class Budget:
    """Work is counted in states, not in seconds, so that an answer is the same on every machine."""

    def __init__(self, states: int) -> None:
        self._left = states

    def spend(self, states: int) -> None:
        self._left -= states
        if self._left < 0:
            raise TooMuchWorkError


def clues_by_square(clues: Iterable[Clue]) -> dict[Square, list[Clue]]:
    touching = defaultdict(list)
    for clue in clues:
        for square in clue.squares:
            touching[square].append(clue)
    return touching


def groups(clues: Sequence[Clue]) -> list[list[Clue]]:
    """The clues that are joined by shared squares, each group in order of distance from its first."""
    touching, seen, found = clues_by_square(clues), set(), []
    for first in clues:
        if first.at not in seen:
            seen.add(first.at)
            group = [first]
            for clue in group:
                for square in clue.squares:
                    fresh = [other for other in touching.pop(square, ()) if other.at not in seen]
                    seen.update(other.at for other in fresh)
                    group += fresh
            found.append(group)
    return found


class Tally:
    """`ways` says in how many ways the group can hold each number of mines. It is empty if there is none."""

    def __init__(self, clues: Sequence[Clue], budget: Budget) -> None:
        self._layers: list[tuple[list[Square], int, dict[int, int]]] = []
        room = [len(clue.squares) for clue in clues]
        states = {0: 1} if all(0 <= clue.need <= len(clue.squares) for clue in clues) else {}
        for members, box in _boxes_in_order(clues):
            one_mine, guards, over_bias, under_bias = 1, 0, 0, 0
            for index in members:
                shift, need = _TOTAL_BITS + _SLOT_BITS * index, clues[index].need
                room[index] -= len(box)
                one_mine |= 1 << shift
                guards |= _GUARD << shift
                over_bias |= _GUARD - 1 - need << shift
                under_bias |= _GUARD - max(0, need - room[index]) << shift
            self._layers.append((box, one_mine, states))
            budget.spend(len(states))
            choices = [(count * one_mine, comb(len(box), count)) for count in range(len(box) + 1)]
            following: dict[int, int] = {}
            for state, ways in states.items():
                for added, arrangements in choices:
                    after = state + added
                    if after + over_bias & guards:
                        break
                    if after + under_bias & guards == guards:
                        following[after] = following.get(after, 0) + ways * arrangements
            states = following
        self._last = states
        self.ways = {state & _TOTAL: ways for state, ways in states.items()}

    def mined_weights(self, weight_of_count: Mapping[int, int]) -> dict[Square, int]:
        """For each square, the summed weight of the layouts that mine it. It walks the layers backwards."""
        onward = {state: weight_of_count[state & _TOTAL] for state in self._last}
        mined = {}
        for box, one_mine, states in reversed(self._layers):
            choices = [(count, count * one_mine, comb(len(box), count)) for count in range(len(box) + 1)]
            earlier, mines_in_box = {}, 0
            for state, ways in states.items():
                weight = mines = 0
                for count, added, arrangements in choices:
                    if rest := onward.get(state + added):
                        weight += arrangements * rest
                        mines += count * arrangements * rest
                earlier[state] = weight
                mines_in_box += ways * mines
            mined.update(dict.fromkeys(box, mines_in_box // len(box)))
            onward = earlier
        return mined

    def choices_backwards(
        self, count: int
    ) -> tuple[list[Callable[[int], Iterator[tuple[Sequence[Square], int]]]], int]:
        """For each box from the last, the ways to fill it that lead to a state. And the state with so many mines."""

        def choices(
            box: list[Square], one_mine: int, states: dict[int, int], after: int
        ) -> Iterator[tuple[Sequence[Square], int]]:
            for mines in range(len(box) + 1):
                if (before := after - mines * one_mine) in states:
                    yield from ((laid, before) for laid in combinations(box, mines))

        last = next(state for state in self._last if state & _TOTAL == count)
        return [partial(choices, *layer) for layer in reversed(self._layers)], last


def _boxes_in_order(clues: Sequence[Clue]) -> list[tuple[tuple[int, ...], list[Square]]]:
    """From one end of the group, always finishing the begun clue that has fewest boxes left."""
    members_of: dict[Square, tuple[int, ...]] = {}
    for index, clue in enumerate(clues):
        for square in clue.squares:
            members_of[square] = (*members_of.get(square, ()), index)
    boxes = defaultdict(list)
    for square, members in members_of.items():
        boxes[members].append(square)
    left = [{members_of[square] for square in clue.squares} for clue in clues]
    ordered, begun = [], set()
    for start in reversed(range(len(clues))):
        begun.add(start)
        while begun:
            index = min(begun, key=lambda index: (len(left[index]), -index))
            for members in sorted(left[index]):
                ordered.append((members, boxes[members]))
                begun.update(members)
                for member in members:
                    left[member].discard(members)
            begun = {index for index in begun if left[index]}
    return ordered


def can_be_met(clues: Sequence[Clue], budget: Budget) -> bool:
    return all(Tally(group, budget).ways for group in groups(clues))


def smallest_conflict(clues: Iterable[Clue], budget: Budget) -> list[Clue]:
    """Some of these clues that cannot all be met, with none to spare; or none. Earlier clues are preferred."""
    waiting, conflict = iter(clues), list[Clue]()
    while can_be_met(conflict, budget):
        if not (more := list(islice(waiting, 4 + len(conflict) // 2))):
            return []
        conflict += more
    for clue in conflict[::-1]:
        others = [other for other in conflict if other is not clue]
        if not can_be_met(others, budget):
            conflict = others
    return conflict

"""Counts the ways to lay mines under a group of overlapping clues, without listing them.

Squares touched by exactly the same clues are interchangeable, so they form one box, and `k` mines fit a box
of `n` in `comb(n, k)` ways. The boxes are filled one after another. All that the later boxes care about is
how many mines each clue has so far, and how many there are in all, so layouts that agree on that are merged
into one state with a count. Along a frontier few clues are half-filled at a time, which keeps states few.

A state is one integer: the mines in all, then a slot for each half-filled clue. Adding a bias to it carries into a
slot's guard bit just when that clue passes a limit, which checks all the clues of a box at once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, islice
from math import comb
from typing import NamedTuple

from retro_minefield.field.grid import Square
from retro_minefield.solver.budget import Budget
from retro_minefield.solver.position import Clue

Box = list[Square]
_TOTAL_BITS, _SLOT_BITS, _GUARD = 14, 5, 16
_STEPS_FOR_A_CLUE, _STEPS_FOR_A_BOX = 30, 25
_ARRANGEMENTS = [[comb(size, count) for count in range(size + 1)] for size in range(9)]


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
                    for other in touching.pop(square, ()):
                        if other.at not in seen:
                            seen.add(other.at)
                            group.append(other)
            found.append(group)
    return found


class _Layer(NamedTuple):
    box: Box
    states: dict[int, int]
    """Before the box is filled."""
    changes: Sequence[int]
    """To a state, for each number of mines in the box."""
    arrangements: Sequence[int]


class Tally:
    """`ways` says in how many ways the group can hold each number of mines. It is empty if there is none.

    Each mine among the `watched` squares shifts a layout's weight up by `digit_bits`. Every count is then a row of
    digits, one for each number of mines that those squares can hold, and all of them are worked out at once.
    """

    def __init__(
        self, clues: Sequence[Clue], budget: Budget, watched: frozenset[Square] = frozenset(), digit_bits: int = 0
    ) -> None:
        budget.spend(_STEPS_FOR_A_CLUE * len(clues))
        self._layers: list[_Layer] = []
        self._steps = 0
        room = [len(clue.squares) for clue in clues]
        states = {0: 1} if all(0 <= clue.need <= len(clue.squares) for clue in clues) else {}
        slots, free_slots = dict[int, int](), list[int]()
        for members, box in _boxes_in_order(clues, watched):
            size, one_mine, guards, over_bias, under_bias, finished = len(box), 1, 0, 0, 0, 0
            for index in members:
                if index not in slots:
                    slots[index] = free_slots.pop() if free_slots else _TOTAL_BITS + _SLOT_BITS * len(slots)
            for index in members:
                shift, need = slots[index], clues[index].need
                left = room[index] = room[index] - size
                one_mine |= 1 << shift
                guards |= _GUARD << shift
                over_bias |= _GUARD - 1 - need << shift
                under_bias |= (_GUARD - need + left if need > left else _GUARD) << shift
                if not left:
                    finished |= need << shift
                    free_slots.append(slots.pop(index))
            arrangements = _ARRANGEMENTS[size]
            if box[0] in watched:
                arrangements = [ways << digit_bits * count for count, ways in enumerate(arrangements)]
            self._layers.append(
                _Layer(box, states, range(-finished, (size + 1) * one_mine - finished, one_mine), arrangements)
            )
            steps = _STEPS_FOR_A_BOX + len(states) * (size + 1)
            self._steps += steps
            budget.spend(steps, max(states.values(), default=0).bit_length() + guards.bit_length())
            following: dict[int, int] = {}
            for state, ways in states.items():
                for arranged in arrangements:
                    if state + over_bias & guards:
                        break
                    if state + under_bias & guards == guards:
                        after = state - finished
                        following[after] = following.get(after, 0) + ways * arranged
                    state += one_mine
            states = following
        self.ways = states
        """By now every slot is free again, and a state is just the mines in all."""

    def mined_weights(self, weight_of_count: Mapping[int, int], budget: Budget) -> list[tuple[Box, int]]:
        """For a square of each box, the summed weight of the layouts that mine it. It walks the layers backwards."""
        budget.spend(self._steps, max(weight_of_count.values()).bit_length(), max(self.ways.values()).bit_length())
        onward, mined = weight_of_count, []
        for box, states, changes, arrangements in reversed(self._layers):
            choices = list(enumerate(zip(changes, arrangements, strict=True)))
            earlier, mines_in_box = {}, 0
            for state, ways in states.items():
                weight = mines = 0
                for count, (change, arranged) in choices:
                    if rest := onward.get(state + change):
                        rest *= arranged
                        weight += rest
                        mines += count * rest
                earlier[state] = weight
                mines_in_box += ways * mines
            mined.append((box, mines_in_box // len(box)))
            onward = earlier
        return mined

    def choices_backwards(self) -> list[Callable[[int], Iterator[tuple[Sequence[Square], int]]]]:
        """For each box from the last: given the state after it, the ways to have filled it, with the state before."""

        def choices(layer: _Layer, after: int) -> Iterator[tuple[Sequence[Square], int]]:
            for count, change in enumerate(layer.changes):
                if after - change in layer.states:
                    yield from ((laid, after - change) for laid in combinations(layer.box, count))

        return [partial(choices, layer) for layer in reversed(self._layers)]


def _boxes_in_order(clues: Sequence[Clue], watched: frozenset[Square]) -> list[tuple[tuple[int, ...], Box]]:
    """From one end of the group, always finishing the begun clue that has fewest boxes left."""
    members_of: dict[Square, tuple[int, ...]] = dict.fromkeys(watched, ())
    for index, clue in enumerate(clues):
        for square in clue.squares:
            members_of[square] = (*members_of.get(square, ()), index)
    boxes: dict[tuple[int, ...], Box] = {}
    for square, members in members_of.items():
        boxes.setdefault(members, []).append(square)
    left: list[list[tuple[int, ...]]] = [[] for _ in clues]
    for members in sorted(boxes):
        for member in members:
            left[member].append(members)
    order: list[tuple[int, ...]] = []
    for start in reversed(range(len(clues))):
        begun = {start: len(left[start])} if left[start] else {}
        while begun:
            for members in left[min(begun, key=begun.__getitem__)].copy():
                order.append(members)
                for member in members:
                    left[member].remove(members)
                    begun[member] = len(left[member])
                    if not left[member]:
                        del begun[member]
    if not watched:
        return [(members, boxes[members]) for members in order]
    halves = (
        (members, [square for square in boxes.get(members, ()) if (square in watched) == half])
        for members in (*order, ())
        for half in (False, True)
    )
    return [(members, box) for members, box in halves if box]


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


class Frontiers:
    """Separate groups together. `ways` says in how many ways they can hold each number of mines."""

    def __init__(self, tallies: Sequence[Tally], budget: Budget) -> None:
        self._tallies, self._budget = tallies, budget
        self._before: list[dict[int, int]] = []
        """For each group, the `ways` of those before it."""
        self.ways = {0: 1}
        for tally in tallies:
            self._before.append(self.ways)
            self._spend(self.ways, tally.ways, tally)
            combined: dict[int, int] = {}
            for count, more in tally.ways.items():
                for held, ways in self.ways.items():
                    combined[held + count] = combined.get(held + count, 0) + ways * more
            self.ways = combined

    def mined_weights(self, weight_of_count: Mapping[int, int]) -> list[tuple[Box, int]]:
        after, mined = weight_of_count, []
        for tally, earlier in zip(reversed(self._tallies), reversed(self._before), strict=True):
            self._spend(earlier, after, tally)
            own, before = dict.fromkeys(tally.ways, 0), dict.fromkeys(earlier, 0)
            for count, more in tally.ways.items():
                for held, ways in earlier.items():
                    own[count] += ways * after[held + count]
                    before[held] += more * after[held + count]
            mined += tally.mined_weights(own, self._budget)
            after = before
        return mined

    def _spend(self, one: Mapping[int, int], other: Mapping[int, int], tally: Tally) -> None:
        bits = (max(weights.values(), default=0).bit_length() for weights in (one, other))
        self._budget.spend(2 * len(one) * len(tally.ways), *bits)

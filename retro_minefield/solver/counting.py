"""Counts the ways to lay mines under a group of overlapping clues, without listing them.

A *clue* says that an open number needs so many mines among certain covered squares. A *layout* is one way to lay mines
that meets every clue.

Squares touched by exactly the same clues are interchangeable, so they form one *box*, and `k` mines fit a box of `n`
squares in `comb(n, k)` ways. The boxes are filled one after another. All that the later boxes care about is how many
mines each clue has so far, and how many there are in all, so layouts that agree on that are merged into one *state*
with a count. Along the edge of an open area few clues are half-filled at a time, which keeps the states few.

A state is one integer. Its low bits hold the mines in all. Above them each half-filled clue has a *slot* of five bits:

    ... | guard, mines of a clue (4 bits) | guard, mines of a clue (4 bits) | mines in all (14 bits)

The guard bits of a state are zero. Adding a suitable bias to the state carries into a guard bit just when that clue
has reached a limit, so one addition checks all the clues of a box at once.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from math import comb
from random import Random
from typing import NamedTuple

from retro_minefield.field.chance import pick_several, pick_weighted
from retro_minefield.field.grid import Square
from retro_minefield.solver.budget import Budget
from retro_minefield.solver.position import Clue

Box = list[Square]
"""Squares that are touched by exactly the same clues."""

_ClueIndices = tuple[int, ...]
"""The clues that touch a box, as indices into the list of clues."""

_TOTAL_BITS = 14
_SLOT_BITS = 5
_GUARD = 1 << (_SLOT_BITS - 1)

_STEPS_PER_CLUE = 30
_STEPS_PER_BOX = 25

_LARGEST_BOX = 8
_ARRANGEMENTS = [[comb(size, mines) for mines in range(size + 1)] for size in range(_LARGEST_BOX + 1)]
"""`_ARRANGEMENTS[size][mines]` is the number of ways to lay that many mines in a box of that size."""


class _Layer(NamedTuple):
    """The record of how one box was filled, which is kept so that the count can be walked backwards."""

    box: Box
    states: dict[int, int]
    """Each state before the box is filled, with the number of ways to reach that state."""
    changes: Sequence[int]
    """What is added to a state when the box gets 0, 1, 2... mines."""
    arrangements: Sequence[int]
    """The number of ways to lay 0, 1, 2... mines in the box."""


class Tally:
    """The count of the layouts of one group of clues.

    `ways` maps a number of mines to the number of layouts with that many mines. It is empty if no layout fits.

    The count can also be split by how many mines lie among some `watched` squares, at most eight. Each mine among them
    shifts a layout's weight up by `digit_bits`. Every count is then a row of digits, in which digit `n` counts the
    layouts with `n` watched mines, and all the digits are worked out at once.
    """

    def __init__(
        self, clues: Sequence[Clue], budget: Budget, watched: frozenset[Square] = frozenset(), digit_bits: int = 0
    ) -> None:
        budget.spend(_STEPS_PER_CLUE * len(clues))
        self._layers: list[_Layer] = []
        self._steps_spent = 0
        self._unfilled = [len(clue.squares) for clue in clues]
        """The number of squares that each clue has in the boxes that are not filled yet."""
        self._slots: dict[int, int] = {}
        """The bit at which the slot of each half-filled clue starts."""
        self._free_slots: list[int] = []

        each_is_possible = all(0 <= clue.need <= len(clue.squares) for clue in clues)
        states = {0: 1} if each_is_possible else {}
        for clue_indices, box in _boxes_in_order(clues, watched):
            arrangements = _ARRANGEMENTS[len(box)]
            if box[0] in watched:
                arrangements = [ways << (digit_bits * mines) for mines, ways in enumerate(arrangements)]
            states = self._fill_box(box, arrangements, clues, clue_indices, states, budget)

        # Every slot is free again, so each state is just the number of mines in all.
        self.ways = states

    def _fill_box(
        self,
        box: Box,
        arrangements: Sequence[int],
        clues: Sequence[Clue],
        clue_indices: _ClueIndices,
        states: dict[int, int],
        budget: Budget,
    ) -> dict[int, int]:
        """Try every number of mines in the box from every state, and return the states that are still possible."""
        size = len(box)
        slots = self._slots
        for index in clue_indices:
            if index not in slots:
                slots[index] = self._free_slots.pop() if self._free_slots else _TOTAL_BITS + _SLOT_BITS * len(slots)

        one_mine = 1  # Adding this to a state adds one mine to the total, and to each clue of the box.
        guards = 0  # The guard bits of those clues.
        too_many_bias = 0  # Adding this sets the guard of a clue that has more mines than it needs.
        enough_bias = 0  # Adding this sets the guard of a clue whose unfilled squares can still make up its need.
        finished = 0  # Subtracting this clears the slots of the clues that end with this box.
        for index in clue_indices:
            shift = slots[index]
            need = clues[index].need
            unfilled = self._unfilled[index] - size
            self._unfilled[index] = unfilled
            fewest_so_far = need - unfilled if need > unfilled else 0
            one_mine |= 1 << shift
            guards |= _GUARD << shift
            too_many_bias |= (_GUARD - 1 - need) << shift
            enough_bias |= (_GUARD - fewest_so_far) << shift
            if not unfilled:
                finished |= need << shift
                self._free_slots.append(slots.pop(index))

        changes = range(-finished, (size + 1) * one_mine - finished, one_mine)
        self._layers.append(_Layer(box, states, changes, arrangements))
        steps = _STEPS_PER_BOX + len(states) * (size + 1)
        self._steps_spent += steps
        budget.spend(steps, max(states.values(), default=0).bit_length() + guards.bit_length())

        next_states: dict[int, int] = {}
        for state, ways in states.items():
            for ways_in_box in arrangements:  # Each turn has one more mine in the box.
                if (state + too_many_bias) & guards:
                    break
                if ((state + enough_bias) & guards) == guards:
                    next_state = state - finished
                    next_states[next_state] = next_states.get(next_state, 0) + ways * ways_in_box
                state += one_mine
        return next_states

    def mined_weights(self, weight_of_count: Mapping[int, int], budget: Budget) -> list[tuple[Box, int]]:
        """Return each box with the summed weight of the layouts that have a mine on any one given square of the box.

        `weight_of_count` gives the weight of a layout from its number of mines.

        The boxes are walked backwards. A layer knows the ways to reach each state, and the walk brings the weight of
        all the ways to go on from that state. Their product is the weight of the layouts that pass through the state.
        """
        budget.spend(self._steps_spent, _largest_bits(weight_of_count), _largest_bits(self.ways))
        weight_after = weight_of_count
        box_weights = []
        for box, states, changes, arrangements in reversed(self._layers):
            fillings = list(enumerate(zip(changes, arrangements, strict=True)))
            weight_before = {}
            weighted_mines = 0
            for state, ways_to_state in states.items():
                state_weight = 0
                state_mines = 0
                for mines, (change, ways_in_box) in fillings:
                    if weight := weight_after.get(state + change):
                        weight *= ways_in_box
                        state_weight += weight
                        state_mines += mines * weight
                weight_before[state] = state_weight
                weighted_mines += ways_to_state * state_mines
            # The squares of a box are interchangeable, so they have equal shares of its mines.
            box_weights.append((box, weighted_mines // len(box)))
            weight_after = weight_before
        return box_weights

    def choices_backwards(self) -> list[Callable[[int], Iterator[tuple[Sequence[Square], int]]]]:
        """Return a function for each box, from the last box to the first, for listing the layouts.

        Each function takes the state after its box. It yields every set of mines that the box can have held, together
        with the state before the box. The state after the last box is the number of mines in all.
        """
        return [partial(_ways_to_have_filled, layer) for layer in reversed(self._layers)]

    def pick_layout(self, mine_count: int, rng: Random) -> list[Square]:
        """Return the mines of a random layout with this many mines. Each such layout is as likely as any other.

        The boxes are walked backwards. A number of mines for a box is as likely as there are ways to lay those mines,
        times the ways to reach the state that must then have come before the box.
        """
        mines: list[Square] = []
        state = mine_count
        for box, states, changes, arrangements in reversed(self._layers):
            ways = {held: states.get(state - change, 0) * arrangements[held] for held, change in enumerate(changes)}
            held = pick_weighted(ways, rng)
            mines += pick_several(sorted(box), held, rng)
            state -= changes[held]
        return mines


class CombinedTally:
    """The count of the layouts of several groups of clues that share no squares.

    `ways` maps a number of mines to the number of ways in which the groups together can hold that many mines.
    """

    def __init__(self, tallies: Sequence[Tally], budget: Budget) -> None:
        self._tallies = tallies
        self._budget = budget
        self._ways_before: list[dict[int, int]] = []
        """Entry `n` is the combined `ways` of the first `n` groups."""
        self.ways = {0: 1}
        for tally in tallies:
            self._ways_before.append(self.ways)
            self._spend(self.ways, tally.ways, tally)
            combined: dict[int, int] = {}
            for group_mines, group_ways in tally.ways.items():
                for earlier_mines, earlier_ways in self.ways.items():
                    mines = earlier_mines + group_mines
                    combined[mines] = combined.get(mines, 0) + earlier_ways * group_ways
            self.ways = combined

    def mined_weights(self, weight_of_count: Mapping[int, int]) -> list[tuple[Box, int]]:
        """Return `Tally.mined_weights` for the boxes of every group.

        `weight_of_count` gives the weight of a layout from its number of mines in all the groups together. The groups
        are walked backwards, in the same way as the boxes of one group.
        """
        weight_after = weight_of_count
        box_weights = []
        for tally, ways_before in zip(reversed(self._tallies), reversed(self._ways_before), strict=True):
            self._spend(ways_before, weight_after, tally)
            weight_in_group = dict.fromkeys(tally.ways, 0)
            weight_before = dict.fromkeys(ways_before, 0)
            for group_mines, group_ways in tally.ways.items():
                for earlier_mines, earlier_ways in ways_before.items():
                    weight = weight_after[earlier_mines + group_mines]
                    weight_in_group[group_mines] += earlier_ways * weight
                    weight_before[earlier_mines] += group_ways * weight
            box_weights += tally.mined_weights(weight_in_group, self._budget)
            weight_after = weight_before
        return box_weights

    def pick_layout(self, mine_count: int, rng: Random) -> list[Square]:
        """Return the mines of a random layout of all the groups, with this many mines in all."""
        mines: list[Square] = []
        for tally, ways_before in zip(reversed(self._tallies), reversed(self._ways_before), strict=True):
            mines_left = mine_count - len(mines)
            ways = {held: in_group * ways_before.get(mines_left - held, 0) for held, in_group in tally.ways.items()}
            mines += tally.pick_layout(pick_weighted(ways, rng), rng)
        return mines

    def _spend(self, ways_before: Mapping[int, int], factors: Mapping[int, int], tally: Tally) -> None:
        """Pay for pairing each count of `tally` with each count before it, and multiplying by `factors`."""
        steps = 2 * len(ways_before) * len(tally.ways)
        self._budget.spend(steps, _largest_bits(ways_before), _largest_bits(factors))


def _largest_bits(weights: Mapping[int, int]) -> int:
    return max(weights.values(), default=0).bit_length()


def _ways_to_have_filled(layer: _Layer, state_after: int) -> Iterator[tuple[Sequence[Square], int]]:
    for mine_count, change in enumerate(layer.changes):
        state_before = state_after - change
        if state_before in layer.states:
            for mines in combinations(layer.box, mine_count):
                yield mines, state_before


def _boxes_in_order(clues: Sequence[Clue], watched: frozenset[Square]) -> list[tuple[_ClueIndices, Box]]:
    """Return the boxes in the order in which to fill them, each with the clues that touch it.

    A box has either only watched squares or none. The watched squares that no clue touches form the last box.
    """
    clues_of_square: dict[Square, _ClueIndices] = dict.fromkeys(watched, ())
    for index, clue in enumerate(clues):
        for square in clue.squares:
            clues_of_square[square] = (*clues_of_square.get(square, ()), index)
    boxes: dict[_ClueIndices, Box] = {}
    for square, clue_indices in clues_of_square.items():
        boxes.setdefault(clue_indices, []).append(square)

    order = _filling_order(sorted(boxes), len(clues))
    if not watched:
        return [(clue_indices, boxes[clue_indices]) for clue_indices in order]

    split_boxes = []
    for clue_indices in (*order, ()):
        box = boxes.get(clue_indices, [])
        unwatched_part = [square for square in box if square not in watched]
        watched_part = [square for square in box if square in watched]
        if unwatched_part:
            split_boxes.append((clue_indices, unwatched_part))
        if watched_part:
            split_boxes.append((clue_indices, watched_part))
    return split_boxes


def _filling_order(boxes: Sequence[_ClueIndices], clue_count: int) -> list[_ClueIndices]:
    """Order the boxes, each named by its clues, so that few clues are half-filled at a time.

    The order starts from the last clue, which lies at one end of the group because a group is listed breadth first.
    From there it always finishes the half-filled clue that has the fewest boxes left.
    """
    boxes_left: list[list[_ClueIndices]] = [[] for _ in range(clue_count)]
    for box in boxes:
        for index in box:
            boxes_left[index].append(box)

    order = []
    for start in reversed(range(clue_count)):
        if not boxes_left[start]:
            continue
        half_filled = {start: len(boxes_left[start])}  # Each clue with the number of boxes that it has left.
        while half_filled:
            nearest_to_done = min(half_filled, key=half_filled.__getitem__)
            for box in boxes_left[nearest_to_done].copy():
                order.append(box)
                for index in box:
                    boxes_left[index].remove(box)
                    half_filled[index] = len(boxes_left[index])
                    if not boxes_left[index]:
                        del half_filled[index]
    return order

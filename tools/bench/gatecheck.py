"""A second opinion on whether a field needs a pattern. It shares no logic with the solver, and is plain, not fast.

The solver names a position as the field's *gate*, and this module checks the claim. It finds the smallest sets of
numbers that prove anything there by trying every count of mines, and compares each set with its own description of the
pattern. The pupil, or for Combinations the peer, then shows that the field can be cleared.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from retro_minefield.field.field import Field
from retro_minefield.field.grid import CORNER, Square, squared_distance
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver.position import Position
from tools.bench.players import peer_clears_without_guessing, peer_odds
from tools.bench.pupil import WHOLE_COURSE, Pupil, Skill

_ROUNDING_ERROR = 1e-12


class _Number(NamedTuple):
    """An open number, with the mines that it still needs among its unknown neighbours."""

    need: int
    at: Square
    unknown: frozenset[Square]
    touches_a_mark: bool


_CHAIN_NEEDS = {"1>2<1": [1, 1, 2], "1-3-1 corner": [1, 1, 3], "2-2-2 corner": [2, 2, 2], "T-pattern": [1, 1, 2, 3]}
_CHAINS = (*_CHAIN_NEEDS, "chain", "Dependency chain")
_COUNTS = ("Mine counting", "Combinations")
_TRIANGLES = {(1, 1): "T1", (1, 2): "T2", (2, 3): "T3", (2, 4): "T4"}


def is_needed(pattern: str, mines: SquareSet, gate: Position) -> bool:
    """Return True if a field is cleared from its corner by patterns of this kind or easier, and needs this pattern."""
    if pattern in ("B1", "B2"):
        return _clears(mines, {Skill.ONE_NUMBER}) and _basic_rules_take_turns(mines)
    if not _bars_the_way(gate, mines):
        return False
    numbers = _numbers_of(gate.covered - gate.marks, mines)
    if pattern in _COUNTS:
        return peer_clears_without_guessing(mines) and _name_of_count(gate, numbers) == pattern
    if pattern in _CHAINS:
        return _clears(mines, WHOLE_COURSE - {Skill.COUNTING}) and _only_this_chain_helps(pattern, numbers)
    names = set()
    for twins in _by_squares(_smallest_proving_sets(numbers, 2)):
        names |= {_name_of_pair(pair, numbers) for pair in twins} - {"two numbers"} or {"two numbers"}
    return _clears(mines, {Skill.ONE_NUMBER, Skill.PAIRS}) and names == {pattern}


def _opened_at_the_corner(mines: SquareSet) -> Field:
    field = Field(mines)
    field.open(CORNER)
    return field


def _clears(mines: SquareSet, skills: set[Skill] | frozenset[Skill]) -> bool:
    """Return True if a pupil with these skills both opens every safe square and marks every mine."""
    field = _opened_at_the_corner(mines)
    pupil = Pupil(field, skills)
    pupil.play_until_stuck()
    return field.is_cleared and pupil.marks == set(mines)


def _basic_rules_take_turns(mines: SquareSet) -> bool:
    """Return True if the first click leaves a safe square, and a mine that B1 cannot mark yet."""
    field = _opened_at_the_corner(mines)
    numbers = _numbers_of(set(~field.opened), mines)
    marked = {square for number in numbers if number.need == len(number.unknown) for square in number.unknown}
    return not field.is_cleared and marked != set(mines)


def _bars_the_way(gate: Position, mines: SquareSet) -> bool:
    """Return True if the gate comes after the first click, and hides both a mine and a safe square."""
    unknown = gate.covered - gate.marks
    comes_after_the_start = unknown.isdisjoint(_opened_at_the_corner(mines).opened)
    return comes_after_the_start and {square in mines for square in unknown} == {True, False}


def _numbers_of(unknown: set[Square], mines: SquareSet) -> list[_Number]:
    """Return the numbers beside the unknown squares, when every other square is open or marked."""
    numbers = []
    for at in mines.grid.squares():
        neighbours = frozenset(mines.grid.neighbours(at))
        if at not in unknown and at not in mines and neighbours & unknown:
            need = sum(square in mines for square in neighbours & unknown)
            touches_a_mark = any(square in mines for square in neighbours - unknown)
            numbers.append(_Number(need, at, neighbours & unknown, touches_a_mark))
    return numbers


def _proves_something(numbers: Sequence[_Number]) -> bool:
    """Return True if some square is a mine in every way to meet these numbers, or in none."""
    sizes: dict[tuple[bool, ...], int] = {}
    for square in sorted({square for number in numbers for square in number.unknown}):
        touched_by = tuple(square in number.unknown for number in numbers)
        sizes[touched_by] = sizes.get(touched_by, 0) + 1
    ways = list(_ways_to_fill(list(sizes.items()), [number.need for number in numbers]))
    return any({way[index] for way in ways} in ({0}, {size}) for index, size in enumerate(sizes.values()))


def _ways_to_fill(regions: list[tuple[tuple[bool, ...], int]], needs: list[int]) -> Iterator[tuple[int, ...]]:
    """Yield every list of counts of mines that meets the needs. A region says which numbers touch it, and its size."""
    for index, need in enumerate(needs):
        if not 0 <= need <= sum(size for touched_by, size in regions if touched_by[index]):
            return
    if not regions:
        yield ()
        return
    touched_by, size = regions[0]
    for count in range(size + 1):
        needs_left = [need - count * touches for need, touches in zip(needs, touched_by, strict=True)]
        for later_counts in _ways_to_fill(regions[1:], needs_left):
            yield count, *later_counts


def _smallest_proving_sets(numbers: list[_Number], most: int) -> list[list[_Number]]:
    """Return the sets of up to `most` numbers that prove something and have no number to spare, sorted by need."""
    found: list[list[_Number]] = []
    for count in range(1, most + 1):
        for chosen in combinations(numbers, count):
            has_a_stray = count > 1 and any(sum(bool(a.unknown & b.unknown) for b in chosen) == 1 for a in chosen)
            if has_a_stray or any(set(smaller) <= set(chosen) for smaller in found):
                continue
            if _proves_something(chosen):
                found.append(sorted(chosen, key=lambda number: (number.need, len(number.unknown))))
    return found


def _by_squares(sets: list[list[_Number]]) -> list[list[list[_Number]]]:
    """Put those sets together whose numbers have the same unknown squares, because they are the same argument."""
    together: dict[frozenset[frozenset[Square]], list[list[_Number]]] = {}
    for numbers in sets:
        together.setdefault(frozenset(number.unknown for number in numbers), []).append(numbers)
    return list(together.values())


def _only_this_chain_helps(pattern: str, numbers: list[_Number]) -> bool:
    if pattern == "Dependency chain":
        return not _smallest_proving_sets(numbers, 3)
    sets = _smallest_proving_sets(numbers, 4)
    if pattern == "chain":
        return {len(proving) for proving in sets} == {3}
    if pattern.endswith("corner") and not all(any(map(_form_a_corner, twins)) for twins in _by_squares(sets)):
        return False
    return bool(sets) and all([number.need for number in proving] == _CHAIN_NEEDS[pattern] for proving in sets)


def _form_a_corner(numbers: list[_Number]) -> bool:
    return sorted(squared_distance(a.at, b.at) for a, b in combinations(numbers, 2)) == [1, 1, 2]


def _name_of_count(gate: Position, numbers: list[_Number]) -> str | None:
    """Return the name of what the counter proves, or None if the numbers prove something without it."""
    if _proves_something(numbers):
        return None
    chances = peer_odds(gate)
    far = (gate.covered - gate.marks).difference(*(number.unknown for number in numbers))
    is_certain = any(min(chances[y][x], 1 - chances[y][x]) < _ROUNDING_ERROR for x, y in far)
    return "Mine counting" if is_certain else "Combinations"


def _name_of_pair(pair: list[_Number], numbers: list[_Number]) -> str:
    if len(pair) == 1:
        return "one number"
    low, high = pair
    needs = (low.need, high.need)
    shared = low.unknown & high.unknown
    spread = squared_distance(*shared) if len(shared) == 2 else None
    gap = squared_distance(low.at, high.at)
    if (gap, spread, needs) == (4, 1, (1, 1)):
        return "H3"
    if (gap, len(shared)) == (1, 3):
        return _TRIANGLES.get(needs, "two numbers")
    if (gap, spread, low.need) == (1, 1, 1):
        return _name_of_wall(low, high, numbers) or _name_of_flat_pair(low, high)
    if (gap, spread) == (1, 4):
        flanks_high = all(squared_distance(square, high.at) == 1 for square in shared)
        if needs == (1, 1):
            return "H1" if flanks_high else "H2"
        if needs == (1, 2) and flanks_high and low.unknown != shared:
            return "T5"
    return _name_of_wall(low, high, numbers) or "two numbers"


def _name_of_flat_pair(low: _Number, high: _Number) -> str:
    is_reduced = low.touches_a_mark or high.touches_a_mark
    classic = "C" if low.unknown - high.unknown else ""
    if high.need == 1:
        if len(high.unknown - low.unknown) > 1:
            return "1-1+"
        return "1-1R" if is_reduced else "1-1"
    if high.need == 2:
        return "1-2R" if is_reduced else f"1-2{classic}"
    return f"1-2{classic}+"


def _name_of_wall(low: _Number, high: _Number, numbers: list[_Number]) -> str | None:
    """Return the name of the row of numbers that begins with this pair, if each 2 has just three squares in a line."""
    if squared_distance(low.at, high.at) != 1:
        return None
    (x, y), (next_x, next_y) = low.at, high.at
    dx, dy = next_x - x, next_y - y
    number_at = {number.at: number for number in numbers}
    places = [(x + step * dx, y + step * dy) for step in range(4)]
    for needs in ([1, 2, 1], [1, 2, 2, 1]):
        row = [number_at[at] for at in places[: len(needs)] if at in number_at]
        if [number.need for number in row] != needs:
            continue
        for side in (1, -1):
            wall = [(column + side * dy, line + side * dx) for column, line in places]
            if all(two.unknown == set(wall[index : index + 3]) for index, two in enumerate(row[1:-1])):
                is_reduced = len(row) == 3 and any(number.touches_a_mark for number in row)
                return "-".join(map(str, needs)) + ("R" if is_reduced else "")
    return None

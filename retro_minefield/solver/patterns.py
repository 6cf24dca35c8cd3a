"""Finds the short proofs that players know by name, such as "1-2-1".

A *clue* says that an open number *needs* so many more mines among certain covered squares. The *frontier* holds all the
clues that still have unknown squares. When two clues overlap, a clue's *own* squares are the squares that it does not
share.

In a name, the digits are the needs. A final R means "reduced": a number shows more than it needs, because some of its
mines are known. B stands for basic, H for hole and T for triangle.

The tests are on sets of squares and on distances, so they hold in every orientation.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from retro_minefield.field.grid import Square, squared_distance
from retro_minefield.solver.position import Clue
from retro_minefield.solver.proofs import NO_SQUARES, Frontier, Proof, ProofKind, Squares

ANY_PAIR = "two numbers"
ANY_CHAIN = "chain"
ROCK = "rock"
UNNAMED = (ANY_PAIR, ANY_CHAIN, ROCK)
"""The labels of the proofs for which players have no name."""

DEPENDENCY_CHAIN = "Dependency chain"
MINE_COUNTING = "Mine counting"
COMBINATIONS = "Combinations"
FIFTY_FIFTY = "50/50"
GUESSING = "Guessing"

# These are values of `squared_distance`, which is squared.
_SIDE_BY_SIDE = 1
_DIAGONAL = 2
_TWO_APART_IN_LINE = 4

_TRIANGLE_NAMES = {(1, 1): "T1", (1, 2): "T2", (2, 3): "T3", (2, 4): "T4"}
"""The names of two neighbouring numbers that share three squares, by their needs."""


class _WallPattern(NamedTuple):
    """A straight line of numbers that runs along a wall of covered squares."""

    name: str
    needs: tuple[int, ...]
    mine_indices: tuple[int, ...]
    """The numbers, counted from 0, that have a mine straight in front of them."""
    has_reduced_name: bool


_WALL_PATTERNS = (
    _WallPattern("1-2-1", needs=(1, 2, 1), mine_indices=(0, 2), has_reduced_name=True),
    _WallPattern("1-2-2-1", needs=(1, 2, 2, 1), mine_indices=(1, 2), has_reduced_name=False),
)


def find_singles(clue: Clue, frontier: Frontier) -> Iterator[Proof]:
    """Yield the proof that this clue gives alone, if it needs none of its squares or all of them."""
    if clue.need == 0:
        yield frontier.make_proof(ProofKind.ONE_NUMBER, "B2", [clue], safe=clue.squares, mines=NO_SQUARES)
    elif clue.need == len(clue.squares):
        yield frontier.make_proof(ProofKind.ONE_NUMBER, "B1", [clue], safe=NO_SQUARES, mines=clue.squares)


def find_pairs(clue: Clue, frontier: Frontier) -> Iterator[Proof]:
    """Yield the proofs that compare this clue with one overlapping clue.

    One rule covers every pair. If the `high` clue needs as many more mines than the `low` clue as it has own squares,
    those squares are all mines. The shared squares then hold all the mines of `low`, whose own squares are safe.
    """
    for neighbour in frontier.overlapping(clue):
        for low, high in ((clue, neighbour), (neighbour, clue)):
            mines = high.squares - low.squares
            if high.need - low.need != len(mines) or low.squares == high.squares:
                continue
            if wall := _find_wall(low, high, frontier):
                yield wall
            else:
                safe = low.squares - high.squares
                yield frontier.make_proof(
                    ProofKind.TWO_NUMBERS, _pair_name(low, high), (low, high), safe=safe, mines=mines
                )


def find_chains(clue: Clue, frontier: Frontier) -> Iterator[Proof]:
    """Yield the proofs of three or four numbers that have this clue in the middle."""
    neighbours = frontier.overlapping(clue)
    for first, second in combinations(neighbours, 2):
        if (first.squares & second.squares).isdisjoint(clue.squares):
            yield from _find_hub(clue, first, second, frontier)
    if clue.need == 2:
        for neighbour in neighbours:
            if neighbour.need == 3 and squared_distance(clue.at, neighbour.at) == _SIDE_BY_SIDE:
                yield from _find_t_patterns(clue, neighbour, frontier)


def _is_reduced(*clues: Clue) -> bool:
    return any(clue.need < clue.number for clue in clues)


def _pair_name(low: Clue, high: Clue) -> str:
    """Return the name of a pair that fits the rule of `find_pairs`, or `ANY_PAIR` if the pair has no name."""
    shared = low.squares & high.squares
    needs = (low.need, high.need)
    gap = squared_distance(low.at, high.at)
    shares_a_domino = len(shared) == 2 and squared_distance(*shared) == _SIDE_BY_SIDE
    low_has_own_squares = len(low.squares) > len(shared)

    if gap == _TWO_APART_IN_LINE and shares_a_domino and needs == (1, 1):
        return "H3"
    if gap != _SIDE_BY_SIDE:
        return ANY_PAIR
    if len(shared) == 3:
        return _TRIANGLE_NAMES.get(needs, ANY_PAIR)
    if shares_a_domino and low.need == 1:
        return _domino_pair_name(low, high, low_own_count=len(low.squares) - len(shared))
    if needs == (1, 1) and _are_on_opposite_sides(shared, low.at):
        return "H1"
    if needs == (1, 1) and _are_on_opposite_sides(shared, high.at):
        return "H2"
    if needs == (1, 2) and low_has_own_squares and _are_on_opposite_sides(shared, high.at):
        return "T5"
    return ANY_PAIR


def _domino_pair_name(low: Clue, high: Clue, low_own_count: int) -> str:
    """Return the name of two neighbouring numbers that share two neighbouring squares, where `low` needs one mine."""
    if high.need == 1:
        if low_own_count > 1:
            return "1-1+"
        return "1-1R" if _is_reduced(low, high) else "1-1"
    if high.need == 2:
        if _is_reduced(low, high):
            return "1-2R"
        return "1-2C" if low_own_count else "1-2"
    return "1-2C+" if low_own_count else "1-2+"


def _are_on_opposite_sides(squares: Squares, centre: Square) -> bool:
    """Return True if `squares` are just the two squares left and right of `centre`, or above and below it."""
    if len(squares) != 2 or squared_distance(*squares) != _TWO_APART_IN_LINE:
        return False
    return all(squared_distance(square, centre) == _SIDE_BY_SIDE for square in squares)


def _find_wall(first: Clue, second: Clue, frontier: Frontier) -> Proof | None:
    """Return the proof of the 1-2-1 or 1-2-2-1 that begins with these two clues, if there is such a pattern."""
    if first.need != 1 or second.need != 2 or squared_distance(first.at, second.at) != _SIDE_BY_SIDE:
        return None
    start_x, start_y = first.at
    dx = second.at[0] - start_x
    dy = second.at[1] - start_y
    for pattern in _WALL_PATTERNS:
        places = [(start_x + index * dx, start_y + index * dy) for index in range(len(pattern.needs))]
        line = [frontier.clues[at] for at in places if at in frontier.clues]
        if tuple(clue.need for clue in line) != pattern.needs:
            continue
        for side in (1, -1):
            # The line is horizontal or vertical, so swapping dx and dy gives a step across it.
            wall = [(x + side * dy, y + side * dx) for x, y in places]
            if _inner_clues_touch_only_wall(line, wall):
                return _wall_proof(pattern, line, wall, frontier)
    return None


def _inner_clues_touch_only_wall(line: Sequence[Clue], wall: Sequence[Square]) -> bool:
    """Return True if each clue between the two ends of the line has exactly the three wall squares in front of it."""
    return all(line[index].squares == set(wall[index - 1 : index + 2]) for index in range(1, len(line) - 1))


def _wall_proof(pattern: _WallPattern, line: Sequence[Clue], wall: Sequence[Square], frontier: Frontier) -> Proof:
    """Return the proof that the pattern's mines meet every clue of the line, so that all other squares are safe."""
    mines = frozenset(wall[index] for index in pattern.mine_indices)
    safe = NO_SQUARES.union(*(clue.squares for clue in line)) - mines
    name = pattern.name
    if pattern.has_reduced_name and _is_reduced(*line):
        name += "R"
    return frontier.make_proof(ProofKind.TWO_NUMBERS, name, sorted(line), safe=safe, mines=mines)


def _find_hub(hub: Clue, first: Clue, second: Clue, frontier: Frontier) -> Iterator[Proof]:
    """Yield the proof, if any, from a hub and two spokes that each share a separate part of the hub's squares."""
    hub_own = hub.squares.difference(first.squares, second.squares)
    first_own = first.squares - hub.squares
    second_own = second.squares - hub.squares
    spokes_own = NO_SQUARES.union(first_own, second_own)
    if not spokes_own and not hub_own:
        return

    clues = (hub, first, second)
    needs = (hub.need, first.need, second.need)
    # Each spoke has to put at least this many mines on the squares that it shares with the hub.
    first_forced = first.need - len(first_own)
    second_forced = second.need - len(second_own)

    if hub.need == first.need + second.need + len(hub_own):
        # The hub is met only if it gets every mine of both spokes, and mines on all of its own squares.
        if needs == (3, 1, 1) and _form_a_corner(hub, first, second):
            name = "1-3-1 corner"
        elif needs == (2, 1, 1):
            name = "1>2<1"
        else:
            name = ANY_CHAIN
        yield frontier.make_proof(ProofKind.CHAIN, name, clues, safe=spokes_own, mines=hub_own)
    elif first_forced > 0 and second_forced > 0 and first_forced + second_forced == hub.need:
        # The forced mines already meet the hub, so the spokes have to fill all of their own squares.
        is_named = needs == (2, 2, 2) and _form_a_corner(hub, first, second)
        name = "2-2-2 corner" if is_named else ANY_CHAIN
        yield frontier.make_proof(ProofKind.CHAIN, name, clues, safe=hub_own, mines=spokes_own)


def _form_a_corner(hub: Clue, first: Clue, second: Clue) -> bool:
    """Return True if the three numbers make an L, with the hub at the bend."""
    return (
        squared_distance(hub.at, first.at) == _SIDE_BY_SIDE
        and squared_distance(hub.at, second.at) == _SIDE_BY_SIDE
        and squared_distance(first.at, second.at) == _DIAGONAL
    )


def _find_t_patterns(two: Clue, three: Clue, frontier: Frontier) -> Iterator[Proof]:
    """Yield the proofs in which a 2 and a 3 each contain a different 1. Without the 1s they form a 1-2 pair."""
    for one_in_two in _ones_inside(two, frontier):
        for one_in_three in _ones_inside(three, frontier):
            holding_one = two.squares - one_in_two.squares
            holding_two = three.squares - one_in_three.squares
            mines = holding_two - holding_one
            if one_in_two.at != one_in_three.at and len(mines) == 1:
                clues = (two, three, one_in_two, one_in_three)
                safe = holding_one - holding_two
                yield frontier.make_proof(ProofKind.CHAIN, "T-pattern", clues, safe=safe, mines=mines)


def _ones_inside(clue: Clue, frontier: Frontier) -> list[Clue]:
    """Return the clues that need one mine, and whose squares are a proper subset of the squares of `clue`."""
    return [inner for inner in frontier.overlapping(clue) if inner.need == 1 and inner.squares < clue.squares]

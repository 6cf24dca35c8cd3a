"""Finds the patterns that players know by name.

The tests are on sets of squares and on distances, so they hold in every orientation. A number's *own* squares are
those that it does not share.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from retro_minefield.field.grid import Square, distance
from retro_minefield.solver.position import Clue
from retro_minefield.solver.proofs import NONE, Frontier, Kind, Proof, Squares

ANY_PAIR, ANY_CHAIN, ROCK = "two numbers", "chain", "rock"
UNNAMED = (ANY_PAIR, ANY_CHAIN, ROCK)
DEPENDENCY_CHAIN, MINE_COUNTING, COMBINATIONS = "Dependency chain", "Mine counting", "Combinations"
FIFTY_FIFTY, GUESSING = "50/50", "Guessing"

_TRIANGLES = {(1, 1): "T1", (1, 2): "T2", (2, 3): "T3", (2, 4): "T4"}
_WALLS = {"1-2-1": ((1, 2, 1), (0, 2)), "1-2-2-1": ((1, 2, 2, 1), (1, 2))}
"""The needs along the wall, and which of those numbers the mines face."""


def singles(clue: Clue, frontier: Frontier) -> Iterator[Proof]:
    if not clue.need:
        yield frontier.proof(Kind.ONE_NUMBER, "B2", [clue], clue.squares, NONE)
    elif clue.need == len(clue.squares):
        yield frontier.proof(Kind.ONE_NUMBER, "B1", [clue], NONE, clue.squares)


def pairs(clue: Clue, frontier: Frontier) -> Iterator[Proof]:
    """If one needs so many more than the other that its own squares must all be mines, the other's are safe."""
    for other in frontier.overlapping(clue):
        for low, high in ((clue, other), (other, clue)):
            mines = high.squares - low.squares
            if high.need - low.need == len(mines) and low.squares != high.squares:
                safe = low.squares - high.squares
                yield _wall(low, high, frontier) or frontier.proof(
                    Kind.TWO_NUMBERS, _pair_name(low, high), (low, high), safe, mines
                )


def chains(clue: Clue, frontier: Frontier) -> Iterator[Proof]:
    """Those of three or four numbers that have this one in the middle."""
    others = frontier.overlapping(clue)
    for spokes in combinations(others, 2):
        if (spokes[0].squares & spokes[1].squares).isdisjoint(clue.squares):
            yield from _hubs(clue, spokes, frontier)
    if clue.need == 2:
        for three in (other for other in others if other.need == 3 and distance(clue.at, other.at) == 1):
            yield from _t_patterns(clue, three, frontier)


def _reduced(*clues: Clue) -> str:
    return "R" * any(clue.need < clue.number for clue in clues)


def _pair_name(low: Clue, high: Clue) -> str:
    shared, needs, apart = low.squares & high.squares, (low.need, high.need), distance(low.at, high.at)
    own = len(low.squares) - len(shared)
    side_by_side = len(shared) == 2 and distance(*shared) == 1
    if apart == 4 and side_by_side and needs == (1, 1):
        return "H3"
    if apart != 1:
        return ANY_PAIR
    if len(shared) == 3:
        return _TRIANGLES.get(needs, ANY_PAIR)
    if side_by_side and needs == (1, 1):
        return "1-1+" if own > 1 else "1-1" + _reduced(low, high)
    if side_by_side and needs == (1, 2):
        return "1-2" + (_reduced(low, high) or "C" * bool(own))
    if side_by_side and low.need == 1:
        return "1-2C+" if own else "1-2+"
    if needs == (1, 1):
        return "H1" if _flank(shared, low.at) else "H2" if _flank(shared, high.at) else ANY_PAIR
    return "T5" if needs == (1, 2) and own and _flank(shared, high.at) else ANY_PAIR


def _flank(squares: Squares, number: Square) -> bool:
    return len(squares) == 2 and distance(*squares) == 4 and all(distance(square, number) == 1 for square in squares)


def _wall(one: Clue, two: Clue, frontier: Frontier) -> Proof | None:
    """The 1-2-1 or 1-2-2-1 that begins with these."""
    if (one.need, two.need, distance(one.at, two.at)) != (1, 2, 1):
        return None
    (x, y), dx, dy = one.at, two.at[0] - one.at[0], two.at[1] - one.at[1]
    for name, (needs, mined) in _WALLS.items():
        line = [clue for index in range(len(needs)) if (clue := frontier.clues.get((x + index * dx, y + index * dy)))]
        if tuple(clue.need for clue in line) != needs:
            continue
        for side in (1, -1):
            wall = [(x + index * dx + side * dy, y + index * dy + side * dx) for index in range(len(needs))]
            if all(clue.squares == set(wall[index : index + 3]) for index, clue in enumerate(line[1:-1])):
                mines = frozenset(wall[index] for index in mined)
                safe = NONE.union(*(clue.squares for clue in line)) - mines
                reduced = _reduced(*line) * (name == "1-2-1")
                return frontier.proof(Kind.TWO_NUMBERS, name + reduced, sorted(line), safe, mines)
    return None


def _hubs(hub: Clue, spokes: Sequence[Clue], frontier: Frontier) -> Iterator[Proof]:
    """Two spokes each share a separate part of the hub's squares."""
    rest = hub.squares.difference(*(spoke.squares for spoke in spokes))
    owns = [spoke.squares - hub.squares for spoke in spokes]
    own, needs = NONE.union(*owns), [hub.need, *(spoke.need for spoke in spokes)]
    cornered = [distance(hub.at, spoke.at) for spoke in spokes] == [1, 1] and distance(spokes[0].at, spokes[1].at) == 2
    forced_in = [spoke.need - len(squares) for spoke, squares in zip(spokes, owns, strict=True)]
    if not own and not rest:
        return
    if hub.need - sum(needs[1:]) == len(rest):
        name = "1-3-1 corner" if cornered and needs == [3, 1, 1] else "1>2<1" if needs == [2, 1, 1] else ANY_CHAIN
        yield frontier.proof(Kind.CHAIN, name, (hub, *spokes), own, rest)
    elif sum(forced_in) == hub.need and min(forced_in) > 0:
        name = "2-2-2 corner" if cornered and needs == [2, 2, 2] else ANY_CHAIN
        yield frontier.proof(Kind.CHAIN, name, (hub, *spokes), rest, own)


def _t_patterns(two: Clue, three: Clue, frontier: Frontier) -> Iterator[Proof]:
    def ones_inside(clue: Clue) -> list[Clue]:
        return [other for other in frontier.overlapping(clue) if other.need == 1 and other.squares < clue.squares]

    for first in ones_inside(two):
        for second in ones_inside(three):
            low, high = two.squares - first.squares, three.squares - second.squares
            if first.at != second.at and len(high - low) == 1:
                yield frontier.proof(Kind.CHAIN, "T-pattern", (two, three, first, second), low - high, high - low)

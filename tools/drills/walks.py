"""Finds small fields for a pattern by a random walk from its example.

Each step changes one square, or adds or removes a line at an edge. The step is kept if the field still shows the
pattern. A *near miss* is made from such a field by covering more and more of it, until nothing is certain.
"""

from collections.abc import Iterator
from random import Random

from retro_minefield.field.chance import pick
from retro_minefield.school.diagrams import (
    COVERED_MINE,
    COVERED_SAFE,
    MARKED_MINE,
    OPEN,
    Diagram,
    grid_of,
    orientations,
)
from retro_minefield.school.drillbank import LARGEST_SIDE, position_for
from retro_minefield.school.examples import examples
from tools.drills.standards import Limits, is_within, prover_for, shows, simplest_proofs

_CHANGES_FOR_NEAR_MISS = 10

# A symbol is picked from one of these lists, so a symbol that is repeated is likelier.
_NEW_COVERED_SQUARE = [COVERED_SAFE, COVERED_SAFE, COVERED_SAFE, COVERED_MINE]
_REPLACEMENTS = {
    OPEN: [COVERED_SAFE, COVERED_SAFE, COVERED_MINE, MARKED_MINE],
    COVERED_SAFE: [OPEN, OPEN, OPEN, COVERED_MINE],
    COVERED_MINE: [OPEN, COVERED_SAFE, COVERED_SAFE, MARKED_MINE],
    MARKED_MINE: [OPEN, COVERED_MINE],
}


def walk(pattern: str, limits: Limits, steps: int, rng: Random) -> Iterator[Diagram]:
    """Yield each field that a walk from the pattern's example reaches within the limits."""
    diagram = examples()[pattern].diagram()
    changes = [_change_square, _change_square, _change_square, _move_mine, _add_line, _remove_line]
    for _ in range(steps):
        candidate = pick(changes, rng)(diagram, rng)
        position = position_for(pattern, candidate)
        if is_within(limits, position) and shows(pattern, position):
            diagram = candidate
            yield diagram


def near_miss(pattern: str, diagram: Diagram, rng: Random) -> Diagram | None:
    """Cover more of a field until nothing is certain, while the numbers of its pattern stay in view.

    Return None if this attempt does not get there.
    """
    proofs = simplest_proofs(prover_for(position_for(pattern, diagram)))
    kept = next(proof.numbers for proof in proofs if proof.pattern == pattern)
    # The numbers to keep get a symbol of their own, so that they can be found again when the field is turned.
    keep = "!"
    diagram = {square: COVERED_MINE if symbol == MARKED_MINE else symbol for square, symbol in diagram.items()}
    diagram = {**diagram, **dict.fromkeys(kept, keep)}
    for _ in range(_CHANGES_FOR_NEAR_MISS):
        spare_numbers = sorted(square for square, symbol in diagram.items() if symbol == OPEN)
        if spare_numbers and rng.random() < 0.8:
            diagram = {**diagram, pick(spare_numbers, rng): COVERED_SAFE}
        else:
            diagram = pick(orientations(diagram), rng)
            columns, rows = grid_of(diagram)
            diagram = {**diagram, **{(columns, y): COVERED_SAFE for y in range(rows)}}
        candidate = {square: OPEN if symbol == keep else symbol for square, symbol in diagram.items()}
        if max(grid_of(candidate)) <= LARGEST_SIDE and not prover_for(position_for(pattern, candidate)).moves():
            return candidate
    return None


def _change_square(diagram: Diagram, rng: Random) -> Diagram:
    """Put a new symbol on a square that touches an open square, where the change shows."""
    open_squares = sorted(square for square, symbol in diagram.items() if symbol == OPEN)
    square = pick(grid_of(diagram).neighbours(pick(open_squares, rng)), rng)
    return {**diagram, square: pick(_REPLACEMENTS[diagram[square]], rng)}


def _move_mine(diagram: Diagram, rng: Random) -> Diagram:
    """Swap a mine with a square beside it."""
    mine = pick(sorted(square for square, symbol in diagram.items() if symbol in (COVERED_MINE, MARKED_MINE)), rng)
    neighbour = pick(grid_of(diagram).neighbours(mine), rng)
    return {**diagram, mine: diagram[neighbour], neighbour: diagram[mine]}


def _add_line(diagram: Diagram, rng: Random) -> Diagram:
    """Turn the field at random and add a column, which is either all covered, or open beside open squares."""
    diagram = pick(orientations(diagram), rng)
    columns, rows = grid_of(diagram)
    is_all_covered = rng.random() < 0.3
    grown = dict(diagram)
    for y in range(rows):
        is_open = diagram[columns - 1, y] in (OPEN, MARKED_MINE) and not is_all_covered
        grown[columns, y] = OPEN if is_open else pick(_NEW_COVERED_SQUARE, rng)
    return grown


def _remove_line(diagram: Diagram, rng: Random) -> Diagram:
    """Turn the field at random and remove its last column."""
    diagram = pick(orientations(diagram), rng)
    columns, _rows = grid_of(diagram)
    return {(x, y): symbol for (x, y), symbol in diagram.items() if x < columns - 1}

"""Makes fresh positions in which to drill a pattern, such as 1-2-1.

Waiting for a rare pattern in play would take minutes. So a drill starts from the course's diagram and changes it at
random, keeping each change after which the pattern is still the simplest thing there. That cannot fail.

A *diagram* is a small field with its hidden mines, as a symbol for each square. A *position* is what a player sees of
a diagram. A *layout* is one way to place the mines that fits a position. A *near miss* is a drill that looks like its
pattern but in which nothing is certain, so that the player learns to check and not only to recognise.
"""

from random import Random
from typing import NamedTuple

from retro_minefield.field.chance import pick, random_below
from retro_minefield.field.grid import Square
from retro_minefield.school.diagrams import (
    COVERED_MINE,
    COVERED_SAFE,
    MARKED_MINE,
    OPEN,
    Diagram,
    grid_of,
    visible_position,
)
from retro_minefield.school.examples import Example
from retro_minefield.solver import patterns
from retro_minefield.solver.fifties import fifty_fifties
from retro_minefield.solver.odds import Odds, settle, work_out_odds
from retro_minefield.solver.position import Clue, Position
from retro_minefield.solver.proofs import Proof
from retro_minefield.solver.prover import Prover

LARGEST_SIDE = 8
"""No drill has more rows or columns than this."""

PIECEMEAL_PATTERNS = (patterns.ANY_CHAIN, patterns.DEPENDENCY_CHAIN, patterns.MINE_COUNTING, patterns.COMBINATIONS)
"""The patterns that the solver proves a few squares at a time, so that one occurrence has several proofs."""

GUESSING_PATTERNS = (patterns.FIFTY_FIFTY, patterns.GUESSING)
"""The patterns whose drills have no certain move, and ask for the best guess."""

_CHANGES_TRIED = 48
_CHANGES_TRIED_FOR_NEAR_MISS = 24
_MOST_LINES_ADDED = 4
"""A drill has at most this many more rows than its example, and likewise columns."""
_CHANCE_OF_GROWING = 0.5
_CHANCE_OF_COVERED_LINE = 0.2

# A drill in guessing needs enough choice to be interesting, and few enough layouts to play every one to its end.
_FEWEST_LAYOUTS = 4
_MOST_LAYOUTS = 60
_FEWEST_SQUARES_BESIDE_FIFTY_FIFTY = 4

# An axis is an index into a square's (x, y), and into a grid's (columns, rows).
_X_AXIS = 0
_AXIS_COUNT = 2

# Each of the eight ways to turn or mirror a rectangle is a combination of these three bits.
_MIRROR_LEFT_RIGHT = 0b001
_MIRROR_TOP_BOTTOM = 0b010
_SWAP_AXES = 0b100
_ORIENTATION_COUNT = 8

# A symbol is picked from one of these lists, so a symbol that is repeated is likelier.
_NEW_COVERED_SQUARE = [COVERED_SAFE, COVERED_SAFE, COVERED_SAFE, COVERED_MINE]
_REPLACEMENTS = {
    OPEN: [COVERED_SAFE, MARKED_MINE],
    COVERED_SAFE: [OPEN, OPEN, OPEN, COVERED_MINE],
    COVERED_MINE: [OPEN, COVERED_SAFE, MARKED_MINE],
    MARKED_MINE: [OPEN],
}


class _Growth(NamedTuple):
    """A diagram that has gained a row or a column, and how far that has moved its old squares."""

    diagram: Diagram
    dx: int
    dy: int


def position_for(example: Example, diagram: Diagram) -> Position:
    """Return what the player sees of a drill on this example's pattern.

    On a small field the count of mines proves too much, so the player is told it only where the lesson needs it.
    """
    return visible_position(diagram, with_mine_count=example.position.mines is not None)


def proofs_of_pattern(pattern: str, prover: Prover) -> list[Proof]:
    """Return the proofs that follow this pattern. The list is empty if something simpler can be proved."""
    moves = prover.moves()
    if not moves:
        return []
    return [proof for proof in prover.simplest(moves) if proof.pattern == pattern]


def fresh_diagram(example: Example, rng: Random) -> Diagram:
    """Return a random diagram in which the example's pattern is the simplest thing to see."""
    diagram = _turn_at_random(example.diagram(), rng)
    size_limits = []
    for length in grid_of(diagram):
        lines_to_add = 1 + random_below(_MOST_LINES_ADDED, rng)
        size_limits.append(min(length + lines_to_add, LARGEST_SIDE))

    for _ in range(_CHANGES_TRIED):
        axis = random_below(_AXIS_COUNT, rng)
        may_grow = grid_of(diagram)[axis] < size_limits[axis]
        if may_grow and rng.random() < _CHANCE_OF_GROWING:
            all_covered = rng.random() < _CHANCE_OF_COVERED_LINE
            candidate = _add_line(diagram, axis, rng, all_covered=all_covered).diagram
        else:
            candidate = _change_one_square(diagram, rng)
        if _teaches(example.pattern, position_for(example, candidate)):
            diagram = candidate
    return diagram


def near_miss(example: Example, diagram: Diagram, rng: Random) -> Diagram | None:
    """Cover more and more of a drill until nothing is certain, while the pattern's own numbers stay in view.

    Return None if this attempt does not get there.
    """
    prover = _prover_for(position_for(example, diagram))
    pattern_numbers = set(proofs_of_pattern(example.pattern, prover)[0].numbers)

    for _ in range(_CHANGES_TRIED_FOR_NEAR_MISS):
        position = position_for(example, diagram)
        axis = random_below(_AXIS_COUNT, rng)
        # The last change may have left something that real play never shows. Mend that before covering more.
        changes = _repairs_for(position)
        if not changes:
            prover = _prover_for(position)
            moves = prover.moves()
            if not moves:
                has_squares_to_decide = position.covered != position.marks
                return diagram if has_squares_to_decide else None
            if candidates := _numbers_to_cover(prover.simplest(moves)[0], position, pattern_numbers):
                changes = {pick(candidates, rng): COVERED_SAFE}
            elif position.grid[axis] < LARGEST_SIDE:
                # The proof leans on the edge of the field, so move the edge away.
                growth = _add_line(diagram, axis, rng, all_covered=True)
                diagram = growth.diagram
                pattern_numbers = {(x + growth.dx, y + growth.dy) for x, y in pattern_numbers}
        if not pattern_numbers.isdisjoint(changes):
            return None
        diagram = {**diagram, **changes}
    return None


def _prover_for(position: Position) -> Prover:
    return Prover(position, work_out_odds(position))


def _unproved_marks(position: Position, clues: list[Clue]) -> set[Square]:
    """Return the marks that a player could not have found by looking at one number at a time."""
    proved_mines, _safe, _undecided = settle(clues)
    return position.marks - proved_mines


def _repairs_for(position: Position) -> dict[Square, str]:
    """Return the new symbols that take off each unproved mark, and cover each blank that touches a covered square."""
    clues = position.clues()
    unmarked = dict.fromkeys(_unproved_marks(position, clues), COVERED_MINE)
    covered_blanks = {clue.at: COVERED_SAFE for clue in clues if clue.number == 0}
    return unmarked | covered_blanks


def _numbers_to_cover(proof: Proof, position: Position, pattern_numbers: set[Square]) -> list[Square]:
    """Return the open squares, outside the pattern, that might spoil this proof if they were covered.

    These are the proof's own numbers if it has any to spare, and otherwise the open squares beside its numbers.
    """
    numbers = set(proof.numbers)
    if spare_numbers := numbers - pattern_numbers:
        return sorted(spare_numbers)
    neighbours = {square for number in numbers for square in position.grid.neighbours(number)}
    open_neighbours = neighbours.intersection(position.numbers)
    return sorted(open_neighbours - pattern_numbers)


def _looks_like_real_play(position: Position) -> bool:
    """Return whether a position has numbers to reason from, and nothing that would puzzle a player.

    A blank beside a covered square would be a puzzle, since the blank would have opened that square. So would a mark
    that single numbers do not prove.
    """
    clues = position.clues()
    if not clues or any(clue.number == 0 for clue in clues):
        return False
    return not position.marks or not _unproved_marks(position, clues)


def _teaches(pattern: str, position: Position) -> bool:
    """Return whether a position would make a good drill for this pattern."""
    if not _looks_like_real_play(position):
        return False
    prover = _prover_for(position)
    if pattern in GUESSING_PATTERNS:
        return not prover.moves() and _teaches_guess(pattern, position, prover.odds)
    return bool(proofs_of_pattern(pattern, prover))


def _teaches_guess(pattern: str, position: Position, odds: Odds) -> bool:
    """Return whether a position with no certain move offers the kind of choice that this pattern is about."""
    has_a_choice = odds.layout_count > 1
    if not has_a_choice or odds.layout_count > _MOST_LAYOUTS:
        return False

    if fifty_fifty_squares := fifty_fifties(position.grid, odds):
        # There must be other squares to choose from, or the player could not miss the 50/50.
        other_squares = position.covered - odds.mines - fifty_fifty_squares
        return pattern == patterns.FIFTY_FIFTY and len(other_squares) >= _FEWEST_SQUARES_BESIDE_FIFTY_FIFTY

    if pattern != patterns.GUESSING or odds.layout_count < _FEWEST_LAYOUTS:
        return False
    # The choice must matter: the riskiest square has to be more than twice as risky as the safest.
    chances = [chance for square, chance in odds.chances.items() if square not in odds.mines]
    return max(chances) > 2 * min(chances)


def _turn_at_random(diagram: Diagram, rng: Random) -> Diagram:
    """Return the diagram turned or mirrored in one of the eight possible ways."""
    last_column, last_row = max(diagram)
    orientation = random_below(_ORIENTATION_COUNT, rng)
    if orientation & _MIRROR_LEFT_RIGHT:
        diagram = {(last_column - x, y): symbol for (x, y), symbol in diagram.items()}
    if orientation & _MIRROR_TOP_BOTTOM:
        diagram = {(x, last_row - y): symbol for (x, y), symbol in diagram.items()}
    in_order = sorted(diagram.items())
    if orientation & _SWAP_AXES:
        return {(y, x): symbol for (x, y), symbol in in_order}
    return dict(in_order)


def _add_line(diagram: Diagram, axis: int, rng: Random, *, all_covered: bool) -> _Growth:
    """Add a column (along the x axis) or a row (along the y axis), on a side that is chosen at random.

    Unless the new line is to be `all_covered`, it is open wherever the old edge beside it is open or marked.
    """
    length = grid_of(diagram)[axis]
    goes_in_front = random_below(2, rng) == 1
    if goes_in_front:
        old_edge = 0
        new_line = 0
        shift = 1
    else:
        old_edge = length - 1
        new_line = length
        shift = 0
    dx = shift if axis == _X_AXIS else 0
    dy = 0 if axis == _X_AXIS else shift

    grown = {(x + dx, y + dy): symbol for (x, y), symbol in diagram.items()}
    for x, y in sorted(square for square in diagram if square[axis] == old_edge):
        new_square = (new_line, y) if axis == _X_AXIS else (x, new_line)
        if diagram[x, y] in (OPEN, MARKED_MINE) and not all_covered:
            grown[new_square] = OPEN
        else:
            grown[new_square] = pick(_NEW_COVERED_SQUARE, rng)
    return _Growth(grown, dx, dy)


def _change_one_square(diagram: Diagram, rng: Random) -> Diagram:
    """Return the diagram with a new symbol on one square that touches an open square, where the change shows."""
    open_squares = sorted(square for square, symbol in diagram.items() if symbol == OPEN)
    neighbours = grid_of(diagram).neighbours(pick(open_squares, rng))
    square = pick(neighbours, rng)
    new_symbol = pick(_REPLACEMENTS[diagram[square]], rng)
    return {**diagram, square: new_symbol}

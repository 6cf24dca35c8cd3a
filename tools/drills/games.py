"""Finds positions from real play, by playing small games as a careful player would.

The player always makes the simplest moves that can be proved, and makes a lucky guess when there are none.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from retro_minefield.field.chance import pick, pick_several, random_below, scatter
from retro_minefield.field.field import Field
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.school.diagrams import COVERED_MINE, MARKED_MINE, Diagram, diagram_of, visible_position
from retro_minefield.school.drillbank import Stage
from retro_minefield.solver.position import Position, position_of
from tools.drills.standards import guess_pattern_of, prover_for, simplest_proofs

_SIZES = {
    Stage.BARE: [(Grid(4, 3), 2), (Grid(4, 4), 2), (Grid(4, 4), 3), (Grid(5, 3), 3), (Grid(5, 4), 4)],
    Stage.VARIED: [(Grid(5, 4), 4), (Grid(5, 5), 4), (Grid(5, 5), 5), (Grid(6, 5), 5), (Grid(6, 6), 7)],
    Stage.REAL: [(Grid(7, 6), 8), (Grid(7, 7), 9), (Grid(8, 7), 11), (Grid(8, 8), 10), (Grid(8, 8), 14)],
}
"""The fields to play for each stage, with their mines."""
_MOST_MARKS = 11
_MINES_MOVED = 2


class Start(NamedTuple):
    """The mines of a game, and its first click."""

    mines: SquareSet
    click: Square


def random_start(stage: Stage, rng: Random) -> Start:
    """Return a game whose first click opens an area."""
    grid, mine_count = pick(_SIZES[stage], rng)
    click = pick(list(grid.squares()), rng)
    return Start(scatter(grid, mine_count, rng, avoiding=[click, *grid.neighbours(click)]), click)


def start_around(diagram: Diagram, stage: Stage, rng: Random) -> Start | None:
    """Return a game that has a small field inside it, with the first click on a blank square of that field.

    Return None if the field has no blank square, or does not fit.
    """
    grid, mine_count = pick(_SIZES[stage], rng)
    inner = visible_position(diagram, with_mine_count=False)
    blanks = sorted(square for square, number in inner.numbers.items() if number == 0)
    if not blanks or inner.grid.columns >= grid.columns or inner.grid.rows >= grid.rows:
        return None
    dx = random_below(grid.columns - inner.grid.columns + 1, rng)
    dy = random_below(grid.rows - inner.grid.rows + 1, rng)
    moved = {(x + dx, y + dy): symbol for (x, y), symbol in diagram.items()}
    inside = [square for square, symbol in moved.items() if symbol in (COVERED_MINE, MARKED_MINE)]
    outside = scatter(grid, max(0, mine_count - len(inside)), rng, avoiding=moved)
    x, y = blanks[0]
    return Start(SquareSet(grid, [*inside, *outside]), (x + dx, y + dy))


def similar_start(start: Start, rng: Random) -> Start:
    """Return the same game with a few mines moved. If a game came near a rare pattern, such a game may have it."""
    grid = start.mines.grid
    staying = pick_several(list(start.mines), len(start.mines) - _MINES_MOVED, rng)
    moved = scatter(grid, _MINES_MOVED, rng, avoiding=[*staying, start.click, *grid.neighbours(start.click)])
    return Start(SquareSet(grid, [*staying, *moved]), start.click)


def patterns_met(start: Start, rng: Random) -> Iterator[tuple[str, Diagram]]:
    """Play a game. Before each move, yield each pattern that is among the simplest to see, with the field."""
    field = Field(start.mines)
    field.open(start.click)
    mines = set(start.mines)
    while not field.is_cleared and len(field.flags) <= _MOST_MARKS:
        position = position_of(field.grid, field.tiles, len(mines))
        names, squares = _simplest_moves(position)
        for name in sorted(names):
            yield name, diagram_of(position, mines)
        for square in squares or {pick(sorted(position.covered - mines), rng)}:
            if square in mines:
                field.flags.add(square)
            else:
                field.open(square)


def _simplest_moves(position: Position) -> tuple[set[str], set[Square]]:
    """Return the simplest patterns of a position, and the squares that the player settles next."""
    clues = [clue.knowing(position.marks) for clue in position.clues()]
    if safe := {square for clue in clues if clue.need == 0 for square in clue.squares}:
        return {"B2"}, safe
    if mines := {square for clue in clues if clue.need == len(clue.squares) for square in clue.squares}:
        return {"B1"}, mines
    prover = prover_for(position)
    if proofs := simplest_proofs(prover):
        return {proof.pattern for proof in proofs}, set(proofs[0].squares)
    guess = guess_pattern_of(prover)
    return ({guess} if guess else set()), set()

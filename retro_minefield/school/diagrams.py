"""Diagrams: the small fields of lessons and drills, with one character for each square.

A diagram holds the whole truth, hidden mines included, and no numbers, since those follow from the mines. So it is easy
to write as text and to change at random. This module turns a diagram into a *position*, which is only what a player
sees and is what the solver takes, or into a game that can be drawn and played.
"""

from collections.abc import Mapping

from retro_minefield.field.field import Field
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.rules import Rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.registry import DEFAULT_GAME
from retro_minefield.solver.position import Position

Diagram = Mapping[Square, str]
"""The symbol of every square of a rectangle whose top left corner is (0, 0)."""

OPEN = "."
COVERED_SAFE = "#"
COVERED_MINE = "*"
MARKED_MINE = "X"
SYMBOLS = frozenset([OPEN, COVERED_SAFE, COVERED_MINE, MARKED_MINE])


def parse_diagram(picture: str) -> Diagram:
    """Read a diagram from rows of symbols, with spaces or line breaks between the rows.

    >>> parse_diagram(".# X*")
    {(0, 0): '.', (1, 0): '#', (0, 1): 'X', (1, 1): '*'}
    """
    return {(x, y): symbol for y, row in enumerate(picture.split()) for x, symbol in enumerate(row)}


def picture_of(diagram: Diagram) -> str:
    """Write a diagram as `parse_diagram` reads it, on one line."""
    columns, rows = grid_of(diagram)
    return " ".join("".join(diagram[x, y] for x in range(columns)) for y in range(rows))


def orientations(diagram: Diagram) -> list[Diagram]:
    """Return the diagram turned and mirrored in all eight ways."""
    turned: list[Diagram] = []
    for _ in range(4):
        _last_column, last_row = max(diagram)
        diagram = {(last_row - y, x): symbol for (x, y), symbol in diagram.items()}
        mirrored = {(y, x): symbol for (x, y), symbol in diagram.items()}
        turned += [diagram, mirrored]
    return turned


def diagram_of(position: Position, mines: set[Square]) -> Diagram:
    """Return the diagram of a position whose mines are on these squares. Every mark is taken to be right."""

    def symbol_at(square: Square) -> str:
        if square in position.marks:
            return MARKED_MINE
        if square in mines:
            return COVERED_MINE
        if square in position.covered:
            return COVERED_SAFE
        return OPEN

    return {square: symbol_at(square) for square in position.grid.squares()}


def grid_of(diagram: Diagram) -> Grid:
    """Return the size of a diagram, in columns and rows."""
    last_column, last_row = max(diagram)
    return Grid(last_column + 1, last_row + 1)


def visible_position(diagram: Diagram, *, with_mine_count: bool) -> Position:
    """Return what a player sees of a diagram. `with_mine_count` says whether the player is told the total of mines."""
    grid = grid_of(diagram)
    mines = {square for square, symbol in diagram.items() if symbol in (COVERED_MINE, MARKED_MINE)}
    numbers = {square: 0 for square, symbol in diagram.items() if symbol == OPEN}
    for mine in mines:
        for neighbour in grid.neighbours(mine):
            if neighbour in numbers:
                numbers[neighbour] += 1
    return Position(
        grid=grid,
        numbers=numbers,
        covered=diagram.keys() - numbers.keys(),
        marks={mine for mine in mines if diagram[mine] == MARKED_MINE},
        rocks=set(),
        mines=len(mines) if with_mine_count else None,
    )


def game_on(diagram: Diagram, *, won_by_marking: bool = True) -> Game:
    """Return a game in progress whose field is the diagram. Unless it is `won_by_marking`, it is won by opening."""
    grid = grid_of(diagram)

    def squares_with(*symbols: str) -> SquareSet:
        return SquareSet(grid, [square for square, symbol in diagram.items() if symbol in symbols])

    field = Field(squares_with(COVERED_MINE, MARKED_MINE))
    field.opened = squares_with(OPEN)
    field.flags = squares_with(MARKED_MINE)
    return Game(Rules(DEFAULT_GAME.id, won_by_marking=won_by_marking), field)

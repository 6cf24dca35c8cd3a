"""Small fields that are drawn as text: `.` is open, `#` covered and safe, `*` a covered mine and `X` a marked one."""

from collections.abc import Mapping

from retro_minefield.field.field import Field
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.rules import Rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver.position import Position

Diagram = Mapping[Square, str]
"""A whole rectangle, with its corner at (0, 0)."""
_RULES = Rules("minefield", won_by_marking=True)


def diagram_in(picture: str) -> Diagram:
    """From rows with spaces or line breaks between them."""
    return {(x, y): sign for y, row in enumerate(picture.split()) for x, sign in enumerate(row)}


def diagram_of(position: Position, layout: set[Square]) -> Diagram:
    def sign(square: Square) -> str:
        return (
            "X" if square in position.marks else "*" if square in layout else "#" if square in position.covered else "."
        )

    return {square: sign(square) for square in position.grid.squares()}


def grid_of(diagram: Diagram) -> Grid:
    right, bottom = max(diagram)
    return Grid(right + 1, bottom + 1)


def seen_in(diagram: Diagram, *, counted: bool) -> Position:
    """What a player sees of it, who is told how many mines there are if they are `counted`."""
    grid, mines = grid_of(diagram), {square for square, sign in diagram.items() if sign in "*X"}
    numbers = {square: 0 for square, sign in diagram.items() if sign == "."}
    for mine in mines:
        for square in filter(numbers.__contains__, grid.neighbours(mine)):
            numbers[square] += 1
    marks = {square for square in mines if diagram[square] == "X"}
    return Position(grid, numbers, diagram.keys() - numbers.keys(), marks, set(), len(mines) if counted else None)


def game_on(diagram: Diagram) -> Game:
    def squares(signs: str) -> SquareSet:
        return SquareSet(grid_of(diagram), [square for square, sign in diagram.items() if sign in signs])

    field = Field(squares("*X"))
    field.opened, field.flags = squares("."), squares("X")
    return Game(_RULES, field)

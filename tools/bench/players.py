"""Whole games, played by our solver or by the peer. The benchmark and the tests both use these players.

The peer is ms_toollib, an independent Minesweeper library. An Expert field is 30x16 with 99 mines. A position is what
a player can see of a field, and its odds give each covered square's chance of a mine. Every game starts in the top
left corner.
"""

from collections.abc import Iterator
from random import Random

import ms_toollib

from retro_minefield.field.chance import scatter
from retro_minefield.field.field import Field
from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver.guessing import best_guess
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Position, position_of

EXPERT = Grid(30, 16)
EXPERT_MINES = 99
PEER_COVERED = 10
"""The number that stands for a covered square on the peer's boards."""
_ROUNDING_ERROR = 1e-12
"""The peer works in floating point, so a chance below this counts as no chance."""


def is_cleared(field: Field) -> bool:
    """Return True if every safe square is open."""
    return len(field.opened) + len(field.mines) == field.grid.area


def expert_field(seed: int) -> Field:
    """Return an unopened Expert field. Its corner is safe, but may have mines beside it."""
    return Field(scatter(EXPERT, EXPERT_MINES, Random(seed), avoiding=[CORNER]))


def coached_positions(field: Field) -> Iterator[Position]:
    """Play as the game's coach advises, and yield the position before each turn, until the game is won or lost.

    The order of certain moves cannot matter, so one turn opens all the squares that are known to be safe.
    """
    field.open(CORNER)
    while not is_cleared(field):
        position = position_of(field.grid, field.tiles, len(field.mines))
        yield position
        odds = work_out_odds(position)
        squares_to_open = odds.safe or [best_guess(position, odds, CORNER).square]
        for square in squares_to_open:
            if square in field.mines:
                return
            field.open(square)


def expert_positions(count: int) -> list[Position]:
    """Return `count` positions from real play: every third position of as many Expert games as it takes."""
    positions: list[Position] = []
    seed = 0
    while len(positions) < count:
        game_positions = list(coached_positions(expert_field(seed)))
        positions += game_positions[::3]
        seed += 1
    return positions[:count]


def peer_view(position: Position) -> list[list[int]]:
    """Return a position in the form that the peer takes, which is a list of rows."""
    columns, rows = position.grid
    return [[position.numbers.get((x, y), PEER_COVERED) for x in range(columns)] for y in range(rows)]


def peer_odds(position: Position) -> list[list[float]]:
    """Return each square's chance of a mine according to the peer, as a list of rows."""
    mine_count = float(position.mines or 0)
    chances: list[list[float]] = ms_toollib.cal_probability_onboard(peer_view(position), mine_count)[0]
    return chances


def peer_clears_without_guessing(mines: SquareSet) -> bool:
    """Return True if the field can be cleared by opening only squares to which the peer gives no chance of a mine."""
    field = Field(mines)
    field.open(CORNER)
    while not is_cleared(field):
        position = position_of(field.grid, field.tiles, len(mines))
        chances = peer_odds(position)
        safe_squares = [(x, y) for x, y in position.covered if chances[y][x] < _ROUNDING_ERROR]
        if not safe_squares or any(square in mines for square in safe_squares):
            return False
        for square in safe_squares:
            field.open(square)
    return True

"""Whole games of 30x16, played by our solver or by ms_toollib. The tests use these too."""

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

EXPERT, EXPERT_MINES = Grid(30, 16), 99
_PEER_COVERED = 10


def is_cleared(field: Field) -> bool:
    return len(field.opened) + len(field.mines) == field.grid.area


def coached_positions(field: Field) -> Iterator[Position]:
    """Plays as the coach advises. The order of certain moves cannot matter, so they are made together."""
    field.open(CORNER)
    while not is_cleared(field):
        position = position_of(field.grid, field.tiles, len(field.mines))
        yield position
        odds = work_out_odds(position)
        for square in odds.safe or [best_guess(position, odds, CORNER).square]:
            if square in field.mines:
                return
            field.open(square)


def expert_field(seed: int) -> Field:
    """Its corner is safe, though not always blank."""
    return Field(scatter(EXPERT, EXPERT_MINES, Random(seed), avoiding=[CORNER]))


def expert_positions(count: int) -> list[Position]:
    """Every third position of as many games as it takes."""
    positions: list[Position] = []
    seed = 0
    while len(positions) < count:
        positions += list(coached_positions(expert_field(seed)))[::3]
        seed += 1
    return positions[:count]


def peer_view(position: Position) -> list[list[int]]:
    columns, rows = position.grid
    return [[position.numbers.get((x, y), _PEER_COVERED) for x in range(columns)] for y in range(rows)]


def peer_odds(position: Position) -> list[list[float]]:
    odds: list[list[float]] = ms_toollib.cal_probability_onboard(peer_view(position), float(position.mines or 0))[0]
    return odds


def peer_clears_without_guessing(mines: SquareSet) -> bool:
    field = Field(mines)
    field.open(CORNER)
    while not is_cleared(field):
        position = position_of(field.grid, field.tiles, len(mines))
        odds = peer_odds(position)
        safe = [(x, y) for x, y in position.covered if odds[y][x] < 1e-12]
        if not safe or any(square in mines for square in safe):
            return False
        for square in safe:
            field.open(square)
    return True

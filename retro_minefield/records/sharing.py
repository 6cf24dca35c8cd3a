"""Boards and positions as text to hand on, and a position that has been handed over as a game to look at."""

from dataclasses import replace

from retro_minefield.boards.board import MineMap, write_board
from retro_minefield.boards.position import MOST_SQUARES, write_position
from retro_minefield.field.field import Tile
from retro_minefield.field.game import Game
from retro_minefield.field.record import Deal, Origin, Record
from retro_minefield.field.rules import standard_rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.solver.budget import TooMuchWorkError
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.odds import ImpossibleError, work_out_odds
from retro_minefield.solver.position import Position

_SIGNS: dict[int, str] = {Tile.FLAG: "X"} | {number: str(number) for number in range(9)}


def board_text(record: Record) -> str:
    _check_size(record.game)
    mines = record.deal_to_play_again().mines
    return write_board(MineMap(*mines.grid, mines.digits()))


def position_text(game: Game) -> str:
    """Rocks and failed detectors have no sign, and pass as covered."""
    _check_size(game)
    columns = [game.field.tiles(x, range(game.grid.rows)) for x in range(game.grid.columns)]
    return write_position(
        ["".join(_SIGNS.get(tile, "#") for tile in row) for row in zip(*columns, strict=True)], len(game.field.mines)
    )


def record_showing(position: Position, game: str) -> Record:
    """Its mines are just one of the layouts that fit, so it must never be played."""
    try:
        work_out_odds(position)
        layout = next(layouts(position))
    except ImpossibleError as impossible:
        raise FormatError(str(impossible)) from None
    except (TooMuchWorkError, StopIteration):
        raise FormatError("it is too tangled for the window; `retro-minefield analyse` takes it") from None
    grid, none = position.grid, SquareSet(position.grid)
    record = Record(
        replace(standard_rules(game), classic=False), Deal(Origin.FILE, SquareSet(grid, layout), none, none), 0
    )
    record.game.field.opened, record.game.field.flags = (
        SquareSet(grid, position.numbers),
        SquareSet(grid, position.marks),
    )
    return record


def _check_size(game: Game) -> None:
    if game.grid.area > MOST_SQUARES:
        raise FormatError(f"a field of {game.grid} is more than the {MOST_SQUARES:,} squares that can be copied")

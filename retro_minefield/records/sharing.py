"""Fields as text, to copy and paste.

A *board* shows where the mines are, so it can be played. A *position* shows only what a player sees.
"""

from dataclasses import replace

from retro_minefield.boards.board import MineMap, write_board
from retro_minefield.boards.position import MOST_SQUARES, write_position
from retro_minefield.field.field import Tile
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Grid
from retro_minefield.field.record import Deal, Origin, Record
from retro_minefield.field.rules import standard_rules
from retro_minefield.field.setup import MAX_SQUARES
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.registry import GameId
from retro_minefield.solver.budget import TooMuchWorkError
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.odds import ImpossibleError, work_out_odds
from retro_minefield.solver.position import Position

_COVERED_SIGN = "#"
_SIGNS: dict[int, str] = {Tile.FLAG: "X"} | {number: str(number) for number in range(9)}


def board_text(record: Record) -> str:
    """Return a game's mines as a board. Raise `FormatError` if it has none yet, or is too large to copy."""
    _check_size(record.game)
    return write_board(board_of(record))


def board_of(record: Record) -> MineMap:
    """Return the mines on which a game can be played again. Raise `FormatError` if they have not been laid yet."""
    if record.awaits_mines:
        raise FormatError("there is no board yet, because the mines are laid at your first click")
    return mine_map_of(record.deal_to_play_again().mines)


def position_text(game: Game) -> str:
    """Return what the player sees as a position. Rocks and failed detectors have no sign, and pass as covered."""
    _check_size(game)
    columns = [game.field.tiles(x, range(game.grid.rows)) for x in range(game.grid.columns)]
    rows = ["".join(_SIGNS.get(tile, _COVERED_SIGN) for tile in row) for row in zip(*columns, strict=True)]
    return write_position(rows, len(game.field.mines))


def mine_map_of(mines: SquareSet) -> MineMap:
    """Return the mines in the form that the writers of boards take."""
    return MineMap(mines.grid.columns, mines.grid.rows, mines.digits())


def mines_of(board: MineMap) -> SquareSet:
    """Return the mines of a board that has been read. Raise `FormatError` if the board is too large to play."""
    grid = Grid(board.columns, board.rows)
    if grid.area > MAX_SQUARES:
        raise FormatError(f"a board of {grid} is more than the limit of {MAX_SQUARES:,} squares")
    return SquareSet.from_digits(grid, board.digits)


def record_showing(position: Position, game_id: GameId) -> Record:
    """Return a record whose field looks like the position. Raise `FormatError` if no mines can be found to fit it.

    The record's mines are just one of the layouts that fit, so it must never be played.
    """
    try:
        work_out_odds(position)
        layout = next(layouts(position))
    except ImpossibleError as impossible:
        raise FormatError(str(impossible)) from None
    except (TooMuchWorkError, StopIteration):
        raise FormatError("it is too tangled for the window; `retro-minefield analyse` takes it") from None
    grid = position.grid
    deal = Deal(
        Origin.FILE,
        mines=SquareSet(grid, layout),
        rocks=SquareSet(grid),
        unreadable=SquareSet(grid),
        opened=SquareSet(grid, position.numbers),
        flags=SquareSet(grid, position.marks),
    )
    return Record(replace(standard_rules(game_id), classic=False), deal, seed=0)


def _check_size(game: Game) -> None:
    if game.grid.area > MOST_SQUARES:
        raise FormatError(f"a field of {game.grid} is more than the {MOST_SQUARES:,} squares that can be copied")

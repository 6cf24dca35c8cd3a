"""Board files: where the mines of one field lie, as text or as MBF."""

import struct
from collections.abc import Iterable
from typing import NamedTuple

from retro_minefield.formats.files import MEGABYTE, FormatError, decode_text
from retro_minefield.formats.grids import COVERED, MARKED, MINE, PLAIN, Grid, read_grid
from retro_minefield.formats.plurals import amount
from retro_minefield.formats.tatham import read_tatham

MAX_BYTES = 32 * MEGABYTE
_MOST_NUMBERED = 250_000
_MINE_DIGITS = bytes(ord("1" if chr(code) in (MINE, MARKED) else "0") for code in range(256))
_MBF_HEADER = struct.Struct(">BBH")


class MineMap(NamedTuple):
    columns: int
    rows: int
    digits: bytes
    """`1` for a mine and `0` for a safe square, column after column."""


class Board(NamedTuple):
    mines: MineMap
    remarks: list[str]
    """On how it was read, or is meant to be played."""


def read_board(data: bytes) -> Board:
    r"""
    >>> read_board(b"*..\n..*\n").mines
    MineMap(columns=3, rows=2, digits=b'100001')
    """
    found = read_board_or_grid(data)
    if isinstance(found, Board):
        return found
    if found.holds(COVERED) and not found.shows_every_mine:
        raise FormatError("this is a position with covered squares, not a board; `retro-minefield analyse` takes it")
    return _board_in(found)


def read_board_or_grid(data: bytes) -> Board | Grid:
    """A text that does not show all its mines may be a position."""
    text = decode_text(data)
    if _is_mbf(data) and text.strip("*. \t\n"):
        return Board(_read_mbf(data), [])
    if "\0" in text:
        raise FormatError("neither a text board nor a whole MBF file")
    grid = read_tatham(text) or read_grid(text)
    if grid.holds(COVERED):
        is_board = grid.holds(MINE) and grid.shows_every_mine
    else:
        is_board = grid.holds(MINE) or (grid.holds(MARKED) and not grid.holds(PLAIN))
    return _board_in(grid) if is_board else grid


def _board_in(grid: Grid) -> Board:
    columns, rows = len(grid.rows[0]), len(grid.rows)
    digits = bytearray(columns * rows)
    for y, row in enumerate(grid.rows):
        digits[y::rows] = row.encode().translate(_MINE_DIGITS)
    if grid.holds("012345678"):
        _check_numbers(grid)
    remarks = grid.remarks
    if grid.mines is not None and not grid.shows_every_mine:
        remarks = [*remarks, f"it speaks of {amount(grid.mines, 'mine')}, but shows {digits.count(b'1'):,}"]
    return Board(MineMap(columns, rows, bytes(digits)), remarks)


def _check_numbers(grid: Grid) -> None:
    if len(grid.rows) * len(grid.rows[0]) > _MOST_NUMBERED:
        raise FormatError(f"a board with digits may have {_MOST_NUMBERED:,} squares; write a larger one with * and .")
    for y, row in enumerate(grid.rows):
        for x, sign in enumerate(row):
            if sign.isdigit() and (mines := sum(map(grid.around(x, y).count, (MINE, MARKED)))) != int(sign):
                raise FormatError(f"{grid.place(x, y)}: a {sign}, but the count of mines around it is {mines}")


def write_board(board: MineMap) -> str:
    squares = board.digits.translate(bytes.maketrans(b"10", b"*.")).decode()
    return "".join(f"{squares[y :: board.rows]}\n" for y in range(board.rows))


def _is_mbf(data: bytes) -> bool:
    if len(data) < _MBF_HEADER.size:
        return False
    columns, rows, mines = _MBF_HEADER.unpack_from(data)
    return bool(columns and rows) and len(data) == _MBF_HEADER.size + 2 * mines


def _read_mbf(data: bytes) -> MineMap:
    columns, rows, _ = _MBF_HEADER.unpack_from(data)
    return mine_map(columns, rows, struct.iter_unpack("BB", data[_MBF_HEADER.size :]))


def write_mbf(board: MineMap) -> bytes:
    columns, rows, digits = board
    if max(columns, rows) > 255:
        raise FormatError(f"MBF cannot hold a field of {columns}x{rows}; its limit is 255 squares a side")
    places = [divmod(index, rows) for index, digit in enumerate(digits) if digit == ord("1")]
    return _MBF_HEADER.pack(columns, rows, len(places)) + b"".join(map(bytes, places))


def mine_map(columns: int, rows: int, places: Iterable[tuple[int, int]]) -> MineMap:
    digits = bytearray(b"0" * (columns * rows))
    for x, y in places:
        if not (0 <= x < columns and 0 <= y < rows):
            raise FormatError(f"the mine at x={x}, y={y} lies outside the {columns}x{rows} field")
        if digits[x * rows + y] == ord("1"):
            raise FormatError(f"the mine at x={x}, y={y} is listed twice")
        digits[x * rows + y] = ord("1")
    return MineMap(columns, rows, bytes(digits))

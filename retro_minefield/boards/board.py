"""Reads and writes boards. A board says where all the mines of one field lie.

A board is either text, with `*` for a mine and `.` for a safe square, or the binary Minesweeper Board Format (MBF).
Text may turn out to be a position instead: a field as its player sees it, with squares still covered.
"""

import struct
from collections.abc import Iterable
from typing import NamedTuple

from retro_minefield.boards.gridfaults import Kind, find_wrong_number
from retro_minefield.boards.grids import COVERED, MARKED, MINE, PLAIN, TextGrid
from retro_minefield.boards.gridtext import read_grid
from retro_minefield.boards.tatham import read_tatham
from retro_minefield.files.errors import MEGABYTE, FormatError
from retro_minefield.files.text import decode_text
from retro_minefield.plurals import amount

MAX_BYTES = 32 * MEGABYTE

_MINE_DIGIT = ord("1")
_SAFE_DIGIT = ord("0")
_SQUARES_TO_DIGITS = bytes(_MINE_DIGIT if chr(code) in (MINE, MARKED) else _SAFE_DIGIT for code in range(256))
_DIGITS_TO_TEXT = bytes.maketrans(b"10", b"*.")

# An MBF file is a header, and then the place of each mine.
_MBF_HEADER = struct.Struct(">BBH")  # Columns, rows, number of mines.
_MBF_MINE = struct.Struct("BB")  # x, y.
_MBF_MAX_SIDE = 255


class MineMap(NamedTuple):
    """The size of a field and the places of its mines."""

    columns: int
    rows: int
    digits: bytes
    """An ASCII `1` for each mine and `0` for each safe square, column after column."""


class Board(NamedTuple):
    """The content of a board file."""

    mines: MineMap
    remarks: list[str]
    """Notes for the user on how the file was read, or on how the board is meant to be played."""


def read_board(data: bytes) -> Board:
    r"""Read a board in any of the formats. A position raises `FormatError`.

    >>> read_board(b"*..\n..*\n").mines
    MineMap(columns=3, rows=2, digits=b'100001')
    """
    content = read_board_or_grid(data, Kind.BOARD)
    if isinstance(content, Board):
        return content
    if content.has_any(COVERED) and not content.shows_every_mine:
        cause = "this is a position with covered squares, not a board;"
        if content.fault_in_own_alphabet:
            cause = f"{content.fault_in_own_alphabet}; if this is a position,"
        raise FormatError(f"{cause} `retro-minefield analyse` takes it")
    return _board_from_grid(content)


def read_board_or_grid(data: bytes, wanted: Kind | None = None) -> Board | TextGrid:
    """Return a `Board` if the data is clearly a board. Otherwise return its squares, which may be a position."""
    text = decode_text(data)
    # A text board can have exactly the length that its first bytes would promise as an MBF header.
    is_plain_text_board = not text.strip("*. \t\n")
    if _has_mbf_shape(data) and not is_plain_text_board:
        return Board(_read_mbf(data), remarks=[])
    if "\0" in text:
        raise FormatError("neither a text board nor a whole MBF file")
    grid = read_tatham(text) or read_grid(text, wanted)
    return _board_from_grid(grid) if _is_clearly_a_board(grid) else grid


def _is_clearly_a_board(grid: TextGrid) -> bool:
    if grid.has_any(COVERED):
        return grid.has_any(MINE) and grid.shows_every_mine
    if grid.has_any(MINE):
        return True
    # With nothing covered, the marks are the mines. But a plain coloured square may be a covered square.
    return grid.has_any(MARKED) and not grid.has_any(PLAIN)


def _board_from_grid(grid: TextGrid) -> Board:
    """Return the board that has a mine wherever the grid shows a mine or a mark."""
    digits = bytearray(grid.width * grid.height)
    for y, row in enumerate(grid.rows):
        # The digits run column after column, so the squares of a row lie a column's height apart.
        digits[y :: grid.height] = row.encode().translate(_SQUARES_TO_DIGITS)
    if fault := find_wrong_number(grid):
        raise FormatError(fault.message)
    remarks = list(grid.remarks)
    if grid.mines is not None and not grid.shows_every_mine:
        remarks.append(f"it speaks of {amount(grid.mines, 'mine')}, but shows {digits.count(_MINE_DIGIT):,}")
    return Board(MineMap(grid.width, grid.height, bytes(digits)), remarks)


def write_board(board: MineMap) -> str:
    """Return the board as text, with a line for each row."""
    squares = board.digits.translate(_DIGITS_TO_TEXT).decode()
    rows = (squares[y :: board.rows] for y in range(board.rows))
    return "".join(f"{row}\n" for row in rows)


def _has_mbf_shape(data: bytes) -> bool:
    """Return whether the data is exactly as long as its MBF header says. MBF has no signature to look for."""
    if len(data) < _MBF_HEADER.size:
        return False
    columns, rows, mines = _MBF_HEADER.unpack_from(data)
    expected_length: int = _MBF_HEADER.size + mines * _MBF_MINE.size
    return 0 not in (columns, rows) and len(data) == expected_length


def _read_mbf(data: bytes) -> MineMap:
    columns, rows, _ = _MBF_HEADER.unpack_from(data)
    places = _MBF_MINE.iter_unpack(data[_MBF_HEADER.size :])
    return mine_map(columns, rows, places)


def write_mbf(board: MineMap) -> bytes:
    """Return the board as an MBF file. A board that is too large for the format raises `FormatError`."""
    columns, rows, digits = board
    if max(columns, rows) > _MBF_MAX_SIDE:
        raise FormatError(f"MBF cannot hold a field of {columns}x{rows}; its limit is {_MBF_MAX_SIDE} squares a side")
    places = [divmod(index, rows) for index, digit in enumerate(digits) if digit == _MINE_DIGIT]
    header = _MBF_HEADER.pack(columns, rows, len(places))
    return header + b"".join(_MBF_MINE.pack(x, y) for x, y in places)


def mine_map(columns: int, rows: int, places: Iterable[tuple[int, int]]) -> MineMap:
    """Return the map with a mine at each (x, y). A place that is outside or repeated raises `FormatError`."""
    digits = bytearray([_SAFE_DIGIT]) * (columns * rows)
    for x, y in places:
        if not (0 <= x < columns and 0 <= y < rows):
            raise FormatError(f"the mine at x={x}, y={y} lies outside the {columns}x{rows} field")
        index = x * rows + y
        if digits[index] == _MINE_DIGIT:
            raise FormatError(f"the mine at x={x}, y={y} is listed twice")
        digits[index] = _MINE_DIGIT
    return MineMap(columns, rows, bytes(digits))

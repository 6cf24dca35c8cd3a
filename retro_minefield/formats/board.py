"""Board files: where the mines of one field lie, as text or as MBF."""

import struct
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from retro_minefield.formats.files import MEGABYTE, FormatError, decode_text, naming, numbered_lines, read_file

MAX_BYTES = 32 * MEGABYTE
_MOST_LINES = 25_000
_MBF_HEADER = struct.Struct(">BBH")


class MineMap(NamedTuple):
    columns: int
    rows: int
    digits: bytes
    """`1` for a mine and `0` for a safe square, column after column."""


def load_board(path: Path) -> MineMap:
    with naming(path):
        return read_board(read_file(path, MAX_BYTES))


def read_board(data: bytes) -> MineMap:
    r"""
    >>> read_board(b"*..\n..*\n")
    MineMap(columns=3, rows=2, digits=b'100001')
    """
    text = decode_text(data)
    if _is_mbf(data) and text.strip("*. \t\n"):
        return _read_mbf(data)
    if "\0" in text:
        raise FormatError("neither a text board nor a whole MBF file")
    rows = read_rows(text, "*.", "* for a mine or . for a safe square")
    columns = len(rows[0])
    digits = bytearray(columns * len(rows))
    for y, row in enumerate(rows):
        digits[y :: len(rows)] = row.encode().translate(bytes.maketrans(b"*.", b"10"))
    return MineMap(columns, len(rows), bytes(digits))


def write_board(board: MineMap) -> str:
    squares = board.digits.translate(bytes.maketrans(b"10", b"*.")).decode()
    return "".join(f"{squares[y :: board.rows]}\n" for y in range(board.rows))


def read_rows(text: str, alphabet: str, legend: str) -> list[str]:
    """One rectangle of characters. Spaces between them do not count, nor does letter case."""
    if text.count("\n") > _MOST_LINES:
        raise FormatError(f"too many rows; the limit is {_MOST_LINES:,} lines, blank ones included")
    rows: list[str] = []
    lines = numbered_lines(text)
    gaps = [below for (above, _), (below, _) in pairwise(lines) if below > above + 1]
    # A gap after every row is double spacing; any other gap starts a second board.
    if 0 < len(gaps) < len(lines) - 1:
        raise FormatError(f"line {gaps[0]}: a second board starts after the blank line; keep one in a file")
    for number, line in lines:
        row = "".join(line.split()).replace("\u2026", "...").upper()
        if stray := row.lstrip(alphabet)[:1]:
            raise FormatError(f"line {number}: {stray!r} is not a square; use {legend}")
        if rows and len(row) != len(rows[0]):
            raise FormatError(f"line {number}: {len(row)} squares, where the first row has {len(rows[0])}")
        rows.append(row)
    if not rows or not rows[0]:
        raise FormatError("the file is empty")
    return rows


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

"""Positions: a field as its player sees it."""

from collections.abc import Sequence

from retro_minefield.formats.files import FormatError, decode_text
from retro_minefield.formats.grids import BLANK, COVERED, MARKED, MINE, PLAIN, Grid, blank_out_of_place, read_grid
from retro_minefield.formats.tatham import read_tatham

MAX_BYTES = 1024 * 1024
MOST_SQUARES = 10_000


def read_position(data: bytes) -> Grid:
    r"""Its rows hold only digits, `#` and `X`.

    >>> read_position(b"?f\r\n.1").rows
    ['#X', '01']
    """
    text = decode_text(data)
    return position_in(read_tatham(text) or read_grid(text))


def position_in(grid: Grid) -> Grid:
    columns, rows = len(grid.rows[0]), len(grid.rows)
    if columns * rows > MOST_SQUARES:
        raise FormatError(f"{columns}x{rows} is more than the limit of {MOST_SQUARES:,} squares")
    if grid.holds(MINE) and not grid.holds(COVERED):
        raise FormatError("this is a board that shows its mines, not a position; play it with --board")
    meanings = str.maketrans({BLANK: "0", MINE: COVERED, **_plain_meanings(grid)})
    return grid._replace(rows=[row.translate(meanings) for row in grid.rows])


def write_position(rows: Sequence[str], mines: int) -> str:
    """As JSMinesweeper's `.mine`, which carries the count."""
    return "\n".join([f"{len(rows[0])}x{len(rows)}x{mines}", *rows, ""]).replace(COVERED, "H").replace(MARKED, "F")


def _plain_meanings(grid: Grid) -> dict[str, str]:
    """Of two kinds of plain square, one is the blanks."""
    kinds = [sign for sign in PLAIN if grid.holds(sign)]
    if len(kinds) + grid.holds(COVERED) <= 1:
        return dict.fromkeys(kinds, COVERED)
    blanks = [sign for sign in kinds if not blank_out_of_place(grid, sign) and _numbers_have_room(grid, sign)]
    if len(blanks) != 1 or len(kinds) + grid.holds(COVERED) > 2:
        raise FormatError("it is not clear which of the plain squares are covered; write the blanks as 0")
    return {sign: "0" if sign in blanks else COVERED for sign in kinds}


def _numbers_have_room(grid: Grid, blank: str) -> bool:
    numbers = ((x, y, int(sign)) for y, row in enumerate(grid.rows) for x, sign in enumerate(row) if sign.isdigit())
    return all(
        sum(not sign.isdigit() and sign not in (blank, BLANK) for sign in grid.around(x, y)) >= number
        for x, y, number in numbers
    )

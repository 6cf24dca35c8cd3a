"""Reads and writes positions. A position is a field as its player sees it: numbers, covered squares and marks.

Each square is a single character, its sign. A blank is an open square with no mine around it. A plain square is a
white, black or blue square emoji, which some people use for a covered square and others for a blank.
"""

from collections.abc import Sequence

from retro_minefield.boards.gridfaults import Kind
from retro_minefield.boards.grids import BLANK, COVERED, MARKED, MINE, PLAIN, TextGrid, find_impossible_blank
from retro_minefield.boards.gridtext import read_grid
from retro_minefield.boards.tatham import read_tatham
from retro_minefield.files.errors import MEGABYTE, FormatError
from retro_minefield.files.text import decode_text

MAX_BYTES = MEGABYTE
MOST_SQUARES = 10_000

_UNCLEAR_PLAIN_SQUARES = "it is not clear which of the plain squares are covered; write the blanks as 0"


def read_position(data: bytes) -> TextGrid:
    r"""Read a position from text. The rows of the result hold only digits, `#` for covered and `X` for marked.

    >>> read_position(b"?f\r\n.1").rows
    ['#X', '01']
    """
    text = decode_text(data)
    grid = read_tatham(text) or read_grid(text, Kind.POSITION)
    return position_from_grid(grid)


def position_from_grid(grid: TextGrid) -> TextGrid:
    """Interpret squares that were read from text as a position, whose rows hold only digits, `#` and `X`.

    A mine that is shown, as after a lost game, is covered again. A grid that shows mines and has no covered square is
    not a position, and raises `FormatError`.
    """
    if grid.width * grid.height > MOST_SQUARES:
        raise FormatError(f"{grid.width}x{grid.height} is more than the limit of {MOST_SQUARES:,} squares")
    if grid.has_any(MINE) and not grid.has_any(COVERED):
        raise FormatError("this is a board that shows its mines, not a position; play it with --board")
    meanings = str.maketrans({BLANK: "0", MINE: COVERED, **_meanings_of_plain_squares(grid)})
    return grid._replace(rows=[row.translate(meanings) for row in grid.rows])


def write_position(rows: Sequence[str], mines: int) -> str:
    """Return a position as text in JSMinesweeper's `.mine` format, which carries the number of mines."""
    heading = f"{len(rows[0])}x{len(rows)}x{mines}"
    spelt_rows = [row.replace(COVERED, "H").replace(MARKED, "F") for row in rows]
    return "".join(f"{line}\n" for line in [heading, *spelt_rows])


def _meanings_of_plain_squares(grid: TextGrid) -> dict[str, str]:
    """Return what each colour of plain square in the grid stands for: `#` or `0`.

    If only one sign could stand for covered squares, it does. If two could, one of them must be the blanks, and the
    numbers have to show which. Anything else raises `FormatError`.
    """
    colours = [sign for sign in PLAIN if grid.has_any(sign)]
    possibly_covered = [sign for sign in PLAIN + COVERED if grid.has_any(sign)]
    if len(possibly_covered) <= 1:
        return dict.fromkeys(colours, COVERED)
    if len(possibly_covered) > 2:
        raise FormatError(_UNCLEAR_PLAIN_SQUARES)
    blanks = [sign for sign in colours if _can_be_blank(grid, sign)]
    if len(blanks) != 1:
        raise FormatError(_UNCLEAR_PLAIN_SQUARES)
    return {sign: "0" if sign in blanks else COVERED for sign in colours}


def _can_be_blank(grid: TextGrid, colour: str) -> bool:
    """Return whether the squares of this colour touch only open squares, and leave each number room for its mines."""
    if find_impossible_blank(grid, colour):
        return False
    for x, y, sign in grid.squares():
        if not sign.isdigit():
            continue
        unnumbered = [neighbour for neighbour in grid.signs_around(x, y) if not neighbour.isdigit()]
        possible_mines = [neighbour for neighbour in unnumbered if neighbour not in (colour, BLANK)]
        if len(possible_mines) < int(sign):
            return False
    return True

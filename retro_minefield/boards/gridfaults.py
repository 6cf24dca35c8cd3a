"""Tests whether a grid of signs is a possible field, which shows whether it was read in the right alphabet.

Each test looks only at a square and its neighbours. Whether all the numbers of a position can be met together is left
to the solver.
"""

from enum import Enum, auto
from typing import NamedTuple

from retro_minefield.boards.grids import BLANK, COVERED, DIGITS, MARKED, MINE, NUMBERS, PLAIN, TextGrid
from retro_minefield.plurals import amount

_MAX_CHECKED_SQUARES = 250_000
"""The largest field whose numbers are checked."""


class Kind(Enum):
    """What a text shows: all the mines, or only what a player sees."""

    BOARD = auto()
    POSITION = auto()


class Fault(NamedTuple):
    """The first reason why a grid is not a possible field."""

    message: str
    good_squares: int = -1
    """The number of squares before the fault, or -1 for a fault of the whole field."""


def kind_of(grid: TextGrid, wanted: Kind | None) -> Kind:
    """Return the kind of field that a grid shows. If it has only marks and open squares, it can be either kind."""
    if grid.has_any(COVERED):
        return Kind.POSITION
    if grid.has_any(MINE):
        return Kind.BOARD
    if grid.has_any(PLAIN):
        return wanted or Kind.POSITION
    if wanted:
        return wanted
    # A board has no reason to write its safe squares in two ways.
    return Kind.POSITION if grid.has_any("0") and grid.has_any(BLANK) else Kind.BOARD


def find_fault(grid: TextGrid, kind: Kind) -> Fault | None:
    """Return why the grid cannot be a field of this kind, or None if it can."""
    return _fault_of_board(grid) if kind is Kind.BOARD else _fault_of_position(grid)


def _fault_of_board(grid: TextGrid) -> Fault | None:
    if not grid.has_any(MINE + MARKED):
        return Fault("it has no mine")
    if not grid.has_any(DIGITS + BLANK + PLAIN):
        return Fault("it has no safe square")
    return find_wrong_number(grid)


def find_wrong_number(grid: TextGrid) -> Fault | None:
    """Return the first number that differs from the count of the mines and marks around it, if there is one."""
    if not grid.has_any(DIGITS):
        return None
    if grid.width * grid.height > _MAX_CHECKED_SQUARES:
        return Fault(f"a board with digits may have {_MAX_CHECKED_SQUARES:,} squares; write a larger one with * and .")
    for index, (x, y, sign) in enumerate(grid.squares()):
        if sign not in DIGITS:
            continue
        neighbours = grid.signs_around(x, y)
        mines = neighbours.count(MINE) + neighbours.count(MARKED)
        if mines != int(sign):
            return Fault(f"{grid.describe_place(x, y)}: a {sign}, but the count of mines around it is {mines}", index)
    return None


def _fault_of_position(grid: TextGrid) -> Fault | None:
    if not grid.has_any(NUMBERS):
        return Fault("it has no number")
    if grid.width * grid.height > _MAX_CHECKED_SQUARES:
        return Fault(f"{grid.width}x{grid.height} is too large for a position")
    for index, (x, y, sign) in enumerate(grid.squares()):
        if sign not in NUMBERS + BLANK:
            continue
        neighbours = grid.signs_around(x, y)
        unopened = neighbours.count(COVERED) + neighbours.count(MARKED) + neighbours.count(MINE)
        if sign == BLANK and unopened:
            return Fault(f"{grid.describe_place(x, y)}: a blank, but it touches a covered square", index)
        unopened += sum(neighbours.count(colour) for colour in PLAIN)
        if sign != BLANK and unopened < int(sign):
            room = amount(unopened, "covered square")
            return Fault(f"{grid.describe_place(x, y)}: a {sign}, but it touches {room}", index)
    if grid.has_any(COVERED + PLAIN):
        return None
    # With nothing covered the game is won, so the marks are the mines.
    if grid.has_any("0") and grid.has_any(BLANK):
        return Fault("it writes its blanks in two ways")
    return find_wrong_number(grid)


def has_too_many_marks(grid: TextGrid) -> bool:
    """Return whether some number touches more marks than it has mines."""
    numbers = ((x, y, int(sign)) for x, y, sign in grid.squares() if sign in DIGITS)
    return grid.has_any(DIGITS) and any(grid.signs_around(x, y).count(MARKED) > mines for x, y, mines in numbers)


def has_square_out_of_sight(position: TextGrid) -> bool:
    """Return whether some covered square touches no number."""
    covered = ((x, y) for x, y, sign in position.squares() if sign == COVERED)
    return any(set(position.signs_around(x, y)).isdisjoint(NUMBERS) for x, y in covered)

"""The solver's input: a field as the player sees it.

A *position* lists the open numbers and the covered squares, and says nothing of where the mines are. A *clue* is what
one open number says: that so many mines lie among certain covered squares. A *mark* is a flag that the player has
set, which may be wrong. A *rock* is a square that is not open yet, but that the player can see is safe.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Grid, Square

MOST_SQUARES = 4096
"""The most squares that the solver is shown. Of a larger field it sees only a rectangular part, called the view."""
_SQUARE_VIEW_SIDE = 64
_WIDEST_VIEW = 256

TileReader = Callable[[int, range], Sequence[int]]
"""A function that takes a column and a range of rows, and returns the `Tile` that each of those squares shows."""


class Area(NamedTuple):
    """A rectangular part of a field."""

    columns: range
    rows: range


class Clue(NamedTuple):
    """The statement that the `number` shown on the square `at` still needs `need` mines among `squares`."""

    at: Square
    number: int
    need: int
    squares: frozenset[Square]

    def knowing(self, mines: Iterable[Square], safe: Iterable[Square] = ()) -> "Clue":
        """Return what is left of this clue when the given mines and safe squares are taken out of it."""
        without_mines = self.squares.difference(mines)
        mines_found = len(self.squares) - len(without_mines)
        return Clue(self.at, self.number, self.need - mines_found, without_mines.difference(safe))


new_clue: Callable[[tuple[Square, int, int, frozenset[Square]]], Clue] = partial(tuple.__new__, Clue)
"""Make a `Clue` from a tuple of its fields. This is three times as fast as calling `Clue`, so inner loops use it."""


class Position(NamedTuple):
    """Everything that the player can see of a field, or of a part of a huge field."""

    grid: Grid
    numbers: dict[Square, int]
    """The number on each open square, with 0 for a blank."""
    covered: set[Square]
    """The squares where a mine could be, marked or not."""
    marks: set[Square]
    """The covered squares that the player has marked as mines."""
    rocks: set[Square]
    """The squares that are not open yet, but are safe. They are not in `covered`."""
    mines: int | None
    """The number of mines on the whole field, or None if the player is not told."""
    unseen: int | None = None
    """The number of covered squares outside the view, or None if the position is the whole field."""

    def clues(self) -> list[Clue]:
        """Return a clue for each open number. A blank with no covered neighbour says nothing, and is left out."""
        covered = self.covered
        clues = []
        for at, number in self.numbers.items():
            squares = around(at) & covered
            if squares or number:
                clues.append(new_clue((at, number, number, squares)))
        return clues


@lru_cache(maxsize=16_384)
def around(square: Square) -> frozenset[Square]:
    """Return the eight neighbours of a square, including any that lie off the field.

    Callers look for the neighbours in a set of real squares, so the edges of the field need no check here.
    """
    x, y = square
    return frozenset((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)


def position_of(grid: Grid, tiles: TileReader, mines: int | None, area: Area | None = None) -> Position:
    """Read a position from the tiles that the squares show.

    If `area` is given, only those columns and rows are read. The numbers on the rim of the area touch squares outside
    the area, so they are left out.
    """
    area = area or Area(range(grid.columns), range(grid.rows))
    columns, rows = area
    inner_columns, inner_rows = without_rim(area, grid)
    position = Position(grid, numbers={}, covered=set(), marks=set(), rocks=set(), mines=mines)

    # Tiles below COVERED are the numbers 0 to 8. Those from COVERED to DOUBT are covered squares, bare or marked.
    # Plain integers are faster to compare than members of the enum.
    covered_tile = int(Tile.COVERED)
    flag_tile = int(Tile.FLAG)
    doubt_tile = int(Tile.DOUBT)
    for x in columns:
        for y, tile in zip(rows, tiles(x, rows), strict=True):
            if tile < covered_tile:
                if x in inner_columns and y in inner_rows:
                    position.numbers[x, y] = tile
            elif tile <= doubt_tile:
                position.covered.add((x, y))
                if tile == flag_tile:
                    position.marks.add((x, y))
            elif tile == Tile.ROCK:
                position.rocks.add((x, y))
    return position


def position_near(square: Square, grid: Grid, tiles: TileReader, mines: int, unopened: int) -> Position:
    """Read the whole field, or only a view around `square` if the field has more than `MOST_SQUARES` squares.

    `unopened` is the number of squares on the whole field that are not open.
    """
    if grid.area <= MOST_SQUARES:
        return position_of(grid, tiles, mines)
    view = position_of(grid, tiles, mines, view_around(square, grid))
    return view._replace(unseen=unopened - len(view.covered) - len(view.rocks))


def view_around(square: Square, grid: Grid) -> Area:
    """Return the part of a field that the solver is shown: all of it, or at most `MOST_SQUARES` around `square`."""
    if grid.area <= MOST_SQUARES:
        return Area(range(grid.columns), range(grid.rows))

    # The view is square if the field allows it. On a narrow field it is taller, and on a low field it is wider.
    height = min(grid.rows, max(_SQUARE_VIEW_SIDE, MOST_SQUARES // grid.columns))
    width = min(MOST_SQUARES // height, _WIDEST_VIEW)
    return area_around(square, grid, width, height)


def area_around(square: Square, grid: Grid, width: int, height: int) -> Area:
    """Return a rectangle with `square` in its middle, moved and cut as far as is needed to fit on the field."""
    x, y = square
    columns = _centred_range(x, min(width, grid.columns), grid.columns)
    rows = _centred_range(y, min(height, grid.rows), grid.rows)
    return Area(columns, rows)


def without_rim(area: Area, grid: Grid) -> Area:
    """Return the part of an area whose squares touch no square of the field outside the area."""
    return Area(_without_ends(area.columns, grid.columns), _without_ends(area.rows, grid.rows))


def position_from(rows: Sequence[str], mines: int | None) -> Position:
    """Read a position from rows of text: a digit for an open square, `#` for a covered square and `X` for a mark."""
    tile_of_character = {"#": Tile.COVERED, "X": Tile.FLAG} | {str(number): number for number in range(9)}

    def read_tiles(x: int, ys: range) -> list[int]:
        return [tile_of_character[rows[y][x]] for y in ys]

    return position_of(Grid(len(rows[0]), len(rows)), read_tiles, mines)


def _centred_range(middle: int, length: int, limit: int) -> range:
    """Return a range of `length` around `middle`, moved as far as is needed to fit between 0 and `limit`."""
    start = max(0, min(middle - length // 2, limit - length))
    return range(start, start + length)


def _without_ends(span: range, limit: int) -> range:
    """Return the span without its first and last member, but keep an end that lies on the edge of the field."""
    start = span.start + 1 if span.start > 0 else span.start
    stop = span.stop - 1 if span.stop < limit else span.stop
    return range(start, stop)

"""A field as the player sees it, and the clues in it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Grid, Square

MOST_SQUARES = 4096
"""Of a larger field, the solver is shown only this many squares."""
_VIEW_SIDE = 64


class Clue(NamedTuple):
    """The `number` at `at` still needs `need` mines among `squares`."""

    at: Square
    number: int
    need: int
    squares: frozenset[Square]

    def knowing(self, mines: Iterable[Square], safe: Iterable[Square] = ()) -> "Clue":
        rest = self.squares.difference(mines)
        return Clue(self.at, self.number, self.need - len(self.squares) + len(rest), rest.difference(safe))


class Position(NamedTuple):
    grid: Grid
    numbers: dict[Square, int]
    covered: set[Square]
    """Where a mine could be, marked or not."""
    marks: set[Square]
    rocks: set[Square]
    """Not open yet, but safe."""
    mines: int | None
    """On the whole field, if the player is told."""
    unseen: int | None = None
    """For a part of a field, how many more covered squares the rest has."""

    def clues(self) -> list[Clue]:
        """A blank with nothing covered beside it says nothing, and is left out."""
        clues, covered = [], self.covered
        for (x, y), number in self.numbers.items():
            # Squares off the field are in no set, so there is no need to look out for the edges.
            left, right, up, down = x - 1, x + 1, y - 1, y + 1
            around = (left, up), (x, up), (right, up), (left, y), (right, y), (left, down), (x, down), (right, down)
            squares = covered.intersection(around)
            if squares or number:
                clues.append(Clue((x, y), number, number, frozenset(squares)))
        return clues


def position_of(
    grid: Grid, tiles: Callable[[int, range], Sequence[int]], mines: int | None, area: tuple[range, range] | None = None
) -> Position:
    """From what the squares show. Numbers on the rim of `area` touch squares outside it, and are left out."""
    columns, rows = area or (range(grid.columns), range(grid.rows))
    position = Position(grid, {}, set(), set(), set(), mines)
    inner_columns, inner_rows = _inner(columns, grid.columns), _inner(rows, grid.rows)
    for x in columns:
        for y, tile in zip(rows, tiles(x, rows), strict=True):
            if tile in (Tile.COVERED, Tile.FLAG, Tile.DOUBT):
                position.covered.add((x, y))
                if tile == Tile.FLAG:
                    position.marks.add((x, y))
            elif tile == Tile.ROCK:
                position.rocks.add((x, y))
            elif tile < Tile.COVERED and x in inner_columns and y in inner_rows:
                position.numbers[x, y] = tile
    return position


def position_near(
    square: Square, grid: Grid, tiles: Callable[[int, range], Sequence[int]], mines: int, unopened: int
) -> Position:
    """The whole field, or of a huge one the part around `square`."""
    if grid.area <= MOST_SQUARES:
        return position_of(grid, tiles, mines)
    rows = _around(square[1], min(grid.rows, max(_VIEW_SIDE, MOST_SQUARES // grid.columns)), grid.rows)
    columns = _around(square[0], min(grid.columns, MOST_SQUARES // len(rows)), grid.columns)
    part = position_of(grid, tiles, mines, (columns, rows))
    return part._replace(unseen=unopened - len(part.covered) - len(part.rocks))


def _around(middle: int, length: int, limit: int) -> range:
    start = max(0, min(middle - length // 2, limit - length))
    return range(start, start + length)


def _inner(span: range, limit: int) -> range:
    return range(span.start + (span.start > 0), span.stop - (span.stop < limit))


def position_from(rows: Sequence[str], mines: int | None) -> Position:
    """From rows of digits, `#` for covered and `X` for marked."""
    tiles = {"#": Tile.COVERED, "X": Tile.FLAG} | {str(number): number for number in range(9)}
    return position_of(Grid(len(rows[0]), len(rows)), lambda x, ys: [tiles[rows[y][x]] for y in ys], mines)

"""A field as the player sees it, and the clues in it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Grid, Square

MOST_SQUARES = 4096
"""Of a larger field, the solver is shown only this many squares."""
_VIEW_SIDE, _WIDEST_VIEW = 64, 256


class Clue(NamedTuple):
    """The `number` at `at` still needs `need` mines among `squares`."""

    at: Square
    number: int
    need: int
    squares: frozenset[Square]

    def knowing(self, mines: Iterable[Square], safe: Iterable[Square] = ()) -> "Clue":
        rest = self.squares.difference(mines)
        return Clue(self.at, self.number, self.need - len(self.squares) + len(rest), rest.difference(safe))


new_clue: Callable[[tuple[Square, int, int, frozenset[Square]]], Clue] = partial(tuple.__new__, Clue)
"""Three times as quick as `Clue`, for the loops in which the odds spend their time."""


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
        covered = self.covered
        return [
            new_clue((at, number, number, squares))
            for at, number in self.numbers.items()
            if (squares := around(at) & covered) or number
        ]


@lru_cache(maxsize=16_384)
def around(square: Square) -> frozenset[Square]:
    """Squares off the field are in no set that this is met with, so it need not look out for the edges."""
    x, y = square
    return frozenset((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)


def position_of(
    grid: Grid, tiles: Callable[[int, range], Sequence[int]], mines: int | None, area: tuple[range, range] | None = None
) -> Position:
    """From what the squares show. Numbers on the rim of `area` touch squares outside it, and are left out."""
    columns, rows = area or (range(grid.columns), range(grid.rows))
    position = Position(grid, {}, set(), set(), set(), mines)
    inner_columns, inner_rows = _inner(columns, grid.columns), _inner(rows, grid.rows)
    covered, flag, doubt = map(int, (Tile.COVERED, Tile.FLAG, Tile.DOUBT))
    for x in columns:
        for y, tile in zip(rows, tiles(x, rows), strict=True):
            if tile < covered:
                if x in inner_columns and y in inner_rows:
                    position.numbers[x, y] = tile
            elif tile <= doubt:
                position.covered.add((x, y))
                if tile == flag:
                    position.marks.add((x, y))
            elif tile == Tile.ROCK:
                position.rocks.add((x, y))
    return position


def position_near(
    square: Square, grid: Grid, tiles: Callable[[int, range], Sequence[int]], mines: int, unopened: int
) -> Position:
    """The whole field, or of a huge one the part around `square`."""
    if grid.area <= MOST_SQUARES:
        return position_of(grid, tiles, mines)
    rows = _around(square[1], min(grid.rows, max(_VIEW_SIDE, MOST_SQUARES // grid.columns)), grid.rows)
    columns = _around(square[0], min(grid.columns, MOST_SQUARES // len(rows), _WIDEST_VIEW), grid.columns)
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

"""Where the mines are, and what the player has opened and marked.

A "doubt" is a `?` mark, and a "tile" is what a square shows. Fields can be huge, so tiles are worked out for part of
one column at a time. `SquareSet.column` gives a column as an integer, in which bit `y` stands for row `y`.
"""

import copy
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from retro_minefield.field.grid import Square
from retro_minefield.field.squareset import SquareSet


class Tile(IntEnum):
    """What a square shows, other than a number. An open square's tile is its number, a plain `int` from 0 to 8."""

    COVERED = 9
    FLAG = 10
    DOUBT = 11
    """A `?` mark."""
    MINE = 12
    FATAL = 13
    """The mine that the player stepped on."""
    WRONG_FLAG = 14
    """A flag on a safe square, shown as wrong once the game is over."""
    ROCK = 15
    """A covered square that the player can see is safe."""
    UNREADABLE = 16
    """An open square that does not show its number."""


class Field:
    """The state of every square, as one set of squares for each property.

    A field knows no rules: it does not check moves, and does not know whether the game is won or lost.
    """

    def __init__(self, mines: SquareSet) -> None:
        self.grid = mines.grid
        self.mines = mines.copy()
        self.opened = SquareSet(self.grid)
        self.flags = SquareSet(self.grid)
        self.doubts = SquareSet(self.grid)
        """The squares that are marked with a `?`."""
        self.rocks = SquareSet(self.grid)
        """The squares that the player can see are safe before opening them."""
        self.unreadable = SquareSet(self.grid)
        """The squares that show no number when they are opened, because the mine detector fails there."""
        self.hinted = SquareSet(self.grid)
        """The squares that a hint has shown to be safe, since a mine last jumped."""

    def copy(self) -> "Field":
        """Return a copy that can be played on separately. `rocks` and `unreadable` never change, so they are shared."""
        duplicate = copy.copy(self)
        duplicate.mines = self.mines.copy()
        duplicate.opened = self.opened.copy()
        duplicate.flags = self.flags.copy()
        duplicate.doubts = self.doubts.copy()
        duplicate.hinted = self.hinted.copy()
        return duplicate

    @property
    def is_cleared(self) -> bool:
        """True if every safe square is open."""
        return len(self.opened) + len(self.mines) == self.grid.area

    def is_marked(self, square: Square) -> bool:
        """Return whether the square has a flag or a `?`."""
        return square in self.flags or square in self.doubts

    def number(self, square: Square) -> int:
        """Return how many mines touch the square, whether or not it is open."""
        x, y = square
        return self.numbers(x, range(y, y + 1))[0]

    def numbers(self, x: int, rows: range) -> tuple[int, ...]:
        """Return how many mines touch each square in these rows of column `x`."""
        mines = self.mines
        return _count_touching_mines(mines.column(x - 1), mines.column(x), mines.column(x + 1), rows)

    def could_have(self, mines: SquareSet) -> bool:
        """Return whether these mines could lie here in place of the real ones, and fit all that the player has seen."""
        if mines.grid != self.grid or len(mines) != len(self.mines):
            return False
        if mines - self.opened - self.rocks - self.hinted != mines:
            return False
        covered = ~self.opened
        numbers_in_doubt = covered.with_neighbours() - covered
        other = Field(mines)
        return all(other.number(square) == self.number(square) for square in numbers_in_doubt)

    def column_states(self, xs: range) -> Iterator[tuple[int, ...]]:
        """Return, for each column in `xs`, a value that changes whenever the column's tiles may have changed.

        A view compares these values to find the columns that it must draw again. The mines of both neighbouring
        columns are included, because they decide the numbers.
        """
        mines = self.mines.columns(range(xs.start - 1, xs.stop + 1))
        return zip(
            mines,  # The column to the left.
            mines[1:],  # The column itself.
            mines[2:],  # The column to the right.
            self.opened.columns(xs),
            self.flags.columns(xs),
            self.doubts.columns(xs),
            strict=False,
        )

    def tiles(self, x: int, rows: range) -> list[int]:
        """Return what each square in these rows of column `x` shows during play."""
        opened = self.opened.column(x)
        tiles = list(_cover_unopened(self.numbers(x, rows), opened >> rows.start))
        # Each overlay replaces the tile in the rows whose bit is set. Later overlays win.
        overlays = (
            (Tile.ROCK, self.rocks.column(x) & ~opened),
            (Tile.UNREADABLE, self.unreadable.column(x) & opened),
            (Tile.FLAG, self.flags.column(x)),
            (Tile.DOUBT, self.doubts.column(x)),
        )
        for overlay, row_bits in overlays:
            if row_bits:
                tiles = [overlay if (row_bits >> y) & 1 else tile for y, tile in zip(rows, tiles, strict=True)]
        return tiles

    def open(self, square: Square, *, sparing_doubts: bool = True, stopping_at_flags: bool = False) -> None:
        """Open a safe square. If no mine touches it, open its neighbours too, and so on outwards.

        This flood never opens a flagged square, but it does go on past the flag unless `stopping_at_flags` is set.
        With `sparing_doubts` it leaves a `?` covered too; without, it opens the square and removes the `?`.
        It does not spread from an unreadable square.
        """
        stopping = [self.unreadable]
        if stopping_at_flags:
            stopping.append(self.flags)
        sparing = [self.flags]
        clearing = []
        if sparing_doubts:
            sparing.append(self.doubts)
        else:
            clearing.append(self.doubts)
        self.opened.flood(square, self.mines, stopping=stopping, sparing=sparing, clearing=clearing)

    def cycle_mark(self, square: Square) -> None:
        """Move the square's mark on by one step: from nothing to a flag, to a `?`, and back to nothing."""
        if square in self.flags:
            self.flags.discard(square)
            self.doubts.add(square)
        elif square in self.doubts:
            self.doubts.discard(square)
        else:
            self.flags.add(square)

    def toggle_flag(self, square: Square) -> None:
        if square in self.flags:
            self.flags.discard(square)
        else:
            self.flags.add(square)

    def move_mine(self, source: Square, target: Square) -> None:
        self.mines.discard(source)
        self.mines.add(target)


# The next two functions are cached because every frame asks for every column in view, and few of them have changed.


@lru_cache(maxsize=256)
def _count_touching_mines(left: int, middle: int, right: int, rows: range) -> tuple[int, ...]:
    """Return how many mines touch each of these rows of the middle column, given the mines of three columns as bits."""
    # Add an empty row above the top row. Then shifting right by `y` leaves rows y - 1, y and y + 1 as the lowest bits.
    left <<= 1
    middle <<= 1
    right <<= 1
    counts = []
    for y in rows:
        on_the_left = (left >> y) & 0b111
        above_and_below = (middle >> y) & 0b101
        on_the_right = (right >> y) & 0b111
        counts.append(on_the_left.bit_count() + above_and_below.bit_count() + on_the_right.bit_count())
    return tuple(counts)


@lru_cache(maxsize=256)
def _cover_unopened(numbers: tuple[int, ...], opened: int) -> tuple[int, ...]:
    """Return the numbers, with `Tile.COVERED` in each place whose bit in `opened` is not set."""
    return tuple(number if (opened >> index) & 1 else Tile.COVERED for index, number in enumerate(numbers))

"""Where the mines are, and what the player has opened and marked."""

import copy
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from retro_minefield.field.grid import Square
from retro_minefield.field.squareset import SquareSet


class Tile(IntEnum):
    """What a square shows. The values 0 to 8 are the numbers of open squares."""

    COVERED = 9
    FLAG = 10
    DOUBT = 11
    MINE = 12
    FATAL = 13
    WRONG_FLAG = 14
    ROCK = 15
    UNREADABLE = 16


class Field:
    def __init__(self, mines: SquareSet) -> None:
        self.grid = mines.grid
        self.mines = mines.copy()
        self.opened = SquareSet(self.grid)
        self.flags = SquareSet(self.grid)
        self.doubts = SquareSet(self.grid)
        self.rocks = SquareSet(self.grid)
        """Safe, and seen to be so before they are opened."""
        self.unreadable = SquareSet(self.grid)
        """Show no number when they are opened."""

    def copy(self) -> "Field":
        """Rocks and the detector's failures never change, so they are shared."""
        twin = copy.copy(self)
        twin.mines, twin.opened = self.mines.copy(), self.opened.copy()
        twin.flags, twin.doubts = self.flags.copy(), self.doubts.copy()
        return twin

    def is_marked(self, square: Square) -> bool:
        return square in self.flags or square in self.doubts

    def number(self, square: Square) -> int:
        x, y = square
        return self.numbers(x, range(y, y + 1))[0]

    def numbers(self, x: int, rows: range) -> tuple[int, ...]:
        """How many mines touch each of these squares of a column."""
        return _numbers(self.mines.column(x - 1), self.mines.column(x), self.mines.column(x + 1), rows)

    def column_states(self, xs: range) -> Iterator[tuple[int, ...]]:
        """For each column, all that can change of what decides how it looks."""
        mines = self.mines.columns(range(xs.start - 1, xs.stop + 1))
        played = (squares.columns(xs) for squares in (self.opened, self.flags, self.doubts))
        return zip(mines, mines[1:], mines[2:], *played, strict=False)

    def tiles(self, x: int, rows: range) -> list[int]:
        """What these squares of a column show during play."""
        opened = self.opened.column(x)
        tiles = list(_where_open(self.numbers(x, rows), opened >> rows.start))
        for tile, bits in (
            (Tile.ROCK, self.rocks.column(x) & ~opened),
            (Tile.UNREADABLE, self.unreadable.column(x) & opened),
            (Tile.FLAG, self.flags.column(x)),
            (Tile.DOUBT, self.doubts.column(x)),
        ):
            if bits:
                tiles = [tile if bits >> y & 1 else shown for y, shown in zip(rows, tiles, strict=True)]
        return tiles

    def open(self, square: Square, *, sparing_doubts: bool = True, stopping_at_flags: bool = False) -> None:
        """Open a safe square, and flood outwards if it is blank. Flags stay where they are."""
        stopping = (self.unreadable, self.flags) if stopping_at_flags else (self.unreadable,)
        sparing, clearing = ((self.flags, self.doubts), ()) if sparing_doubts else ((self.flags,), (self.doubts,))
        self.opened.flood(square, self.mines, stopping=stopping, sparing=sparing, clearing=clearing)

    def cycle_mark(self, square: Square) -> None:
        if square in self.flags:
            self.flags.discard(square)
            self.doubts.add(square)
        elif square in self.doubts:
            self.doubts.discard(square)
        else:
            self.flags.add(square)

    def move_mine(self, source: Square, target: Square) -> None:
        self.mines.discard(source)
        self.mines.add(target)


# Every frame asks for every column in view, and few of them have changed.
@lru_cache(maxsize=256)
def _numbers(left: int, middle: int, right: int, rows: range) -> tuple[int, ...]:
    left, middle, right = left << 1, middle << 1, right << 1
    return tuple(((left >> y & 7) << 6 | (middle >> y & 5) << 3 | right >> y & 7).bit_count() for y in rows)


@lru_cache(maxsize=256)
def _where_open(numbers: tuple[int, ...], opened: int) -> tuple[int, ...]:
    return tuple(number if opened >> y & 1 else Tile.COVERED for y, number in enumerate(numbers))

"""Cuts a large field down to what the solver needs, so that a review does not read the whole field for every move.

A *position* is the solver's input: the numbers and the covered squares that the player sees. There are two excerpts.
The *close-up* is a small rectangle around one square, which is enough to prove nearly every square that can be proved.
The *unfinished part* leaves out only what has been cleared, so it gives the same odds as the solver's whole view.
"""

from collections.abc import Iterator
from itertools import compress, product

from retro_minefield.field.field import Field
from retro_minefield.field.grid import Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver.position import Area, Position, area_around, position_of, view_around, without_rim

_CLOSE_UP_SIDE = 13

_DIGIT_VALUES = bytes.maketrans(b"01", bytes([0, 1]))


def close_up(field: Field, square: Square) -> Position:
    """Return the position in a small rectangle around a square.

    Whatever is certain in the close-up is certain on the whole field. Its chances mean nothing, because it has no count
    of mines.
    """
    area = area_around(square, field.grid, _CLOSE_UP_SIDE, _CLOSE_UP_SIDE)
    return position_of(field.grid, field.tiles, mines=None, area=area)


def unfinished_part(field: Field, square: Square) -> Position:
    """Return the solver's view around a square, without the numbers and the mines that have no more to tell.

    A number is *finished* if all its covered neighbours are mines. The player can see that, so looking at the real
    mines here is only a short cut. A finished number is kept if it shows a mine to an unfinished number, or if it
    touches `square`. A mine that only the dropped numbers touch is dropped too, and taken off the count of mines.
    """
    grid = field.grid
    view = view_around(square, grid)
    bitmap = _Bitmap(view)
    opened = bitmap.pack(field.opened)
    flags = bitmap.pack(field.flags)
    marked = flags | bitmap.pack(field.doubts)
    rocks = bitmap.pack(field.rocks) & ~opened & ~marked  # A mark hides a rock.
    covered = bitmap.rectangle(view) & ~opened & ~rocks
    numbers = opened & bitmap.rectangle(without_rim(view, grid)) & ~bitmap.pack(field.unreadable)

    in_question = (covered & ~bitmap.pack(field.mines)) | bitmap.bit(square)
    unfinished_numbers = numbers & bitmap.spread(in_question)
    kept_numbers = numbers & bitmap.spread(covered & bitmap.spread(unfinished_numbers))
    dropped_mines = covered & bitmap.spread(numbers) & ~bitmap.spread(kept_numbers)
    kept_covered = covered & ~dropped_mines

    unseen = None
    if len(view.columns) * len(view.rows) < grid.area:
        unseen = grid.area - len(field.opened) - covered.bit_count() - rocks.bit_count()
    numbers_by_column = {x: field.numbers(x, view.rows) for x in view.columns}
    return Position(
        grid,
        numbers={(x, y): numbers_by_column[x][y - view.rows.start] for x, y in bitmap.unpack(kept_numbers)},
        covered=set(bitmap.unpack(kept_covered)),
        marks=set(bitmap.unpack(kept_covered & flags)),
        rocks=set(bitmap.unpack(rocks)),
        mines=len(field.mines) - dropped_mines.bit_count(),
        unseen=unseen,
    )


class _Bitmap:
    """Turns sets of squares in one rectangle into integers, on which a whole set is handled in one operation.

    The bits run column after column. A spare bit after each column keeps its last square apart from the next column.
    """

    def __init__(self, area: Area) -> None:
        self._area = area
        self._stride = len(area.rows) + 1

    def bit(self, square: Square) -> int:
        """Return the integer that holds only this square."""
        x, y = square
        return 1 << ((x - self._area.columns.start) * self._stride + y - self._area.rows.start)

    def rectangle(self, part: Area) -> int:
        """Return the integer that holds every square of a part of the rectangle."""
        column = (1 << len(part.rows)) - 1
        return sum(column * self.bit((x, part.rows.start)) for x in part.columns)

    def pack(self, squares: SquareSet) -> int:
        """Return the integer that holds those of the squares that lie in the rectangle."""
        if not squares:
            return 0
        columns, rows = self._area
        row_mask = (1 << len(rows)) - 1
        bits = 0
        for x in reversed(columns):
            bits = (bits << self._stride) | ((squares.column(x) >> rows.start) & row_mask)
        return bits

    def unpack(self, bits: int) -> Iterator[Square]:
        """Return the squares that an integer holds, column after column."""
        columns, rows = self._area
        rows_with_spare = range(rows.start, rows.stop + 1)
        lowest_first = f"{bits:b}"[::-1].encode().translate(_DIGIT_VALUES)
        return compress(product(columns, rows_with_spare), lowest_first)

    def spread(self, bits: int) -> int:
        """Return the squares with all their neighbours. The result may have stray bits outside the rectangle."""
        bits |= (bits << 1) | (bits >> 1)
        return bits | (bits << self._stride) | (bits >> self._stride)

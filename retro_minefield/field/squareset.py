"""A set of squares that stays small and quick on ten million of them.

A square is one bit. Columns lie end to end, with a spare zero bit after each, so that shifting by one bit
moves every square a row without leaking into the next column, and shifting by a stride moves it a column.
One integer for the whole field would make every click cost as much as the field is large, so the columns
are cut into bands of a few thousand bits. Every preset field is a single band.
"""

from collections.abc import Iterable, Iterator
from typing import Self

from retro_minefield.field.grid import Grid, Square

_BAND_BITS = 3000


class SquareSet:
    def __init__(self, grid: Grid, squares: Iterable[Square] = ()) -> None:
        self.grid = grid
        self._stride = grid.rows + 1
        self._band_columns = min(grid.columns, max(1, _BAND_BITS // self._stride))
        self._column_mask = (1 << grid.rows) - 1
        self._bands = [0] * -(-grid.columns // self._band_columns)
        self._count = 0
        self._full_band = self._all_of(self._band_columns)
        for square in squares:
            self.add(square)

    @classmethod
    def from_digits(cls, grid: Grid, digits: bytes | bytearray) -> Self:
        """From a `0` or `1` for each square, column after column."""
        squares = cls(grid)
        rows = grid.rows
        step = squares._band_columns * rows
        for band, start in enumerate(range(0, grid.area, step)):
            end = min(start + step, grid.area)
            padded = b"0".join([digits[top : top + rows] for top in range(start, end, rows)])
            squares._store(band, int(padded[::-1], 2))
        return squares

    def digits(self) -> bytes:
        """The reverse of `from_digits`."""
        length = self._band_columns * self._stride
        digits = bytearray().join(f"{bits:0{length}b}"[::-1].encode() for bits in self._bands)
        del digits[self.grid.rows :: self._stride]
        return bytes(digits[: self.grid.area])

    def __len__(self) -> int:
        return self._count

    def __contains__(self, square: Square) -> bool:
        band, bit = self._locate(square)
        return bool(self._bands[band] & bit)

    def __iter__(self) -> Iterator[Square]:
        for band in range(len(self._bands)):
            yield from self._members(band)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SquareSet):
            return NotImplemented
        return (self.grid, self._count, self._bands) == (other.grid, other._count, other._bands)

    def __invert__(self) -> "SquareSet":
        others = SquareSet(self.grid)
        for band, bits in enumerate(self._bands):
            others._store(band, self._whole(band) & ~bits)
        return others

    def __sub__(self, other: "SquareSet") -> "SquareSet":
        rest = self.copy()
        for band, bits in enumerate(self._bands):
            if bits & other._bands[band]:
                rest._store(band, bits & ~other._bands[band])
        return rest

    def copy(self) -> "SquareSet":
        twin = object.__new__(SquareSet)
        vars(twin).update(vars(self), _bands=self._bands.copy())
        return twin

    def add(self, square: Square) -> None:
        band, bit = self._locate(square)
        self._store(band, self._bands[band] | bit)

    def discard(self, square: Square) -> None:
        band, bit = self._locate(square)
        self._store(band, self._bands[band] & ~bit)

    def column(self, x: int) -> int:
        """A bit for each row of column `x`, the top row lowest. Beyond the field there is nothing."""
        if not 0 <= x < self.grid.columns:
            return 0
        band, offset = divmod(x, self._band_columns)
        return self._bands[band] >> offset * self._stride & self._column_mask

    def nth(self, rank: int) -> Square:
        """The member that iteration would give after `rank` others."""
        for band, bits in enumerate(self._bands):
            if rank < bits.bit_count():
                return list(self._members(band))[rank]
            rank -= bits.bit_count()
        raise IndexError(rank)

    def flood(
        self, start: Square, mines: "SquareSet", *, stopping: "SquareSet", sparing: Iterable["SquareSet"]
    ) -> None:
        """Add `start`, and spread from each added square that touches no mine to all its neighbours.

        The flood passes over the squares of `sparing` without adding them, and does not spread from those of
        `stopping`.
        """
        reached: dict[int, int] = {}
        pending = dict([self._locate(start)])
        last_column = (self._band_columns - 1) * self._stride
        while pending:
            band, seeds = pending.popitem()
            free = self._whole(band) & ~self._bands[band] & ~reached.get(band, 0)
            wave = seeds & free
            if not wave:
                continue
            blanks = free & ~(mines._halo(band) | stopping._bands[band])
            wave = self._spread(wave, blanks, free) if blanks != self._whole(band) else blanks
            reached[band] = reached.get(band, 0) | wave
            spill = _with_rows_beside(wave & blanks)
            if band > 0:
                pending[band - 1] = pending.get(band - 1, 0) | (spill & self._column_mask) << last_column
            if band < len(self._bands) - 1:
                pending[band + 1] = pending.get(band + 1, 0) | spill >> last_column
        spared = list(sparing)
        for band, bits in reached.items():
            for squares in spared:
                bits &= ~squares._bands[band]
            self._store(band, self._bands[band] | bits)

    def _spread(self, wave: int, blanks: int, free: int) -> int:
        stride, untouched = self._stride, free ^ wave
        while wave := wave & blanks:
            wave |= wave << 1 | wave >> 1
            wave = (wave | wave << stride | wave >> stride) & untouched
            untouched ^= wave
        return free ^ untouched

    def _halo(self, band: int) -> int:
        """The squares of a band that are members or touch one."""
        bits, first = self._bands[band], band * self._band_columns
        beside = bits << self._stride | bits >> self._stride | self.column(first - 1)
        beside |= self.column(first + self._band_columns) << (self._band_columns - 1) * self._stride
        return _with_rows_beside(bits | beside)

    def _members(self, band: int) -> Iterator[Square]:
        bits = self._bands[band]
        while bits:
            lowest = bits & -bits
            x, y = divmod(lowest.bit_length() - 1, self._stride)
            yield band * self._band_columns + x, y
            bits ^= lowest

    def _locate(self, square: Square) -> tuple[int, int]:
        x, y = square
        band, offset = divmod(x, self._band_columns)
        return band, 1 << offset * self._stride + y

    def _store(self, band: int, bits: int) -> None:
        self._count += bits.bit_count() - self._bands[band].bit_count()
        self._bands[band] = bits

    def _whole(self, band: int) -> int:
        columns = self.grid.columns - band * self._band_columns
        return self._full_band if columns >= self._band_columns else self._all_of(columns)

    def _all_of(self, columns: int) -> int:
        one_in_each = ((1 << columns * self._stride) - 1) // ((1 << self._stride) - 1)
        return one_in_each * self._column_mask


def _with_rows_beside(bits: int) -> int:
    return bits | bits << 1 | bits >> 1

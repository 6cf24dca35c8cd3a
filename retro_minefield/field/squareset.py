"""A set of squares that stays small and quick on ten million of them.

A square is one bit. Columns lie end to end, with a spare zero bit after each, so that shifting by one bit
moves every square a row without leaking into the next column, and shifting by a stride moves it a column.
One integer for the whole field would make every click cost as much as the field is large, so the columns
are cut into bands of a few thousand bits. Every preset field is a single band.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from retro_minefield.field.grid import Grid, Square

_BAND_BITS, _BANDS_IN_A_SLICE = 3000, 400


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
        for _ in squares.taking_digits(digits):
            pass
        return squares

    @classmethod
    def first(cls, grid: Grid, count: int) -> Self:
        """So many squares, column after column."""
        squares = cls(grid)
        whole, rest = divmod(count, squares._band_columns * grid.rows)
        squares._bands[:whole], squares._count = [squares._full_band] * whole, count - rest
        if rest:
            columns, rows = divmod(rest, grid.rows)
            squares._store(whole, squares._all_of(columns) | (1 << rows) - 1 << columns * squares._stride)
        return squares

    def taking_digits(self, digits: bytes | bytearray) -> Iterator[None]:
        """The work of `from_digits`, with a pause after every few hundred bands."""
        rows = self.grid.rows
        step = self._band_columns * rows
        for band, start in enumerate(range(0, self.grid.area, step), 1):
            some = digits[start : start + step]
            if rows < self._band_columns:
                padded = bytearray(b"0") * (len(some) // rows * self._stride)
                for y in range(rows):
                    padded[y :: self._stride] = some[y::rows]
            else:
                padded = bytearray(b"0").join([some[top : top + rows] for top in range(0, len(some), rows)])
            self._store(band - 1, int(padded[::-1], 2))
            if not band % _BANDS_IN_A_SLICE:
                yield

    def digits(self) -> bytes:
        """The reverse of `from_digits`."""
        length = self._band_columns * self._stride
        digits = bytearray().join(f"{bits:0{length}b}"[::-1].encode() for bits in self._bands)
        del digits[self.grid.rows :: self._stride]
        return bytes(digits[: self.grid.area])

    @classmethod
    def from_bytes(cls, grid: Grid, data: bytes) -> Self:
        """Raises `ValueError` unless they are the `bytes` of a set on that grid."""
        squares = cls(grid)
        length = squares._band_columns * squares._stride
        for band in range(len(squares._bands)):
            start, shift = divmod(band * length, 8)
            bits = int.from_bytes(data[start : start + length // 8 + 2], "little")
            squares._store(band, bits >> shift & squares._whole(band))
        if bytes(squares) != data:
            raise ValueError("not the bytes of a set of squares")
        return squares

    def __bytes__(self) -> bytes:
        """The columns end to end, each with its spare bit, and the lowest bit of a byte first."""
        length, bands = self._band_columns * self._stride, self._bands
        eights = (bands[first : first + 8] for first in range(0, len(bands), 8))
        joined = (sum(bits << index * length for index, bits in enumerate(eight)) for eight in eights)
        return b"".join(bits.to_bytes(length, "little") for bits in joined)[: -(-self.grid.columns * self._stride // 8)]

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

    def with_neighbours(self) -> "SquareSet":
        grown = SquareSet(self.grid)
        for band in range(len(self._bands)):
            grown._store(band, self._halo(band) & self._whole(band))
        return grown

    def members_outside(self, other: "SquareSet") -> Iterator[Square]:
        """`other` must take in each one before the next is asked for, and may take in more."""
        for band, bits in enumerate(self._bands):
            while rest := bits & ~other._bands[band]:
                yield self._lowest(band, rest)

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

    def columns(self, xs: range) -> list[int]:
        """`column` for each of them, but far quicker."""
        bands, width, stride, mask = self._bands, self._band_columns, self._stride, self._column_mask
        return [bands[x // width] >> x % width * stride & mask if 0 <= x < self.grid.columns else 0 for x in xs]

    def nth(self, rank: int) -> Square:
        """The member that iteration would give after `rank` others."""
        for band, bits in enumerate(self._bands):
            if rank < bits.bit_count():
                return list(self._members(band))[rank]
            rank -= bits.bit_count()
        raise IndexError(rank)

    def flood(
        self,
        start: Square,
        mines: "SquareSet",
        *,
        stopping: Sequence["SquareSet"] = (),
        sparing: Sequence["SquareSet"] = (),
        clearing: Sequence["SquareSet"] = (),
    ) -> None:
        """Add `start`, and spread from each added square that touches no mine to all its neighbours.

        The flood does not spread from the squares of `stopping`, passes over those of `sparing` without adding
        them, and takes what it adds out of `clearing`.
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
            blanks = free & ~mines._halo(band)
            for squares in stopping:
                blanks &= ~squares._bands[band]
            wave = self._spread(wave, blanks, free) if blanks != self._whole(band) else blanks
            reached[band] = reached.get(band, 0) | wave
            spill = _with_rows_beside(wave & blanks)
            if band > 0:
                pending[band - 1] = pending.get(band - 1, 0) | (spill & self._column_mask) << last_column
            if band < len(self._bands) - 1:
                pending[band + 1] = pending.get(band + 1, 0) | spill >> last_column
        for band, bits in reached.items():
            for squares in sparing:
                bits &= ~squares._bands[band]
            for squares in clearing:
                squares._store(band, squares._bands[band] & ~bits)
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
            yield self._lowest(band, bits)
            bits &= bits - 1

    def _lowest(self, band: int, bits: int) -> Square:
        x, y = divmod((bits & -bits).bit_length() - 1, self._stride)
        return band * self._band_columns + x, y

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

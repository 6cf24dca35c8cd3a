"""A set of squares that stays small and quick on ten million of them.

A square is one bit of a Python integer. Columns lie end to end, top row first, with a spare zero bit after each column.
The "stride" is the length of a column with its spare bit. On a field of three rows the bits are numbered like this:

               column 0   column 1   column 2
    row 0          0          4          8
    row 1          1          5          9
    row 2          2          6         10
    spare          3          7         11

Shifting by one bit moves every square by a row, and shifting by the stride moves every square by a column. A square
that is shifted off the end of its column lands on a spare bit, and so does not leak into the next column. In this way
a few operations on integers find the neighbours of thousands of squares at once.

One integer for the whole field would make the cost of every click grow with the field. So the columns are cut into
"bands" of a few thousand bits, each an integer of its own. Every preset field is a single band. Throughout this file,
`band` is the index of a band, and `bits` is an integer that holds squares of one band.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from retro_minefield.field.grid import Grid, Square

_MAX_BAND_BITS = 3000
_BANDS_PER_SLICE = 400
_BITS_PER_BYTE = 8


class SquareSet:
    """A mutable set of the squares of one grid.

    `~squares` is the rest of the grid, and `squares - others` is the difference. Iteration goes column after column.
    For the sake of speed, nothing checks that a square lies inside the grid, or that two sets have the same grid.
    """

    def __init__(self, grid: Grid, squares: Iterable[Square] = ()) -> None:
        self.grid = grid
        self._stride = grid.rows + 1
        self._columns_per_band = min(grid.columns, max(1, _MAX_BAND_BITS // self._stride))
        self._column_mask = (1 << grid.rows) - 1
        """The bits of all the squares in a band's first column."""
        self._full_band_mask = self._mask_of_columns(self._columns_per_band)
        self._bands = [0] * _divide_rounding_up(grid.columns, self._columns_per_band)
        self._count = 0
        """The number of members, which `_store` keeps up to date."""
        for square in squares:
            self.add(square)

    @classmethod
    def first(cls, grid: Grid, count: int) -> Self:
        """Return the set of the first `count` squares of the grid, going column after column."""
        squares = cls(grid)
        full_bands, leftover = divmod(count, squares._columns_per_band * grid.rows)
        squares._bands[:full_bands] = [squares._full_band_mask] * full_bands
        squares._count = count - leftover
        if leftover:
            full_columns, rows = divmod(leftover, grid.rows)
            partial_column = ((1 << rows) - 1) << (full_columns * squares._stride)
            squares._store(full_bands, squares._mask_of_columns(full_columns) | partial_column)
        return squares

    # Conversion to and from digits and bytes

    @classmethod
    def from_digits(cls, grid: Grid, digits: bytes | bytearray) -> Self:
        """Return the set that has an ASCII `1` for each member and `0` for each other square, column after column."""
        squares = cls(grid)
        for _ in squares.load_digits_in_slices(digits):
            pass
        return squares

    def load_digits_in_slices(self, digits: bytes | bytearray) -> Iterator[None]:
        """Fill this set as `from_digits` does, but as a generator that pauses after every few hundred bands."""
        squares_per_band = self._columns_per_band * self.grid.rows
        for band, start in enumerate(range(0, self.grid.area, squares_per_band)):
            padded = self._with_spare_digits(digits[start : start + squares_per_band])
            # The first square is the lowest bit, and `int` expects the lowest bit last.
            self._store(band, int(padded[::-1], 2))
            if (band + 1) % _BANDS_PER_SLICE == 0:
                yield

    def _with_spare_digits(self, digits: bytes | bytearray) -> bytearray:
        """Return the digits of one band with a `0` between the columns, where the spare bits go.

        Both branches give the same bits. One copies a row at a time and the other a column at a time, and the branch
        with fewer copies is taken.
        """
        rows = self.grid.rows
        if rows < self._columns_per_band:
            column_count = len(digits) // rows
            padded = bytearray(b"0") * (column_count * self._stride)
            for y in range(rows):
                padded[y :: self._stride] = digits[y::rows]
            return padded
        columns = [digits[top : top + rows] for top in range(0, len(digits), rows)]
        return bytearray(b"0").join(columns)

    def digits(self) -> bytes:
        """Return an ASCII `1` for each member and `0` for each other square, column after column."""
        band_length = self._columns_per_band * self._stride
        digits = bytearray()
        for bits in self._bands:
            highest_bit_first = f"{bits:0{band_length}b}"
            digits += highest_bit_first[::-1].encode()
        del digits[self.grid.rows :: self._stride]  # These are the spare bits.
        return bytes(digits[: self.grid.area])

    @classmethod
    def from_bytes(cls, grid: Grid, data: bytes) -> Self:
        """Return the set for which `bytes(squares)` is `data`. Raises `ValueError` if the grid has no such set."""
        squares = cls(grid)
        band_length = squares._columns_per_band * squares._stride
        # A band may start and end in the middle of a byte, so it can touch two bytes more than it fills.
        bytes_to_read = band_length // _BITS_PER_BYTE + 2
        for band in range(len(squares._bands)):
            first_byte, first_bit = divmod(band * band_length, _BITS_PER_BYTE)
            bits = int.from_bytes(data[first_byte : first_byte + bytes_to_read], "little") >> first_bit
            squares._store(band, bits & squares._band_mask(band))
        # The round trip catches a wrong length, and any bit that is set where there is no square.
        if bytes(squares) != data:
            raise ValueError("not the bytes of a set of squares")
        return squares

    def __bytes__(self) -> bytes:
        """Return the columns end to end, each with its spare bit, and with the lowest bit of a byte first."""
        band_length = self._columns_per_band * self._stride
        chunks = []
        # One band seldom fills whole bytes, but eight bands always do: they fill `band_length` bytes.
        for first_band in range(0, len(self._bands), _BITS_PER_BYTE):
            joined = 0
            for index, bits in enumerate(self._bands[first_band : first_band + _BITS_PER_BYTE]):
                joined |= bits << (index * band_length)
            chunks.append(joined.to_bytes(band_length, "little"))
        byte_count = _divide_rounding_up(self.grid.columns * self._stride, _BITS_PER_BYTE)
        return b"".join(chunks)[:byte_count]

    # The usual operations of a set

    def __len__(self) -> int:
        return self._count

    def __contains__(self, square: Square) -> bool:
        band, bit = self._locate(square)
        return bool(self._bands[band] & bit)

    def __iter__(self) -> Iterator[Square]:
        for band in range(len(self._bands)):
            yield from self._members_of_band(band)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SquareSet):
            return NotImplemented
        return self.grid == other.grid and self._count == other._count and self._bands == other._bands

    def __invert__(self) -> "SquareSet":
        complement = SquareSet(self.grid)
        for band, bits in enumerate(self._bands):
            complement._store(band, self._band_mask(band) & ~bits)
        return complement

    def __sub__(self, other: "SquareSet") -> "SquareSet":
        difference = self.copy()
        for band, bits in enumerate(self._bands):
            if bits & other._bands[band]:
                difference._store(band, bits & ~other._bands[band])
        return difference

    def copy(self) -> "SquareSet":
        """Return an independent copy. This is cheap: integers are immutable, so only the list of bands is copied."""
        duplicate = object.__new__(SquareSet)  # This skips `__init__`, which would work out the masks again.
        vars(duplicate).update(vars(self))
        duplicate._bands = self._bands.copy()
        return duplicate

    def add(self, square: Square) -> None:
        band, bit = self._locate(square)
        self._store(band, self._bands[band] | bit)

    def discard(self, square: Square) -> None:
        band, bit = self._locate(square)
        self._store(band, self._bands[band] & ~bit)

    # Reading parts of the set

    def members_outside(self, other: "SquareSet") -> Iterator[Square]:
        """Yield members of this set that are not in `other`, while the caller makes `other` grow.

        The caller must add each yielded square to `other` before it asks for the next, or the same square comes again
        for ever. The caller may add more squares as well, and those are skipped.
        """
        for band, bits in enumerate(self._bands):
            while remaining := bits & ~other._bands[band]:
                yield self._lowest_square(band, remaining)

    def column(self, x: int) -> int:
        """Return the members in column `x` as an integer whose bit `y` is row `y`. Outside the grid it is 0."""
        if not 0 <= x < self.grid.columns:
            return 0
        band, column_in_band = divmod(x, self._columns_per_band)
        return (self._bands[band] >> (column_in_band * self._stride)) & self._column_mask

    def columns(self, xs: range) -> list[int]:
        """Return `column(x)` for each `x` in `xs`. The formula is repeated here because calls would be far slower."""
        bands = self._bands
        per_band = self._columns_per_band
        stride = self._stride
        mask = self._column_mask
        column_count = self.grid.columns
        return [(bands[x // per_band] >> ((x % per_band) * stride)) & mask if 0 <= x < column_count else 0 for x in xs]

    def nth(self, rank: int) -> Square:
        """Return the same square as `list(self)[rank]`, without building the whole list."""
        for band, bits in enumerate(self._bands):
            members_in_band = bits.bit_count()
            if rank < members_in_band:
                return list(self._members_of_band(band))[rank]
            rank -= members_in_band
        raise IndexError(rank)

    # Neighbours and the flood fill

    def with_neighbours(self) -> "SquareSet":
        """Return a new set of the members and all the squares that touch a member."""
        grown = SquareSet(self.grid)
        for band in range(len(self._bands)):
            grown._store(band, self._members_and_neighbours(band) & self._band_mask(band))
        return grown

    def flood(
        self,
        start: Square,
        mines: "SquareSet",
        *,
        stopping: Sequence["SquareSet"] = (),
        sparing: Sequence["SquareSet"] = (),
        clearing: Sequence["SquareSet"] = (),
    ) -> None:
        """Add `start`, and spread from each added "blank", a square that touches no mine, to all its neighbours.

        Squares that are members already are not entered. Three lists of other sets change what the flood does:

        - It reaches the squares of `stopping`, but does not spread from them.
        - It passes over the squares of `sparing` without adding them.
        - It removes every square that it adds from the sets in `clearing`.
        """
        for band, bits in self._find_flooded(start, mines, stopping).items():
            for spared in sparing:
                bits &= ~spared._bands[band]
            for cleared in clearing:
                cleared._store(band, cleared._bands[band] & ~bits)
            self._store(band, self._bands[band] | bits)

    def _find_flooded(self, start: Square, mines: "SquareSet", stopping: Sequence["SquareSet"]) -> dict[int, int]:
        """Return the bits that a flood from `start` reaches in each band, without changing any set.

        The flood fills one band as far as it can. Where it has blanks in the band's first or last column, it spills
        over into the next band on that side, as "seeds" to spread from later. A winding area may lead back into a band
        that was filled before, so a band can be visited several times.
        """
        start_band, start_bit = self._locate(start)
        pending_seeds = {start_band: start_bit}
        reached: dict[int, int] = {}
        last_column_shift = (self._columns_per_band - 1) * self._stride
        while pending_seeds:
            band, seeds = pending_seeds.popitem()
            whole_band = self._band_mask(band)
            unvisited = whole_band & ~self._bands[band] & ~reached.get(band, 0)
            seeds &= unvisited
            if not seeds:
                continue

            blanks = unvisited & ~mines._members_and_neighbours(band)
            for stoppers in stopping:
                blanks &= ~stoppers._bands[band]
            # A band of nothing but blanks, which is common on a huge field with few mines, needs no spreading.
            filled = whole_band if blanks == whole_band else self._spread_in_band(seeds, blanks, unvisited)
            reached[band] = reached.get(band, 0) | filled

            spill = _with_rows_above_and_below(filled & blanks)
            if band > 0:
                into_last_column = (spill & self._column_mask) << last_column_shift
                pending_seeds[band - 1] = pending_seeds.get(band - 1, 0) | into_last_column
            if band < len(self._bands) - 1:
                into_first_column = spill >> last_column_shift
                pending_seeds[band + 1] = pending_seeds.get(band + 1, 0) | into_first_column
        return reached

    def _spread_in_band(self, seeds: int, blanks: int, unvisited: int) -> int:
        """Return the seeds, and all the `unvisited` squares of a band that can be reached from them across `blanks`.

        Each turn of the loop moves the whole front of the flood outwards by one square.
        """
        stride = self._stride
        unreached = unvisited ^ seeds
        front = seeds & blanks
        while front:
            front |= (front << 1) | (front >> 1)  # Grow down and up.
            front |= (front << stride) | (front >> stride)  # Grow right and left, which includes the diagonals.
            front &= unreached
            unreached ^= front
            front &= blanks
        return unvisited ^ unreached

    def _members_and_neighbours(self, band: int) -> int:
        """Return the bits of a band that are members or touch a member, even a member in the next band.

        The result may have spare bits set, and bits beyond the end of the band, so the caller must mask it.
        """
        bits = self._bands[band]
        first_x = band * self._columns_per_band
        last_column_shift = (self._columns_per_band - 1) * self._stride
        from_this_band = bits | (bits << self._stride) | (bits >> self._stride)
        from_band_before = self.column(first_x - 1)
        from_band_after = self.column(first_x + self._columns_per_band) << last_column_shift
        return _with_rows_above_and_below(from_this_band | from_band_before | from_band_after)

    # Between squares and bits

    def _members_of_band(self, band: int) -> Iterator[Square]:
        bits = self._bands[band]
        while bits:
            yield self._lowest_square(band, bits)
            bits &= bits - 1  # This clears the lowest bit that is set.

    def _lowest_square(self, band: int, bits: int) -> Square:
        """Return the square of the lowest bit that is set in `bits`."""
        lowest_bit = bits & -bits
        column_in_band, y = divmod(lowest_bit.bit_length() - 1, self._stride)
        return band * self._columns_per_band + column_in_band, y

    def _locate(self, square: Square) -> tuple[int, int]:
        """Return the square's band, and an integer in which only the square's bit is set."""
        x, y = square
        band, column_in_band = divmod(x, self._columns_per_band)
        return band, 1 << (column_in_band * self._stride + y)

    def _store(self, band: int, bits: int) -> None:
        """Replace the bits of a band, and keep the count of members right."""
        self._count += bits.bit_count() - self._bands[band].bit_count()
        self._bands[band] = bits

    def _band_mask(self, band: int) -> int:
        """Return the bits of all the squares in a band. The last band may have fewer columns than the others."""
        columns_left = self.grid.columns - band * self._columns_per_band
        if columns_left >= self._columns_per_band:
            return self._full_band_mask
        return self._mask_of_columns(columns_left)

    def _mask_of_columns(self, column_count: int) -> int:
        """Return the bits of all the squares in the first `column_count` columns of a band."""
        # Just as 999999 // 99 is 010101 in decimal, this division leaves a single 1 at the start of each column.
        ones_in_all_columns = (1 << (column_count * self._stride)) - 1
        ones_in_one_column = (1 << self._stride) - 1
        top_row = ones_in_all_columns // ones_in_one_column
        return top_row * self._column_mask


def _with_rows_above_and_below(bits: int) -> int:
    return bits | (bits << 1) | (bits >> 1)


def _divide_rounding_up(dividend: int, divisor: int) -> int:
    return (dividend + divisor - 1) // divisor

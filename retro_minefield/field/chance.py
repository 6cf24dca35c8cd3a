"""Random choices that a seed repeats on every Python version.

Of all its methods, the `random` module promises only that `random()` keeps its sequence, so everything here is built
on that method. A change in how the numbers are used would change the board that every seed deals.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import Work, finish

T = TypeVar("T")

_DRAWS_PER_SLICE = 25_000
_BITS_PER_DRAW = 53
"""`random()` returns a whole number of this many bits, divided by 2 to this power."""

# `SquareSet` reads one of these ASCII digits for each square.
_MEMBER = ord("1")
_NOT_MEMBER = ord("0")


def random_below(limit: int, rng: Random) -> int:
    """Return a random whole number from 0 up to, but not including, `limit`."""
    return int(rng.random() * limit)


def pick(options: Sequence[T], rng: Random) -> T:
    """Return one of the options, each as likely as any other."""
    return options[random_below(len(options), rng)]


def pick_several(options: Sequence[T], count: int, rng: Random) -> list[T]:
    """Return `count` different options. Every possible choice is equally likely."""
    digits = finish(_choose_digits(count, len(options), rng))
    return [option for option, digit in zip(options, digits, strict=True) if digit == _MEMBER]


def pick_weighted(weights: Mapping[T, int], rng: Random) -> T:
    """Return one of the keys, with a chance in exact proportion to its weight, however large the weights are."""
    total = sum(weights.values())
    if total <= 0:
        raise ValueError("there is nothing to pick")
    ticket = _exactly_below(total, rng)
    options = iter(weights)
    while ticket >= 0:
        option = next(options)
        ticket -= weights[option]
    return option


def _exactly_below(limit: int, rng: Random) -> int:
    """Do what `random_below` does, for a limit that may have more digits than a float can hold."""
    bits = (limit - 1).bit_length()
    while True:
        number = 0
        for drawn in range(0, bits, _BITS_PER_DRAW):
            more = min(_BITS_PER_DRAW, bits - drawn)
            number = (number << more) | random_below(1 << more, rng)
        if number < limit:
            return number


def pick_square(squares: SquareSet, rng: Random) -> Square:
    """Return one of the squares, each as likely as any other."""
    return squares.nth(random_below(len(squares), rng))


def scatter(grid: Grid, count: int, rng: Random, *, avoiding: Iterable[Square] = ()) -> SquareSet:
    """Return `count` different squares of the grid, none of them in `avoiding`.

    Every possible set is equally likely. Raises `ValueError` if the squares do not fit.
    """
    return finish(scatter_in_slices(grid, count, rng, avoiding=avoiding))


def scatter_in_slices(grid: Grid, count: int, rng: Random, *, avoiding: Iterable[Square] = ()) -> Work[SquareSet]:
    """Do the work of `scatter` as a generator, which yields the share that is done after each short slice."""
    avoided_indices = sorted({x * grid.rows + y for x, y in avoiding})
    available = grid.area - len(avoided_indices)
    if not 0 <= count <= available:
        raise ValueError(f"{count} squares do not fit in {available}")

    digits = yield from _choose_digits(count, available, rng)
    # Put the avoided squares back, lowest first, so that there is a digit for every square, column after column.
    for index in avoided_indices:
        digits.insert(index, _NOT_MEMBER)

    squares = SquareSet(grid)
    for _ in squares.load_digits_in_slices(digits):
        yield 1
    return squares


def _choose_digits(count: int, length: int, rng: Random) -> Work[bytearray]:
    """Return `length` ASCII digits, of which a random `count` are `1` and the rest are `0`.

    This is Floyd's sampling. Each draw takes a random index below a limit that grows by one. If that index is taken
    already, it takes the highest index below the limit instead, which no earlier draw could reach. So each choice
    costs exactly one random number, and when most digits are to be `1` it is quicker to choose the `0`s.
    """
    if 2 * count <= length:
        background = _NOT_MEMBER
        chosen = _MEMBER
        draw_count = count
    else:
        background = _MEMBER
        chosen = _NOT_MEMBER
        draw_count = length - count

    digits = bytearray([background]) * length
    limits = range(length - draw_count + 1, length + 1)
    random = rng.random  # Looked up once, because the inner loop may run millions of times.
    for draws_done in range(0, draw_count, _DRAWS_PER_SLICE):
        if draws_done:
            yield draws_done / draw_count
        for limit in limits[draws_done : draws_done + _DRAWS_PER_SLICE]:
            index = int(random() * limit)
            if digits[index] == chosen:
                index = limit - 1
            digits[index] = chosen
    return digits

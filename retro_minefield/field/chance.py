"""Random choices that a seed repeats on every Python version.

Of all its methods the `random` module promises only that `random()` keeps its sequence, so everything here
is built on that one.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import Work, finish

T = TypeVar("T")
_DRAWS_IN_A_SLICE = 25_000


def below(limit: int, rng: Random) -> int:
    return int(rng.random() * limit)


def pick(options: Sequence[T], rng: Random) -> T:
    return options[below(len(options), rng)]


def pick_square(squares: SquareSet, rng: Random) -> Square:
    return squares.nth(below(len(squares), rng))


def scatter(grid: Grid, count: int, rng: Random, *, avoiding: Iterable[Square] = ()) -> SquareSet:
    """`count` different squares, every choice as likely as any other."""
    return finish(scattering(grid, count, rng, avoiding=avoiding))


def scattering(grid: Grid, count: int, rng: Random, *, avoiding: Iterable[Square] = ()) -> Work[SquareSet]:
    avoided = sorted({x * grid.rows + y for x, y in avoiding})
    room = grid.area - len(avoided)
    if not 0 <= count <= room:
        raise ValueError(f"{count} squares do not fit in {room}")
    # Floyd's sampling takes one draw for each square chosen, so a dense field chooses the others.
    background, chosen, draws = (*b"01", count) if 2 * count <= room else (*b"10", room - count)
    digits = bytearray([background]) * room
    random = rng.random
    limits = range(room - draws + 1, room + 1)
    for done in range(0, draws, _DRAWS_IN_A_SLICE):
        if done:
            yield done / draws
        for limit in limits[done : done + _DRAWS_IN_A_SLICE]:
            index = int(random() * limit)
            digits[limit - 1 if digits[index] == chosen else index] = chosen
    for index in avoided:
        digits.insert(index, ord("0"))
    squares = SquareSet(grid)
    for _ in squares.taking_digits(digits):
        yield 1
    return squares

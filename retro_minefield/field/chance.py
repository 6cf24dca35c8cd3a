"""Random choices that a seed repeats on every Python version.

Of all its methods the `random` module promises only that `random()` keeps its sequence, so everything here
is built on that one.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.squareset import SquareSet

T = TypeVar("T")


def below(limit: int, rng: Random) -> int:
    return int(rng.random() * limit)


def pick(options: Sequence[T], rng: Random) -> T:
    return options[below(len(options), rng)]


def pick_square(squares: SquareSet, rng: Random) -> Square:
    return squares.nth(below(len(squares), rng))


def scatter(grid: Grid, count: int, rng: Random, *, avoiding: Iterable[Square] = ()) -> SquareSet:
    """`count` different squares, every choice as likely as any other."""
    avoided = sorted({x * grid.rows + y for x, y in avoiding})
    room = grid.area - len(avoided)
    if not 0 <= count <= room:
        raise ValueError(f"{count} squares do not fit in {room}")
    # Floyd's sampling takes one draw for each square chosen, so a dense field chooses the others.
    background, chosen, draws = (*b"01", count) if 2 * count <= room else (*b"10", room - count)
    digits = bytearray([background]) * room
    random = rng.random
    for limit in range(room - draws + 1, room + 1):
        index = int(random() * limit)
        digits[limit - 1 if digits[index] == chosen else index] = chosen
    for index in avoided:
        digits.insert(index, ord("0"))
    return SquareSet.from_digits(grid, digits)

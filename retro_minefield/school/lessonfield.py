"""Chooses the field for the game that ends a lesson: its size, its mines and its open start."""

from collections.abc import Collection, Sequence
from random import Random

from retro_minefield.field.chance import pick
from retro_minefield.field.field import Field
from retro_minefield.field.grid import Grid
from retro_minefield.solver.needs import NeedsDeal


def lesson_field(needs: Sequence[str], taught: Collection[str], rng: Random) -> Field:
    """Return a field with an open start, which the `taught` patterns clear, and which needs one of `needs`."""
    grid = Grid(8, 8)
    start = pick(list(grid.squares()), rng)
    field = Field(NeedsDeal(grid, 11, rng, needs=needs, taught=taught, start=start).finish())
    field.open(start)
    return field

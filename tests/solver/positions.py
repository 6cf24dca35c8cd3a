"""Positions for tests of the solver. A position is a field as its player sees it."""

from random import Random

from hypothesis import strategies as st

from retro_minefield.field.chance import scatter
from retro_minefield.field.field import Field, Tile
from retro_minefield.field.grid import Grid
from retro_minefield.solver.position import position_of

_TILES = {"#": Tile.COVERED, "X": Tile.FLAG, "r": Tile.ROCK, "~": Tile.UNREADABLE, ".": 0}
MOST_COVERED = 14
"""Few enough squares for a test to try every layout of mines."""
_MARK_CHANCE = 0.2


def position_in(picture, mines):
    """Return the position in a picture, whose rows are parted by spaces. A sign is a digit or a key of `_TILES`."""
    rows = picture.split()

    def tiles(x, ys):
        signs = [rows[y][x] for y in ys]
        return [int(_TILES.get(sign, sign)) for sign in signs]

    return position_of(Grid(len(rows[0]), len(rows)), tiles, mines)


@st.composite
def small_positions(draw):
    """Draw a position of at most 14 covered squares, with rocks, unreadable numbers, and marks that may be wrong."""
    rng = Random(draw(st.integers()))
    grid = rng.choice([Grid(4, 4), Grid(6, 3), Grid(9, 2), Grid(5, 5)])
    field = Field(scatter(grid, rng.randint(1, 6), rng))
    safe = list(~field.mines)
    rng.shuffle(safe)
    left_covered = rng.randint(2, MOST_COVERED - len(field.mines))
    for square in safe[left_covered:]:
        (opened_or_rocks,) = rng.choices([field.opened, field.rocks], weights=[12, 1])
        opened_or_rocks.add(square)
    field.unreadable = scatter(grid, rng.choice([0, 3]), rng)
    for square in ~field.opened:
        if square not in field.rocks and rng.random() < _MARK_CHANCE:
            field.flags.add(square)
    return position_of(grid, field.tiles, len(field.mines))

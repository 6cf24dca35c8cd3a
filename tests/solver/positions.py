from random import Random

from hypothesis import strategies as st

from retro_minefield.field.chance import scatter
from retro_minefield.field.field import Field, Tile
from retro_minefield.field.grid import Grid
from retro_minefield.solver.position import position_of

_TILES = {"#": Tile.COVERED, "X": Tile.FLAG, "r": Tile.ROCK, "~": Tile.UNREADABLE, ".": 0}


def position_in(picture, mines):
    rows = picture.split()

    def tiles(x, ys):
        return [int(_TILES.get(rows[y][x], rows[y][x])) for y in ys]

    return position_of(Grid(len(rows[0]), len(rows)), tiles, mines)


@st.composite
def small_positions(draw):
    """At most 14 covered squares, with rocks, failed squares, and marks that may be wrong."""
    rng = Random(draw(st.integers()))
    grid = rng.choice([Grid(4, 4), Grid(6, 3), Grid(9, 2), Grid(5, 5)])
    field = Field(scatter(grid, rng.randint(1, 6), rng))
    safe = list(~field.mines)
    rng.shuffle(safe)
    for square in safe[rng.randint(2, 14 - len(field.mines)) :]:
        rng.choices([field.opened, field.rocks], [12, 1])[0].add(square)
    field.unreadable = scatter(grid, rng.choice([0, 3]), rng)
    for square in ~field.opened:
        if square not in field.rocks and rng.random() < 0.2:
            field.flags.add(square)
    return position_of(grid, field.tiles, len(field.mines))

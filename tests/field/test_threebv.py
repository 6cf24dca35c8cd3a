"""A board's 3BV, the fewest clicks that open all its safe squares, is checked against another program."""

from random import Random

import ms_toollib
from hypothesis import given
from hypothesis import strategies as st

from retro_minefield.field.chance import scatter
from retro_minefield.field.grid import Grid
from retro_minefield.field.threebv import three_bv

PEER_MINE = -1
"""How ms_toollib writes a mine."""


@given(st.integers(), st.integers(1, 120))
def test_3bv_agrees_with_ms_toollib(seed, count):
    grid = Grid(30, 16)
    mines = scatter(grid, count, Random(seed))
    board = [[PEER_MINE if (x, y) in mines else 0 for x in range(grid.columns)] for y in range(grid.rows)]
    assert three_bv(mines) == ms_toollib.cal_bbbv(ms_toollib.cal_board_numbers(board))

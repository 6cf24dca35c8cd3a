"""Tests of fields that can be cleared without a guess. The independent solver of ms_toollib is the judge."""

from random import Random

import pytest

from retro_minefield.field.grid import Grid
from retro_minefield.minefield.levels import PRESETS
from retro_minefield.minerva.settings import FieldSize, MinervaLevel
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError
from tools.bench.players import peer_clears_without_guessing

GRIDS_AND_MINE_COUNTS = [
    *((setup.grid, setup.mines) for setup in PRESETS.values()),
    (Grid(28, 18), 100),
    *((size.value, level.mines_on(size.value)) for size in FieldSize for level in MinervaLevel),
    (Grid(40, 1), 9),
    (Grid(3, 3), 3),
]


@pytest.mark.parametrize(("grid", "count"), GRIDS_AND_MINE_COUNTS, ids=str)
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow), pytest.param(2, marks=pytest.mark.slow)])
def test_ms_toollib_clears_the_field_without_a_guess(grid, count, seed):
    mines = NoGuessDeal(grid, count, Random(seed)).finish()
    assert len(mines) == count
    assert not any(square in mines for square in grid.corner_area())
    assert peer_clears_without_guessing(mines)


@pytest.mark.parametrize(
    ("grid", "count", "cause"),
    [
        (Grid(10, 10), 41, "too dense; the limit on 10x10 is 40"),
        (Grid(2, 2), 1, "too dense"),
        (Grid(101, 100), 10, "too large"),
        (Grid(9, 2), 1, "none was found"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_cause(grid, count, cause):
    with pytest.raises(NoSuchFieldError, match=cause):
        NoGuessDeal(grid, count, Random(1)).finish()

"""Tests that the search for a no-guess field works in proportion to the field, and that seeds keep their boards."""

from contextlib import suppress
from random import Random
from zlib import crc32

import pytest

from retro_minefield.field.grid import Grid
from retro_minefield.solver import noguess
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError
from retro_minefield.solver.sweep import MineArray

MOST_READS_PER_SQUARE = 30
"""A pass of a square field reads each square about ten times. A search of the field at each repair reads hundreds."""


class CountingBytes(bytearray):
    """An array that counts how often it is read."""

    reads = 0

    def __getitem__(self, index):
        self.reads += 1
        return super().__getitem__(index)


@pytest.mark.parametrize(
    ("grid", "mine_count"),
    [(Grid(10_000, 1), 4000), (Grid(1, 10_000), 2000), (Grid(5000, 2), 4000), (Grid(3, 3333), 3999)],
    ids=str,
)
def test_a_pass_of_a_narrow_field_reads_each_square_only_a_few_times(monkeypatch, grid, mine_count):
    layout = MineArray(grid)
    layout.mined = CountingBytes(layout.mined)
    monkeypatch.setattr(noguess, "MineArray", lambda _grid: layout)
    deal = NoGuessDeal(grid, mine_count, Random(1))
    with suppress(NoSuchFieldError):
        deal.finish()
    assert deal.passes < 10
    assert layout.mined.reads <= MOST_READS_PER_SQUARE * grid.area * deal.passes


@pytest.mark.parametrize(
    ("grid", "mine_count", "seed", "checksum"),
    [
        (Grid(30, 16), 99, 7, 0x32247CDB),
        (Grid(34, 23), 312, 1, 0xCB1E9B99),
        (Grid(1000, 1), 400, 1, 0x9BADA39F),
        (Grid(1, 600), 120, 2, 0xB0E13359),
        (Grid(60, 3), 30, 2, 0x2001B984),
        (Grid(5, 80), 100, 1, 0x8BC1D561),
        (Grid(10, 10), 40, 3, 0x41439AD5),
    ],
    ids=str,
)
def test_a_seed_keeps_its_board(grid, mine_count, seed, checksum):
    mines = NoGuessDeal(grid, mine_count, Random(seed)).finish()
    assert crc32(str(sorted(mines)).encode()) == checksum

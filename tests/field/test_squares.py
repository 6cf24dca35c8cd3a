"""Tests of the basics of a field: laying mines at random, flooding open a blank area, and the clock."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.field.chance import pick_square, scatter
from retro_minefield.field.clock import Clock
from retro_minefield.field.field import Field
from retro_minefield.field.grid import Grid
from retro_minefield.field.squareset import SquareSet

# The long ones span several bands of a SquareSet.
grids = st.sampled_from([Grid(1, 7), Grid(9, 1), Grid(8, 8), Grid(70, 100), Grid(3100, 1), Grid(900, 7)])


def plain_flood(grid, mines, opened, start):
    """Return the squares that opening `start` reaches, found one square at a time."""
    reached = {start}
    pending = [start]
    while pending:
        around = grid.neighbours(pending.pop())
        if not mines.intersection(around):
            fresh = set(around) - reached - opened
            reached |= fresh
            pending += fresh
    return reached


@settings(max_examples=60)
@given(grids, st.sampled_from([0, 0.0005, 0.01, 0.06, 0.1, 0.3]), st.integers())
def test_flood_and_numbers_agree_with_the_plain_way(grid, density, seed):
    rng = Random(seed)
    field = Field(scatter(grid, int(grid.area * density), rng))
    mines = set(field.mines)
    opened = set()
    marked = set(scatter(grid, rng.choice([0, grid.area // 20]), rng))
    for square in marked:
        field.cycle_mark(square)
    for _ in range(3):
        start = pick_square(~field.mines, rng)
        if start not in opened:
            field.open(start)
            opened |= plain_flood(grid, mines, opened, start) - marked
        assert set(field.opened) == opened
        assert len(field.opened) == len(opened)
        assert field.number(start) == len(mines.intersection(grid.neighbours(start)))


@given(grids, st.floats(0, 1), st.integers())
def test_scatter_lays_the_exact_count_and_avoids_what_it_must(grid, share, seed):
    avoided = [(0, 0), *grid.neighbours((0, 0))]
    count = int(share * (grid.area - len(avoided)))
    mines = scatter(grid, count, Random(seed), avoiding=avoided)
    assert len(mines) == len(set(mines)) == count
    assert all(grid.holds(mine) for mine in mines)
    assert not set(mines).intersection(avoided)


@pytest.mark.parametrize("count", [2, 4])
def test_every_layout_is_as_likely_as_another(count):
    rng = Random(1)
    seen = Counter(frozenset(scatter(Grid(3, 2), count, rng)) for _ in range(15_000))
    # Six squares hold two mines, or four, in 15 ways, so each layout is expected 1,000 times.
    assert len(seen) == 15
    assert all(880 < times < 1120 for times in seen.values())


def test_more_mines_than_squares_are_refused_at_once():
    with pytest.raises(ValueError, match="do not fit"):
        scatter(Grid(3, 3), 10, Random())


def test_a_seed_needs_nothing_of_the_generator_but_random():
    class OnlyRandom:
        random = Random(7).random

    assert list(scatter(Grid(5, 5), 4, OnlyRandom())) == list(scatter(Grid(5, 5), 4, Random(7)))


def test_ten_million_squares_flood_without_recursion():
    grid = Grid(100_000, 100)
    field = Field(SquareSet(grid, [(50_000, 50)]))
    field.open((0, 0))
    assert len(field.opened) == grid.area - 1


def test_clock_adds_up_only_the_intervals_in_which_it_ran():
    clock = Clock()
    clock.start(1000)
    clock.stop(1400)
    assert clock.elapsed(9000) == 400
    assert clock.next_second(9000) is None
    clock.start(9000)
    assert clock.elapsed(9000) == 400
    assert clock.next_second(9100) == 9600

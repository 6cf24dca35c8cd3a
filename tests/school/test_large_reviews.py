"""Tests of the review on large fields, where the solver is shown only excerpts of the field."""

from random import Random

import pytest

from retro_minefield.field.chance import scatter
from retro_minefield.field.field import Field
from retro_minefield.field.grid import Grid
from retro_minefield.school import review
from retro_minefield.school.excerpts import close_up, unfinished_part
from retro_minefield.school.review import Review
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_near
from tools.bench.proportion import win_column_by_column


def half_played_field(grid, rng):
    """Return a field whose left half is cleared, with rocks, unreadable squares, and marks both right and wrong."""
    field = Field(scatter(grid, grid.area // 5, rng))
    field.rocks = scatter(grid, grid.area // 100, rng, avoiding=field.mines)
    field.unreadable = scatter(grid, grid.area // 100, rng, avoiding=field.mines)
    for x, y in ~field.mines:
        if x < grid.columns // 2 and (x, y) not in field.opened:
            field.open((x, y))
    for square in ~field.opened:
        for _ in range(rng.choice([0, 0, 0, 1, 2])):
            field.cycle_mark(square)
    return field


@pytest.mark.parametrize("grid", [Grid(40, 30), Grid(100, 48), Grid(90, 80), Grid(2000, 3)], ids=str)
def test_the_excerpts_agree_with_the_whole_view(grid):
    rng = Random(1)
    field = half_played_field(grid, rng)
    unopened = ~field.opened
    near_the_edge_of_play = [(x, y) for x, y in unopened if abs(x - grid.columns // 2) < 8]
    for square in rng.sample(near_the_edge_of_play, 8):
        view = position_near(square, grid, field.tiles, len(field.mines), len(unopened))
        expected = work_out_odds(view, square)

        part = unfinished_part(field, square)
        odds = work_out_odds(part, square)
        assert square in odds.chances
        assert odds.chances.items() <= expected.chances.items()
        assert odds.safe == expected.safe
        assert part.marks == view.marks & part.covered
        assert view.covered - part.covered <= expected.mines

        nearby = work_out_odds(close_up(field, square), square)
        assert nearby.safe <= expected.safe
        assert nearby.mines <= expected.mines


@pytest.mark.parametrize("seed", range(2))
def test_the_judgements_are_those_that_the_whole_field_gives(monkeypatch, seed):
    grid = Grid(40, 26)
    record = win_column_by_column(grid, 215, seed)
    from_excerpts = Review(record).finish()
    monkeypatch.setattr(review, "_LARGEST_FIELD_READ_WHOLE", grid.area)
    assert from_excerpts.guesses
    assert from_excerpts.judgements == Review(record).finish().judgements


def test_ten_times_the_moves_show_the_solver_at_most_twelve_times_the_numbers(monkeypatch):
    numbers_shown = []

    def count_and_solve(position, near):
        numbers_shown.append(len(position.numbers))
        return work_out_odds(position, near)

    monkeypatch.setattr(review, "work_out_odds", count_and_solve)
    small = win_column_by_column(Grid(30, 16), 99, seed=1)
    large = win_column_by_column(Grid(100, 48), 990, seed=1)
    assert len(large.entries) / len(small.entries) == pytest.approx(10, abs=0.5)

    Review(small).finish()
    shown_for_small = sum(numbers_shown)
    numbers_shown.clear()
    Review(large).finish()
    assert sum(numbers_shown) <= 12 * shown_for_small

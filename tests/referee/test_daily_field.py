"""The daily field: every date keeps its field for ever, and no field needs a guess.

If a pinned field or a digest differs, the code is wrong. People have played these fields, so never pin new values.
"""

import hashlib
from datetime import date, timedelta
from itertools import combinations
from random import Random

import pytest

from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.luck import Grade
from retro_minefield.referee.dailyfield import daily_deal
from retro_minefield.referee.dailyproof import play_from_corner
from retro_minefield.solver.grades import grade_of
from tests.driver import mines_in
from tools.bench.daily import is_confirmed

PINNED = {
    date(2027, 1, 4): """
        ..*...*...*.....
        .........*.*....
        ................
        ........*.......
        .*...........*..
        ...**.....*.....
        .....*..........
        ...*.....**...*.
        ..*..*......*...
        ....**.*.......*
        ..........*.....
        *........*......
        ..*.......*...*.
        .......*........
        .............*..
        ....*..**..*..*.
    """,
    date(2027, 1, 7): """
        .....*......*.....
        ........*.......*.
        .......*..*..*....
        ....*.....*.....*.
        *.**........**....
        ..................
        ............*.....
        ............**....
        ..*..*.....*...*.*
        ..*........*......
        ...*..*..*.....*.*
        .....**.....**.*..
        .*.*............**
        *...*..*.*....*...
        .........*.**.*..*
        ...**..........*..
    """,
    date(2027, 1, 10): """
        ..***........*........
        ..*..**.*....*....*.**
        .....*..****.*..*.....
        *...............*....*
        ..*.***.....*.....*...
        ...*..*...*.*..*......
        ..*.............*.**..
        ........*...**.....*..
        .......**.*..**...**..
        .*.......*............
        .*..*...*...*...*.*...
        ..........*....**.*..*
        .......*......*.......
        .........*..***..*.*..
        ..**...*..............
        ........*........*..*.
    """,
}


def days_from_2027(count):
    return [date(2027, 1, 1) + timedelta(index) for index in range(count)]


@pytest.mark.parametrize("day", PINNED, ids=str)
def test_a_date_keeps_its_field(day):
    assert daily_deal(day).mines == mines_in(PINNED[day])


@pytest.mark.parametrize(
    ("count", "digest"),
    [
        (14, "91bcc57b398483ea6b22199c551cf5f2"),
        pytest.param(1096, "89275603e5a3fdae2c4a5a172327d81d", marks=pytest.mark.slow),
    ],
)
def test_a_long_run_of_dates_keeps_its_fields(count, digest):
    all_fields = hashlib.sha256()
    for day in days_from_2027(count):
        mines = daily_deal(day).mines
        all_fields.update(f"{mines.grid.columns} {mines.grid.rows} {sorted(mines)}".encode())
    assert all_fields.hexdigest().startswith(digest)


@pytest.mark.parametrize("count", [7, pytest.param(140, marks=pytest.mark.slow)])
def test_an_independent_solver_clears_each_field_and_agrees_on_its_grade(count):
    assert [day for day in days_from_2027(count) if not is_confirmed(day)] == []


def test_the_week_goes_from_easy_to_hard_as_the_game_grades_fields():
    deals = [daily_deal(date(2027, 1, 4) + timedelta(index)) for index in range(7)]
    grades = [grade_of(deal.mines, CORNER) for deal in deals]
    assert grades == 2 * [Grade.EASY] + 3 * [Grade.MEDIUM] + 2 * [Grade.HARD]
    assert [deal.luck.grade for deal in deals] == grades


@pytest.mark.parametrize("day", [date.min, date(1993, 2, 28), date.max], ids=str)
def test_any_date_has_a_field_that_opens_from_the_corner(day):
    deal = daily_deal(day)
    assert all(square in deal.field().opened for square in deal.mines.grid.corner_area())


def proved_by_brute_force(clues):
    """Return the squares that are the same in every layout that fits the clues. A clue is some squares and a count."""
    squares = set().union(*(touched for touched, _ in clues))
    subsets = (set(mines) for count in range(len(squares) + 1) for mines in combinations(squares, count))
    fitting = [mines for mines in subsets if all(len(mines & touched) == count for touched, count in clues)]
    return {square for square in squares if len({square in mines for mines in fitting}) == 1}


def decided_by_definition(grid, mines, reach):
    """Play with any `reach` numbers at a time, in no clever order, and return the squares that get decided."""
    decided = {CORNER}
    while True:
        around = [frozenset(grid.neighbours(square)) - decided for square in decided - mines]
        clues = {(touched, len(touched & mines)) for touched in around if touched}
        groups = (group for size in range(1, reach + 1) for group in combinations(clues, size))
        proved = next(filter(None, map(proved_by_brute_force, groups)), None)
        if not proved:
            return decided
        decided |= proved


@pytest.mark.parametrize("count", [15, pytest.param(400, marks=pytest.mark.slow)])
def test_the_player_of_each_reach_stops_where_the_definition_says(count):
    grid = Grid(6, 5)
    squares = list(grid.squares())
    rng = Random(1)
    for _ in range(count):
        mines = set(rng.sample([square for square in squares if square not in grid.corner_area()], 6))
        decided = {reach: decided_by_definition(grid, mines, reach) for reach in (1, 2, 3)}
        for reach, expected in decided.items():
            progress = play_from_corner(grid, frozenset(map(squares.index, mines)), reach)
            border = {other for square in expected - mines for other in grid.neighbours(square)} - expected
            assert progress.is_cleared == (expected | mines == set(squares))
            assert {squares[place] for place in progress.border} == border
            assert progress.reach_needed == min(other for other in decided if decided[other] == expected)

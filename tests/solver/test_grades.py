"""Tests of the grade of a field. In a picture of a field, `*` is a mine, and spaces part the rows."""

from random import Random

import pytest

from retro_minefield.field.chance import pick, scatter
from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.luck import Grade
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver import grades
from retro_minefield.solver.budget import TooMuchWorkError
from retro_minefield.solver.grades import grade_of
from tests.driver import mines_in
from tools.bench.grader import second_opinion

NEEDS_A_CHAIN = "... ..* .*."
NEEDS_COUNTING = "..*. ..** ...."


def name_of(grade):
    """Return a grade in the words of the independent solver."""
    return grade.name.lower() if grade else "needs a guess"


def small_fields(count):
    """Yield the mines and a safe start of fields dealt by plain chance."""
    rng = Random(1)
    for _ in range(count):
        grid = pick([Grid(4, 3), Grid(5, 5), Grid(9, 2), Grid(7, 6)], rng)
        start = pick(list(grid.squares()), rng)
        yield scatter(grid, grid.area // 6, rng, avoiding=[start]), start


@pytest.mark.parametrize(
    ("picture", "grade"),
    [
        pytest.param(".... .... *...", Grade.EASY, id="one number"),
        pytest.param("..*. ..*. ..*.", Grade.EASY, id="all mines are found, so the rest is safe"),
        pytest.param("..** ..** ..**", Grade.EASY, id="only mines are left"),
        pytest.param(".... ...* ....", Grade.MEDIUM, id="two numbers"),
        pytest.param(NEEDS_A_CHAIN, Grade.HARD, id="a chain"),
        pytest.param(NEEDS_COUNTING, Grade.HARD, id="counting"),
        pytest.param("...* ....", None, id="a 50/50"),
        pytest.param("..*. ..** ..*.", None, id="a mine and safe squares behind a wall"),
    ],
)
def test_the_grade_is_that_of_the_hardest_step_that_is_needed(picture, grade):
    mines = mines_in(picture)
    assert grade_of(mines, CORNER) is grade
    assert second_opinion(*mines.grid, set(mines), CORNER).grade == name_of(grade)


def test_the_grade_depends_on_the_start():
    mines = mines_in(NEEDS_COUNTING)
    assert grade_of(mines, CORNER) is Grade.HARD
    assert grade_of(mines, (1, 0)) is None


def test_a_field_that_starts_on_a_mine_has_no_grade():
    assert grade_of(mines_in("*.. ... ..."), CORNER) is None


def test_an_independent_solver_agrees_on_fields_dealt_by_chance():
    seen = set()
    for mines, start in small_fields(300):
        grade = grade_of(mines, start)
        assert second_opinion(*mines.grid, set(mines), start).grade == name_of(grade)
        seen.add(grade)
    assert seen == {None, *Grade}


def test_turning_a_field_changes_the_order_of_the_work_but_not_the_grade():
    for mines, (start_x, start_y) in small_fields(300):
        columns, rows = mines.grid
        turned = SquareSet(Grid(rows, columns), [(rows - 1 - y, x) for x, y in mines])
        assert grade_of(turned, (rows - 1 - start_y, start_x)) is grade_of(mines, (start_x, start_y))


def test_a_huge_field_is_not_graded():
    with pytest.raises(TooMuchWorkError):
        grade_of(SquareSet(Grid(100_000, 100), [(5, 5)]), CORNER)


@pytest.mark.parametrize("picture", [NEEDS_A_CHAIN, NEEDS_COUNTING])
def test_running_out_of_work_is_not_mistaken_for_needing_a_guess(monkeypatch, picture):
    monkeypatch.setattr(grades, "_GRADING_WORK_LIMIT", 50)
    with pytest.raises(TooMuchWorkError):
        grade_of(mines_in(picture), CORNER)

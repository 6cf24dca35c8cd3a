"""Tests of no-guess fields with a chosen start or grade. The judge is the benchmark's independent solver."""

from random import Random

import pytest

from retro_minefield.field.grid import Grid
from retro_minefield.field.luck import Grade
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError
from tools.bench.grader import second_opinion
from tools.bench.grades import CLASSIC_FIELDS, is_confirmed

each_grade = pytest.mark.parametrize("grade", Grade, ids=lambda grade: grade.name)


def test_every_square_can_be_the_start_and_is_a_blank():
    grid = Grid(7, 5)
    for seed, start in enumerate(grid.squares()):
        mines = NoGuessDeal(grid, 10, Random(seed), start=start).finish()
        assert len(mines) == 10
        assert not any(square in mines for square in [start, *grid.neighbours(start)])
        assert second_opinion(*grid, set(mines), start).grade in ("easy", "medium")


def test_a_start_in_the_middle_leaves_less_room_for_mines():
    with pytest.raises(NoSuchFieldError, match="the limit on 4x3 is 3"):
        NoGuessDeal(Grid(4, 3), 4, Random(1), start=(1, 1))


def test_a_start_off_the_field_is_refused():
    with pytest.raises(ValueError, match="not a square of 9x9"):
        NoGuessDeal(Grid(9, 9), 10, Random(1), start=(9, 0))


@each_grade
@pytest.mark.parametrize(("grid", "mine_count"), [*CLASSIC_FIELDS, (Grid(10, 10), 33)], ids=str)
def test_an_independent_solver_confirms_the_grade(grid, mine_count, grade):
    for seed in range(4):
        assert is_confirmed(grid, mine_count, grade, seed)

"""Tests of no-guess fields with a chosen start or grade. The judge is the benchmark's independent solver."""

from random import Random
from statistics import mean
from zlib import crc32

import pytest

from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.luck import Grade
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.grades import grade_of, take_hard_step
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError
from retro_minefield.solver.sweep import MineArray, Sweep
from tools.bench.grader import second_opinion
from tools.bench.grades import CLASSIC_FIELDS, is_confirmed

each_grade = pytest.mark.parametrize("grade", Grade, ids=lambda grade: grade.name)


def first_hard_step_is_a_chain(mines):
    layout = MineArray(mines.grid)
    layout.lay(mines)
    sweep = Sweep(layout, CORNER)
    while sweep.advance(1000):
        pass
    return take_hard_step(sweep, Budget(WORK_LIMIT), may_count=False)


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


@pytest.mark.parametrize("grade", [Grade.EASY, Grade.MEDIUM])
def test_a_dense_easy_or_medium_field_leaves_no_squares_to_the_counter(grade):
    """At this density, many fields that are dealt with no grade have squares that are shut in by mines."""
    grid = Grid(8, 8)
    for seed in range(15):
        mines = NoGuessDeal(grid, 25, Random(seed), grade=grade).finish()
        assert grade_of(mines, CORNER) is grade
        assert not second_opinion(*grid, set(mines), CORNER).leaves_squares_to_counter


def test_most_hard_fields_need_a_chain_and_the_others_need_counting():
    fields = [NoGuessDeal(Grid(9, 9), 10, Random(seed), grade=Grade.HARD).finish() for seed in range(20)]
    assert all(grade_of(mines, CORNER) is Grade.HARD for mines in fields)
    assert 10 < sum(first_hard_step_is_a_chain(mines) for mines in fields) < 20


@each_grade
def test_fields_vary_and_their_mines_do_not_heap_up_far_from_the_start(grade):
    grid = Grid(12, 8)
    rng = Random(1)
    fields = [frozenset(NoGuessDeal(grid, 20, rng, grade=grade).finish()) for _ in range(30)]
    assert len(set(fields)) == len(fields)
    # By plain chance the far quarter of the field holds 5.2 mines, and the mean of 30 fields is within 1 of that.
    far_mines = mean(sum(x >= 6 and y >= 4 for x, y in mines) for mines in fields)
    assert far_mines == pytest.approx(5.2, abs=1)


@pytest.mark.parametrize(
    ("grid", "mine_count", "grade", "message"),
    [
        (Grid(3, 3), 1, Grade.HARD, "a hard field .* 5,000 tries; the fields were too easy, so try more mines"),
        (Grid(4, 1), 1, Grade.MEDIUM, "a medium field .* too easy"),
        (Grid(4, 2), 1, Grade.EASY, "an easy field .* too dense or too narrow"),
    ],
)
def test_a_grade_that_a_field_cannot_have_is_given_up_with_the_cause(grid, mine_count, grade, message):
    with pytest.raises(NoSuchFieldError, match=message):
        NoGuessDeal(grid, mine_count, Random(1), grade=grade).finish()


def test_a_long_search_pauses_often_but_not_after_every_short_pass():
    deal = NoGuessDeal(Grid(9, 9), 10, Random(3), grade=Grade.HARD)
    progress = list(deal.work())
    assert progress == sorted(progress)
    assert deal.passes / 20 <= len(progress) <= deal.passes / 5


@pytest.mark.parametrize(
    ("grid", "mine_count", "start", "grade", "seed", "checksum"),
    [
        (Grid(9, 9), 10, (4, 4), None, 1, 0xA9BEDA79),
        (Grid(9, 9), 10, (4, 4), Grade.EASY, 1, 0xA9BEDA79),
        (Grid(9, 9), 10, (4, 4), Grade.MEDIUM, 1, 0x3A270787),
        (Grid(9, 9), 10, (4, 4), Grade.HARD, 1, 0xB36796B7),
        (Grid(16, 16), 40, (15, 3), None, 2, 0x3A383031),
        (Grid(16, 16), 40, (15, 3), Grade.EASY, 2, 0x8B2A4372),
        (Grid(16, 16), 40, (15, 3), Grade.MEDIUM, 2, 0x3A383031),
        (Grid(16, 16), 40, (15, 3), Grade.HARD, 2, 0x9A41D3BD),
        (Grid(30, 16), 99, (0, 0), Grade.EASY, 7, 0x2B2422DE),
        (Grid(30, 16), 99, (0, 0), Grade.MEDIUM, 7, 0x32247CDB),
        (Grid(30, 16), 99, (0, 0), Grade.HARD, 7, 0xB64EF1AE),
        (Grid(34, 23), 258, (20, 11), None, 3, 0xE3F81291),
        (Grid(34, 23), 258, (20, 11), Grade.EASY, 3, 0xACFCAF77),
        (Grid(34, 23), 258, (20, 11), Grade.MEDIUM, 3, 0x87886A4E),
        (Grid(34, 23), 258, (20, 11), Grade.HARD, 3, 0xB0901776),
    ],
    ids=str,
)
def test_a_seed_keeps_its_board(grid, mine_count, start, grade, seed, checksum):
    mines = NoGuessDeal(grid, mine_count, Random(seed), start=start, grade=grade).finish()
    assert crc32(str(sorted(mines)).encode()) == checksum

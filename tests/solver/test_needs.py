"""Fields that need a pattern, judged by a second opinion that shares no logic with the solver."""

from random import Random

import pytest

from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.school.examples import examples
from retro_minefield.solver import needs
from retro_minefield.solver.gates import GateFinder
from retro_minefield.solver.noguess import NoSuchFieldError
from retro_minefield.solver.position import position_from
from retro_minefield.solver.repertoire import KIND_OF_PATTERN, Repertoire, no_harder_than
from tools.bench.gatecheck import is_needed
from tools.bench.needs import GRID, MINES, deal_needing, is_confirmed


def trial_of(picture, needed, taught):
    rows = picture.split()
    mines = frozenset((x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "*")
    return GateFinder(Grid(len(rows[0]), len(rows)), CORNER, needed, taught).play(mines)


def test_every_pattern_of_the_school_but_the_two_guesses_can_be_needed():
    assert examples().keys() - KIND_OF_PATTERN.keys() == {"50/50", "Guessing"}
    assert KIND_OF_PATTERN.keys() <= examples().keys()


@pytest.mark.parametrize("pattern", KIND_OF_PATTERN)
def test_a_second_opinion_agrees_that_the_field_needs_its_pattern(pattern):
    mines = deal_needing(pattern, seed=1)
    assert len(mines) == MINES
    assert not any(square in mines for square in GRID.corner_area())
    assert is_confirmed(pattern, mines)


@pytest.mark.parametrize(
    ("pattern", "other"), [("1-1", "1-1R"), ("1-2-1", "1-2C"), ("T4", "T3"), ("1>2<1", "T-pattern")]
)
def test_the_second_opinion_tells_patterns_apart(pattern, other):
    mines = deal_needing(pattern, seed=1)
    gate = GateFinder(GRID, CORNER, [pattern], no_harder_than(pattern)).play(frozenset(mines)).gate
    assert not is_needed(other, mines, gate)


@pytest.mark.parametrize("pattern", ["1-2-1", "T4", "2-2-2 corner", "Mine counting"])
def test_a_larger_field_can_need_a_pattern_too(pattern):
    assert is_confirmed(pattern, deal_needing(pattern, 1, Grid(12, 10), 22))


def test_fields_for_a_planted_pattern_differ():
    assert len({frozenset(deal_needing("T4", seed)) for seed in range(8)}) == 8


def test_a_pair_that_is_part_of_a_wall_counts_as_the_wall():
    wall = "... ... *.* ..."
    assert trial_of(wall, ["1-2-1"], no_harder_than("1-2-1")).gate
    assert not trial_of(wall, ["1-2"], no_harder_than("1-2")).gate


def test_a_pattern_that_has_not_been_taught_decides_nothing():
    assert len(trial_of("... ... *.* ...", ["B1"], ["B1", "B2"]).undecided) == 6


@pytest.mark.parametrize("shut_in", ["....*. ....** ...... ......", "....** ....** ...... ......"])
def test_a_square_that_is_shut_in_by_mines_is_decided_only_by_a_player_who_counts(shut_in):
    pairs = no_harder_than("1-1")
    assert trial_of(shut_in, ["1-1"], pairs).undecided
    assert not trial_of(shut_in, ["1-1"], [*pairs, "Mine counting"]).undecided
    # The count is no gate, because one of the two ways to win does without it.
    assert not trial_of(shut_in, ["Mine counting"], pairs).gate


def test_any_two_numbers_covers_the_pairs_that_have_names():
    position = position_from(["###", "13#"], mines=3)
    assert not Repertoire(["B1", "B2", "1-2"]).easiest_proofs(position)
    repertoire = Repertoire(["B1", "B2", "two numbers"])
    assert [repertoire.name_for(proof) for proof in repertoire.easiest_proofs(position)] == ["two numbers"]


def test_the_search_gives_up_after_a_fixed_amount_of_work(monkeypatch):
    monkeypatch.setattr(needs, "_WORK_LIMIT", 5000)
    with pytest.raises(NoSuchFieldError, match="none that needs T4 was found"):
        needs.NeedsDeal(GRID, 2, Random(0), needs=["T4"], taught=no_harder_than("T4")).finish()

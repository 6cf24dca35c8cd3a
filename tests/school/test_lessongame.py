"""The real game that ends a lesson."""

from random import Random

import pytest

from retro_minefield.field.field import Field
from retro_minefield.field.grid import Grid
from retro_minefield.field.highlights import Highlight, kind_of
from retro_minefield.field.squareset import SquareSet
from retro_minefield.school import lessongame
from retro_minefield.school.course import lessons
from retro_minefield.school.examples import examples
from retro_minefield.school.lessongame import LessonGame
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from tools.bench.pupil import Pupil, Skill

LONGEST_TEXT = 330
ONE_NUMBER, TWO_NUMBERS, _, COUNTING, THREE_NUMBERS, *_ = lessons()
every_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.title)
both_ways_to_win = pytest.mark.parametrize("won_by_marking", [True, False])


def game_for(lesson=ONE_NUMBER, seed=0, won_by_marking=False):
    return LessonGame(lesson.game_needs, lesson.patterns_taught, Random(seed), won_by_marking=won_by_marking)


def odds_of(exercise):
    field = exercise.game.field
    return work_out_odds(position_of(field.grid, field.tiles, len(field.mines)))


def shown(exercise, highlight):
    return {square for square, each in exercise.pages[0].highlights.items() if kind_of(each) is highlight}


def assert_the_page_is_true(exercise):
    odds = odds_of(exercise)
    for page in [*exercise.pages, *exercise.proof]:
        assert len(page.text) <= LONGEST_TEXT
    assert shown(exercise, Highlight.SAFE) <= odds.safe
    assert shown(exercise, Highlight.MINE) <= odds.mines


@every_lesson
@both_ways_to_win
def test_show_me_wins_with_taught_patterns_and_cannot_avoid_those_of_the_lesson(lesson, won_by_marking):
    exercise = game_for(lesson, seed=int(won_by_marking), won_by_marking=won_by_marking)
    assert max(exercise.game.grid) <= 8
    topics = set()
    while not exercise.is_over:
        before = exercise.game.revision
        exercise.show_me()
        assert exercise.game.revision == before
        assert exercise.proof
        assert_the_page_is_true(exercise)
        topics.add(exercise.topic)
        exercise.show_me()
        assert exercise.game.revision != before
    assert exercise.game.won
    assert not exercise.is_clean
    assert topics <= lesson.patterns_taught
    assert topics & set(lesson.game_needs)


@every_lesson
def test_hints_are_true_and_taught_in_any_order_of_play(lesson):
    exercise = game_for(lesson, seed=2)
    rng = Random(2)
    while not exercise.is_over:
        for _ in range(3):
            exercise.hint()
            assert_the_page_is_true(exercise)
            assert exercise.topic in lesson.patterns_taught
        odds = odds_of(exercise)
        square = rng.choice(sorted(odds.safe | (odds.mines - set(exercise.game.field.flags))))
        exercise.move(square, as_mine=square in odds.mines)
    assert exercise.game.won


@pytest.mark.parametrize(
    ("lesson", "before", "taught"),
    [
        (TWO_NUMBERS, {Skill.ONE_NUMBER}, {Skill.PAIRS}),
        (COUNTING, {Skill.ONE_NUMBER, Skill.PAIRS}, {Skill.COUNTING}),
        (THREE_NUMBERS, {Skill.ONE_NUMBER, Skill.PAIRS, Skill.COUNTING}, {Skill.SHORT_CHAINS, Skill.BOTH_SIDES}),
    ],
)
def test_the_pupil_wins_either_way_after_the_lesson_and_neither_way_before_it(lesson, before, taught):
    for seed in range(4):
        for skills, wins in ((before, False), (before | taught, True)):
            field = game_for(lesson, seed).game.field
            pupil = Pupil(field, skills)
            pupil.play_until_stuck()
            assert field.is_cleared == wins
            assert (pupil.marks == set(field.mines)) == wins


def test_the_first_game_has_small_numbers_and_much_to_do_with_both_basic_rules():
    for seed in range(10):
        exercise = game_for(seed=seed)
        field = exercise.game.field
        assert max(map(field.number, ~field.mines)) <= 3
        topics = []
        while not exercise.is_over:
            exercise.show_me()
            topics.append(exercise.topic)
            exercise.show_me()
        assert topics.count("B1") >= 3
        assert topics.count("B2") >= 3


@both_ways_to_win
def test_the_first_page_says_how_the_game_is_won_and_right_moves_win_it_cleanly(won_by_marking):
    exercise = game_for(won_by_marking=won_by_marking)
    assert ("every mine is marked" in exercise.pages[0].text) == won_by_marking
    assert ("every safe square is open" in exercise.pages[0].text) != won_by_marking
    field = exercise.game.field
    while not exercise.is_over:
        odds = odds_of(exercise)
        new_mines = odds.mines - set(field.flags) if won_by_marking else set()
        exercise.move(min(new_mines or odds.safe), as_mine=bool(new_mines))
    assert exercise.is_clean
    assert field.flags == field.mines if won_by_marking else field.is_cleared


@pytest.mark.parametrize("as_mine", [True, False])
def test_a_guess_is_not_made_even_if_it_is_lucky_and_a_certain_move_is_shown(as_mine):
    exercise = game_for(TWO_NUMBERS)
    odds = odds_of(exercise)
    uncertain = odds.chances.keys() - odds.safe - odds.mines
    square = min(square for square in uncertain if (square in exercise.game.field.mines) == as_mine)
    before = exercise.game.revision
    exercise.move(square, as_mine=as_mine)
    assert exercise.game.revision == before
    assert "guess" in exercise.pages[0].text
    assert shown(exercise, Highlight.CHOSEN) == {square}
    assert shown(exercise, Highlight.MINE) | shown(exercise, Highlight.SAFE)
    assert exercise.proof
    assert_the_page_is_true(exercise)
    assert not exercise.is_over
    assert not exercise.is_clean


@every_lesson
def test_a_move_against_a_proof_is_not_made_and_is_answered_with_taught_patterns(lesson):
    exercise = game_for(lesson, seed=3)
    odds = odds_of(exercise)
    for square in sorted(odds.safe | odds.mines):
        before = exercise.game.revision
        exercise.move(square, as_mine=square in odds.safe)
        assert exercise.game.revision == before
        assert "mistake" in exercise.pages[0].text
        assert exercise.proof
        assert exercise.topic in lesson.patterns_taught
        assert_the_page_is_true(exercise)


def test_a_mark_toggles_moves_the_counter_and_keeps_its_square_shut():
    exercise = game_for()
    mine = min(odds_of(exercise).mines)
    full = exercise.mine_counter
    exercise.move(mine, as_mine=True)
    exercise.move(mine, as_mine=False)
    assert exercise.mine_counter == full - 1
    exercise.move(mine, as_mine=True)
    assert exercise.mine_counter == full
    assert exercise.is_clean


def test_a_click_on_a_number_opens_its_other_squares_only_when_it_has_all_its_marks():
    exercise = game_for()
    while exercise.topic != "B2":
        exercise.show_me()
    (number,) = shown(exercise, Highlight.EVIDENCE)
    safe = shown(exercise, Highlight.SAFE)
    field = exercise.game.field
    mark = next(square for square in field.grid.neighbours(number) if square in field.flags)
    exercise.move(mark, as_mine=True)
    exercise.move(number, as_mine=False)
    assert not any(square in field.opened for square in safe)
    exercise.move(mark, as_mine=True)
    exercise.move(number, as_mine=False)
    assert all(square in field.opened for square in safe)


def test_the_first_hint_says_only_where_to_look():
    exercise = game_for()
    exercise.hint()
    assert set(exercise.pages[0].highlights.values()) == {Highlight.EVIDENCE}


def test_try_again_restarts_the_same_field():
    exercise = game_for()
    first = exercise.game.field.copy()
    while not exercise.is_over:
        exercise.show_me()
    exercise.try_again()
    field = exercise.game.field
    assert (field.mines, field.opened, field.flags) == (first.mines, first.opened, first.flags)
    assert not exercise.is_over
    assert not exercise.is_clean


def test_a_pair_whose_name_has_not_been_taught_is_explained_by_the_rule_for_pairs(monkeypatch):
    row_of_three = Field(SquareSet(Grid(3, 3), [(0, 2), (2, 2)]))
    row_of_three.open((0, 0))
    monkeypatch.setattr(lessongame, "lesson_field", lambda *_: row_of_three)
    exercise = game_for(TWO_NUMBERS)
    exercise.show_me()
    assert exercise.topic == "1-2C"
    assert shown(exercise, Highlight.MINE) == {(0, 2), (2, 2)}
    assert examples()["two numbers"].rule in exercise.pages[0].text

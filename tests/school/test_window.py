"""Tests of the school's window, driven by mouse and keyboard. The `either` fixture runs a test in both games."""

import json
import shutil
from pathlib import Path

import pytest

from retro_minefield.app.extras.school.sheets import Thumbnail
from retro_minefield.app.fieldview import FieldView
from retro_minefield.field.setup import CLASSIC
from retro_minefield.school.course import lessons
from retro_minefield.school.examples import examples
from retro_minefield.school.progress import Place
from retro_minefield.school.signs import explanations
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.listbox import ListBox
from tests.driver import RIGHT
from tests.layout import assert_tidy
from tests.school.learning import (
    A_LOOK,
    blunder,
    certain_moves,
    click_next,
    go_on,
    in_school,
    on_page,
    progress_of,
    run_of,
    solve,
)

DAY = 24 * 60 * 60
A_MORNING = 1_800_000_000


def on_day(day, start_game):
    """Open the school on this day, counted from 0."""
    play = start_game(seed=1)
    play.app.profile.wall_clock = lambda: A_MORNING + day * DAY
    play.menu("Extras", "School...")
    return play


def open_round(play, title):
    (contents,) = play.widgets(ListBox)
    for top in range(contents.count):
        contents.top.move_to(top)
        for index, line in contents.lines.items():
            if line.cells[0].strip() == title:
                play.click(contents.line_box(index))
                return
    raise AssertionError(f"the list has no line {title}")


def do_round(play, title):
    open_round(play, title)
    while title in on_page(play):
        go_on(play)
    play.click("Lessons")


def at_a_drill(start_game):
    play = in_school(start_game)
    open_round(play, "The rule for pairs")
    play.key("t")
    play.wait(A_LOOK)
    return play


def labels(play):
    return [button.label for button in play.widgets(Button)]


def take_lessons(play):
    """Go on until the window returns to its first page. Return the words of every page, and check each page."""
    boxes = set()
    pages = []
    while run_of(play):
        exercise = run_of(play).exercise
        for _ in range(2 if exercise else 1):
            boxes.add(play.top.box)
            pages.append(on_page(play))
            if exercise and not exercise.is_over:
                solve(play)
        if not run_of(play).slide.page.highlights:  # The ring of a highlight may lie on the field's frame.
            assert_tidy(getattr(play.top, "content", play.top), Size(*play.frame().pens.size))
        click_next(play)
    assert len(boxes) == 1, "the window keeps its size and its place"
    return pages


def test_next_leads_a_newcomer_through_the_core_course_and_each_lesson_says_that_it_is_complete(either):
    play = in_school(either)
    play.click("Continue")
    pages = take_lessons(play)
    core = [lesson.number for lesson in lessons() if not lesson.is_optional]
    assert [number for number in range(1, 10) if f"Lesson {number} is complete" in " ".join(pages)] == core
    first_mention = next(page for page in pages if "nothing is certain" in page.lower())
    assert "Lesson 4: Nothing is certain" in first_mention
    assert f"lesson {len(core) + 1}" in on_page(play)


@pytest.mark.slow
def test_the_optional_lessons_follow_each_other(either):
    play = in_school(either)
    open_round(play, "Lesson 6: Corners (optional)")
    assert f"Lesson {len(lessons())} is complete" in take_lessons(play)[-1]


@pytest.mark.parametrize(("classic", "way_to_win"), [(None, "marked every mine"), (CLASSIC["Beginner"], "opened")])
def test_the_rules_say_how_the_players_own_game_is_won(minefield, minerva, classic, way_to_win):
    for start_game, words in ((minefield, way_to_win), (minerva, "opened")):
        play = in_school(start_game, classic=classic, read_only=True)
        play.key("return", "return")
        assert f"you win when you have {words}" in on_page(play)


def test_continue_reopens_where_the_learner_stopped_in_either_game(minefield, minerva):
    play = in_school(minefield)
    open_round(play, "Equal numbers")
    click_next(play)
    heading = run_of(play).step.heading
    play.key("escape", "f1", "2", "pagedown", "escape")
    later = in_school(minerva)
    later.click("Continue")
    assert run_of(later).step.heading == heading
    assert progress_of(later).place == Place("equal-numbers", 1)


def test_f1_offers_to_continue_once_the_course_is_begun(minefield):
    play = minefield()
    play.key("f1")
    assert "Continue" not in labels(play)
    play.click("Lessons")
    open_round(play, "Equal numbers")
    click_next(play)
    heading = run_of(play).step.heading
    later = minefield()
    later.key("f1")
    later.click("Continue")
    assert run_of(later).step.heading == heading


def test_a_reduced_number_loses_its_marks_and_not_the_mine_that_the_page_finds(minefield):
    play = in_school(minefield)
    open_round(play, "Numbers beside marks")
    play.key("right", "right")
    highlights = run_of(play).slide.page.highlights
    assert "one mine and two mines" in on_page(play)
    assert (highlights[2, 1].needs, highlights[3, 1].needs) == (1, 2)


def test_a_wrong_move_is_followed_by_the_right_one_and_can_be_tried_again(either):
    play = at_a_drill(either)
    exercise = run_of(play).exercise
    right_squares = {square for square, _ in certain_moves(exercise)}
    blunder(play)
    assert "Press Try again, or press Next for the answer." in on_page(play)
    click_next(play)
    assert run_of(play).exercise is exercise
    assert right_squares & run_of(play).slide.page.highlights.keys()
    play.click("Try again")
    assert not exercise.is_over
    assert not play.button("Next").enabled
    assert sum(skill.missed for skill in progress_of(play).skills) == 1


def test_f4_gives_a_hint_and_f1_explains_the_pattern_and_returns_to_the_same_drill(either):
    play = at_a_drill(either)
    run = run_of(play)
    play.key("f4")
    assert run.slide.page.highlights
    play.key("f1")
    assert examples()["1-2C"].title in on_page(play)
    play.click("Return")
    assert run_of(play) is run
    assert not run.exercise.is_over
    play.click("Show me")
    play.click("Why?")
    assert "In full" in on_page(play)


def test_a_double_click_answers_no_drill_unseen(either):
    play = in_school(either)
    open_round(play, "Nothing is certain")
    play.key("t")
    exercise = run_of(play).exercise
    play.click("Nothing is certain")
    play.click(play.widgets(FieldView)[0].box_of((0, 0)))
    click_next(play)
    assert run_of(play).exercise is exercise
    assert exercise.is_clean
    assert not exercise.is_over


def test_a_sign_is_explained_on_the_page_where_it_first_appears(minerva):
    play = in_school(minerva)
    open_round(play, "The rule for pairs")
    first = explanations(run_of(play).slide.page.highlights)
    assert first
    assert all(sentence in on_page(play) for sentence in first)
    click_next(play)
    assert not any(sentence in on_page(play) for sentence in first)


def test_the_lesson_on_counting_draws_the_mine_counter(either):
    play = in_school(either)
    open_round(play, "Count the mines")
    assert "mines not marked" in on_page(play)
    assert run_of(play).slide.mine_counter == 3


def test_a_pattern_falls_due_by_date_and_is_known_only_when_it_is_found_unnamed(either):
    play = on_day(0, either)
    assert not play.button("Today's practice").enabled
    do_round(play, "1-2-2-1 along a wall")
    assert "Nothing is due today, but you can practise early. You have met 1 pattern. Practice" in on_page(play)

    play = on_day(1, either)
    assert "Today's practice has 1 drill." in on_page(play)
    play.click("Today's practice")
    assert "1-2-2-1" not in on_page(play)
    assert "Nothing is certain" not in labels(play)
    take_lessons(play)
    assert "You found 1 with no name given" in on_page(play)
    assert "Nothing is due today" in on_day(3, either).words

    play = on_day(4, either)
    play.click("Today's practice")
    blunder(play)
    play.click("Lessons")
    assert "with no name given" not in on_page(play)
    assert "has 1 drill" in on_day(5, either).words


def test_near_misses_that_are_answered_rightly_do_not_make_a_pattern_known(minefield):
    play = in_school(minefield)
    do_round(play, "Nothing is certain")
    assert [(skill.pattern, skill.right) for skill in progress_of(play).skills] == [("1-2C", 1)]


def test_a_mistake_comes_back_as_the_very_position_on_a_later_day_until_it_is_solved(either):
    play = either(seed=3, no_guess=True, classic=CLASSIC["Expert"])
    play.app.profile.wall_clock = lambda: A_MORNING
    play.referee.finish_dealing()
    opened = set(play.game.field.opened)
    play.click(play.game.field.mines.nth(0))
    play.key("shift+f6")
    play.wait(500)
    play.key("insert")
    assert set(run_of(play).exercise.game.field.opened) == opened
    assert not on_day(0, either).button("Today's practice").enabled

    later = on_day(1, either)
    later.click("Today's practice")
    assert set(run_of(later).exercise.game.field.opened) == opened
    take_lessons(later)
    assert progress_of(later).puzzles == ()


def test_the_sheet_has_every_pattern_and_a_click_teaches_it(either):
    play = in_school(either)
    play.click("Patterns")
    titles = []
    boxes = set()
    while True:
        titles += [thumbnail.label for thumbnail in play.widgets(Thumbnail)]
        boxes.add(play.top.box)
        if not play.button("Next").enabled:
            break
        click_next(play)
    assert titles == [example.title for example in examples().values()]
    assert len(boxes) == 1
    play.click(titles[-1])
    assert titles[-1] in run_of(play).step.heading
    play.click("Patterns")
    assert titles[-1] in labels(play)


def test_progress_of_version_1_is_migrated(minerva, home):
    shutil.copytree(Path(__file__).parents[1] / "storage" / "samples" / "2", home, dirs_exist_ok=True)
    play = in_school(minerva)
    progress = progress_of(play)
    assert [(skill.pattern, skill.right, skill.missed) for skill in progress.skills] == [("1-2C", 3, 1), ("H1", 0, 1)]
    assert set(progress.done) == {"rules", "figure-1", "figure-2", "figure-3", "figure-4", "pair-rule"}
    assert "Today's practice has 2 drills" in on_page(play)
    play.click("Continue")
    saved = json.loads((home / "school.json").read_text())
    assert saved["version"] == 2
    assert saved["skills"][0]["right"] == 3


def test_nothing_is_written_when_saving_is_off(either, home):
    play = in_school(either, read_only=True)
    do_round(play, "Finding mines")
    assert not (home / "school.json").exists()


def test_a_drill_can_be_solved_from_the_keyboard(either):
    play = at_a_drill(either)
    exercise = run_of(play).exercise
    for (x, y), button in certain_moves(exercise):
        if not exercise.is_over:
            to_the_corner = ["left", "up"] * 9
            play.key(*to_the_corner, *["right"] * x, *["down"] * y, "delete" if button is RIGHT else "return")
    assert exercise.is_over
    assert exercise.is_clean


def test_the_school_stops_the_clock_and_costs_no_score(either):
    play = either(seed=1, scored=True)
    play.click(play.safe_squares()[-1])
    play.menu("Extras", "School...")
    play.wait(60_000)
    play.key("escape")
    assert play.referee.clock.running
    assert play.referee.time_shown == 0
    assert play.record.scorable


def test_minervas_note_is_hidden_under_the_school(minerva):
    play = minerva(seed=1)
    play.lose()
    play.key("shift+f6")
    play.wait(500)
    box = play.app.ui.note.root.box
    edge = (box.x, box.bottom - 4, box.right, box.bottom)
    before = play.frame().pens.crop(edge)
    play.app.school.open()
    assert play.frame().pens.crop(edge) != before


def test_a_double_click_on_next_turns_one_page_but_quick_keys_turn_many(either):
    play = in_school(either)
    play.click("Continue")
    click_next(play)
    second_page = on_page(play)
    play.wait(100)
    play.click("Next")
    assert on_page(play) == second_page
    play.key("right")
    assert on_page(play) != second_page

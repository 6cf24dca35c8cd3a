"""Tests of the school's window, driven by mouse and keyboard. The `either` fixture runs a test in both games."""

import json

from retro_minefield.app.fieldview import FieldView
from retro_minefield.school.course import lessons
from retro_minefield.screen.geometry import Size
from tests.driver import LEFT, RIGHT
from tests.layout import assert_tidy


def in_school(start_game, **options):
    """Start a game and open the school. Return the driver, and the state of the open lesson."""
    play = start_game(seed=1, **options)
    play.menu("Extras", "School...")
    return play, play.app.school.lesson_run


def solve(play, lesson_run):
    """Answer the present drill rightly, with the mouse."""
    drill = lesson_run.exercise
    if drill.pattern_proofs:
        proof = drill.pattern_proofs[0]
        for square in proof.squares:
            button = RIGHT if square in proof.mines else LEFT
            field_view = play.widgets(FieldView)[0]
            play.click(field_view.box_of(square), button)
    else:
        play.click("Nothing")
    assert drill.right


def test_every_page_of_the_course_fits_one_window_and_each_lesson_ends_in_a_drill(either):
    play, lesson_run = in_school(either)
    boxes = set()
    for lesson in lessons():
        down_to_the_lesson = ["down"] * (lesson.number - 1)
        play.key("home", *down_to_the_lesson, "return")
        while not lesson_run.exercise:
            boxes.add(play.top.box)
            play.key("right")
        for _ in range(3):
            boxes.add(play.top.box)
            play.key("pagedown")
        assert lesson_run.exercise.example.pattern in lesson.patterns
        content = getattr(play.top, "content", play.top)
        assert_tidy(content, Size(*play.frame().pens.size))
        play.key("s")
    (box,) = boxes
    assert box.y >= 0


def test_mastering_a_lessons_drills_is_remembered_by_both_games_and_leads_to_the_next(either, minerva, home):
    play, lesson_run = in_school(either)
    play.key("down", "d")
    solve(play, lesson_run)
    while not lesson_run.next_lesson:
        play.key("return")
        solve(play, lesson_run)
    play.click("Lesson 3")
    assert "Lesson 3: Take off what you know" in play.words
    saved = json.loads((home / "school.json").read_text())
    assert [skill["streak"] for skill in saved["skills"]] == [2, 2, 2]
    _, run_in_minerva = in_school(minerva)
    assert run_in_minerva.is_finished(lessons()[1])


def test_nothing_is_written_when_saving_is_off(either, home):
    play, lesson_run = in_school(either, read_only=True)
    play.key("d")
    solve(play, lesson_run)
    assert not (home / "school.json").exists()


def test_a_drill_can_be_solved_from_the_keyboard(either):
    play = either(seed=1)
    play.app.school.drill(["1-2C"])
    drill = play.app.school.lesson_run.exercise
    proof = drill.pattern_proofs[0]
    for x, y in proof.squares:
        to_the_corner = ["left", "up"] * 9
        to_the_square = ["right"] * x + ["down"] * y
        answer = "delete" if (x, y) in proof.mines else "return"
        play.key(*to_the_corner, *to_the_square, answer)
    assert drill.right


def test_the_school_stops_the_clock_and_costs_no_score(either):
    play = either(seed=1, scored=True)
    play.click(play.safe_squares()[-1])
    play.menu("Extras", "School...")
    play.wait(60_000)
    play.key("escape")
    assert play.referee.clock.running
    assert play.referee.time_shown == 0
    assert play.record.scorable


def test_an_answered_drill_offers_another_try_in_place_of_an_answer(either):
    play, lesson_run = in_school(either)
    play.key("down", "d")
    solve(play, lesson_run)
    play.click("Try it")
    assert lesson_run.exercise.right is None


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


def test_near_misses_that_are_answered_rightly_do_not_make_a_pattern_known(minefield):
    _, lesson_run = in_school(minefield)
    for _ in range(2):
        lesson_run.open_drills(["1-2C"])
        while lesson_run.exercise.prover.moves():
            lesson_run.drill(["1-2C"])
        lesson_run.declare_nothing()
    skill = lesson_run.progress.skill("1-2C")
    assert skill.right == 2
    assert skill.streak == 0
    assert not skill.is_known

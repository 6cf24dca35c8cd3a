import json

from retro_minefield.app.fieldview import FieldView
from retro_minefield.school.course import lessons
from retro_minefield.screen.geometry import Size
from tests.driver import LEFT, RIGHT
from tests.layout import assert_tidy


def in_school(either, **options):
    play = either(seed=1, **options)
    play.menu("Extras", "School...")
    return play, play.app.school.lesson_run


def solve(play, visit):
    drill = visit.exercise
    if not (found := drill.pattern_proofs):
        play.click("Nothing")
    for square in found[0].squares if found else ():
        play.click(play.widgets(FieldView)[0].box_of(square), RIGHT if square in found[0].mines else LEFT)
    assert drill.right


def test_every_page_of_the_course_fits_one_window_and_each_lesson_ends_in_a_drill(either):
    (play, visit), boxes = in_school(either), set()
    for lesson in lessons():
        play.key("home", *["down"] * (lesson.number - 1), "return")
        while not visit.exercise:
            boxes.add(play.top.box)
            play.key("right")
        for _ in range(3):
            boxes.add(play.top.box)
            play.key("pagedown")
        assert visit.exercise.example.pattern in lesson.patterns
        assert_tidy(getattr(play.top, "content", play.top), Size(*play.frame().pens.size))
        play.key("s")
    (box,) = boxes
    assert box.y >= 0


def test_mastering_a_lessons_drills_is_remembered_by_both_games_and_leads_to_the_next(either, minerva, home):
    play, visit = in_school(either)
    play.key("down", "d")
    solve(play, visit)
    while not visit.next_lesson:
        play.key("return")
        solve(play, visit)
    play.click("Lesson 3")
    assert "Lesson 3: Take off what you know" in play.words
    assert [skill["streak"] for skill in json.loads((home / "school.json").read_text())["skills"]] == [2, 2, 2]
    _, other = in_school(minerva)
    assert other.is_finished(lessons()[1])


def test_nothing_is_written_when_saving_is_off(either, home):
    play, visit = in_school(either, read_only=True)
    play.key("d")
    solve(play, visit)
    assert not (home / "school.json").exists()


def test_a_drill_can_be_solved_from_the_keyboard(either):
    play = either(seed=1)
    play.app.school.drill(["1-2C"])
    drill = play.app.school.lesson_run.exercise
    proof = drill.pattern_proofs[0]
    for x, y in proof.squares:
        play.key(*["left", "up"] * 9, *["right"] * x, *["down"] * y, "delete" if (x, y) in proof.mines else "return")
    assert drill.right


def test_the_school_stops_the_clock_and_costs_no_score(either):
    play = either(seed=1, scored=True)
    play.click(play.safe_squares()[-1])
    play.menu("Extras", "School...")
    play.wait(60_000)
    play.key("escape")
    assert (play.referee.clock.running, play.referee.time_shown, play.record.scorable) == (True, 0, True)


def test_an_answered_drill_offers_another_try_in_place_of_an_answer(either):
    play, visit = in_school(either)
    play.key("down", "d")
    solve(play, visit)
    play.click("Try it")
    assert visit.exercise.right is None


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
    _, visit = in_school(minefield)
    for _ in range(2):
        visit.open_drills(["1-2C"])
        while visit.exercise.prover.moves():
            visit.drill(["1-2C"])
        visit.declare_nothing()
    skill = visit.progress.skill("1-2C")
    assert skill.right == 2
    assert skill.streak == 0
    assert not skill.is_known

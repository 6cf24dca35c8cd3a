"""Where a note stands: off the fatal square, off the field if it can be, and in one place while its pages turn."""

from random import Random

import pytest

from retro_minefield.app.extras.panel import Panel
from retro_minefield.app.note import Note
from retro_minefield.field.setup import CLASSIC
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.text import bundled_font
from retro_minefield.screen.widgets.base import nothing
from retro_minefield.screen.widgets.button import Button
from tests.app.coaching import opened
from tests.fields import WALL
from tests.layout import assert_tidy, inside

LARGE_NOTE = Note(
    "Last Game",
    "You lost after 63.900 s. Estimated time to win: 159.750 s.\n"
    "3BV: 54 of 135   3BV/s: 0.85   Clicks: 101   Efficiency: 0.53\n"
    "Not in a score table of 1993: a classic field.",
    dict.fromkeys(["Why?", "Top ten", "Review", "Replay", "Play again", "Save board"], nothing),
)


def show(play, note):
    panel = Panel(play.referee)
    panel.note = note
    play.app.panels.open(panel)
    play.frame()


def lose_at_random(play, rng):
    play.key("f3")
    play.click((4, 4))
    play.click(rng.choice(list(play.game.field.mines)))


def button_boxes(play):
    return {button.label: button.box for button in play.note.walk() if isinstance(button, Button) and button.label}


@pytest.mark.parametrize("size", CLASSIC)
def test_a_large_note_is_whole_and_never_covers_the_fatal_square(either, size):
    play = either(seed=1, classic=CLASSIC[size])
    rng = Random(1)
    for _ in range(12):
        lose_at_random(play, rng)
        play.move(Point(0, 0))
        show(play, LARGE_NOTE)
        assert not play.note.box.overlap(play.field.box_of(play.game.fatal))
    assert_tidy(getattr(play.note, "content", play.note), Size(*play.frame().pens.size))


def test_beside_a_small_field_a_large_note_covers_no_square(either):
    play = either(seed=1, classic=CLASSIC["Beginner"])
    lose_at_random(play, Random(1))
    show(play, LARGE_NOTE)
    assert not play.note.box.overlap(play.field.box)


@pytest.mark.parametrize("mode", ScreenMode)
@pytest.mark.parametrize("scheme", Scheme)
def test_in_minefield_a_large_note_leaves_the_face_uncovered_and_the_field_too_if_there_is_room(
    minefield, scheme, mode
):
    play = minefield(seed=1, scheme=scheme, mode=mode)
    for name, setup in CLASSIC.items():
        play.app.play_field(setup)
        lose_at_random(play, Random(1))
        show(play, LARGE_NOTE)
        assert inside(play.note.box, play.workbench.room)
        assert not any(map(play.note.box.overlap, play.app.window.header))
        has_room_beside = name == "Beginner" or (name == "Intermediate" and mode is not ScreenMode.HR)
        assert not (has_room_beside and play.note.box.overlap(play.field.box))


def test_a_note_does_not_open_under_the_pointer(either):
    play = either(seed=1, classic=CLASSIC["Expert"])
    for corner in [(0, 0), (29, 0), (0, 15), (29, 15)]:
        play.key("escape")
        play.move(corner)
        show(play, LARGE_NOTE)
        assert not play.note.box.holds(play.point)


def test_the_buttons_stay_in_place_through_a_whole_review(either):
    play = either(seed=3, classic=CLASSIC["Beginner"])
    rng = Random(3)
    for _ in range(4):
        play.click(rng.choice(play.safe_squares()))
    play.lose()
    play.key("shift+f6")
    play.wait(100)
    places = button_boxes(play)
    assert len(play.app.panels.visible.review.guesses) > 1
    for _ in play.app.panels.visible.review.guesses:
        for label in ("Next", "Why", "Why"):
            play.click(places[label])
            assert button_boxes(play) == places


def test_the_last_games_note_comes_back_to_its_place_after_a_replay(either):
    play = either(seed=1, classic=CLASSIC["Beginner"])
    lose_at_random(play, Random(1))
    play.wait(1000)
    place = play.note.box
    play.click(play.note_button("Replay"))
    play.key("escape")
    assert play.note.box == place


def test_a_dragged_note_stays_where_it_was_put_while_its_pages_turn(minefield):
    play = opened(minefield, WALL)
    play.key("f4")
    title_bar = Point(play.note.box.centre.x, play.note.box.y + 3)
    play.press(title_bar)
    play.release(Point(title_bar.x, title_bar.y - 40))
    dragged_to = play.note.box
    play.key("f4", "f4")
    assert play.note.box == dragged_to


def test_a_narrow_note_keeps_each_figure_with_its_name_and_drops_the_end_of_its_title():
    font = bundled_font("VGA-16")
    width = font.width("n" * 20)
    note = Note("Review  2/3  step 1/4", "Time: 3.000 s   3BV: 12   Clicks: 9")
    assert note.wrapped_text(font, width).splitlines() == ["Time: 3.000 s", "3BV: 12   Clicks: 9"]
    assert Note("", "Lost after 12345.678 s.").wrapped_text(font, width).splitlines() == ["Lost after", "12345.678 s."]
    assert note.title_within(font, width) == "Review  2/3"

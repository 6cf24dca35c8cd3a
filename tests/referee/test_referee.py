"""What the referee, which runs one game, enters in the game's record: clicks, the pointer's path and help."""

import pytest

from retro_minefield.field.entries import Action
from retro_minefield.screen.events import MouseButton
from retro_minefield.screen.geometry import Point
from tests.driver import RIGHT
from tests.fields import WALL


def test_both_games_count_every_click_whether_or_not_it_did_anything(either):
    play = either(WALL)
    play.click((3, 0))
    play.click((3, 0))
    play.mark((3, 0))
    play.mark((2, 1))
    play.click((2, 1))
    play.press((3, 3))
    play.release(Point(5, 200))
    assert play.game.clicks == 6
    assert len(play.moves) == 2


def test_a_click_that_does_nothing_does_not_start_the_clock(minerva):
    play = minerva(WALL)
    play.click((0, 0), RIGHT)
    assert play.game.clicks == 1
    assert not play.referee.clock.running


def test_the_pointers_path_is_sampled_in_sixteenths_of_a_square(either):
    play = either(WALL)
    play.mark((2, 1))
    for square in [(3, 0), (3, 1), (3, 2), (3, 3)]:
        play.wait(30)
        play.move(square)
    timed_squares = [(time, x // 16, y // 16) for time, x, y in play.record.path]
    assert timed_squares == [(0, 2, 1), (60, 3, 1), (120, 3, 3)]


def test_help_is_entered_in_the_record(either):
    play = either(WALL)
    play.key("f4")
    assert [entry.action for entry in play.record.entries] == [Action.COACH]


@pytest.mark.parametrize("keys", [[], ["f5"], ["f4"], ["f1"]])
def test_drawing_changes_nothing(either, keys):
    play = either(WALL)
    play.mark((2, 1))
    play.key(*keys)
    entries_before = list(play.record.entries)
    mode_before = play.referee.mode
    assert play.app.frame().same_as(play.app.frame())
    assert play.record.entries == entries_before
    assert play.referee.mode == mode_before


def test_the_field_sees_every_press_and_release_of_every_button(either, monkeypatch):
    play = either(WALL)
    seen = []
    for name in ("press", "release"):
        monkeypatch.setattr(play.field.mouse_buttons, name, lambda button, name=name, **_: seen.append((name, button)))
    events = [(name, button) for name in ("press", "release") for button in MouseButton]
    for name, button in events:
        getattr(play, name)((3, 3), button)
    assert seen == events

"""Minefield's pause, which stops the clock and hides the field."""

import pytest

from retro_minefield.screen.events import WindowEvent
from tests.fields import WALL


def field_picture(play):
    play.move(play.app.window.timer)
    return play.frame().pens.crop(play.field.box.edges)


@pytest.mark.parametrize("key", ["p", "pause"])
def test_a_pause_stops_the_clock_and_takes_no_moves(minefield, key):
    play = minefield(WALL)
    play.click((0, 0))
    play.wait(1000)
    play.key(key)
    assert play.caption.startswith("Paused")
    play.mark((2, 1))
    play.wait(9000)
    play.key(key)
    play.wait(1000)
    assert play.referee.time_shown == 2000
    assert len(play.moves) == 1


def test_a_paused_field_looks_the_same_whatever_has_been_played(minefield):
    play = minefield(WALL)
    play.key("p")
    untouched = field_picture(play)
    play.key("p")
    play.click((0, 0))
    play.mark((2, 1))
    play.key("p")
    assert field_picture(play) == untouched
    play.press((3, 3))
    assert play.field.sunk == []


def test_a_click_on_the_field_ends_the_pause_and_opens_nothing(minefield):
    play = minefield(WALL)
    play.click((0, 0))
    play.key("p")
    play.click((2, 2))
    assert play.referee.is_playing
    assert len(play.moves) == 1


def test_the_players_pause_outlasts_minimising_and_the_tutorial(minefield):
    play = minefield(WALL)
    play.click((0, 0))
    play.key("p")
    play.send(WindowEvent.MINIMISED, WindowEvent.SHOWN)
    play.key("f1", "escape")
    assert play.referee.is_paused


def test_a_new_game_forgets_the_pause(minefield):
    play = minefield(WALL)
    play.key("p", "f3")
    play.click((0, 0))
    play.send(WindowEvent.MINIMISED, WindowEvent.SHOWN)
    assert play.referee.clock.running


def test_a_p_typed_in_a_requester_does_not_pause(minefield):
    play = minefield(WALL)
    play.shortcut("p")
    play.key("p")
    assert not play.referee.is_paused

"""The replay (F9) of a game played at random ends on exactly the picture that the game ended on."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.minerva.settings import Hazard
from retro_minefield.screen.geometry import Point
from tests.driver import play_at_random
from tests.minefield.driver import MinefieldDriver
from tests.minerva.driver import MinervaDriver

MINERVA_SCREEN = (640, 480)


def assert_replay_ends_on_the_last_frame(play, game_picture):
    """Watch the finished game's replay to its end, and compare what `game_picture()` returns before and after."""
    play.wait(1000)
    play.move(Point(0, 0))
    last_frame = game_picture()
    play.key("f9")
    assert game_picture() != last_frame
    play.wait(play.referee.clock.elapsed(0) + 1000)
    assert play.referee.replay.game is not play.game
    assert game_picture() == last_frame
    play.key("left", "right")
    assert game_picture() == last_frame


def pixels_without_note(play, box):
    """Return the pixels in a box of the frame, drawn without the note that holds the replay's controls."""
    play.frame()
    play.app.show_note(None)
    pixels = play.frame().picture().convert("RGB").crop(box).tobytes()
    play.app.show_note(play.app.panels.note)
    return pixels


def assert_minefields_replay_ends_on_the_last_frame(home, seed, countdown):
    play = MinefieldDriver(home, seed=seed, level=Level.CUSTOM, custom=Setup(7, 6, 12, countdown))
    play_at_random(play, Random(seed))
    assert_replay_ends_on_the_last_frame(play, lambda: pixels_without_note(play, play.workbench.room.edges))


@pytest.mark.slow
@settings(max_examples=30)
@given(st.integers(0, 2**32), st.none() | st.integers(1, 40))
def test_a_minefield_replay_ends_on_the_last_frame_of_its_game(home, seed, countdown):
    assert_minefields_replay_ends_on_the_last_frame(home, seed, countdown)


@pytest.mark.parametrize("countdown", [None, 5])
def test_one_minefield_replay_ends_on_the_last_frame_of_its_game(home, countdown):
    assert_minefields_replay_ends_on_the_last_frame(home, seed=1, countdown=countdown)


def assert_minervas_replay_ends_on_the_last_frame(home, seed, hazards, two_flags):
    play = MinervaDriver(home, seed=seed, hazards=tuple(hazards), two_flags=two_flags)
    play_at_random(play, Random(seed))
    caption_left, _, caption_right, _ = play.status.message_pane.box.edges
    caption_bottom = 26
    width, height = MINERVA_SCREEN
    all_but_the_caption = [
        (0, 0, caption_left, height),
        (caption_left, caption_bottom, caption_right, height),
        (caption_right, 0, width, height),
    ]
    assert_replay_ends_on_the_last_frame(play, lambda: [pixels_without_note(play, box) for box in all_but_the_caption])


@pytest.mark.slow
@settings(max_examples=30)
@given(st.integers(0, 2**32), st.sets(st.sampled_from(Hazard)), st.booleans())
def test_a_minerva_replay_ends_on_the_last_frame_of_its_game(home, seed, hazards, two_flags):
    assert_minervas_replay_ends_on_the_last_frame(home, seed, hazards, two_flags)


@pytest.mark.parametrize("hazards", [(), tuple(Hazard)], ids=["no hazard", "every hazard"])
def test_one_minerva_replay_ends_on_the_last_frame_of_its_game(home, hazards):
    assert_minervas_replay_ends_on_the_last_frame(home, seed=1, hazards=hazards, two_flags=True)

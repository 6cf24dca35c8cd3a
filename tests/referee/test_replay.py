"""Watching a replay (F9): seeking, pausing, changing the speed, and taking the game over."""

from retro_minefield.field.clock import seconds_since_1970
from retro_minefield.field.grid import Grid
from retro_minefield.field.rules import standard_rules
from retro_minefield.minerva.settings import FieldSize
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.referee import Referee
from retro_minefield.referee.replay import LEAD_IN
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.geometry import Box, Point
from tests.fields import WALL
from tests.layout import inside


def start_watching(either):
    """Lose a game in five moves that are ten seconds apart, and start its replay."""
    play = either(WALL)
    for square in [(3, 0), (3, 1), (3, 2), (3, 4), (2, 2)]:
        play.click(square)
        play.wait(10_000)
    play.key("f9")
    return play


def test_the_slider_and_the_keys_seek(either):
    play = start_watching(either)
    (slider,) = [widget for widget in play.note.walk() if hasattr(widget, "knob")]
    play.press(slider.knob)
    play.release(Point(slider.box.centre.x + 10, slider.box.y))
    assert play.referee.shown_game.moves == 3
    for key, moves in [("pageup", 2), ("end", 5), ("home", 0)]:
        play.key(key)
        assert play.referee.shown_game.moves == moves


def test_the_speed_changes(either):
    play = start_watching(either)
    play.key("up", "up")
    play.wait(5150)
    assert play.referee.time_shown == 20_000
    play.click(play.note_button("x4"))
    play.click(play.note_button("x8"))
    play.wait(4000)
    assert play.referee.time_shown == 21_000


def test_the_pointer_moves_as_it_did(either):
    play = either(WALL)
    play.click((3, 0))
    for y in range(1, 5):
        play.wait(500)
        play.move((3, y))
    play.wait(500)
    play.click((2, 2))
    play.key("f9")
    play.wait(LEAD_IN + 200)
    seen = []
    for _ in range(5):
        play.frame()
        seen.append(play.field.cell_at(play.field.replayed_pointer))
        play.wait(500)
    assert seen == [(3, y) for y in range(5)]


def test_a_replay_can_be_taken_over_from_any_point(either):
    play = start_watching(either)
    play.wait(LEAD_IN + 15_000)
    play.click(play.note_button("Take over"))
    assert len(play.moves) == 2
    assert play.referee.time_shown == 15_000
    assert play.note is None
    assert not play.record.scorable
    play.mark((2, 2))
    play.wait(1000)
    assert len(play.moves) == 3
    assert play.referee.time_shown == 16_000


def test_a_replay_taken_over_at_its_end_goes_on_from_before_the_last_move(either):
    play = start_watching(either)
    play.key("end", "insert")
    assert len(play.moves) == 4
    assert not play.game.over


def test_a_field_that_does_not_fit_scrolls_to_every_move(either):
    play = either()
    for grid in (Grid(30, 24), Grid(8, 30), Grid(255, 255)):
        recorder = Referee(Dealer(1), GameSpec(standard_rules(play.app.game_id), grid, 5), seconds_since_1970)
        corners = [(grid.columns - 1, grid.rows - 1), (0, 0)]
        for square in corners:
            recorder.click(Click.MARK, square)
        play.referee.watch(recorder.record)
        for square in corners:
            play.key("right")
            assert play.field.shows(square)
            assert inside(play.field.box, Box(0, 0, *play.frame().pens.size))


def test_controls_that_stand_on_minervas_menu_bar_take_its_clicks(minerva):
    play = minerva(size=FieldSize.LARGE)
    play.lose()
    play.key("f9")
    play.click(play.note_button("Pause"))
    assert play.desktop.idle
    assert not play.referee.replay.playing


def test_a_replay_keeps_time_pauses_and_steps(either):
    play = either(WALL)
    for square in [(2, 0), (2, 4), (2, 2)]:
        play.click(square)
        play.wait(2000)
    play.key("f9")
    play.wait(LEAD_IN + 1999)  # Just before the second move.
    assert play.caption.startswith("Replay 1/3")
    play.click(play.note_button("Pause"))
    play.wait(9000)
    play.click((3, 3))
    assert play.caption.startswith("Replay 1/3")
    play.click(play.note_button(">"))
    assert play.caption == "Replay 2/3: 2.000 s"
    play.click(play.note_button("<"))
    play.key("space")
    play.wait(2000)
    assert play.caption.startswith("Replay 2/3")

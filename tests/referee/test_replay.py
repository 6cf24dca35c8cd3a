from retro_minefield.field.clock import seconds_since_1970
from retro_minefield.field.grid import Grid
from retro_minefield.field.rules import standard_rules
from retro_minefield.minerva.settings import FieldSize
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.geometry import Point
from tests.fields import WALL
from tests.layout import inside


def watched(either):
    play = either(WALL)
    for square in [(3, 0), (3, 1), (3, 2), (3, 4), (2, 2)]:
        play.click(square)
        play.wait(10_000)
    play.key("f9")
    return play


def test_the_slider_and_the_keys_seek(either):
    play = watched(either)
    (slider,) = (widget for widget in play.note.walk() if hasattr(widget, "knob"))
    play.press(slider.knob)
    play.release(Point(slider.box.centre.x + 10, slider.box.y))
    assert play.referee.shown_game.moves == 3
    for key, moves in [("pageup", 2), ("end", 5), ("home", 0)]:
        play.key(key)
        assert play.referee.shown_game.moves == moves


def test_the_speed_changes(either):
    play = watched(either)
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
    play.wait(600 + 200)
    seen = []
    for _ in range(5):
        play.frame()
        seen.append(play.field.cell_at(play.field.replayed_pointer))
        play.wait(500)
    assert seen == [(3, y) for y in range(5)]


def test_a_replay_can_be_taken_over_from_any_point(either):
    play = watched(either)
    play.wait(600 + 15_000)
    play.click(play.note_button("Take over"))
    assert (len(play.moves), play.referee.time_shown, play.note, play.record.scorable) == (2, 15_000, None, False)
    play.mark((2, 2))
    play.wait(1000)
    assert (len(play.moves), play.referee.time_shown) == (3, 16_000)


def test_taken_over_at_its_end_it_goes_on_from_before_the_last_move(either):
    play = watched(either)
    play.key("end", "insert")
    assert (len(play.moves), play.game.over) == (4, False)


def test_a_field_that_does_not_fit_scrolls_to_every_move(either):
    play = either()
    for grid in (Grid(30, 24), Grid(8, 30), Grid(255, 255)):
        other = Referee(Dealer(1), GameSpec(standard_rules(play.app.game_id), grid, 5), seconds_since_1970)
        corners = [(grid.columns - 1, grid.rows - 1), (0, 0)]
        for square in corners:
            other.click(Click.MARK, square)
        play.referee.watch(other.record)
        for square in corners:
            play.key("right")
            assert play.field.shows(square)
            assert inside(play.field.box, play.field.box._make((0, 0, *play.frame().pens.size)))


def test_controls_that_stand_on_minervas_menu_bar_take_its_clicks(minerva):
    play = minerva(size=FieldSize.LARGE)
    play.lose()
    play.key("f9")
    play.click(play.note_button("Pause"))
    assert (play.desktop.idle, play.referee.replay.playing) == (True, False)

"""Playing Minefield in its window: the mouse, the counters, the levels, scrolling, and how the squares look."""

from itertools import permutations

import pytest

from retro_minefield.field.field import Tile
from retro_minefield.field.game import Outcome
from retro_minefield.field.grid import Grid
from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.look import TEXT
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import Level
from retro_minefield.minefield.tiles import Face
from retro_minefield.screen.events import Wheel, WindowEvent
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.text import bundled_font
from tests.driver import LEFT, RIGHT, pen_map
from tests.minefield.boards import TWO_CORNERS


def test_counter_face_and_timer_stand_left_middle_and_right_above_the_field(minefield):
    window = minefield().app.window
    field = window.field.box
    assert abs(window.counter.box.x - field.x) <= 2
    assert window.face.box.centre.x == field.centre.x
    assert abs(window.timer.box.right - field.right) <= 2
    assert all(part.box.bottom < field.y for part in (window.counter, window.face, window.timer))
    assert window.counter.text == "0010"


@pytest.mark.parametrize("button", [LEFT, RIGHT])
def test_the_timer_starts_with_the_first_action_and_shows_whole_seconds(minefield, button):
    play = minefield(TWO_CORNERS)
    play.wait(5000)
    assert play.app.wake_at() is None
    play.click((1, 1), button)
    play.wait(2999)
    assert play.app.window.timer.text == "0002"
    assert play.referee.clock.elapsed(play.now) == 2999


@pytest.mark.parametrize("finish", [lambda play: play.click((1, 1)), lambda play: play.lose(), lambda play: play.win()])
def test_the_face_starts_a_new_game_at_any_time(minefield, finish):
    play = minefield(TWO_CORNERS)
    finish(play)
    play.click(play.app.window.face)
    assert not play.moves
    assert play.app.window.face.face is Face.SMILING


def test_a_square_sinks_on_press_follows_the_drag_and_opens_on_release(minefield):
    play = minefield(TWO_CORNERS)
    play.press((0, 0))
    play.move((1, 0))
    assert play.app.window.face.face is Face.PRESSED
    assert not play.game.field.opened
    assert pen_map(play.frame().pens, play.field.box_of((1, 0)))[0].startswith("1111")
    assert pen_map(play.frame().pens, play.field.box_of((0, 0)))[0].startswith("2222")
    play.release()
    assert list(play.game.field.opened) == [(1, 0)]


def test_dragging_off_the_field_cancels(minefield):
    play = minefield(TWO_CORNERS)
    play.press((0, 0))
    play.release(Point(0, 255))
    assert not play.moves


@pytest.mark.parametrize(
    "sequence", list(permutations(["left up", "right down", "right up", "focus lost", "pointer left"]))
)
def test_no_sequence_of_buttons_and_focus_leaves_a_square_pressed(minefield, sequence):
    play = minefield(TWO_CORNERS)
    steps = {
        "left up": play.release,
        "right down": lambda: play.press(None, RIGHT),
        "right up": lambda: play.release(None, RIGHT),
        "focus lost": lambda: play.send(WindowEvent.FOCUS_LOST),
        "pointer left": lambda: play.send(WindowEvent.POINTER_LEFT),
    }
    opens = sequence.index("left up") < min(sequence.index("focus lost"), sequence.index("right down"))
    play.press((1, 1))
    for step in sequence:
        steps[step]()
    play.release(None, RIGHT)
    assert play.field.sunk == []
    assert ((1, 1) in play.game.field.opened) == opens
    play.click((1, 0))
    assert (1, 0) in play.game.field.opened


@pytest.mark.parametrize(("scheme", "inverse"), [(Scheme.WB2, (85, 85, 85)), (Scheme.WB13, (255, 170, 85))])
def test_a_mine_inverts_colour_0_once_for_a_fifth_of_a_second(minefield, scheme, inverse):
    play = minefield(TWO_CORNERS, scheme=scheme)
    usual = list(play.frame().palette)
    play.click((0, 0))
    assert play.app.window.face.face is Face.GLUM
    play.wait(199)
    assert play.frame().palette == [inverse, *usual[1:]]
    play.wait(1)
    play.click((3, 3))
    assert play.frame().palette == usual


def test_too_many_marks_show_a_negative_counter(minefield):
    play = minefield(TWO_CORNERS)
    for x in range(4):
        play.mark((x, 1))
    assert play.app.window.counter.text == "-002"


def test_ctrl_click_and_space_mark_instead_of_stepping(minefield):
    play = minefield(TWO_CORNERS)
    play.click((0, 0), ctrl=True)
    play.move((3, 3))
    play.key("space")
    assert play.app.window.face.face is Face.SUNGLASSES


@pytest.mark.parametrize(("safe_start", "outcome"), [(True, None), (False, Outcome.LOST)])
def test_safe_start_can_be_turned_off(minefield, safe_start, outcome):
    play = minefield(safe_start=safe_start)
    play.click(play.game.field.mines.nth(0))
    assert play.game.outcome is outcome


def test_there_is_no_chording(minefield):
    play = minefield(TWO_CORNERS)
    play.click((1, 1))
    play.mark((0, 0))
    play.press((1, 1))
    play.click(None, RIGHT)
    play.release()
    assert len(play.game.field.opened) == 1


@pytest.mark.parametrize(("key", "grid", "mines"), [("b", (10, 10), 10), ("i", (15, 15), 35), ("e", (22, 18), 80)])
@pytest.mark.parametrize("scheme", Scheme)
@pytest.mark.parametrize("mode", ScreenMode)
def test_preset_levels_fit_every_screen_without_scrolling(minefield, key, grid, mines, scheme, mode):
    play = minefield(scheme=scheme, mode=mode)
    play.shortcut(key)
    assert play.game.grid == grid
    assert len(play.game.field.mines) == mines
    assert not play.top.scrollers
    assert play.top.box == play.workbench.room.centred(play.top.size)
    assert play.top.size.fits(play.workbench.room.size)


@pytest.mark.parametrize("mode", ScreenMode)
def test_suicidal_is_the_largest_field_that_fits_with_a_fifth_mined(minefield, mode):
    play = minefield(mode=mode, level=Level.SUICIDAL)
    room = play.workbench.room
    window = play.top.box
    tile = play.field.tile
    assert not play.top.scrollers
    assert 0 <= room.width - window.width < tile.width
    assert 0 <= room.height - window.height < tile.height
    assert len(play.game.field.mines) == play.game.grid.area // 5
    if mode is ScreenMode.SHRL:
        assert 450 <= len(play.game.field.mines) <= 550


def test_a_large_field_scrolls_by_keys_wheel_and_scrollers(minefield):
    play = minefield(level=Level.CUSTOM, custom=Setup(100_000, 100, 1000))
    field = play.field
    across = play.top.scrollers[False]  # The key says whether the scroller is vertical.

    def corner():
        return field.cell_at(field.box.origin)

    play.move((field.columns[-1], field.rows[-1]))
    play.key("right", "down", "left")
    assert corner() == (1, 1)
    play.send(Wheel(0, 1))
    assert corner() == (1, 4)
    play.press(across.more)
    play.wait(400)
    play.release()
    assert corner() == (4, 4)
    play.click(across.slider)
    assert corner() == (4 + len(field.columns), 4)
    play.press(across.slider.knob)
    play.release(Point(639, 0))
    play.key(*["shift+down"] * 6)
    play.click(Point(field.box.right - 1, field.box.bottom - 1), RIGHT)
    assert list(play.game.field.flags) == [(99_999, 99)]


def test_the_wheel_scrolls_sideways_when_that_is_the_only_way(minefield):
    play = minefield(level=Level.CUSTOM, custom=Setup(200, 5, 10))
    play.send(Wheel(0, 2))
    assert play.field.columns[0] == 6


def test_the_mines_self_destruct_when_the_countdown_runs_out(minefield):
    play = minefield(level=Level.CUSTOM, custom=Setup(9, 9, 30, countdown=3))
    play.wait(9000)
    assert play.app.window.timer.text == "0003"
    play.mark(play.safe_squares()[0])
    play.wait(2999)
    assert play.app.window.timer.text == "0001"
    assert play.game.outcome is None
    play.wait(1)
    assert play.app.window.timer.text == "0000"
    assert play.game.outcome is Outcome.LOST
    assert play.frame().palette[0] == (85, 85, 85)
    assert all(play.game.tile(mine) == Tile.MINE for mine in play.game.field.mines)


@pytest.mark.parametrize(
    ("mode", "screen", "square"),
    [
        (ScreenMode.HR, (640, 256), (22, 11)),
        (ScreenMode.HRL, (640, 512), (22, 22)),
        (ScreenMode.SHR, (1280, 256), (44, 11)),
        (ScreenMode.SHRL, (1280, 512), (44, 22)),
    ],
)
def test_each_mode_has_its_screen_its_squares_and_four_pens(minefield, mode, screen, square):
    play = minefield(mode=mode)
    assert play.frame().pens.size == screen
    assert play.field.tile == square
    assert play.frame().pens.getextrema() == (0, 3)


def test_the_window_drags_as_an_outline_and_stays_on_the_screen(minefield):
    play = minefield()
    start = play.top.box
    play.press(Point(start.x + 120, start.y + 4))
    play.move(Point(start.x + 100, start.y + 9))
    assert play.top.box == start
    assert play.top.outline == start.moved(-20, 5)
    play.release(Point(0, 0))
    assert play.top.box.origin == (0, 11)
    play.click(play.app.window.face)
    assert play.top.box.origin == (0, 11)


@pytest.mark.parametrize("scheme", Scheme)
def test_the_close_gadget_quits(minefield, scheme):
    play = minefield(scheme=scheme)
    play.click(Point(play.top.box.x + 10, play.top.box.y + 5))
    assert play.app.finished


@pytest.mark.parametrize("scheme", Scheme)
@pytest.mark.parametrize("mode", ScreenMode)
def test_squares_look_raised_and_no_two_look_alike(minefield, scheme, mode):
    play = minefield(scheme=scheme, mode=mode)
    frame = play.frame()
    box = play.field.box_of((3, 3))

    def brightness(point):
        return sum(frame.palette[frame.pens.getpixel(point)])

    lower_right = Point(box.right - 1, box.bottom - 1)
    assert brightness(box.origin) > brightness(box.centre) > brightness(lower_right)
    tile_count = Tile.WRONG_FLAG + 1
    different_pictures = {*play.field.tiles.pixels, play.field.tiles.sunk}
    assert len(different_pictures) == tile_count + 1


def test_numbers_marks_and_counters_are_in_the_game_font(minefield):
    tiles = minefield().field.tiles
    assert tiles.font is bundled_font("Minefield-11")
    for tile, character in ((3, "3"), (Tile.FLAG, "X"), (Tile.DOUBT, "?")):
        inside_bevel = tiles.draw(tile).image.crop((2, 1, 20, 10))
        drawn = inside_bevel.point(lambda pen: 255 if pen == TEXT else 0, "1")
        lettering = tiles.lettering(character)
        assert drawn.crop(drawn.getbbox()).tobytes() == lettering.crop(lettering.getbbox()).tobytes()


def test_the_smallest_and_fullest_custom_fields_can_be_won(minefield):
    for setup in (Setup(2, 1, 1), Setup(3, 3, 8)):
        play = minefield(level=Level.CUSTOM, custom=setup)
        play.click((0, 0))
        for mine in play.game.field.mines:
            play.mark(mine)
        assert play.game.outcome is Outcome.WON
        assert play.game.grid == Grid(setup.columns, setup.rows)
        assert play.workbench.idle


def test_the_bar_says_what_is_left_to_do_and_how_the_game_ended(minefield):
    play = minefield(TWO_CORNERS)
    play.click((3, 0))
    play.click((0, 3))
    assert "Mark each one" in play.screen_title
    play.click((0, 0))
    assert "That was a mine" in play.screen_title
    play = minefield(level=Level.CUSTOM, custom=Setup(5, 5, 5, countdown=1))
    play.mark((0, 0))
    play.wait(1000)
    assert "Time is up" in play.screen_title

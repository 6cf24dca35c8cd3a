"""Checks Minerva's keys, mouse, menus and status bar."""

import pytest

from retro_minefield.field.field import Tile
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.menubar import access_letters
from retro_minefield.minerva.settings import Exterior, FieldSize, Hazard, MinervaLevel, SuperClick
from retro_minefield.screen.events import PointerMoved, Typed, WindowEvent
from retro_minefield.screen.geometry import Point
from tests.driver import LEFT, RIGHT
from tests.fields import WALL
from tests.layout import inside


@pytest.mark.parametrize("key", ["return", "space", "insert"])
def test_a_step_key_opens_the_square_under_the_cursor(minerva, key):
    play = minerva(WALL)
    play.key("right", "right", key)
    assert play.game.tile((2, 0)) == 1


@pytest.mark.parametrize("key", ["delete", "+", "-", "*", "/"])
@pytest.mark.parametrize("left_handed", [False, True])
def test_a_mark_key_flags_the_square_for_either_hand(minerva, key, left_handed):
    play = minerva(WALL, left_handed=left_handed)
    play.key("pageup")
    if key == "delete":
        play.key(key)
    else:
        play.send(Typed(key))
    assert play.game.tile((3, 0)) == Tile.FLAG


def test_arrows_stay_on_the_field_unless_shift_is_down(minerva):
    play = minerva()
    play.key("left", "up", "down", *["right"] * 12)
    assert play.cursor == (9, 1)
    play.key("shift+right")
    assert play.cursor is None
    play.key("down")
    assert play.cursor == (9, 2)


@pytest.mark.parametrize(
    ("key", "field_corner", "screen_corner"),
    [
        ("home", (0, 0), (0, 0)),
        ("pageup", (9, 0), (639, 0)),
        ("end", (0, 9), (0, 479)),
        ("pagedown", (9, 9), (639, 479)),
    ],
)
def test_a_corner_key_goes_to_a_corner_of_the_field_or_with_shift_the_screen(minerva, key, field_corner, screen_corner):
    play = minerva()
    play.key("down", key)
    assert play.cursor == field_corner
    play.key(f"shift+{key}")
    assert play.desktop.cursor.point == pytest.approx(screen_corner, abs=8)


def test_the_keys_click_on_the_status_bar_too(minerva):
    play = minerva()
    play.key("shift+home", "return")
    assert play.app.settings.size is FieldSize.MEDIUM


@pytest.mark.parametrize(
    ("lock", "let_go", "tile"),
    [
        ("ctrl+left", lambda play: play.key("ctrl+left"), 1),
        ("ctrl+left", lambda play: play.key("return"), 1),
        ("ctrl+left", lambda play: play.click(None, LEFT), 1),
        ("ctrl+right", lambda play: play.key("ctrl+right"), Tile.FLAG),
        ("ctrl+right", lambda play: play.key("delete"), Tile.FLAG),
        ("ctrl+right", lambda play: play.click(None, RIGHT), Tile.FLAG),
        ("ctrl+left", lambda play: play.send(WindowEvent.FOCUS_LOST), Tile.COVERED),
    ],
)
def test_a_locked_button_stays_down_until_it_is_let_go(minerva, lock, let_go, tile):
    play = minerva(WALL)
    if lock == "ctrl+left":
        # A step acts on the release, so the pressed square follows the cursor to (3, 0).
        play.key("right", "right", lock, "right")
        assert "locked" in play.caption
        assert play.field.sunk == [(3, 0)]
        assert play.moves == []
    else:
        # A mark acts on the press, so the flag stays on (3, 0) when the cursor moves on.
        play.key("right", "right", "right", lock, "right")
        assert "locked" in play.caption
        assert play.field.sunk == []
        assert len(play.moves) == 1
    let_go(play)
    assert play.game.tile((3, 0)) == tile
    assert "locked" not in play.caption


def test_letters_choose_the_size_and_level_but_not_in_a_dialog(minerva):
    play = minerva()
    chosen = []
    for letters in ("md", "LH", "si", "e"):
        play.type(letters)
        chosen.append(f"{play.status.size_pane.label} {play.status.level_pane.label}")
    assert chosen == ["Medium Difficult", "Large Hard", "Small Impossible", "Small Easy"]
    play.key("f1", "l")
    assert play.top.title == "Keys"
    assert play.app.settings.size == FieldSize.SMALL


def test_the_status_bar_rotates_forwards_on_a_step_and_backwards_on_a_mark(minerva):
    play = minerva()
    play.click(play.status.size_pane, RIGHT)
    play.click(play.status.level_pane)
    assert play.app.settings.size == FieldSize.LARGE
    assert play.app.settings.level == MinervaLevel.DIFFICULT
    assert play.status.box.bottom <= play.desktop.menus.lay_out_bar().box.y


def test_the_menus_hold_what_the_manual_lists_and_each_item_has_its_own_letter(minerva):
    play = minerva()
    play.frame()
    menus = {title.label: [item.label for item in title.items if item.label] for title in play.desktop.menus.titles}
    del menus["Extras"]
    assert menus == {
        "Game": ["New Game", "Hint", "Pause", "Reset All Scores...", "Quit"],
        "Settings": ["Level", "Size", "Exterior", "Options...", "Color Editor..."],
        "Hazards": ["Rocks", "Detector", "Teleport", "Jumping mines"],
        "Info": ["High Score...", "Story...", "Credits..."],
        "Help": ["Icons...", "Keys...", "Learn to Play..."],
    }
    for title in play.desktop.menus.titles:
        letters = [letter for letter in access_letters(title.items) if letter]
        assert len(set(letters)) == len([item for item in title.items if item.label])


@pytest.mark.parametrize(("key", "titles"), [("right", [1, 2, 3, 4, 5, 0]), ("left", [5, 4, 3, 2, 1, 0])])
def test_each_sideways_arrow_moves_one_title_along_the_bar_and_opens_no_submenu(minerva, key, titles):
    play = minerva()
    play.key("f10")
    for title in titles:
        play.key(key)
        assert play.desktop.menus.path[0] == title
        assert len(play.desktop.menus.lists()) == 2


@pytest.mark.parametrize(
    "keys",
    [
        ["alt+s", "e", "s"],
        ["alt+s", "down", "down", "return", "up", "return"],
        ["f10", "right", "up", "up", "up", "right", "down", "down", "space"],
        ["f10", "right", "down", "down", "down", "right", "up", "return"],
        ["alt+s", "l", "escape", "e", "s"],
    ],
)
def test_menus_work_from_the_keyboard(minerva, keys):
    play = minerva()
    game = play.game
    play.key(*keys)
    assert play.app.settings.exterior == Exterior.SEA
    assert play.game == game
    assert play.desktop.idle


def test_hazards_are_switches_that_combine(minerva):
    play = minerva()
    for hazard in ("Teleport", "Rocks", "Detector", "Teleport"):
        play.menu("Hazards", hazard)
    assert play.game.rules.hazards == (Hazard.ROCKS, Hazard.DETECTOR)


def test_a_click_outside_a_menu_only_closes_it(minerva):
    play = minerva()
    play.point_at_item("Help")
    play.click((0, 9))
    assert play.desktop.idle
    assert play.moves == []


@pytest.mark.parametrize("autodrop", [False, True])
def test_autodrop_menus_open_on_hover_and_close_on_leaving(minerva, autodrop):
    play = minerva(autodrop=autodrop)
    play.move(Point(20, 36))
    assert play.desktop.idle != autodrop
    play.move(Point(600, 400))
    assert play.desktop.idle


def test_options_work_by_mouse_and_keys_and_cancel_keeps_the_old(minerva):
    play = minerva()
    game = play.game
    play.menu("Settings", "Options...")
    play.key("down", "tab", "tab", "down")
    play.choose("SuperClick", SuperClick.NONE)
    play.choose("Values", False)
    play.choose("Sound", False)
    play.key("return", "alt+s", "o", "down", "escape")
    chosen = play.app.settings
    assert chosen.two_flags
    assert chosen.autodrop
    assert chosen.superclick == SuperClick.NONE
    assert not chosen.values_3d
    assert not chosen.sound
    assert not chosen.left_handed
    assert play.game == game
    play.mark((9, 9))
    assert play.beeps == []


def test_left_handed_swaps_the_buttons_everywhere_and_mirrors_the_cursor(minerva):
    play = minerva(WALL, left_handed=True)
    play.click((2, 1), LEFT)
    play.click((2, 2), LEFT, ctrl=True)
    play.click((2, 0), RIGHT)
    assert [play.game.tile((2, y)) for y in range(3)] == [1, Tile.FLAG, Tile.FLAG]
    play.click(play.status.size_pane, RIGHT)
    assert play.app.settings.size is FieldSize.MEDIUM
    play.move(Point(600, 30))
    pens = play.frame().pens
    assert pens.getpixel((595, 37)) == style.WHITE, "the cursor lies to the left of its tip"
    assert pens.getpixel((605, 37)) == style.GREY, "the bare menu bar lies to the right"


@pytest.mark.parametrize("pointer_obeys", [True, False])
def test_a_click_lands_on_the_cursor_whether_or_not_the_real_pointer_followed(minerva, pointer_obeys):
    play = minerva(seed=1, pointer_obeys=pointer_obeys)
    play.move((2, 9))
    play.key(*["right"] * 6)
    play.send(WindowEvent.POINTER_LEFT, PointerMoved(play.point))
    play.click(None, RIGHT)
    play.point = Point(play.point.x + 3, play.point.y - 26)
    play.send(PointerMoved(play.point))
    play.click(None, RIGHT)
    assert set(play.game.field.flags) == {(8, 9), (8, 8)}


def test_late_reports_of_the_pointers_moves_do_not_move_the_cursor_again(minerva):
    play = minerva(pointer_obeys=False)
    play.move((0, 9))
    play.key("right", "right", "right")
    for x in (1, 2, 3):
        aimed = play.field.aim((x, 9))
        play.send(PointerMoved(Point(aimed.x, aimed.y + 1)))
        assert play.cursor == (3, 9)


@pytest.mark.parametrize("size", FieldSize)
def test_every_field_fits_640_by_480_in_16_colours(minerva, size):
    play = minerva(size=size)
    frame = play.frame()
    assert frame.pens.size == (640, 480)
    assert len(frame.palette) == 16
    _, highest_pen = frame.pens.getextrema()
    assert highest_pen < 16
    assert inside(play.field.box, play.top.box)
    assert play.field.box.y > play.desktop.menus.lay_out_bar().box.bottom

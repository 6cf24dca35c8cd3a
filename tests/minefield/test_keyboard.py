"""Minefield can be played, and its dialogs used, with the keyboard alone."""

import pytest

from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.minefield.levels import Level
from retro_minefield.screen.events import WindowEvent
from retro_minefield.screen.widgets.button import Button
from tests.fields import WALL


@pytest.mark.parametrize("mode", ScreenMode)
@pytest.mark.parametrize("pointer_obeys", [True, False])
def test_a_game_is_won_with_the_arrows_return_and_space(minefield, mode, pointer_obeys):
    play = minefield(WALL, mode=mode)
    if not pointer_obeys:
        play.serve_requests = lambda: None
    to_the_corner = ["left", "up"] * 5
    mark_the_wall = ["down", "space"] * 3
    play.key(*to_the_corner, "return")
    play.key("right", "right", *mark_the_wall)
    assert play.game.won
    assert len(play.game.field.opened) == 10


def test_return_on_a_number_chords_when_chords_are_on(minefield):
    play = minefield(WALL, mouse=MouseStyle.CHORDS)
    play.click((0, 0))
    play.mark((2, 1))
    play.key("left", "up", "return")
    assert (2, 0) in play.game.field.opened


def test_the_arrows_scroll_only_at_the_edge_and_stop_at_the_end(minefield):
    play = minefield(level=Level.CUSTOM, custom=Setup(40, 5, 10))
    play.move((0, 0))
    play.key(*["right"] * (len(play.field.columns) - 1))
    assert play.field.columns[0] == 0
    play.key(*["right"] * 30, "space")
    assert play.field.columns[-1] == 39
    assert list(play.game.field.flags) == [(39, 0)]


def test_f10_opens_the_menus_and_f3_starts_a_new_game_wherever_the_pointer_is(minefield):
    play = minefield()
    play.mark((4, 4))
    play.key("f3")
    assert not play.moves
    play.key("f10", "right", "down", "return")
    assert play.game.grid == (15, 15)


def test_prefs_work_from_the_keyboard(minefield):
    play = minefield()
    play.shortcut("p")
    play.key("shift+tab", "shift+tab", "shift+tab", "space", *["tab"] * 7, "space", "return")
    assert play.app.prefs.mode is ScreenMode.HRL
    assert not play.app.prefs.safe_start


def dialog_items(play):
    """Return the menu title and the label of every item that opens a dialog."""
    items = [(title.label, item.label) for title in play.app.menus() for item in title.items]
    return [(title, label) for title, label in items if label.endswith("...")]


def test_tab_reaches_every_labelled_button_of_every_dialog_and_escape_closes_it(either):
    play = either()
    for labels in dialog_items(play):
        play.menu(*labels)
        tree = play.app.ui.dialogs[-1].tree
        reached = set()
        for _ in range(30):
            play.key("tab")
            reached.add(tree.focus)
        buttons = {control for control in tree.controls() if isinstance(control, Button) and control.label}
        assert buttons <= reached or labels[1] == "Tutorial...", labels
        play.key("escape")
        assert play.app.ui.idle


def test_the_clock_stops_while_the_window_is_minimised(minefield):
    play = minefield(WALL)
    play.click((0, 0))
    for event in (WindowEvent.MINIMISED, WindowEvent.SHOWN):
        play.send(event)
        play.wait(5000)
    assert play.referee.time_shown == 5000


@pytest.mark.parametrize(("name", "drawn"), [("Šárka", "Sárka"), ("Michał", "Michal"), ("Иван", "Ivan")])
def test_any_letter_is_stored_and_drawn_as_the_nearest_that_the_font_has(minefield, name, drawn):
    minefield().set_record(name, 5000)
    play = minefield()
    font = play.workbench.look.font
    assert play.app.files.saved.last_name == name
    assert font.render(name) == font.render(drawn)


def test_delete_marks_as_space_does(minefield):
    play = minefield(WALL)
    play.move((2, 1))
    play.key("delete")
    assert list(play.game.field.flags) == [(2, 1)]


def test_the_keyboards_square_has_a_frame_until_the_mouse_moves(minefield):
    play = minefield()
    corner_of_square = play.field.box_of((3, 2))._replace(width=4, height=2).edges
    play.move((2, 2))
    plain = play.frame().pens.crop(corner_of_square)
    play.key("right")
    assert play.frame().pens.crop(corner_of_square) != plain
    play.move((3, 2))
    assert play.frame().pens.crop(corner_of_square) == plain

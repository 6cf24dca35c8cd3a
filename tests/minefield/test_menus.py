"""Minefield's menus and their shortcuts, which follow the Amiga's habits."""

import pytest

from retro_minefield.looks.amiga.workbench import DEAD_SHORTCUT_TIME
from retro_minefield.minefield.levels import Level
from retro_minefield.screen.events import WindowEvent
from retro_minefield.screen.geometry import Point
from tests.driver import RIGHT
from tests.minefield.boards import TWO_CORNERS
from tests.minefield.driver import ON_BAR


@pytest.mark.parametrize("started", [False, True])
def test_during_a_game_shortcuts_work_only_over_the_bar(minefield, started):
    play = minefield(TWO_CORNERS)
    if started:
        play.click((1, 1))
    for point in (play.field.box.centre, Point(5, 11)):
        play.move(point)
        play.key("ctrl+q")
        assert not play.app.finished
    play.move(Point(5, 10))
    play.key("ctrl+q")
    assert play.app.finished


def test_the_bar_says_for_a_while_where_to_put_the_pointer_for_a_dead_shortcut(minefield):
    play = minefield()
    usual_title = play.screen_title
    play.move((2, 2))
    play.key("ctrl+e")
    play.wait(DEAD_SHORTCUT_TIME - 1)
    assert play.screen_title == "During a game, put the pointer on this bar and then press Ctrl+E"
    assert play.game.grid == (10, 10)
    play.wait(1)
    assert play.screen_title == usual_title
    assert play.app.wake_at() is None


def test_the_advice_for_a_dead_shortcut_goes_once_it_is_followed(minefield):
    play = minefield()
    usual_title = play.screen_title
    play.move((2, 2))
    play.key("ctrl+e")
    play.shortcut("e")
    assert play.game.grid == (22, 18)
    assert play.screen_title == usual_title


def test_a_key_that_is_no_shortcut_gets_no_advice(minefield):
    play = minefield()
    usual_title = play.screen_title
    play.move((2, 2))
    play.key("ctrl+j", "e")
    assert play.screen_title == usual_title


@pytest.mark.parametrize("ending", ["win", "lose"])
def test_after_a_game_shortcuts_and_menus_work_anywhere(minefield, ending):
    play = minefield(TWO_CORNERS)
    getattr(play, ending)()
    play.press((2, 2), RIGHT)
    assert play.workbench.open_menu
    play.release(None, RIGHT)
    play.key("ctrl+q")
    assert play.app.finished


def test_during_a_game_the_right_button_opens_menus_only_over_the_bar(minefield):
    play = minefield()
    play.press(Point(5, 100), RIGHT)
    assert not play.workbench.open_menu
    play.release(None, RIGHT)
    play.menu("Level", "Expert")
    assert play.game.grid == (22, 18)
    assert not play.workbench.open_menu


def test_releasing_away_from_an_item_chooses_nothing(minefield):
    play = minefield()
    play.press(ON_BAR, RIGHT)
    play.point_at_item("Project", "QUIT")
    play.release(Point(400, 200), RIGHT)
    assert play.workbench.idle
    assert not play.app.finished


def test_a_plain_click_on_the_bar_keeps_the_menus_open(minefield):
    play = minefield()
    play.click(ON_BAR)
    play.point_at_item("Level")
    play.click()
    play.point_at_item("Level", "Intermediate")
    play.click()
    assert play.game.grid == (15, 15)
    assert not play.workbench.open_menu


@pytest.mark.parametrize(
    "leave",
    [lambda play: play.click((5, 5)), lambda play: play.key("escape"), lambda play: play.send(WindowEvent.FOCUS_LOST)],
)
def test_leaving_open_menus_does_nothing_to_the_field(minefield, leave):
    play = minefield()
    play.click(Point(20, 4))
    leave(play)
    assert play.workbench.idle
    assert not play.moves


def test_open_menus_follow_the_arrow_keys(minefield):
    play = minefield()
    play.click(Point(20, 4))
    play.key("right", "down", "down", "return")
    assert play.app.prefs.level is Level.EXPERT


def test_left_clicks_choose_several_items_while_the_menus_stay_open(minefield):
    play = minefield()
    play.press(ON_BAR, RIGHT)
    play.point_at_item("Level", "Expert")
    play.click()
    play.point_at_item("Project", "About...")
    assert play.game.grid == (10, 10)
    play.release(None, RIGHT)
    assert play.game.grid == (22, 18)
    assert play.top.title == "About Minefield"


def test_the_timer_stands_still_under_menus_but_the_time_counts(minefield):
    play = minefield(TWO_CORNERS)
    play.click((1, 1))
    play.press(ON_BAR, RIGHT)
    before = play.frame()
    play.wait(3000)
    assert play.frame().same_as(before)
    play.release(None, RIGHT)
    assert play.app.window.timer.text == "0003"


@pytest.mark.parametrize(
    ("letter", "title"),
    [("c", "Custom minefield"), ("p", "Minefield Prefs"), ("h", "Hall of Fame"), ("a", "About Minefield")],
)
def test_shortcuts_open_requesters_which_block_the_game(minefield, letter, title):
    play = minefield()
    play.shortcut(letter)
    play.shortcut("q")
    play.click((0, 9))
    assert play.top.title == title
    assert not play.app.finished
    assert play.moves == []
    play.key("escape")
    assert play.workbench.idle


def test_the_level_in_play_has_the_checkmark(minefield):
    play = minefield()
    play.shortcut("s")
    play.press(ON_BAR, RIGHT)
    assert [item.label for item in play.workbench.open_menu.titles[1].items if item.checked] == ["Suicidal"]


def test_the_screen_title_says_where_the_menus_are(minefield):
    assert "right mouse button up here" in minefield().screen_title


def test_a_double_click_opens_an_icon(minefield):
    play = minefield()
    play.click(play.workbench.icons[0])
    play.wait(2000)
    play.click()
    assert not play.workbench.drawer
    play.click()
    assert play.workbench.drawer.title == "Mines"


def choose_together(play, *items):
    """Choose several items with left clicks, while the right button holds the menus open."""
    play.press(ON_BAR, RIGHT)
    for labels in items:
        play.point_at_item(*labels)
        play.click()
    play.release(None, RIGHT)
    play.frame()


def test_a_choice_that_an_earlier_one_has_disabled_is_dropped(minefield):
    play = minefield()
    play.lose()
    choose_together(play, ("Project", "New Game"), ("Extras", "Undo"))
    assert not play.game.over
    assert play.app.panels.note is None
    assert play.record.scorable


def test_no_choice_acts_behind_a_requester(minefield):
    play = minefield(level=Level.EXPERT)
    choose_together(play, ("Project", "Prefs..."), ("Level", "Beginner"))
    assert play.game.grid == (22, 18)

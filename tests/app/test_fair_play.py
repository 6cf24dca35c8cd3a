"""What counts as help, however it is come by, and what a player is told about a win that enters no table."""

import pytest

from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.app.switcher import GameSwitcher
from retro_minefield.minefield.levels import Level
from retro_minefield.records.history import History
from retro_minefield.records.replayfile import write_replay
from retro_minefield.records.sharing import position_text
from retro_minefield.registry import MINEFIELD, MINERVA
from retro_minefield.screen.events import Dropped, Pasted
from tests.app.coaching import opened
from tests.app.switching import MinervaInFront, switch
from tests.fields import WALL

ANY_POSITION = "3x2x2\nHHH\nF21"


def under_way(start, **options):
    """Return a game that can score, and in which the player has made a move."""
    play = start(**options)
    play.click(play.safe_squares()[0])
    play.wait(1000)
    assert play.record.scorable
    return play


def way_of_last_game(home):
    return History(home).kinds()[0].way


@pytest.mark.parametrize("dropped", [False, True], ids=["pasted", "dropped"])
def test_a_position_during_a_game_is_help_after_the_usual_question(either, home, tmp_path, dropped):
    play = under_way(either, asks_before_help=True)
    text = position_text(play.game)
    (tmp_path / "position.txt").write_text(text)
    arrival = Dropped(tmp_path / "position.txt") if dropped else Pasted(text)
    play.send(arrival)
    assert "off the score tables" in play.words
    play.click("Cancel")
    assert play.record.scorable
    assert not play.referee.is_studying
    play.send(arrival)
    play.click("Go on")
    assert play.referee.is_studying
    play.key("escape", "escape")
    play.win()
    assert way_of_last_game(home) == "helped"


def test_a_position_that_asks_for_its_count_of_mines_is_help_too(either):
    play = under_way(either)
    play.send(Pasted("###\n#21"))
    play.key("ctrl+x", "2", "return")
    assert play.referee.is_studying
    assert not play.record.scorable


def test_before_the_first_move_only_the_games_own_opening_is_help(minerva):
    play = minerva()
    own_opening = position_text(play.game)
    play.send(Pasted(ANY_POSITION))
    assert play.record.scorable
    play.send(Pasted(own_opening))
    assert not play.record.scorable


def test_a_position_in_the_other_game_helps_the_game_that_waits(minefield):
    amiga = under_way(minefield, asks_before_help=True)
    window = GameSwitcher(amiga.app)
    switch(window, amiga, MINERVA)
    dos = MinervaInFront(window, amiga.now)
    dos.send(Pasted(position_text(amiga.game)))
    dos.click("Go on")
    dos.key("escape", "escape")
    switch(window, dos, MINEFIELD)
    assert not amiga.record.scorable


def test_a_position_in_a_second_window_helps_the_game_in_the_first(either, minefield, home):
    play = under_way(either)
    second_window = minefield(asks_before_help=True)
    second_window.send(Pasted(position_text(play.game)))
    second_window.click("Go on")
    play.win()
    assert way_of_last_game(home) == "helped"
    play.key("f3")
    play.win()
    assert way_of_last_game(home) == ""


def test_a_second_window_that_cannot_tell_the_first_refuses_the_position(either, minerva):
    play = under_way(either)
    second_window = minerva(read_only=True)
    second_window.send(Pasted(position_text(play.game)))
    assert "under way in another window" in second_window.words
    assert not second_window.referee.is_studying


def test_a_replay_of_the_same_field_is_help_and_a_replay_of_another_field_is_not(minerva, tmp_path):
    play = opened(lambda board: minerva(board, scored=True), WALL)
    for board, stays_scorable in ((".... ...* ....", True), (WALL, False)):
        other = minerva(board, read_only=True)
        other.lose()
        (tmp_path / "game.replay").write_bytes(write_replay(other.record))
        play.send(Dropped(tmp_path / "game.replay"))
        assert play.referee.replay
        play.key("escape")
        assert play.record.scorable == stays_scorable


@pytest.mark.parametrize("safe_start", [True, False])
def test_odds_that_are_turned_off_before_the_first_click_are_no_help(minefield, home, safe_start):
    play = minefield(odds=True, safe_start=safe_start)
    play.key("f5")
    play.click(play.safe_squares()[0])
    play.win()
    assert way_of_last_game(home) == ""
    assert play.top.title == "Congratulations"


def test_odds_are_help_from_the_first_opening_on(minefield, minerva):
    amiga = minefield(odds=True)
    amiga.click(amiga.safe_squares()[0])
    assert not amiga.record.scorable
    assert not minerva(odds=True).record.scorable


@pytest.mark.parametrize(
    ("options", "keys", "reason"),
    [
        ({}, ["f4", "escape"], "you had help"),
        ({}, ["f5", "f5"], "you saw the odds"),
        ({}, ["f12"], "you undid a move"),
        ({"seed": 1}, [], "not a random field"),
        ({"no_guess": True}, [], "a no-guess field"),
    ],
)
def test_a_win_that_enters_no_table_says_why(either, options, keys, reason):
    play = either(**options)
    play.wait(200)
    play.click(play.safe_squares()[0])
    play.key(*keys)
    play.win()
    assert reason in play.caption
    play.key("f8")
    assert reason in play.app.panels.note.text


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"mouse": MouseStyle.CHORDS}, "not the 1993 rules"), ({"level": Level.CUSTOM}, "no table for it")],
)
def test_minefield_says_when_the_rules_or_the_level_have_no_table(minefield, options, reason):
    play = minefield(**options)
    play.win()
    assert reason in play.caption


def test_a_place_is_judged_on_the_table_as_another_window_has_left_it(minefield):
    slow_window = minefield()
    fast_window = minefield()
    for milliseconds in (1000, 2000, 3000):
        fast_window.set_record("Fast", milliseconds)
    slow_window.win(9000)
    assert slow_window.app.ui.idle
    assert "not fast enough" in slow_window.caption


def test_minerva_promises_the_place_that_its_table_then_shows(minerva):
    slow_window = minerva()
    minerva().set_record("Fast", 1)
    slow_window.win(9000)
    assert "number 2" in slow_window.words

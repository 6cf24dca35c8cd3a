"""Undo (F12) and redo (Shift+F12), and the question that is asked before help costs a game its score."""

from typing import NamedTuple

import pytest

from retro_minefield.field.entries import Action
from retro_minefield.field.game import Outcome
from retro_minefield.field.rules import Hazard
from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.records.history import History
from retro_minefield.screen.events import WindowEvent
from tests.fields import WALL


class Snapshot(NamedTuple):
    """A copy of a field's squares. The doubts are the squares with a question mark."""

    mines: set
    opened: set
    flags: set
    doubts: set


def snapshot(play):
    field = play.game.field
    return Snapshot(set(field.mines), set(field.opened), set(field.flags), set(field.doubts))


def test_moves_are_taken_back_and_made_again_one_by_one_while_the_clock_runs_on(either):
    play = either(WALL)
    states = [snapshot(play)]
    for move, square in [(play.click, (3, 0)), (play.mark, (2, 1)), (play.click, (3, 4))]:
        move(square)
        play.wait(1000)
        states.append(snapshot(play))
    # The last press of each key has nothing left to do.
    for moves_made in (2, 1, 0, 0):
        play.key("f12")
        assert snapshot(play) == states[moves_made]
    for moves_made in (1, 2, 3, 3):
        play.key("shift+f12")
        assert snapshot(play) == states[moves_made]
    play.wait(500)
    assert play.referee.time_shown == 3500


@pytest.mark.parametrize("redo_key", ["ctrl+y", "ctrl+shift+z"])
def test_ctrl_z_undoes_with_the_pointer_on_the_field_and_the_usual_keys_redo(either, redo_key):
    play = either(WALL)
    play.click((3, 0))
    play.key("ctrl+z")
    assert (3, 0) not in play.game.field.opened
    play.key(redo_key, redo_key)
    assert (3, 0) in play.game.field.opened


def test_a_new_move_ends_what_could_be_redone(either):
    play = either(WALL)
    play.click((3, 0))
    play.key("f12")
    play.click((3, 4))
    play.key("shift+f12")
    assert (3, 0) not in play.game.field.opened


def test_the_fatal_click_can_be_taken_back_and_the_loss_stays_in_the_history(either, home):
    play = either()
    play.lose()
    play.key("f12")
    assert not play.game.over
    assert not play.record.scorable
    play.win()
    assert play.game.outcome == Outcome.WON
    assert play.app.ui.dialogs == []
    assert [(kind.way, kind.wins) for kind in History(home).kinds()] == [("helped", 1), ("", 0)]


def test_an_undone_game_is_resumed_as_it_stood(either):
    play = either()
    for rank in range(3):
        play.mark(play.game.field.mines.nth(rank))
        play.wait(1000)
    play.key("f12")
    play.send(WindowEvent.CLOSED)
    again = either()
    again.app.resume()
    assert snapshot(again) == snapshot(play)


def test_mines_that_jumped_since_the_move_go_back_with_it(minerva):
    play = minerva(seed=1, hazards=(Hazard.JUMPING_MINES,))
    before = snapshot(play)
    play.click(play.safe_squares()[-1])
    play.wait(30_000)
    after = snapshot(play)
    play.key("f12")
    assert snapshot(play) == before
    play.key("shift+f12")
    assert snapshot(play) == after
    assert after.mines != before.mines


def test_a_win_and_a_countdown_that_ran_out_cannot_be_undone(minefield):
    won = minefield(WALL)
    timed_out = minefield(level=Level.CUSTOM, custom=Setup(5, 5, 5, countdown=1))
    won.win()
    timed_out.mark((0, 0))
    timed_out.wait(1000)
    for play in (won, timed_out):
        play.key("f12")
        assert play.game.over


@pytest.mark.parametrize("key", ["f4", "f5", "f12"])
def test_help_is_asked_about_before_it_costs_a_game_its_place_and_only_once(either, key):
    play = either(asks_before_help=True)
    play.click(play.safe_squares()[0])
    play.mark(play.game.field.mines.nth(0))
    play.key(key)
    assert "off the score tables" in play.words
    assert play.record.scorable
    play.key("escape")
    assert play.record.scorable
    play.key(key)
    play.click("Go on")
    assert not play.record.scorable
    play.key(key)
    assert play.app.ui.idle


def test_the_question_can_be_turned_off_for_good_and_is_not_put_where_no_score_is_at_stake(either, home):
    seeded = either(seed=1, asks_before_help=True)
    seeded.key("f4")
    assert seeded.app.ui.idle
    play = either(asks_before_help=True)
    play.key("f4")
    play.click("Always go on")
    assert play.note
    assert '"asks_before_help": false' in (home / "extras.json").read_text()


def test_a_hint_stays_paid_for(minerva):
    play = minerva()
    play.mark(play.game.field.mines.nth(0))
    play.key("f2", "escape", "f12")
    assert len(play.game.field.flags) == 0
    assert play.referee.time_shown == 10_000


def test_the_square_that_a_hint_found_stays_known_to_be_safe(minerva):
    play = minerva(seed=1)
    play.mark(play.game.field.mines.nth(0))
    play.key("f2")
    play.wait(3000)
    found = play.cursor
    play.key("f12")
    assert not play.game.field.flags
    assert [entry.square for entry in play.record.entries if entry.action is Action.HINT_FOUND] == [found]

"""Every game enters the history once, in order and with its own date, whether it was won, lost or given up."""

import json
import os
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from retro_minefield.boards.evf import Summary
from retro_minefield.commands.main import main
from retro_minefield.records import unfinished
from retro_minefield.records.exchange import export
from retro_minefield.records.history import History
from retro_minefield.screen.events import WindowEvent
from tests.fields import WALL
from tests.storage.full_disk import no_room_beyond

A_MINE = (2, 2)


def outcomes(home):
    return [game.outcome_text for game in History(home).all_games()]


def get_past_the_opening(play):
    """Open the corner of `WALL`, unless the game has done that, and then open one more square."""
    if not play.game.field.opened:
        play.click((0, 0))
    play.click((3, 0))


def give_up(play):
    get_past_the_opening(play)
    play.key("f3")


def win_and_deal(play):
    play.win(100)
    play.app.ui.dismiss_dialogs()
    play.key("f3")


def lose_and_deal(play):
    play.click(A_MINE)
    play.app.ui.dismiss_dialogs()
    play.key("f3")


@contextmanager
def locked_history(home):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "history.sqlite", isolation_level=None)) as other_window:
        other_window.execute("BEGIN EXCLUSIVE")
        yield


def test_two_endings_of_one_replay_with_the_same_length_and_time_are_two_games(minerva, home):
    play = minerva(WALL)
    *others, last = play.safe_squares()
    for square in others:
        play.click(square)
    play.click(A_MINE)
    for square in (A_MINE, last):
        play.key("f9", "end", "insert")
        play.click(square)
    assert outcomes(home) == ["lost", "lost", "won"]


def test_games_that_are_given_up_end_a_streak_and_lower_the_rate_of_wins(either, home):
    play = either(WALL)
    win_and_deal(play)
    for _ in range(4):
        give_up(play)
    win_and_deal(play)
    (kind,) = History(home).kinds()
    assert outcomes(home) == ["won", "quit", "quit", "quit", "quit", "won"]
    assert kind.games == 6
    assert kind.wins == 2
    assert kind.longest_streak == 1


def test_the_json_lists_given_up_games_apart_from_finished_games(minerva, capsys):
    play = minerva(WALL)
    give_up(play)
    win_and_deal(play)
    assert main(["history", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert [game["won"] for game in listed["games"]] == [True]
    assert [game["id"] for game in listed["abandoned"]] == [1]


def test_trying_for_a_good_first_opening_gives_up_nothing(minefield, minerva, home):
    amiga = minefield(WALL)
    amiga.click((0, 0))
    amiga.key("f3")
    minerva(WALL).key("f3")
    assert outcomes(home) == []


def test_closing_the_window_gives_up_nothing_and_nor_does_passing_over_a_game_with_resume(either, home):
    for _ in range(2):
        play = either(WALL)
        get_past_the_opening(play)
        play.send(WindowEvent.CLOSED)
    play = either(WALL)
    for _ in range(3):
        play.menu("Extras", "Resume")
    assert outcomes(home) == []


def test_the_result_of_a_resumed_game_replaces_its_entry_and_the_streaks_around_it_join(either, home):
    play = either(WALL)
    lose_and_deal(play)
    win_and_deal(play)
    give_up(play)
    win_and_deal(play)
    play.menu("Extras", "Resume")
    play.win()
    helped, unhelped = History(home).kinds()
    assert outcomes(home) == ["lost", "won", "won", "won"]
    assert helped.way == "helped, known"
    assert unhelped.games == 3
    assert unhelped.streak == 2
    assert unhelped.longest_streak == 2
    assert [game.won for game in History(home).games(unhelped, [1, 2, 3])] == [False, True, True]


def test_a_game_that_is_given_up_twice_has_one_entry(either, home):
    play = either(WALL)
    give_up(play)
    play.menu("Extras", "Resume")
    play.click((3, 4))
    play.key("f3")
    assert outcomes(home) == ["quit"]
    assert len(History(home).kinds()) == 1


@pytest.mark.parametrize("restarts", [False, True], ids=["in the same run", "at the next start"])
def test_games_that_end_while_the_history_is_locked_keep_their_order_and_their_dates(minerva, home, restarts):
    play = minerva(WALL)
    with pytest.MonkeyPatch.context() as patch, locked_history(home):
        for date, finish in zip((400, 300, 200, 100), (lose_and_deal, *[win_and_deal] * 3), strict=True):
            patch.setattr("time.time", lambda date=date: date)
            finish(play)
        if restarts:
            play.send(WindowEvent.CLOSED)
    if restarts:
        play = minerva(WALL)
    play.wait(60_000)
    assert outcomes(home) == ["lost", "won", "won", "won"]
    assert [game.finished for game in History(home).all_games()] == [400, 300, 200, 100]
    assert History(home).kinds()[0].streak == 3


def test_a_game_does_not_overtake_one_that_waits_in_another_window(minerva, home):
    first_window = minerva(WALL)
    second_window = minerva(WALL)
    with locked_history(home):
        lose_and_deal(first_window)
    win_and_deal(second_window)
    first_window.wait(60_000)
    assert outcomes(home) == ["lost", "won"]


def test_games_that_end_on_a_full_disk_keep_their_order(minerva, home):
    play = minerva(WALL)
    with no_room_beyond(20):
        lose_and_deal(play)
        give_up(play)
        play.app.ui.dismiss_dialogs()
    win_and_deal(play)
    assert outcomes(home) == ["lost", "quit", "won"]


def test_the_newest_unfinished_game_is_kept_and_resumed_first_after_the_clock_has_gone_back(either, home):
    play = either()
    for _ in range(unfinished.MOST_KEPT + 2):
        for path in home.glob("unfinished/*"):
            os.utime(path, (2**32, 2**32))
        play.mark(play.game.field.mines.nth(0))
        newest = play.record
        play.key("f3")
    play.menu("Extras", "Resume")
    assert play.record.seed == newest.seed


def test_no_other_window_can_see_a_journal_before_it_is_locked(either, home, monkeypatch):
    seen = []
    replace_file = Path.replace

    def replace_and_look(draft, target):
        replace_file(draft, target)
        seen.append(unfinished.left_journals(home))

    play = either(WALL)
    monkeypatch.setattr(Path, "replace", replace_and_look)
    get_past_the_opening(play)
    play.wait(1000)
    assert seen == [[]]


def test_a_start_does_not_point_out_a_game_that_was_left_before_the_last_finished_game(either):
    play = either(WALL)
    give_up(play)
    lose_and_deal(play)
    again = either(WALL)
    assert again.app.games.can_resume
    assert "Resume" not in again.caption


def test_an_unfinished_game_that_cannot_be_saved_is_named_at_the_end(minerva, capsys):
    play = minerva(WALL)
    with no_room_beyond(20):
        get_past_the_opening(play)
        play.send(WindowEvent.CLOSED)
    assert "An unfinished game of Minerva is not saved." in capsys.readouterr().err


def test_a_game_that_was_left_on_a_full_disk_is_saved_when_there_is_room_again(minerva):
    play = minerva()
    with no_room_beyond(20):
        play.mark(play.game.field.mines.nth(0))
        left = play.record
        play.key("f3")
    play.wait(60_000)
    other_window = minerva()
    other_window.app.resume()
    assert other_window.record.seed == left.seed


def test_a_damaged_date_is_reported_in_one_line(minerva, home, capsys):
    win_and_deal(minerva(WALL))
    with closing(sqlite3.connect(home / "history.sqlite")) as database, database:
        database.execute("UPDATE games SET finished = 999999999999")
    assert main(["history", "--json"]) == 1
    assert capsys.readouterr().err.endswith("cannot be used: it is damaged\n")


@pytest.mark.parametrize("wrong_time", [-5, 10**15])
def test_a_wildly_wrong_clock_does_not_damage_the_history(minerva, home, monkeypatch, wrong_time):
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: wrong_time)
        win_and_deal(minerva(WALL))
    assert History(home).record(1).game.won
    assert outcomes(home) == ["won"]


def test_running_out_of_memory_is_reported_in_one_line(monkeypatch, capsys):
    def exhaust(history):
        raise MemoryError

    monkeypatch.setattr(History, "all_games", exhaust)
    assert main(["history"]) == 1
    assert capsys.readouterr().err.startswith("retro-minefield: there is not enough memory")


def test_only_a_win_is_exported_as_fairly_completed(minerva):
    play = minerva(WALL)
    play.click((3, 0))
    play.click(A_MINE)
    lost = play.record
    play.key("f3")
    play.win()
    summary_offset = 1
    assert not export(lost, ".evf").data[summary_offset] & Summary.FAIR
    assert export(play.record, ".evf").data[summary_offset] & Summary.FAIR


def leave_a_game(play):
    """Make a move, deal another game, and return the seed of the game that was left."""
    play.mark(play.game.field.mines.nth(0))
    play.app.ui.dismiss_dialogs()
    seed = play.record.seed
    play.key("f3")
    return seed


def test_a_game_that_was_left_with_save_enable_off_is_not_resumed_before_a_newer_game(minefield):
    play = minefield(save_enable=False)
    older = leave_a_game(play)
    play.shortcut("p")
    play.click("Save enable")
    play.click("Use")
    newer = leave_a_game(play)
    for seed in (newer, older):
        play.menu("Extras", "Resume")
        assert play.record.seed == seed


def test_games_that_were_left_on_a_full_disk_are_saved_in_the_order_in_which_they_were_last_left(minerva):
    play = minerva()
    with no_room_beyond(20):
        left_last = leave_a_game(play)
        play.app.ui.dismiss_dialogs()
        leave_a_game(play)
        play.menu("Extras", "Resume")
        play.menu("Extras", "Resume")
        assert play.record.seed == left_last
        play.key("f3")
    play.wait(60_000)
    play.menu("Extras", "Resume")
    assert play.record.seed == left_last

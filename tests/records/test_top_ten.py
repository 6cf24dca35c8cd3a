"""The top ten of each kind of game: its fastest wins."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from retro_minefield.field.luck import Luck
from retro_minefield.records.history import History
from tests.fields import WALL
from tests.records.filling import file_game
from tests.storage.test_samples import SAMPLES


def test_a_win_gets_its_place_among_the_ten_fastest(home):
    times = [5, 3, 4, 9, 8, 7, 6, 10, 11, 12, 13, 1]
    places = [file_game(home, "minerva", 1000 * seconds).place for seconds in times]
    assert places == [1, 1, 2, 4, 4, 4, 4, 8, 9, 10, None, 1]
    (kind,) = History(home).kinds()
    assert [game.milliseconds // 1000 for game in History(home).fastest_wins(kind, range(9, 20))] == [11, 12, 13]


def test_an_equal_time_comes_after_the_earlier_win(home):
    assert [file_game(home, "minerva", 5000).place for _ in range(3)] == [1, 2, 3]


def test_a_loss_has_no_place_and_takes_none(home):
    assert file_game(home, "minerva", 1000, won=False).place is None
    assert file_game(home, "minerva", 5000).place == 1


def test_help_and_each_choice_of_luck_have_a_top_ten_of_their_own(home):
    ways = [{"luck": luck} for luck in Luck] + [{"helped": True}]
    assert {file_game(home, "minerva", 5000, **way).place for way in ways} == {1}
    assert [kind.way for kind in reversed(History(home).kinds())] == [
        "classic",
        "classic, no-guess",
        "classic, no-guess, easy",
        "classic, no-guess, medium",
        "classic, no-guess, hard",
        "classic, fair",
        "classic, helped",
    ]


def test_the_game_knows_the_place_of_the_game_that_it_has_just_filed(either):
    play = either(WALL)
    for milliseconds, place in ((5000, 1), (7000, 2), (6000, 2)):
        play.key("f3")
        play.win(milliseconds)
        assert play.app.profile.filing.last_filed.place == place
    play.key("f3")
    play.lose()
    assert play.app.profile.filing.last_filed.place is None


@pytest.mark.parametrize("sample", ["2", "2-interrupted", "3"])
def test_the_top_ten_of_any_saved_history_is_found_without_sorting_its_games(home, monkeypatch, sample):
    shutil.copytree(SAMPLES / sample, home)
    history = History(home, pytest.fail)
    kind = max(history.kinds(), key=lambda kind: kind.wins)
    times = sorted(game.milliseconds for game in history.all_games() if game.won and game.kind == kind.id)
    statements = []
    connect = sqlite3.connect

    def connect_and_watch(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(statements.append)
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_and_watch)
    assert [game.milliseconds for game in history.fastest_wins(kind, range(10))] == times
    (query,) = (statement for statement in statements if "FROM games" in statement)
    with closing(connect(history.path)) as database:
        (step,) = database.execute(f"EXPLAIN QUERY PLAN {query}").fetchall()
    assert "fastest_wins" in step[-1]

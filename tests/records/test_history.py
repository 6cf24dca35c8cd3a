"""The history of finished games: its totals, and what happens when its SQLite file is damaged.

Totals are kept for each "kind" of game: a field together with a "way" of playing it, such as "helped" or "no-guess".
"""

import sqlite3
from contextlib import closing, suppress
from unittest.mock import Mock

import pytest

from retro_minefield.files.errors import FormatError
from retro_minefield.records import schema
from retro_minefield.records.database import RefusedGameError
from retro_minefield.records.history import GameResult, History
from retro_minefield.storage.folder import BusyError, SaveError
from tests.fields import WALL

LOST = None
"""Stands for a lost game among the times given to `play_games`."""


def play_games(play, *times):
    """Play a new game for each time: win it in that many seconds, or lose it if the time is `LOST`."""
    for seconds in times:
        play.key("f3")
        if seconds is LOST:
            play.lose()
        else:
            play.win(1000 * seconds)
        play.app.ui.dismiss_dialogs()
        play.wait(2000)


def test_each_kind_has_its_games_wins_streaks_and_bests(either, home):
    play = either(WALL)
    play_games(play, 8, 4, 5, LOST, 16)
    (kind,) = History(home).kinds()
    assert kind.games == 5
    assert kind.wins == 4
    assert kind.streak == 1
    assert kind.longest_streak == 3
    assert kind.best_time == 4000
    assert kind.best_rate == 2
    assert kind.efficiency == 8 / play.game.clicks


def test_no_guess_and_helped_games_are_counted_apart(either, home):
    play = either()
    play_games(play, 5)
    play.key("f3", "f4", "escape")
    play.win()
    play.play_as("No guessing")
    play.wait(200)
    play.win()
    assert [(kind.way, kind.wins) for kind in History(home).kinds()] == [("no-guess", 1), ("helped", 1), ("", 1)]


def test_a_personal_best_is_announced_and_a_slower_win_is_not(either):
    play = either(WALL)
    play_games(play, 8, 9)
    assert "best" not in play.caption
    play_games(play, 7)
    assert play.caption == "Personal best: 7.000 s, was 8.000"


def test_the_best_of_the_helped_games_is_not_called_a_personal_best(either):
    play = either(WALL)
    for milliseconds in (8000, 7000):
        play.key("f3", "f4", "escape")
        play.win(milliseconds)
    assert play.caption == "Best with help: 7.000 s, was 8.000"


def read_everything(home):
    """Read both the games and the totals, since damage may show in only one of the two."""
    History(home).all_games()
    History(home).kinds()


def run_sql(home, statement):
    """Run a statement on the history's file, behind the game's back, and return the rows."""
    with closing(sqlite3.connect(home / "history.sqlite")) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda home: (home / "history.sqlite").write_bytes(b"oops" * 999), "damaged"),
        (lambda home: run_sql(home, "DROP TABLE games"), "damaged"),
        (lambda home: run_sql(home, "UPDATE kinds SET wins = 'many'"), "damaged"),
        (lambda home: run_sql(home, "UPDATE kinds SET wins = CAST(x'ff' AS TEXT)"), "damaged"),
        (lambda home: run_sql(home, "ALTER TABLE games DROP COLUMN clicks"), "damaged"),
        (lambda home: run_sql(home, "PRAGMA user_version = 99"), "newer release"),
        (lambda home: run_sql(home, "PRAGMA application_id = 7"), "another program"),
    ],
)
def test_a_damaged_history_is_kept_aside_and_the_next_game_starts_a_new_one(minerva, home, damage, cause):
    play_games(minerva(WALL), 5)
    damage(home)
    damaged = (home / "history.sqlite").read_bytes()
    with pytest.raises(FormatError, match=cause):
        read_everything(home)
    play = minerva(WALL)
    play.win()
    assert cause in play.words
    assert len(History(home).all_games()) == 1
    assert (home / "history.sqlite.kept-1").read_bytes() == damaged


def test_totals_that_contradict_the_games_count_as_damage(minerva, home):
    play_games(minerva(WALL), 5)
    run_sql(home, "UPDATE kinds SET games = 0")
    play_games(minerva(WALL), 6)
    assert (home / "history.sqlite.kept-1").exists()
    assert [game.milliseconds for game in History(home).all_games()] == [6000]


@pytest.mark.parametrize(
    "mistake",
    [
        "SELEKT 1",
        "SELECT no_such_column FROM games",
        "SELECT ?",
        "INSERT INTO records (id, replay) VALUES (1, x'00')",
    ],
)
def test_a_mistake_in_our_own_statement_never_moves_the_history(minerva, home, mistake):
    play_games(minerva(WALL), 5)
    history = History(home, pytest.fail)
    with pytest.raises(FormatError, match="cannot be read"):
        history._database.read(lambda database: database.execute(mistake))
    with pytest.raises(SaveError, match="Cannot write"):
        history._database.write(lambda database: database.execute(mistake))
    assert not list(home.glob("*.kept-*"))
    assert len(history.all_games()) == 1


def test_a_history_that_another_window_is_creating_is_not_taken_for_another_programs(minerva, home, monkeypatch):
    play = minerva(WALL, read_only=True)
    play.win()
    home.mkdir()
    (home / "history.sqlite").touch()
    connect = sqlite3.connect
    attempts = []

    def other_window_files_a_game(statement):
        if "sqlite_master" in statement and not attempts:
            attempts.append(statement)
            with suppress(BusyError):
                History(home).add(GameResult("other", play.record, date=1))

    def connect_and_watch(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(other_window_files_a_game)
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_and_watch)
    assert History(home, pytest.fail).all_games() == []
    assert attempts


def test_a_game_that_ends_while_the_history_is_locked_is_filed_by_the_next_start(minerva, home):
    play = minerva(WALL)
    play_games(play, 5)
    with closing(sqlite3.connect(home / "history.sqlite", isolation_level=None)) as other_window:
        other_window.execute("BEGIN EXCLUSIVE")
        play_games(play, 6)
    minerva()
    play.wait(10_000)
    assert [game.milliseconds for game in History(home).all_games()] == [5000, 6000]


@pytest.mark.parametrize("error", [TypeError("a bug"), MemoryError(), RefusedGameError("It is refused.")], ids=repr)
def test_a_leftover_game_that_cannot_be_filed_is_kept_aside_and_mentioned_once(either, home, monkeypatch, error):
    def fail_with(error):
        monkeypatch.setattr(History, "add", Mock(side_effect=error))

    fail_with(BusyError(home))
    play_games(either(WALL), 5)
    (leftover,) = (home / "unfiled").iterdir()
    content = leftover.read_bytes()
    fail_with(error)
    assert "cannot be added to the history" in either().words
    assert leftover.with_name(f"{leftover.name}.kept-1").read_bytes() == content
    assert either().app.ui.idle


def test_an_older_history_is_migrated(minerva, home, monkeypatch):
    play_games(minerva(WALL), 5)
    later_migration = ("CREATE TABLE stars (count)", "INSERT INTO stars SELECT wins FROM kinds")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, later_migration])
    assert History(home).record(1).game.won
    assert run_sql(home, "PRAGMA user_version") == [(2,)], "reading changes nothing"
    play_games(minerva(WALL), 5)
    assert run_sql(home, "SELECT count FROM stars") == [(1,)]
    assert run_sql(home, "PRAGMA user_version") == [(3,)]

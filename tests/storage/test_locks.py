"""Everything is still saved on a drive that has no file locks."""

import errno
import os
import sqlite3
from contextlib import closing

import pytest

from retro_minefield.records.history import History
from retro_minefield.screen.events import WindowEvent
from tests.storage.scores import top_ten_names

fcntl = pytest.importorskip("fcntl")


@pytest.fixture(params=["ENOLCK", "EOPNOTSUPP", "ENOSYS"], autouse=True)
def drive_without_locks(request, monkeypatch):
    """Make every file lock fail, with each of the errors that such drives give."""
    code = getattr(errno, request.param)

    def refuse(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(fcntl, "flock", refuse)


def test_scores_the_history_and_an_unfinished_game_are_all_saved(minerva, home):
    first = minerva()
    first.set_record("Aino", 5)
    first.key("n")
    first.mark(first.game.field.mines.nth(0))
    first.send(WindowEvent.CLOSED)
    second = minerva()
    second.app.resume()
    assert top_ten_names(second) == ["Aino"]
    assert len(History(home).all_games()) == 1
    assert second.game.field.flags == first.game.field.flags


def test_sqlite_asks_for_no_lock_either(minerva, home):
    """SQLite reports a drive without locks as it does a lock that is held, so a held lock stands in for the drive."""
    minerva().set_record("Aino", 5)
    with closing(sqlite3.connect(home / "history.sqlite", isolation_level=None)) as other_window:
        other_window.execute("BEGIN EXCLUSIVE")
        assert len(History(home).all_games()) == 1

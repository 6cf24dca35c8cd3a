"""The fixture with which the tests of this folder run a command."""

from datetime import datetime

import pytest

from retro_minefield.commands import playing
from retro_minefield.commands.main import main
from tests.commands.results import SILENT_SUCCESS, Result


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Return a function that runs a command in this process, in a scratch folder, and returns its `Result`."""
    monkeypatch.chdir(tmp_path)

    def run_command(*arguments, command=main):
        try:
            status = command([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        captured = capsys.readouterr()
        return Result(status, captured.out, captured.err)

    return run_command


@pytest.fixture
def late_on_monday(monkeypatch):
    monkeypatch.setattr("time.time", datetime(2027, 1, 4, 23, 59).timestamp)


@pytest.fixture
def started(run, monkeypatch):
    """Return a function that runs a game's command, and returns the game that would get the window."""

    def start(*arguments, command):
        games = []
        monkeypatch.setattr(playing, "play", lambda switcher, *window: games.append(switcher.front) or 0)
        assert run(*arguments, command=command) == SILENT_SUCCESS
        games[0].tick(0)
        return games[0]

    return start

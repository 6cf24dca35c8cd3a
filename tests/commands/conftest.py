"""The fixture with which the tests of this folder run a command."""

import pytest

from retro_minefield.commands.main import main
from tests.commands.results import Result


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

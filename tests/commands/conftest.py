from typing import NamedTuple

import pytest

from retro_minefield.commands.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in a scratch folder."""
    monkeypatch.chdir(tmp_path)

    def run_command(*arguments, command=main):
        try:
            status = command([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run_command

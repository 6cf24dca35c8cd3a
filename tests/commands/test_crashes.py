"""An unexpected exception while a game is in its window."""

import shutil

import pytest

from retro_minefield.commands import minefield, minerva, playing
from retro_minefield.records.history import History
from tests.driver import RIGHT, Driver

COMMANDS = pytest.mark.parametrize("command", [minefield.main, minerva.main], ids=["minefield", "minerva"])


class Player(Driver):
    @property
    def field(self):
        return self.app.field

    @property
    def top(self):
        return self.app.ui.trees[0].root


@pytest.fixture
def in_window(run, monkeypatch, home):
    """Runs a game's command with a function in place of the window. The function gets a driver."""

    def run_with(session, command, *arguments):
        def play(program, scale, fullscreen):
            player = Player(program.front)
            player.frame()
            session(player)
            player.app.quit()
            return 0

        monkeypatch.setattr(playing, "play", play)
        return run(*arguments, command=command)

    yield run_with
    shutil.rmtree(home / "crashes", ignore_errors=True)


def mark_and_crash(player):
    player.click(player.game.field.mines.nth(0), RIGHT)
    raise ZeroDivisionError("planted")


@COMMANDS
def test_a_crash_is_one_line_that_names_the_file_with_the_traceback(in_window, command, home):
    result = in_window(mark_and_crash, command)
    report = home / "crashes" / "crash-1.txt"
    assert result.status == 1
    assert result.err.count("\n") == 1
    assert str(report) in result.err
    assert "in mark_and_crash" in report.read_text()
    assert "ZeroDivisionError: planted" in report.read_text()


@COMMANDS
def test_the_move_made_just_before_a_crash_is_saved(in_window, command):
    in_window(mark_and_crash, command)
    flags = []
    in_window(lambda player: flags.extend(player.game.field.flags), command, "--resume")
    assert len(flags) == 1


@COMMANDS
def test_only_the_next_start_mentions_a_crash(in_window, command):
    in_window(mark_and_crash, command)
    said = []
    for _ in range(2):
        in_window(lambda player: said.append(player.words.replace(" ", "")), command)
    assert "crash-1.txt" in said[0]
    assert "crash" not in said[1]


def test_a_crash_at_the_very_end_of_a_game_loses_neither_the_game_nor_the_next_start(in_window, home, monkeypatch):
    def lose_with_a_broken_history(player):
        with monkeypatch.context() as patch:
            patch.setattr(History, "add", None)
            player.lose()

    assert in_window(lose_with_a_broken_history, minerva.main).status == 1
    assert in_window(lambda player: None, minerva.main).status == 0
    assert len(History(home).all_games()) == 1


def test_with_writing_off_the_traceback_goes_to_standard_error(in_window, home, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    monkeypatch.setenv("MESA_SHADER_CACHE_DISABLE", "true")
    result = in_window(mark_and_crash, minerva.main, "-f")
    assert result.status == 1
    assert "ZeroDivisionError: planted" in result.err
    assert not home.exists()


def test_a_crash_before_the_window_opens_is_reported_too(in_window, home, monkeypatch):
    monkeypatch.setattr(minefield.Minefield, "lay_out", None)
    assert in_window(pytest.fail, minefield.main).status == 1
    assert "TypeError" in (home / "crashes" / "crash-1.txt").read_text()

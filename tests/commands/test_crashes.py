"""Tests of what a command does about an unexpected exception while a game is in its window."""

import shutil

import pytest

from retro_minefield.commands import minefield, minerva, playing
from retro_minefield.records.history import History
from tests.driver import RIGHT, Driver

for_both_games = pytest.mark.parametrize("command", [minefield.main, minerva.main], ids=["minefield", "minerva"])


class Player(Driver):
    """A driver for whichever game the command has started."""

    @property
    def field(self):
        return self.app.field

    @property
    def top(self):
        return self.app.ui.trees[0].root


@pytest.fixture
def in_window(run, monkeypatch, home):
    """Return a function that runs a game's command, and calls `actions` with a `Player` in place of the window."""

    def run_with(actions, command, *arguments):
        def play(program, scale, fullscreen):
            player = Player(program.front)
            player.frame()
            actions(player)
            player.app.quit()
            return 0

        monkeypatch.setattr(playing, "play", play)
        return run(*arguments, command=command)

    yield run_with
    shutil.rmtree(home / "crashes", ignore_errors=True)


def mark_and_crash(player):
    """Flag a mine, so that there is a move to save, and then raise an exception that nothing expects."""
    player.click(player.game.field.mines.nth(0), RIGHT)
    raise ZeroDivisionError("planted")


@for_both_games
def test_a_crash_is_one_line_that_names_the_file_with_the_traceback(in_window, command, home):
    result = in_window(mark_and_crash, command)
    report = home / "crashes" / "crash-1.txt"
    assert result.status == 1
    assert result.err.count("\n") == 1
    assert str(report) in result.err
    assert "in mark_and_crash" in report.read_text()
    assert "ZeroDivisionError: planted" in report.read_text()


@for_both_games
def test_the_move_made_just_before_a_crash_is_saved(in_window, command):
    in_window(mark_and_crash, command)
    flags = []
    in_window(lambda player: flags.extend(player.game.field.flags), command, "--resume")
    assert len(flags) == 1


@for_both_games
def test_only_the_next_start_mentions_a_crash(in_window, command):
    in_window(mark_and_crash, command)
    screen_texts = []
    for _ in range(2):
        in_window(lambda player: screen_texts.append(player.words.replace(" ", "")), command)
    assert "crash-1.txt" in screen_texts[0]
    assert "crash" not in screen_texts[1]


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

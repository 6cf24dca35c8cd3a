"""Tests of the flags of Minerva's command, and of switching between the two games while they run."""

from pathlib import Path

import pytest
from PIL import Image

from retro_minefield.app.switcher import GameSwitcher
from retro_minefield.commands import minerva as command
from retro_minefield.minerva.settings import Exterior, FieldSize, MinervaLevel, Settings
from retro_minefield.records.replayfile import read_replay
from retro_minefield.screen.events import WindowEvent
from tests.commands.results import SILENT_SUCCESS


@pytest.fixture
def started(run, monkeypatch):
    """Return a function that runs Minerva's command with some flags, and returns the game that the command made."""

    def start(*flags):
        games = []

        def make_game_without_a_window(profile, make_game, options):
            games.append(make_game())
            return 0

        monkeypatch.setattr(command, "run_game", make_game_without_a_window)
        assert run(*flags, command=command.main) == SILENT_SUCCESS
        return games[0]

    return start


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("-lhS", Settings(FieldSize.LARGE, MinervaLevel.HARD, Exterior.SEA)),
        ("-m -d -M", Settings(FieldSize.MEDIUM, MinervaLevel.DIFFICULT, Exterior.METAL)),
        (
            "-smledhiGMSL3qo",
            Settings(FieldSize.LARGE, MinervaLevel.IMPOSSIBLE, Exterior.SEA, left_handed=True, sound=False),
        ),
    ],
)
def test_flags_combine(started, flags, settings):
    assert started(*flags.split()).settings == settings


def test_flags_override_saved_settings(started, minerva):
    minerva().app.change(size=FieldSize.LARGE, level=MinervaLevel.HARD, exterior=Exterior.SEA, values_3d=False)
    assert started("-seG3").settings == Settings()


@pytest.mark.parametrize("flag", ["-?", "--help"])
def test_the_help_describes_the_levels(run, flag):
    status, out, _ = run(flag, command=command.main)
    assert status == 0
    assert "hard, 28% mines" in out


def test_an_unknown_flag_exits_2(run):
    assert run("-x", command=command.main).status == 2


def test_a_bad_palette_line_goes_to_standard_error_too(run, home):
    home.mkdir()
    (home / "minerva.pal").write_text("0 0 99")
    status, _, errors = run("--screenshot", "a.png", command=command.main)
    assert status == 0
    assert "minerva.pal: line 1: '99'" in errors
    with Image.open("a.png") as picture:
        assert picture.size == (640, 480)


def test_a_board_too_large_for_the_screen_is_refused(run):
    Path("board").write_text("*" + "." * 34)
    status, _, errors = run("--board", "board", command=command.main)
    assert status == 1
    assert "at most 34x23" in errors


def switch_to_minerva(play, seed=None):
    """Put the driver's game in a `GameSwitcher`, as the command does, and choose Minerva from the menu."""
    play.app = GameSwitcher(play.app, seed)
    play.menu("Extras", "Play Minerva")


@pytest.mark.parametrize("seed", [None, 0, 7])
def test_a_seeded_run_is_seeded_and_unscored_in_the_other_game_too(minefield, minerva, seed):
    play = minefield(seed=seed)
    switch_to_minerva(play, seed)
    record = play.app.front.referee.record
    mines_of_a_direct_start = minerva(seed=seed).game.field.mines
    if seed is None:
        assert record.scorable
        assert record.deal.mines != mines_of_a_direct_start
    else:
        assert not record.scorable
        assert record.deal.mines == mines_of_a_direct_start


@pytest.mark.parametrize("leave", [lambda play: play.send(WindowEvent.CLOSED), lambda play: play.key("alt+g", "q")])
def test_leaving_tells_the_game_that_waits_behind_too(minefield, leave):
    play = minefield()
    behind = play.app
    switch_to_minerva(play)
    leave(play)
    assert play.app.finished
    assert behind.finished


def test_each_game_offers_the_other_and_waits_as_it_was(minefield):
    play = minefield()
    play.click((4, 4))
    play.wait(1500)
    game = play.game
    switch_to_minerva(play)
    assert play.app.title == "Minerva"
    assert play.frame().pens.size == (640, 480)
    play.wait(60_000)
    play.key("alt+e", "up", "return")  # The last item of the Extras menu switches back.
    play.wait(500)
    assert play.app.title == "Minefield"
    assert play.app.front.referee.game == game
    assert play.app.front.referee.time_shown == 2000


def test_switching_games_saves_the_game_that_is_left_at_once(minefield, home):
    """The game behind gets no ticks, so a save that was only due would never be made."""
    play = minefield(seed=1)
    play.mark((4, 4))
    play.wait(1200)
    play.mark((5, 5))
    switch_to_minerva(play)
    (journal,) = (home / "unfinished").glob("minefield-*.replay")
    saved = read_replay(journal.read_bytes(), may_break_off=True)
    assert set(saved.game.field.flags) == {(4, 4), (5, 5)}
    assert saved.clock == 1200

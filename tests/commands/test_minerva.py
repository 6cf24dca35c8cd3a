from pathlib import Path

import pytest
from PIL import Image

from retro_minefield.app.switcher import GameSwitcher
from retro_minefield.commands import minerva as command
from retro_minefield.minerva.settings import Exterior, FieldSize, MinervaLevel, Settings
from retro_minefield.records.replayfile import read_replay
from retro_minefield.screen.events import WindowEvent


@pytest.fixture
def started(run, monkeypatch):
    def start(*flags):
        games = []
        monkeypatch.setattr(command, "run_game", lambda profile, start, options: games.append(start()) or 0)
        assert run(*flags, command=command.main) == (0, "", "")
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
def test_help(run, flag):
    status, out, _ = run(flag, command=command.main)
    assert (status, "hard, 28% mines" in out) == (0, True)


def test_an_unknown_flag_exits_2(run):
    assert run("-x", command=command.main).status == 2


def test_a_bad_palette_line_goes_to_standard_error_too(run, home):
    home.mkdir()
    (home / "minerva.pal").write_text("0 0 99")
    status, _, errors = run("--screenshot", "a.png", command=command.main)
    assert (status, "minerva.pal: line 1: '99'" in errors) == (0, True)
    with Image.open("a.png") as picture:
        assert picture.size == (640, 480)


def test_a_board_too_large_for_the_screen_is_refused(run):
    Path("board").write_text("*" + "." * 34)
    status, _, errors = run("--board", "board", command=command.main)
    assert (status, "at most 34x23" in errors) == (1, True)


def switch_to_minerva(play, home, seed=None):
    play.app = GameSwitcher(play.app, seed)
    play.menu("Extras", "Play Minerva")


@pytest.mark.parametrize("seed", [None, 0, 7])
def test_a_seeded_run_is_seeded_and_unscored_in_the_other_game_too(minefield, minerva, home, seed):
    play = minefield(seed=seed)
    switch_to_minerva(play, home, seed)
    record = play.app.front.referee.record
    assert record.scorable == (seed is None)
    assert (record.deal.mines == minerva(seed=seed).game.field.mines) == (seed is not None)


@pytest.mark.parametrize("leave", [lambda play: play.send(WindowEvent.CLOSED), lambda play: play.key("alt+g", "q")])
def test_leaving_tells_the_game_that_waits_behind_too(minefield, home, leave):
    play = minefield()
    behind = play.app
    switch_to_minerva(play, home)
    leave(play)
    assert (play.app.finished, behind.finished) == (True, True)


def test_each_game_offers_the_other_and_waits_as_it_was(minefield, home):
    play = minefield()
    play.click((4, 4))
    play.wait(1500)
    game = play.game
    switch_to_minerva(play, home)
    assert (play.app.title, play.frame().pens.size) == ("Minerva", (640, 480))
    play.wait(60_000)
    play.key("alt+e", "up", "return")
    play.wait(500)
    assert (play.app.title, play.app.front.referee.game, play.app.front.referee.time_shown) == ("Minefield", game, 2000)


def test_switching_games_saves_the_game_that_is_left_at_once(minefield, home):
    """The game behind gets no ticks, so a save that was only due would never be made."""
    play = minefield(seed=1)
    play.mark((4, 4))
    play.wait(1200)
    play.mark((5, 5))
    switch_to_minerva(play, home)
    (journal,) = (home / "unfinished").glob("minefield-*.replay")
    saved = read_replay(journal.read_bytes(), may_break_off=True)
    assert set(saved.game.field.flags) == {(4, 4), (5, 5)}
    assert saved.clock == 1200

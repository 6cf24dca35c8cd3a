"""Tests of the `history` command, and of starting a game from a replay, an unfinished game or a board file."""

import json
from pathlib import Path

import pytest
from PIL import Image

from retro_minefield.commands import minerva as minerva_command
from retro_minefield.field.setup import Setup
from retro_minefield.records.codes import find_code
from retro_minefield.screen.events import WindowEvent
from tests.commands.results import SILENT_SUCCESS
from tests.driver import mines_in
from tests.fields import WALL
from tests.records.filling import file_game

FOREIGN_REPLAY = Path(__file__).parents[1] / "records" / "samples" / "tiny-v4.evf"


@pytest.fixture
def two_games(minefield, minerva):
    """Put two games in the history: a win in Minefield, and then a loss in Minerva."""
    minefield(WALL).win(2500)
    minerva(WALL).click((2, 2))


def test_an_empty_history_says_so_and_writes_nothing(run, home):
    assert run("history").out == "No game has been finished yet.\n"
    assert run("history", "--json").out == '{"games": [], "abandoned": []}\n'
    assert not home.exists()


@pytest.mark.usefixtures("two_games")
def test_json_lists_the_games_oldest_first(run):
    win, loss = json.loads(run("history", "--json").out)["games"]
    board = {"columns": 4, "rows": 5, "mines": 3, "bbbv": 8}
    expected_win = {"id": 1, "game": "minefield", "won": True, "milliseconds": 2500, "clicks": 3, **board}
    expected_loss = {"id": 2, "game": "minerva", "won": False, "milliseconds": 0, "clicks": 1, **board}
    assert {key: win[key] for key in expected_win} == expected_win
    assert {key: loss[key] for key in expected_loss} == expected_loss


@pytest.mark.usefixtures("two_games")
def test_json_gives_each_games_code_or_null_past_the_limit(run, home):
    file_game(home, "minefield", 1000, setup=Setup(600, 9, 10))
    win, loss, huge = json.loads(run("history", "--json").out)["games"]
    assert find_code(win["code"]).mines == mines_in(WALL)
    assert find_code(win["code"]).win.milliseconds == 2500
    assert find_code(loss["code"]).win is None
    assert huge["code"] is None


@pytest.mark.usefixtures("two_games")
def test_the_text_has_the_totals_and_the_games(run):
    lines = [" ".join(line.split()) for line in run("history").out.splitlines()]
    assert "minefield 4x5, 3 mines Not a random field 1 1 1 1 2.500 3.20 2.67" in lines
    assert lines[-1].startswith("2 minerva 4x5, 3 mines Not a random field")


@pytest.mark.usefixtures("two_games")
def test_an_exported_replay_opens_in_the_game_that_it_was_played_in(run):
    assert run("history", "--export", 2, "-o", "a.replay") == SILENT_SUCCESS
    assert run("--replay", "a.replay", "--screenshot", "a.png") == SILENT_SUCCESS
    with Image.open("a.png") as picture:
        assert picture.size == (640, 480)


@pytest.mark.usefixtures("two_games")
@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("history --export 1 -o a.evf", 0, "closing clicks"),
        ("history --export 9 -o a.evf", 1, "no game 9"),
        ("history --export 1 -o a.avf", 2, "use .replay"),
        ("history --export 1", 2, "go together"),
        ("history --export 1 -o nowhere/a.txt", 1, "cannot write"),
        ("--replay missing.evf --screenshot a.png", 1, "missing.evf: no such file"),
    ],
)
def test_what_must_be_said_goes_to_standard_error(run, arguments, status, words):
    result = run(*arguments.split())
    assert result.status == status
    assert words in result.err


def test_another_programs_replay_opens_in_either_look(run):
    assert run("--replay", FOREIGN_REPLAY, "--screenshot", "a.png") == SILENT_SUCCESS
    assert run("--replay", FOREIGN_REPLAY, "--screenshot", "b.png", command=minerva_command.main) == SILENT_SUCCESS


def test_a_screenshot_shows_the_resumed_game_and_writes_nothing(run, minefield, home):
    play = minefield()
    play.click((4, 4))
    play.send(WindowEvent.CLOSED)
    (home / "extras.json").write_text("oops")
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    run("--screenshot", "fresh.png")
    run("--resume", "--screenshot", "resumed.png")
    assert Path("fresh.png").read_bytes() != Path("resumed.png").read_bytes()
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_a_mine_in_minervas_corner_is_warned_of(run, minerva):
    Path("board").write_text("*..\n...\n")
    status, _, errors = run("--board", "board", "--screenshot", "a.png", command=minerva_command.main)
    assert status == 0
    assert "corner is not cleared" in errors
    assert "not cleared" in minerva("*.. ...").caption

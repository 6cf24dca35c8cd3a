import json
from pathlib import Path

import pytest
from PIL import Image

from retro_minefield.commands import minerva as minerva_command
from retro_minefield.screen.events import WindowEvent
from tests.fields import WALL

TINY = Path(__file__).parents[1] / "records" / "samples" / "tiny-v4.evf"


@pytest.fixture
def two_games(minefield, minerva):
    minefield(WALL).win(2500)
    minerva(WALL).click((2, 2))


def test_an_empty_history_says_so_and_writes_nothing(run, home):
    assert (run("history").out, run("history", "--json").out) == ("No game has been finished yet.\n", '{"games": []}\n')
    assert not home.exists()


@pytest.mark.usefixtures("two_games")
def test_json_lists_the_games_oldest_first(run):
    keys = ("id", "game", "columns", "rows", "mines", "won", "milliseconds", "bbbv", "clicks")
    assert [[game[key] for key in keys] for game in json.loads(run("history", "--json").out)["games"]] == [
        [1, "minefield", 4, 5, 3, True, 2500, 8, 3],
        [2, "minerva", 4, 5, 3, False, 0, 8, 1],
    ]


@pytest.mark.usefixtures("two_games")
def test_the_text_has_the_totals_and_the_games(run):
    lines = [" ".join(line.split()) for line in run("history").out.splitlines()]
    assert "minefield 4x5/3 known 1 1 1/1 2.500 3.20 2.67" in lines
    assert lines[-1].startswith("2 minerva 4x5/3 known")


@pytest.mark.usefixtures("two_games")
def test_an_exported_replay_opens_in_the_game_that_it_was_played_in(run):
    assert run("history", "--export", 2, "-o", "a.replay") == (0, "", "")
    assert run("--replay", "a.replay", "--screenshot", "a.png") == (0, "", "")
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
    assert (result.status, words in result.err) == (status, True)


def test_another_programs_replay_opens_in_either_look(run):
    assert run("--replay", TINY, "--screenshot", "a.png") == (0, "", "")
    assert run("--replay", TINY, "--screenshot", "b.png", command=minerva_command.main) == (0, "", "")


def test_a_screenshot_shows_the_resumed_game_and_writes_nothing(run, minefield, home):
    play = minefield()
    play.click((4, 4))
    play.send(WindowEvent.CLOSED)
    (home / "extras.json").write_text("oops")
    before = {path: path.read_bytes() for path in home.rglob("*.*")}
    run("--screenshot", "fresh.png")
    run("--resume", "--screenshot", "resumed.png")
    assert Path("fresh.png").read_bytes() != Path("resumed.png").read_bytes()
    assert {path: path.read_bytes() for path in home.rglob("*.*")} == before


def test_a_mine_in_minervas_corner_is_warned_of(run, minerva):
    Path("board").write_text("*..\n...\n")
    status, _, errors = run("--board", "board", "--screenshot", "a.png", command=minerva_command.main)
    assert (status, "corner is not cleared" in errors, "not cleared" in minerva("*.. ...").caption) == (0, True, True)

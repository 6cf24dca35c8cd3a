"""Tests of the `analyse` and `deal` commands, and that a seed gives the same fields there as in the games.

In a position, `#` is a covered square, `X` a flag, and `.` or a digit an open square. In a board, `*` is a mine.
Spaces part the rows of both.
"""

import io
import json
from pathlib import Path

import pytest

from retro_minefield.field.grid import CORNER
from retro_minefield.field.rules import Hazard
from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.school.examples import examples
from tests.driver import mines_in
from tools.bench.grader import second_opinion
from tools.bench.needs import is_confirmed
from tools.bench.players import peer_clears_without_guessing


@pytest.fixture
def analyse(run):
    """Return a function that writes a position to a file and runs `analyse` on that file."""

    def analyse_text(text, *arguments):
        Path("position").write_text(text.replace(" ", "\n"))
        return run("analyse", "position", *arguments)

    return analyse_text


def deal_flags(no_guess):
    """Return the flags of `deal` that match the game's `no_guess` setting."""
    return ["--no-guess"] if no_guess else []


def test_analyse_draws_the_position_and_gives_each_move_its_reason(analyse):
    status, out, _ = analyse("##### X#X## 12321 .....", "--mines", 4)
    assert status == 0
    assert out.splitlines()[:3] == ["   1 2 3 4 5", "1  # # # # #", "2  ! * X * o"]
    assert "Mine: row 2, column 2; row 2, column 4  [Just enough squares (B1)]\n    The 3 at r3c3 " in out
    assert "touches one marked mine, so it needs two more. It has only two squares left. So r2c2+r2c4 are mines." in out
    assert "Safe, though marked: row 2, column 1" in out


def test_analyse_offers_a_guess_when_nothing_is_safe(analyse):
    assert "a mine chance of 20.0%" in analyse("#1# ###", "--mines", 1).out


def test_analyse_takes_the_count_from_the_file_and_asks_for_it_otherwise(run):
    cases = Path(__file__).parents[1] / "boards" / "cases"
    counted = run("analyse", cases / "wall.mine", "--json")
    titled = run("analyse", cases / "wall-titled.txt", "--json", "--mines", 4)
    first_two_rows = [[0.2] * 5, [0, 1, 1, 1, 0]]
    assert json.loads(counted.out)["odds"][:2] == first_two_rows
    assert json.loads(titled.out)["odds"][:2] == first_two_rows
    missing = run("analyse", cases / "wall.txt")
    assert missing.status == 2
    assert "give --mines N" in missing.err


def test_analyse_gives_its_moves_and_its_guess_as_json(analyse):
    answer = json.loads(analyse("111# #### ####", "--mines", 2, "--json").out)
    (move,) = answer["moves"]
    assert move["squares"] == [[2, 1]]
    assert move["mine"] is False
    assert move["pattern"] == "1-1"
    assert len(move["steps"]) == 2
    assert answer["guess"] is None
    assert json.loads(analyse("#11# #### 1###", "--mines", 3, "--json").out)["guess"] == [0, 0]


def test_a_board_can_come_from_standard_input(run, monkeypatch):
    Path("board").write_text("*...\n..*.\n....")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"4x3:0,2,u820")))
    assert run("--board", "board", "--screenshot", "from-file.png").status == 0
    assert run("--board", "-", "--screenshot", "from-input.png").status == 0
    assert Path("from-file.png").read_bytes() == Path("from-input.png").read_bytes()


def test_analyse_gives_the_odds_of_every_square_as_json(analyse):
    assert json.loads(analyse("x1## #1##", "--mines", 2, "--json").out)["odds"] == [[0.25, None, 0.25, 0.5]] * 2


@pytest.mark.parametrize(
    ("text", "mines", "cause"),
    [
        ("#3", 1, "the 3 at (row 1, column 2) cannot be met: it touches one covered square"),
        ("1#.", 1, "cannot be met, given what follows from the"),
        ("#1#", 2, "with --mines 2: the position holds exactly 1"),
        ("#9", 1, "line 1: '9' is not a square"),
        ("#" * 10_001, 1, "limit of 10,000 squares"),
    ],
    ids=range(5),
)
def test_a_position_that_cannot_be_names_the_cause(analyse, text, mines, cause):
    status, out, errors = analyse(text, "--mines", mines)
    assert status == 1
    assert out == ""
    assert len(errors.splitlines()) == 1
    assert cause in errors


def test_deal_prints_boards_with_a_blank_line_between(run):
    boards = run("deal", "9x4", "--mines", 7, "--count", 3).out.split("\n\n")
    assert len(boards) == 3
    for board in boards:
        mines = mines_in(board)
        assert mines.grid == (9, 4)
        assert len(mines) == 7


@pytest.mark.parametrize(
    ("flags", "board"),
    [
        ([], ".*.*...* ....*.** .*...... *.*....."),
        (["--no-guess"], "..****.. ..*.*..* ...**... ........"),
        (["--grade", "hard"], "....*.*. ....*... .***.**. .....*.."),
    ],
)
def test_a_seed_gives_this_board_on_every_python_and_in_every_release(run, flags, board):
    assert run("deal", "8x4", "--mines", 9, "--seed", 1993, *flags).out.split() == board.split()


@pytest.mark.parametrize(
    ("pattern", "board"),
    [
        ("B2", "..*..... .......* ...*.... ...***.. *****... .*...... ........ ........"),
        ("1-2-1", ".......* ........ *.*..*.. *..*...* ........ ....***. .*...... .*......"),
        ("T4", "..*..*.. ..**.... ...*.... .*.....* ........ .***.... *..*.... ........"),
        ("Dependency chain", "........ ......*. ........ .***...* ..*...*. *...*... ....***. ........"),
        ("Mine counting", "........ ......** **..*... .*...... ..*..... ..**..*. *....... ...*...."),
    ],
)
def test_a_seed_gives_this_board_that_needs_a_pattern_in_every_release(run, pattern, board):
    printed = run("deal", "8x8", "--mines", 12, "--seed", 1993, "--needs", pattern).out
    assert printed.split() == board.split()
    assert is_confirmed(pattern, mines_in(printed))


def test_a_needed_pattern_is_given_by_its_code_or_its_name_in_any_case(run):
    arguments = ("deal", "8x8", "--mines", 12, "--seed", 1, "--count", 2, "--needs")
    printed = run(*arguments, "H1").out
    assert len(set(printed.split("\n\n"))) == 2
    assert run(*arguments, "h1", "--no-guess").out == printed
    assert run(*arguments, examples()["H1"].name.upper()).out == printed


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_deal_prints_boards_of_a_grade_with_or_without_no_guess(run, grade):
    arguments = ("deal", "9x9", "--mines", 12, "--seed", 1, "--count", 3, "--grade", grade)
    printed = run(*arguments).out
    assert run(*arguments, "--no-guess").out == printed
    for board in printed.split("\n\n"):
        assert second_opinion(9, 9, set(mines_in(board)), CORNER).grade == grade


@pytest.mark.parametrize("no_guess", [False, True])
def test_deal_and_the_game_agree_on_a_seed(run, minefield, no_guess):
    dealt = mines_in(run("deal", "30x16", "--mines", 99, "--seed", 7, *deal_flags(no_guess)).out)
    play = minefield(seed=7, no_guess=no_guess, level=Level.CUSTOM, custom=Setup(30, 16, 99))
    play.wait(100)
    assert play.game.field.mines == dealt
    if no_guess:
        assert peer_clears_without_guessing(dealt)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("deal 5x5 --mines 25", 2, "from 1 to 24"),
        ("deal 5x5 --mines 20 --no-guess", 2, "too dense"),
        ("deal 9x2 --mines 1 --no-guess", 1, "none was found"),
        ("deal 5x5 --mines 20 --grade easy", 2, "too dense"),
        ("deal 5x5 --mines 5 --grade evil", 2, "invalid choice"),
        ("deal 3x3 --mines 1 --grade hard", 1, "too easy"),
        ("deal 8x8 --mines 12 --needs 1-2-3", 2, "choose from B1, B2"),
        ("deal 8x8 --mines 12 --needs 50/50", 2, "is a guess"),
        ("deal 8x8 --mines 12 --needs guessing", 2, "choose from B1, B2"),
        ("deal 8x8 --mines 12 --needs 1-1 --grade easy", 2, "not allowed with"),
        ("deal 8x8 --mines 40 --needs 1-1", 2, "too dense"),
        ("--board a --no-guess", 2, "not allowed with"),
    ],
)
def test_what_cannot_be_dealt_is_refused(run, arguments, status, cause):
    result = run(*arguments.split())
    assert result.status == status
    assert result.out == ""
    assert cause in result.err


@pytest.mark.parametrize("no_guess", [False, True])
def test_every_field_of_a_seed_is_the_one_that_deal_prints_whatever_is_played(run, minefield, no_guess):
    printed = run("deal", "12x9", "--mines", 30, "--seed", 7, "--count", 4, *deal_flags(no_guess)).out
    play = minefield(seed=7, no_guess=no_guess, level=Level.CUSTOM, custom=Setup(12, 9, 30))
    for board in printed.split("\n\n"):
        play.wait(100)
        assert play.game.field.mines == mines_in(board)
        play.click(play.game.field.mines.nth(0))
        play.shortcut("n")


def test_hints_and_hazards_leave_minervas_next_field_of_a_seed_alone(minerva):
    quiet = minerva(seed=7)
    busy = minerva(seed=7, hazards=tuple(Hazard))
    busy.key("f2")
    busy.wait(60_000)
    assert len(busy.moves) > 5
    for play in (quiet, busy):
        play.key("n")
    assert busy.game.field.mines == quiet.game.field.mines


def test_a_no_guess_search_that_is_started_again_finds_the_same_field(minefield):
    options = {"seed": 1, "no_guess": True, "level": Level.CUSTOM, "custom": Setup(70, 70, 1500)}
    patient = minefield(**options)
    hasty = minefield(**options)
    assert hasty.caption.startswith("Dealing")
    hasty.shortcut("n")
    for play in (patient, hasty):
        play.wait(2000)
    assert hasty.record.deal.no_guess
    assert hasty.game.field.mines == patient.game.field.mines

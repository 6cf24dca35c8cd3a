"""`--code`, in the commands of both games and in `deal`."""

from datetime import date

import pytest

from retro_minefield.commands.main import main
from retro_minefield.commands.minerva import main as minerva_main
from retro_minefield.field.grid import Grid
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Win
from retro_minefield.field.rules import Hazard
from retro_minefield.field.squareset import SquareSet
from retro_minefield.records.challenge import RuleSet
from tests.app.test_codes import MINES, MONDAY, code_of, daily_code
from tests.driver import mines_in

pytestmark = pytest.mark.usefixtures("late_on_monday")
CODE = code_of(rule_set=RuleSet.MARKING, start=(0, 0), win=Win(6000, helped=False))


@pytest.mark.parametrize("words", [[CODE], [CODE[:9], CODE[9:].lower()], [f"Try {CODE[:9]}\n{CODE[9:]}!"]])
@pytest.mark.parametrize("command", [main, minerva_main])
def test_a_game_starts_on_a_code_even_if_it_is_broken(started, command, words):
    record = started("--code", *words, command=command).referee.record
    assert (record.deal.mines, record.deal.start, record.deal.to_beat) == (MINES, (0, 0), Win(6000, helped=False))
    assert record.rules.won_by_marking


def test_a_saved_luck_that_the_hazards_rule_out_stays_saved(started, minerva, minefield):
    minerva().app.change(hazards=(Hazard.JUMPING_MINES,))
    minefield().app.profile.settings.change(luck=Luck.HARD)
    assert started("--code", CODE, command=minerva_main).profile.settings.value.luck is Luck.HARD


@pytest.mark.parametrize("command", [main, minerva_main])
def test_the_code_of_todays_field_is_todays_first_try(started, command):
    game = started("--code", daily_code(), command=command)
    assert game.referee.record.deal.day == MONDAY
    assert game.daily.counts(game.referee.record)


@pytest.mark.parametrize(
    ("command", "other"),
    [
        *((main, other) for other in ("--seed 0", "--board b", "--no-guess", "--fair", "--grade easy", "--resume")),
        *((main, other) for other in ("--replay r", "--level expert", "--custom 9x9 --mines 9", "--daily")),
        *((minerva_main, other) for other in ("-l", "-h", "--seed 1", "--daily")),
    ],
)
def test_another_choice_of_field_is_refused(run, command, other):
    status, _, error = run("--code", CODE, *other.split(), command=command)
    assert status == 2
    assert "does not go with" in error
    assert other.split()[0] in error


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        (main, CODE[:-4], "the code is cut short"),
        (main, CODE[:12] + CODE[13:], "a wrong or a missing character"),
        (main, "hello", "this is not a code"),
        (main, daily_code(date(2027, 1, 5)), "play it on that day"),
        (minerva_main, code_of(SquareSet.first(Grid(35, 9), 9)), "Minerva shows at most 34x23"),
    ],
)
def test_a_code_that_cannot_be_played_is_a_wrong_argument(run, command, code, cause):
    status, _, error = run("--code", code, command=command)
    assert status == 2
    assert cause in error


def test_deal_prints_the_board_of_a_code(run):
    assert mines_in(run("deal", "--code", CODE[:9], CODE[9:]).out) == MINES


@pytest.mark.parametrize("other", ["9x9", "--mines 3", "--count 2", "--seed 1", "--daily"])
def test_deal_refuses_a_code_with_another_choice(run, other):
    status, out, error = run("deal", *other.split(), "--code", CODE)
    assert (status, out) == (2, "")
    assert "does not go with" in error


def test_a_board_file_of_thirty_columns_fits_minefields_screen(started, tmp_path):
    (tmp_path / "wide.txt").write_text(("*".ljust(30, ".") + "\n") * 16)
    assert len(started("--board", tmp_path / "wide.txt", command=main).field.columns) == 30

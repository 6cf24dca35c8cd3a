"""`--daily`, in the commands of both games and in `deal`."""

from datetime import date
from pathlib import Path

import pytest

from retro_minefield.commands.main import main
from retro_minefield.commands.minerva import main as minerva_main
from retro_minefield.field.luck import Luck
from retro_minefield.field.rules import Hazard
from retro_minefield.referee.dailyfield import daily_deal
from tests.driver import mines_in

MONDAY = date(2027, 1, 4)
pytestmark = pytest.mark.usefixtures("late_on_monday")


@pytest.mark.parametrize("command", [main, minerva_main])
def test_a_game_starts_on_the_field_of_the_local_date(started, command):
    assert started("--daily", command=command).referee.record.deal == daily_deal(MONDAY)


def test_a_saved_luck_that_the_hazards_rule_out_stays_saved(started, minerva, minefield):
    minerva().app.change(hazards=(Hazard.JUMPING_MINES,))
    minefield().app.profile.settings.change(luck=Luck.HARD)
    game = started("--daily", command=minerva_main)
    assert not game.ui.dialogs
    assert game.profile.settings.value.luck is Luck.HARD


@pytest.mark.parametrize(
    ("command", "other"),
    [
        *((main, other) for other in ("--seed 0", "--board b", "--no-guess", "--fair", "--grade easy", "--resume")),
        *((main, other) for other in ("--replay r", "--level expert", "--custom 9x9 --mines 9", "--countdown 9")),
        *((minerva_main, other) for other in ("-l", "-h", "--seed 1", "--fair")),
    ],
)
def test_another_choice_of_field_is_refused(run, command, other):
    status, _, error = run("--daily", *other.split(), command=command)
    assert status == 2
    assert f"does not go with {other.split()[0]}\n" in error


def test_deal_prints_the_field_of_today_or_of_any_date(run):
    assert mines_in(run("deal", "--daily").out) == daily_deal(MONDAY).mines
    assert mines_in(run("deal", "--daily", "2031-05-06").out) == daily_deal(date(2031, 5, 6)).mines


@pytest.mark.parametrize("command", [main, minerva_main])
def test_the_printed_field_can_be_played_as_a_board_which_is_help_for_the_day(run, started, command):
    Path("field.txt").write_text(run("deal", "--daily").out)
    game = started("--board", "field.txt", command=command)
    deal = game.referee.record.deal
    assert game.profile.days.value.of(MONDAY).helped
    assert (deal.mines, deal.day) == (daily_deal(MONDAY).mines, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--daily 2027-02-30", "is not a date in the form YYYY-MM-DD"),
        ("--daily 20270104", "is not a date"),
        ("--daily 2027-W01-1", "is not a date"),
        ("9x9 --daily", "does not go with a size"),
        ("--daily --mines 0", "does not go with --mines"),
        ("--daily --no-guess", "does not go with --no-guess"),
        ("--daily --count 1", "does not go with --count"),
        ("9x9", "give a size and --mines N"),
        ("--mines 9", "give a size and --mines N"),
    ],
)
def test_deal_names_a_wrong_argument(run, arguments, cause):
    status, out, error = run("deal", *arguments.split())
    assert (status, out) == (2, "")
    assert cause in error

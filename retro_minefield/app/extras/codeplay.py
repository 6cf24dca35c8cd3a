"""Starts the game of a code. No setting changes, so the next new game is an ordinary game."""

from collections.abc import Callable
from datetime import date

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.records.challenge import Challenge, start_of
from retro_minefield.referee.dailyfield import day_of_field


def check_code(challenge: Challenge, check_board: Callable[[SquareSet], None], today: date) -> None:
    """Raise `FormatError` if the game's `check_board` refuses the field, or if it is the field of a coming day.

    A friend in another time zone can send tomorrow's field.
    """
    try:
        check_board(challenge.mines)
    except FormatError as error:
        raise FormatError(f"the code holds {error}") from None
    day = day_of_field(challenge.mines, today)
    if day and day > today:
        raise FormatError(f"the code is the daily field of {day}; keep it, and play it on that day")


def play_code(app: AppInterface, challenge: Challenge) -> None:
    """Start the game of a code that has passed `check_code`.

    The code of a daily field is played as that day's first try, or else it would be a way to practise for that try.
    """
    if day := app.daily.open_day_of(challenge.mines):
        app.daily.play(day, challenge.win)
        remarks = [f"This code is the daily field of {day}. Your first try at that field counts."]
    else:
        record, remarks = start_of(challenge, app.referee.spec.rules)
        app.referee.begin(record)
    if remarks:
        app.ui.tell("Code", "\n".join(remarks))

"""What the player reads about the daily field: in the bar, in the calendar, and in the line to share."""

from dataclasses import replace
from datetime import date

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.field.clock import SECOND, seconds_text
from retro_minefield.field.game import Outcome
from retro_minefield.plurals import amount
from retro_minefield.records.days import Days, FirstTry
from retro_minefield.referee.dailyfield import plan_for

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MINUTE = 60 * SECOND
_HOUR = 60 * _MINUTE


def daily_label(app: AppInterface, day: date) -> str:
    """Return the words for the bar, while the player's game is on the field of this day."""
    record = app.referee.record
    today = app.profile.today()
    name = "Today's field" if day == today else str(day)
    if not app.daily.counts(record):
        return f"{name}: this try does not count"
    first = app.profile.days.value.of(day)
    if first.identity is None:
        first = replace(first, late=day < today)  # This is how the try will stand after a move.
    remarks = _remarks(first)
    if first.outcome:
        return ", ".join([f"{name}: {seconds_text(first.milliseconds)} s", *remarks])
    if not (remarks or record.started):
        return f"{name}: your first try counts"
    return ", ".join([name if day == today else f"Field of {day}", *remarks])


def line_to_share(first: FirstTry) -> str:
    """Return a line with the date and the result, which says nothing about the mines."""
    return f"Retro Minefield, daily field of {first.day}: {result_text(first)}"


def result_text(first: FirstTry) -> str:
    """Say how a first try stands, such as `cleared in 83.120 s, with help`."""
    if first.outcome is Outcome.WON:
        result = f"cleared in {seconds_text(first.milliseconds)} s"
    elif first.outcome is Outcome.LOST:
        result = f"lost after {seconds_text(first.milliseconds)} s"
    else:
        result = "not finished" if first.identity else "not played yet"
    return ", ".join([result, *_remarks(first)])


def short_result(first: FirstTry) -> str:
    """Return the result for a square of the calendar. A star means that the player had help."""
    if first.outcome is Outcome.WON:
        return _clock_text(first.milliseconds) + ("*" if first.helped else "")
    if first.outcome is Outcome.LOST:
        return "lost"
    return "begun" if first.identity else ""


def field_text(day: date) -> str:
    plan = plan_for(day)
    return f"{WEEKDAYS[day.weekday()]} {day}: {plan.grade.name.lower()}, {plan.grid} with {plan.mine_count} mines."


def run_text(days: Days, today: date) -> str:
    return f"Your run: {amount(days.run(today), 'day')}. Longest: {amount(days.longest_run, 'day')}."


def _remarks(first: FirstTry) -> list[str]:
    applies = {"late": first.late, "with help": first.helped}
    return [remark for remark in applies if applies[remark]]


def _clock_text(milliseconds: int) -> str:
    """Return a time as minutes and seconds, or as whole hours if it is that long.

    >>> _clock_text(83_999), _clock_text(7_300_000)
    ('1:23', '2 h')
    """
    if milliseconds >= _HOUR:
        return f"{milliseconds // _HOUR} h"
    minutes, rest = divmod(milliseconds, _MINUTE)
    return f"{minutes}:{rest // SECOND:02}"

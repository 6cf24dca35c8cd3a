"""The Calendar: the player's first try at each daily field of the last weeks, and the run of days."""

from datetime import date
from functools import partial
from typing import Generic

from retro_minefield.app.extras.clipboard import copy_line
from retro_minefield.app.extras.dailywords import field_text, line_to_share, result_text, run_text
from retro_minefield.app.extras.dialogs.calendarweeks import DAYS_IN_VIEW, Weeks
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.layout import Align, Column

_COPY = "Copy result"
_LATER = "Later"
_HELP = "Click a day to play it. A * means with help."
_LINE_IN_LETTERS = 60
_GAP = 4


def open_calendar(app: AppInterface) -> None:
    app.profile.days.read_again()
    app.ui.build_and_open(lambda widgets: CalendarWindow(app, widgets).dialog)


class CalendarWindow(Generic[D]):
    """Shows the weeks, and under them two lines about the chosen day."""

    def __init__(self, app: AppInterface, widgets: WidgetFactory[D]) -> None:
        self._app = app
        self._days = app.profile.days.value
        self._today = app.profile.today()
        self._weeks = Weeks(widgets, self._days, self._today, self._play)
        self._weeks.on_choice = self._show_chosen_day
        self._about_the_day = widgets.label("\n", letters=_LINE_IN_LETTERS)
        run = widgets.label(run_text(self._days, self._today), heading=True)
        content = Column(run, self._weeks, self._about_the_day, widgets.label(_HELP), gap=_GAP, align=Align.START)
        answers: dict[str, Callback] = {
            "Play": lambda: self._play(self._weeks.chosen),
            _COPY: self._copy,
            "Earlier": partial(self._weeks.step, -DAYS_IN_VIEW),
            _LATER: partial(self._weeks.step, DAYS_IN_VIEW),
            "Close": app.ui.close,
        }
        self.dialog = widgets.dialog("Calendar", content, answers=answers)
        self._buttons = {each.label: each for each in self.dialog.tree.root.walk() if isinstance(each, Button)}
        self._show_chosen_day()

    def _show_chosen_day(self) -> None:
        day = self._weeks.chosen
        first = self._days.of(day)
        self._about_the_day.fill_with(f"{field_text(day)}\nFirst try: {result_text(first)}.")
        self._buttons[_COPY].enabled = first.outcome is not None
        self._buttons[_LATER].enabled = self._today not in self._weeks.days_in_view

    def _play(self, day: date) -> None:
        self._app.ui.dismiss_dialogs()  # The History may lie under the Calendar.
        self._app.daily.play(day)

    def _copy(self) -> None:
        copy_line(self._app.ui, line_to_share(self._days.of(self._weeks.chosen)))

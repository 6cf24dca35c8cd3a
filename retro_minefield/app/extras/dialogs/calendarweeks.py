"""The widget that shows some weeks of daily fields, with a square for each day."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from retro_minefield.app.extras.dailywords import WEEKDAYS, short_result
from retro_minefield.records.days import Days
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, ButtonUp, KeyDown, Wheel
from retro_minefield.screen.geometry import Box, Point, Size, margins
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Control, nothing

_WEEK = len(WEEKDAYS)
_WEEKS_IN_VIEW = 5
DAYS_IN_VIEW = _WEEKS_IN_VIEW * _WEEK
_EARLIEST_DAY = date(1900, 1, 1)
_WIDEST_TEXT = "00 late"
_PADDING = 3
"""The pixels above and below the words of a square. They leave room for the frame of the chosen day."""
_BORDER = margins(4, 2)
_KEY_STEPS = {"left": -1, "right": 1, "up": -_WEEK, "down": _WEEK, "pageup": -DAYS_IN_VIEW, "pagedown": DAYS_IN_VIEW}


class Weeks(Control):
    """A row for each week, from Monday to Sunday. The keys choose a day, and a click or Space plays it.

    The days after today are blank, and cannot be chosen.
    """

    focusable = True

    def __init__(self, widgets: WidgetFactory[Any], days: Days, today: date, play: Callable[[date], None]) -> None:
        font = widgets.font
        self._cell = Size(font.width(f" {_WIDEST_TEXT} "), 2 * (font.height + _PADDING) + 1)
        self._heading_height = font.height + _PADDING
        inside = Size(_WEEK * self._cell.width, self._heading_height + _WEEKS_IN_VIEW * self._cell.height)
        super().__init__(_BORDER.around(inside))
        self._widgets = widgets
        self._days = days
        self._today = today
        self._play = play
        self._pressed_day: date | None = None
        self.chosen = today
        self.on_choice: Callback = nothing

    @property
    def days_in_view(self) -> list[date]:
        """The days of the page that has the chosen day, up to today. The newest page ends with this week."""
        last_sunday = self._today + timedelta(_WEEK - 1 - self._today.weekday())
        pages = (last_sunday - self.chosen).days // DAYS_IN_VIEW + 1
        first_monday = last_sunday - timedelta(pages * DAYS_IN_VIEW - 1)
        page = (first_monday + timedelta(index) for index in range(DAYS_IN_VIEW))
        return [day for day in page if day <= self._today]

    def box_of(self, day: date) -> Box:
        """Return the square of a day that is in view."""
        row, column = divmod((day - self.days_in_view[0]).days, _WEEK)
        top_left = Box(*self.box.within(_BORDER).origin, *self._cell)
        return top_left.moved(column * self._cell.width, self._heading_height + row * self._cell.height)

    def choose(self, day: date) -> None:
        self.chosen = max(_EARLIEST_DAY, min(day, self._today))
        self.on_choice()

    def step(self, days: int) -> None:
        self.choose(self.chosen + timedelta(days))

    def press(self, event: ButtonDown, now: int) -> None:
        self._pressed_day = self._day_at(event.point)
        if self._pressed_day:
            self.choose(self._pressed_day)

    def release(self, event: ButtonUp, now: int) -> None:
        if self._pressed_day and self._pressed_day == self._day_at(event.point):
            self._play(self._pressed_day)

    def wheel(self, event: Wheel) -> None:
        self.step(event.y * _WEEK)

    def key(self, event: KeyDown) -> bool:
        if event.key in _KEY_STEPS:
            self.step(_KEY_STEPS[event.key])
        elif event.key == "end":
            self.choose(self._today)
        elif event.key == "space":
            self._play(self.chosen)
        else:
            return False
        return True

    def paint(self, canvas: Canvas) -> None:
        widgets = self._widgets
        widgets.paint_chart_paper(canvas, self.box)
        heading = Box(*self.box.within(_BORDER).origin, self._cell.width, self._heading_height)
        for column, name in enumerate(WEEKDAYS):
            canvas.text_centred(
                widgets.font, name[:3], heading.moved(column * heading.width, 0), widgets.chart_pens.dots
            )
        for day in self.days_in_view:
            self._paint_day(canvas, day)

    def _paint_day(self, canvas: Canvas, day: date) -> None:
        font = self._widgets.font
        pens = self._widgets.chart_pens
        side = self._widgets.pixel.width
        first = self._days.of(day)
        box = self.box_of(day)
        if day == self.chosen:
            canvas.outline(box, pens.alarm, 2 * side, 2)
        else:
            canvas.outline(box.inset(side, 1), pens.words, side)
        title = "Today" if day == self._today else str(day.day)
        upper_line = box._replace(y=box.y + _PADDING, height=font.height)
        canvas.text_centred(font, f"{day.day} late" if first.late else title, upper_line, pens.words)
        result = font.shortened(short_result(first), font.width(_WIDEST_TEXT))
        result_pen = pens.dots if first.adds_to_run else pens.words
        canvas.text_centred(font, result, upper_line.moved(0, font.height + 1), result_pen)

    def _day_at(self, point: Point) -> date | None:
        return next((day for day in self.days_in_view if self.box_of(day).holds(point)), None)

"""The chart in the History window: winning times from the first win to the last."""

from bisect import bisect
from collections.abc import Sequence
from statistics import mean, median
from typing import Any, NamedTuple

from retro_minefield.field.clock import SECOND, date_text
from retro_minefield.records.history import FiledGame
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Widget

_MOST_DOTS = 100
_WIDTH_IN_DIGITS = 26
_MARK_BORDER = 2
_LEAST_TREND_REACH = 4
"""The trend at each dot is the mean of at least this many dots on either side, once there are enough dots."""
_MOST_TIMES_THE_MEDIAN = 4
"""The scale ends here, so that one game that was left open overnight does not flatten all the rest."""


class _Scale(NamedTuple):
    """Finds the pixel for a value. `low` and `high` are the seconds at the bottom and at the top of `room`."""

    room: Box
    low: int
    high: int

    def x_of(self, share: float) -> int:
        return self.room.x + round(share * self.room.width)

    def y_of(self, milliseconds: int) -> int:
        """A time beyond the scale is put at its top."""
        share = min(1, (milliseconds / SECOND - self.low) / (self.high - self.low))
        return self.room.bottom - round(share * self.room.height)


def wins_to_plot(win_count: int) -> list[int]:
    """Return the numbers of the wins that get a dot, from 1. If there are many wins, these are spread evenly."""
    dots = min(win_count, _MOST_DOTS)
    return [1 + dot * (win_count - 1) // max(1, dots - 1) for dot in range(dots)]


class Chart(Widget):
    """Draws a dot for each of its `wins`, a line for their trend, and a mark for the chosen game."""

    stretches = True

    def __init__(self, widgets: WidgetFactory[Any], height: int) -> None:
        super().__init__(Size(widgets.font.width("0" * _WIDTH_IN_DIGITS), height))
        self._widgets = widgets
        self.wins: Sequence[FiledGame] = ()
        self.best_time: int | None = None
        """The time of the fastest win, which may have no dot. The scale reaches down to it."""
        self.chosen: FiledGame | None = None

    def paint(self, canvas: Canvas) -> None:
        self._widgets.paint_chart_paper(canvas, self.box)
        inner = self.box.inset(6, 3)
        if not self.wins:
            canvas.text_centred(self._widgets.font, "No win to plot yet", inner, self._widgets.chart_pens.words)
            return
        times = [win.milliseconds for win in self.wins]
        low = min(*times, self.best_time or times[0]) // SECOND
        high = min(max(times), _MOST_TIMES_THE_MEDIAN * int(median(times))) // SECOND + 1
        top_label = f"{high}+" if max(times) > high * SECOND else str(high)
        plot = self._paint_axes(canvas, inner, str(low), top_label)
        scale = _Scale(plot.inset(*self._dot_size), low, high)
        self._paint_times(canvas, scale, times)
        if self.chosen:
            self._paint_mark(canvas, scale, self.chosen)

    @property
    def _dot_size(self) -> Size:
        has_square_pixels = self._widgets.pixel.width == 1
        return Size(self._widgets.pixel.width + 2, 3 if has_square_pixels else 2)

    def _paint_axes(self, canvas: Canvas, inner: Box, bottom_label: str, top_label: str) -> Box:
        """Paint the title, the axes, their seconds and their dates. Return the box that is left for the dots."""
        font = self._widgets.font
        pen = self._widgets.chart_pens.words
        line_height = font.height + 2
        label_width = font.width(top_label)
        plot = inner.within(Margins(label_width + 6, line_height, 0, line_height + 2))
        canvas.text_centred(font, "Seconds to win", inner._replace(height=font.height), pen)
        for label, y in ((top_label, plot.y), (bottom_label, plot.bottom - font.height)):
            canvas.text(font, label, Point(inner.x + label_width - font.width(label), y), pen)
        first_day = _day_of(self.wins[0])
        last_day = _day_of(self.wins[-1])
        canvas.text(font, first_day, Point(inner.x, inner.bottom - font.height), pen)
        canvas.text(font, last_day, Point(inner.right - font.width(last_day), inner.bottom - font.height), pen)
        canvas.fill(Box(plot.x - 2, plot.y, 1, plot.height + 2), pen)
        canvas.fill(Box(plot.x - 2, plot.bottom + 1, plot.width + 2, 1), pen)
        return plot

    def _paint_times(self, canvas: Canvas, scale: _Scale, times: Sequence[int]) -> None:
        """Paint the trend and the dots."""
        pens = self._widgets.chart_pens
        dots = [Point(scale.x_of(self._across(index)), scale.y_of(time)) for index, time in enumerate(times)]
        reach = min(_LEAST_TREND_REACH + len(dots) // 20, len(dots) // 4)
        trend = []
        for index, dot in enumerate(dots):
            nearby = dots[max(0, index - reach) : index + reach + 1]
            trend.append(Point(dot.x, round(mean(other.y for other in nearby))))
        canvas.line(trend, pens.line)
        for dot in dots:
            canvas.fill(Box(*dot, 1, 1).centred(self._dot_size), pens.dots)

    def _paint_mark(self, canvas: Canvas, scale: _Scale, game: FiledGame) -> None:
        """Paint an upright line where a game stands among the wins. A win also gets a large dot at its time."""
        pens = self._widgets.chart_pens
        x = scale.x_of(self._across(self._index_of(game)))
        room = scale.room
        canvas.fill(Box(x, room.y, 1, room.height + self._dot_size.height), pens.alarm)
        if game.won:
            dot = Box(x, scale.y_of(game.milliseconds), 1, 1).centred(self._dot_size)
            canvas.fill(dot.inset(-_MARK_BORDER * self._widgets.pixel.width, -_MARK_BORDER), pens.alarm)
            canvas.fill(dot, pens.dots)

    def _index_of(self, game: FiledGame) -> float:
        """Return the index of a game among `wins`. A game that has no dot stands halfway between two that have."""
        wins_up_to_game = bisect([win.id for win in self.wins], game.id)
        has_dot = wins_up_to_game > 0 and self.wins[wins_up_to_game - 1].id == game.id
        return wins_up_to_game - (1 if has_dot else 0.5)

    def _across(self, index: float) -> float:
        """Return how far to the right an index of `wins` lies, from 0 to 1. There is half a step spare at each end."""
        return (index + 0.5) / len(self.wins)


def _day_of(game: FiledGame) -> str:
    day, _time = date_text(game.finished).split()
    return day

"""The chart in the History window: winning times from the first win to the last."""

from collections.abc import Sequence
from statistics import median
from typing import Any

from retro_minefield.field.clock import SECOND, date_text
from retro_minefield.records.history import FiledGame
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Widget

MOST_DOTS = 100
"""The History window passes the chart at most this many wins, evenly spread over all of them."""
_WIDTH_IN_DIGITS = 26
_LEAST_TREND_REACH = 4
"""The trend at each dot is the mean of at least this many dots on either side, once there are enough dots."""
_MOST_TIMES_THE_MEDIAN = 4
"""The scale ends here, so that one game that was left open overnight does not flatten all the rest."""


class Chart(Widget):
    """Draws a dot for each of its `wins`, and a line for their trend."""

    stretches = True

    def __init__(self, widgets: WidgetFactory[Any], height: int) -> None:
        super().__init__(Size(widgets.font.width("0" * _WIDTH_IN_DIGITS), height))
        self._widgets = widgets
        self.wins: Sequence[FiledGame] = ()

    def paint(self, canvas: Canvas) -> None:
        self._widgets.paint_chart_paper(canvas, self.box)
        inner = self.box.inset(6, 3)
        if not self.wins:
            canvas.text_centred(self._widgets.font, "No win to plot yet", inner, self._widgets.chart_pens.words)
            return
        times = [win.milliseconds for win in self.wins]
        low = min(times) // SECOND
        high = min(max(times), _MOST_TIMES_THE_MEDIAN * int(median(times))) // SECOND + 1
        plot = self._paint_axes(canvas, inner, low, high)
        heights = [min(1, (time / SECOND - low) / (high - low)) for time in times]
        self._paint_times(canvas, plot, heights)

    def _paint_axes(self, canvas: Canvas, inner: Box, low: int, high: int) -> Box:
        """Paint the title, the axes, their seconds and their dates. Return the box that is left for the dots."""
        font = self._widgets.font
        pen = self._widgets.chart_pens.words
        line_height = font.height + 2
        label_width = font.width(str(high))
        plot = inner.within(Margins(label_width + 6, line_height, 0, line_height + 2))
        canvas.text_centred(font, "Seconds to win", inner._replace(height=font.height), pen)
        for label, y in ((str(high), plot.y), (str(low), plot.bottom - font.height)):
            canvas.text(font, label, Point(inner.x + label_width - font.width(label), y), pen)
        first_day = _day_of(self.wins[0])
        last_day = _day_of(self.wins[-1])
        canvas.text(font, first_day, Point(inner.x, inner.bottom - font.height), pen)
        canvas.text(font, last_day, Point(inner.right - font.width(last_day), inner.bottom - font.height), pen)
        canvas.fill(Box(plot.x - 2, plot.y, 1, plot.height + 2), pen)
        canvas.fill(Box(plot.x - 2, plot.bottom + 1, plot.width + 2, 1), pen)
        return plot

    def _paint_times(self, canvas: Canvas, plot: Box, heights: Sequence[float]) -> None:
        """Paint the trend and the dots. Each height runs from 0 at the bottom of the plot to 1 at its top."""
        pens = self._widgets.chart_pens
        has_square_pixels = self._widgets.pixel.width == 1
        dot = Size(self._widgets.pixel.width + 2, 3 if has_square_pixels else 2)
        room = plot.inset(dot.width, dot.height)

        def place(index: int, height: float) -> Point:
            across = index / (len(heights) - 1) if len(heights) > 1 else 0.5
            return Point(room.x + round(across * room.width), room.bottom - round(height * room.height))

        reach = min(_LEAST_TREND_REACH + len(heights) // 20, len(heights) // 4)
        trend = []
        for index in range(len(heights)):
            nearby = heights[max(0, index - reach) : index + reach + 1]
            trend.append(place(index, sum(nearby) / len(nearby)))
        canvas.line(trend, pens.line)
        for index, height in enumerate(heights):
            canvas.fill(Box(*place(index, height), 1, 1).centred(dot), pens.dots)


def _day_of(game: FiledGame) -> str:
    day, _time = date_text(game.finished).split()
    return day

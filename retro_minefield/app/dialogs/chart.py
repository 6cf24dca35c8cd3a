"""Winning times from the first win to the last, with a line for their trend."""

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
_TREND_REACH = 4


class Chart(Widget):
    stretches = True

    def __init__(self, kit: WidgetFactory[Any], height: int) -> None:
        super().__init__(Size(kit.font.width("0" * 26), height))
        self._kit = kit
        self.wins: Sequence[FiledGame] = ()

    def paint(self, canvas: Canvas) -> None:
        kit, font, pens = self._kit, self._kit.font, self._kit.chart_pens
        kit.paint_chart_paper(canvas, self.box)
        inner = self.box.inset(6, 3)
        if not self.wins:
            canvas.text_centred(font, "No win to plot yet", inner, pens.words)
            return
        times = [win.milliseconds for win in self.wins]
        # One game that was left open overnight must not flatten all the rest.
        low, high = min(times) // SECOND, min(max(times), 4 * int(median(times))) // SECOND + 1
        line, margin = font.height + 2, font.width(str(high)) + 4
        plot = inner.within(Margins(margin + 2, line, 0, line + 2))
        canvas.text_centred(font, "Seconds to win", inner._replace(height=font.height), pens.words)
        for seconds, y in ((high, plot.y), (low, plot.bottom - font.height)):
            canvas.text(font, str(seconds), Point(inner.x + margin - 4 - font.width(str(seconds)), y), pens.words)
        first, last = (date_text(win.finished)[:10] for win in (self.wins[0], self.wins[-1]))
        canvas.text(font, first, Point(inner.x, inner.bottom - font.height), pens.words)
        canvas.text(font, last, Point(inner.right - font.width(last), inner.bottom - font.height), pens.words)
        canvas.fill(Box(plot.x - 2, plot.y, 1, plot.height + 2), pens.words)
        canvas.fill(Box(plot.x - 2, plot.bottom + 1, plot.width + 2, 1), pens.words)
        self._paint_times(canvas, plot, [min(1, (time / SECOND - low) / (high - low)) for time in times])

    def _paint_times(self, canvas: Canvas, plot: Box, heights: Sequence[float]) -> None:
        pens, dot = self._kit.chart_pens, Size(self._kit.pixel.width + 2, 3 if self._kit.pixel.width == 1 else 2)
        room = plot.inset(dot.width, dot.height)

        def place(index: int, height: float) -> Point:
            across = index / (len(heights) - 1) if len(heights) > 1 else 0.5
            return Point(room.x + round(across * room.width), room.bottom - round(height * room.height))

        reach = min(_TREND_REACH + len(heights) // 20, len(heights) // 4)
        nearby = (heights[max(0, index - reach) : index + reach + 1] for index in range(len(heights)))
        canvas.line([place(index, sum(some) / len(some)) for index, some in enumerate(nearby)], pens.line)
        for index, height in enumerate(heights):
            canvas.fill(Box(*place(index, height), 1, 1).centred(dot), pens.dots)

"""The time line under a review's text."""

from collections.abc import Callable, Sequence
from typing import Any

from retro_minefield.school.review import Judgement, Verdict
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Control, Widget
from retro_minefield.screen.widgets.layout import Align, Column

_HEIGHT_IN_QUARTERS = {Verdict.PROVED: 1, Verdict.FORCED_GUESS: 2, Verdict.NEEDLESS_GUESS: 3, Verdict.BLUNDER: 4}
_SIDE_MARGIN = 8
_GUESS_WIDTH = 4
_LABEL = "Each bar is a move. Tall bars are mistakes."


class TimeLine(Control):
    """Draws a stroke at the time of each opening. A worse verdict has a taller stroke.

    A click on the line goes to the nearest guess.
    """

    stretches = True

    def __init__(
        self,
        judgements: Sequence[Judgement],
        current: Judgement | None,
        go_to: Callable[[Judgement], None],
        widgets: WidgetFactory[Any],
        width: int,
    ) -> None:
        super().__init__(Size(width, widgets.font.height + 6))
        self._widgets = widgets
        self._judgements = judgements
        self._current = current
        self._go_to = go_to

    def press(self, event: ButtonDown, now: int) -> None:
        guesses = [judgement for judgement in self._judgements if judgement.verdict is not Verdict.PROVED]
        if guesses:
            self._go_to(min(guesses, key=lambda guess: abs(self._x_of(guess) - event.point.x)))

    def paint(self, canvas: Canvas) -> None:
        pens = self._widgets.chart_pens
        inner = self.box.inset(_SIDE_MARGIN, 2)
        self._widgets.paint_chart_paper(canvas, self.box)
        if self._current:
            marker = Box(self._x_of(self._current) - _GUESS_WIDTH, inner.y, 3 * _GUESS_WIDTH, inner.height)
            canvas.fill(marker, pens.dots)
        stroke_pens = {Verdict.PROVED: pens.words, Verdict.FORCED_GUESS: pens.line}
        # Many openings share a pixel, so each stroke is drawn once. The worst are drawn last, to lie on top.
        strokes = {(judgement.verdict, self._x_of(judgement)) for judgement in self._judgements}
        for verdict, x in sorted(strokes, key=lambda stroke: _HEIGHT_IN_QUARTERS[stroke[0]]):
            height = inner.height * _HEIGHT_IN_QUARTERS[verdict] // 4
            width = 1 if verdict is Verdict.PROVED else _GUESS_WIDTH
            canvas.fill(Box(x, inner.bottom - height, width, height), stroke_pens.get(verdict, pens.alarm))

    def _x_of(self, judgement: Judgement) -> int:
        length = self.box.width - 2 * _SIDE_MARGIN - _GUESS_WIDTH
        return self.box.x + _SIDE_MARGIN + length * judgement.time // max(1, self._judgements[-1].time)


def labelled_time_line(
    judgements: Sequence[Judgement],
    current: Judgement | None,
    go_to: Callable[[Judgement], None],
    widgets: WidgetFactory[Any],
    width: int,
) -> Widget:
    """Return a time line of this width, with words under it that say how to read it."""
    label = widgets.label("\n".join(widgets.font.wrap(_LABEL, width)))
    return Column(TimeLine(judgements, current, go_to, widgets, width), label, gap=2, align=Align.START)

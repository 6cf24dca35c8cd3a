"""The time line of a review."""

from collections.abc import Callable, Sequence
from typing import Any

from retro_minefield.school.review import Judgement, Verdict
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Control

_QUARTERS = {Verdict.PROVED: 1, Verdict.FORCED_GUESS: 2, Verdict.NEEDLESS_GUESS: 3, Verdict.BLUNDER: 4}


class TimeLine(Control):
    """A stroke for each opening, the taller the worse. A click goes to the nearest guess."""

    stretches = True

    def __init__(
        self,
        judgements: Sequence[Judgement],
        shown: Judgement | None,
        go_to: Callable[[Judgement], None],
        kit: WidgetFactory[Any],
        width: int,
    ) -> None:
        super().__init__(Size(width, kit.font.height + 6))
        self._kit, self._judgements, self._shown, self._go_to = kit, judgements, shown, go_to

    def press(self, event: ButtonDown, now: int) -> None:
        if guesses := [judgement for judgement in self._judgements if judgement.verdict is not Verdict.PROVED]:
            self._go_to(min(guesses, key=lambda judgement: abs(self._x(judgement) - event.point.x)))

    def paint(self, canvas: Canvas) -> None:
        pens, inner = self._kit.chart_pens, self.box.inset(8, 2)
        self._kit.paint_chart_paper(canvas, self.box)
        if self._shown:
            canvas.fill(Box(self._x(self._shown) - 4, inner.y, 12, inner.height), pens.dots)
        for quarters, x in sorted({(_QUARTERS[one.verdict], self._x(one)) for one in self._judgements}):
            height, pen = (
                inner.height * quarters // 4,
                pens.words if quarters == 1 else pens.line if quarters == 2 else pens.alarm,
            )
            canvas.fill(Box(x, inner.bottom - height, 1 if quarters == 1 else 4, height), pen)

    def _x(self, judgement: Judgement) -> int:
        return self.box.x + 8 + (self.box.width - 20) * judgement.time // max(1, self._judgements[-1].time)

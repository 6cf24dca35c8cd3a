"""Long work inside a window: a slice at every tick, with a progress bar meanwhile."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from retro_minefield.app.note import Note
from retro_minefield.field.work import Work
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Widget

T = TypeVar("T")


class Job(Generic[T]):
    """Runs a generator of slices, and hands its result to a function. To cancel a job, stop calling `advance`."""

    def __init__(self, work: Work[T], on_done: Callable[[T], object]) -> None:
        self.share_done = 0.0
        self.is_done = False
        self._work = work
        self._on_done = on_done

    def advance(self) -> None:
        """Do one slice, unless the work is done."""
        if self.is_done:
            return
        try:
            self.share_done = next(self._work)
        except StopIteration as finished:
            self.is_done = True
            self._on_done(finished.value)


class ProgressBar(Widget):
    """A bar that fills from the left. It asks `share_done` each time that it is painted."""

    stretches = True

    def __init__(self, share_done: Callable[[], float], widgets: WidgetFactory[Any], width: int) -> None:
        super().__init__(Size(width // 2, widgets.font.height))
        self._widgets = widgets
        self._share_done = share_done

    def paint(self, canvas: Canvas) -> None:
        self._widgets.paint_chart_paper(canvas, self.box)
        inner = self.box.inset(4, 2)
        filled = inner._replace(width=int(inner.width * self._share_done()))
        canvas.fill(filled, self._widgets.chart_pens.dots)


def progress_note(title: str, doing: str, share_done: Callable[[], float]) -> Note:
    """Return the note that stands while long work goes on. `doing` is a sentence that says what the work is."""
    return Note(title, f"{doing} Esc calls it off.", figure=partial(ProgressBar, share_done))

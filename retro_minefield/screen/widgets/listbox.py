from collections.abc import Callable, Sequence
from typing import NamedTuple

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, KeyDown, Wheel
from retro_minefield.screen.geometry import Box, Point, Size, clamp, margins
from retro_minefield.screen.text import Font
from retro_minefield.screen.widgets.base import Control
from retro_minefield.screen.widgets.layout import Align
from retro_minefield.screen.widgets.slider import Span


class ListColumn(NamedTuple):
    title: str
    letters: int
    align: Align = Align.END


class Line(NamedTuple):
    cells: Sequence[str]
    stands_out: bool = False


class ListBox(Control):
    """Lines to choose from, under titles if its columns have any. It asks only for the lines in view."""

    stretches = focusable = True

    def __init__(
        self, font: Font, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> None:
        self.font, self.columns, self._choose = font, columns, choose
        self._letter, self._line_height = font.width("0"), font.height + 1
        self.has_titles = any(column.title for column in columns)
        width = self._letter * (sum(column.letters + 1 for column in columns) - 1)
        super().__init__(margins(4, 2).around(Size(width, (line_count + self.has_titles) * self._line_height)))
        self.top = Span(0, line_count, on_change=self._fetch)
        self.show(0, lambda indices: [])

    def show(self, count: int, lines_at: Callable[[range], Sequence[Line]], selected: int | None = None) -> None:
        self.count, self._lines_at, self.selected = count, lines_at, selected if count else None
        self.top.maximum = max(0, count - self.top.page)
        self.top.move_to(0)

    def line_box(self, index: int) -> Box:
        """The titles stand on the line above the first in view."""
        first = self.box.inset(2, 2)._replace(height=self._line_height)
        return first.moved(0, (index - self.top.value + self.has_titles) * self._line_height)

    def press(self, event: ButtonDown, now: int) -> None:
        for index in self.lines:
            if self.line_box(index).holds(event.point):
                self.selected = index
                self._choose(index)
                return

    def wheel(self, event: Wheel) -> None:
        self.top.move_by(event.y)

    def key(self, event: KeyDown) -> bool:
        page = self.top.page
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -self.count, "end": self.count}
        if self.count and event.key in steps:
            self.selected = 0 if self.selected is None else clamp(self.selected + steps[event.key], 0, self.count - 1)
            self.top.move_to(clamp(self.top.value, self.selected - page + 1, self.selected))
        if self.selected is not None and (event.key == "space" or (event.key in steps and self.has_titles)):
            self._choose(self.selected)  # A table follows the arrows; a plain list acts, and so waits for Space.
        return event.key in (*steps, "space")

    def paint_cells(self, canvas: Canvas, cells: Sequence[str], box: Box, pen: int) -> None:
        x = box.x + 2
        for text, column in zip(cells, self.columns, strict=True):
            width = box.width - 4 if len(cells) == 1 else self._letter * column.letters
            shown = self.font.shortened(text, width)
            canvas.text(
                self.font, shown, Point(x + column.align.offset(width - self.font.width(shown)), box.y + 1), pen
            )
            x += width + self._letter

    def paint_titles(self, canvas: Canvas, pen: int) -> None:
        if self.has_titles:
            self.paint_cells(canvas, [column.title for column in self.columns], self.line_box(self.top.value - 1), pen)

    def _fetch(self) -> None:
        indices = range(self.top.value, min(self.count, self.top.value + self.top.page))
        self.lines = dict(zip(indices, self._lines_at(indices), strict=False))

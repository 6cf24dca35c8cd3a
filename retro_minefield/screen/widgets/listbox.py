"""How a scrolling list or table behaves. Subclasses paint it, with the help of `paint_titles` and `paint_cells`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, KeyDown, Wheel
from retro_minefield.screen.geometry import Box, Point, Size, clamp, margins
from retro_minefield.screen.text import ScreenFont
from retro_minefield.screen.widgets.base import Control
from retro_minefield.screen.widgets.layout import Align
from retro_minefield.screen.widgets.slider import BoundedValue

_BORDER = 2
"""The pixels between the edge of the list and its lines."""
_TEXT_INDENT = 2
"""The pixels between each end of a line and its text."""
_SPACE_ABOVE_TEXT = 1


class ListColumn(NamedTuple):
    """The title, width and alignment of one column. The title may be empty."""

    title: str
    letters: int
    """The column's width in characters, each taken to be as wide as a `0`."""
    align: Align = Align.END


class Line(NamedTuple):
    """A line of a list, with a text for each column."""

    cells: Sequence[str]
    stands_out: bool = False
    """True if the line should be drawn in a stronger colour."""


class ListBox(Control):
    """Lines to choose from, under a row of titles if any column has a title.

    The list is empty until `show` is called. It asks only for the lines that are in view, so it can be very long.
    """

    stretches = True
    focusable = True

    def __init__(
        self, font: ScreenFont, columns: Sequence[ListColumn], line_count: int, choose: Callable[[int], None]
    ) -> None:
        """Make a list with `line_count` lines in view, which calls `choose` with the index of a chosen line."""
        self.font = font
        self.columns = columns
        self.has_titles = any(column.title for column in columns)
        self._choose = choose
        self._letter_width = font.width("0")
        self._line_height = _SPACE_ABOVE_TEXT + font.height
        self._title_line_count = 1 if self.has_titles else 0

        gap_count = len(columns) - 1  # The columns are one letter apart.
        text_width = (sum(column.letters for column in columns) + gap_count) * self._letter_width
        text_height = (self._title_line_count + line_count) * self._line_height
        super().__init__(margins(_BORDER + _TEXT_INDENT, _BORDER).around(Size(text_width, text_height)))

        self.top = BoundedValue(maximum=0, page=line_count, on_change=self._fetch_lines_in_view)
        """The scrolling: `value` is the index of the first line in view."""
        self.lines: dict[int, Line] = {}
        """The lines that are in view, by their index in the whole list."""
        self.show(0, lambda indices: [])

    def show(self, count: int, lines_at: Callable[[range], Sequence[Line]], selected: int | None = None) -> None:
        """Replace the contents by `count` lines, and scroll to the top. `lines_at` gives the lines at some indices."""
        self.count = count
        self.selected = selected if count else None
        self._lines_at = lines_at
        self.top.maximum = max(0, count - self.top.page)
        self.top.move_to(0)

    def line_box(self, index: int) -> Box:
        """Return the place on the screen of the line with this index. Any titles are just above the first in view."""
        inside = self.box.inset(_BORDER, _BORDER)
        lines_above = self._title_line_count + index - self.top.value
        return Box(inside.x, inside.y + lines_above * self._line_height, inside.width, self._line_height)

    def press(self, event: ButtonDown, now: int) -> None:
        for index in self.lines:
            if self.line_box(index).holds(event.point):
                self.selected = index
                self._choose(index)
                return

    def wheel(self, event: Wheel) -> None:
        self.top.move_by(event.y)

    def key(self, event: KeyDown) -> bool:
        """Move the selection, or choose the selected line with Space. Return whether the key was used.

        In a table, which has titles, moving the selection also chooses the line. In a plain list, choosing a line
        carries out an action, so the list waits for Space.
        """
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -self.top.page,
            "pagedown": self.top.page,
            "home": -self.count,
            "end": self.count,
        }
        if event.key in steps:
            self._move_selection(steps[event.key])
            if self.has_titles:
                self._choose_selected_line()
            return True
        if event.key == "space":
            self._choose_selected_line()
            return True
        return False

    def paint_cells(self, canvas: Canvas, cells: Sequence[str], box: Box, pen: int) -> None:
        """Draw the texts of one line in its box, each shortened to fit its column. A lone column fills the line."""
        x = box.x + _TEXT_INDENT
        y = box.y + _SPACE_ABOVE_TEXT
        line_width = box.width - 2 * _TEXT_INDENT
        for text, column in zip(cells, self.columns, strict=True):
            width = line_width if len(cells) == 1 else column.letters * self._letter_width
            shortened = self.font.shortened(text, width)
            offset = column.align.offset(width - self.font.width(shortened))
            canvas.text(self.font, shortened, Point(x + offset, y), pen)
            x += width + self._letter_width

    def paint_titles(self, canvas: Canvas, pen: int) -> None:
        if self.has_titles:
            titles = [column.title for column in self.columns]
            self.paint_cells(canvas, titles, self.line_box(self.top.value - 1), pen)

    def _move_selection(self, step: int) -> None:
        """Move the selection by `step` lines, and keep it in view. With no selection, select the first line."""
        if self.count == 0:
            return
        if self.selected is None:
            self.selected = 0
        else:
            self.selected = clamp(self.selected + step, 0, self.count - 1)
        self.top.bring_into_view(self.selected)

    def _choose_selected_line(self) -> None:
        if self.selected is not None:
            self._choose(self.selected)

    def _fetch_lines_in_view(self) -> None:
        indices = range(self.top.value, min(self.count, self.top.value + self.top.page))
        self.lines = dict(zip(indices, self._lines_at(indices), strict=False))

"""Widgets that arrange other widgets, from their sizes alone.

Each container works out its own `size` from its children when it is built, and gives them their boxes in `place`. A
widget that `stretches` takes all the width that it is offered. No widget stretches in height.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Margins, Size
from retro_minefield.screen.widgets.base import Widget

_BALANCING_STEP = 8
"""Widths that lie this many pixels apart are tried, to find the narrowest that needs no more rows."""


class Align(Enum):
    """Where something goes in a space that is larger than it needs. `START` is the left or the top."""

    START = auto()
    CENTRE = auto()
    END = auto()

    def offset(self, slack: int) -> int:
        """Return how many of the `slack` spare pixels go before the thing that is aligned."""
        if self is Align.START:
            return 0
        if self is Align.CENTRE:
            return slack // 2
        return slack


def _place_in_cell(widget: Widget, cell: Box, horizontal: Align, vertical: Align = Align.CENTRE) -> None:
    """Align a widget in the space that it is offered. If it stretches, it takes the whole width."""
    width = cell.width if widget.stretches else widget.size.width
    height = widget.size.height
    x = cell.x + horizontal.offset(cell.width - width)
    y = cell.y + vertical.offset(cell.height - height)
    widget.place(Box(x, y, width, height))


def _length_with_gaps(lengths: Sequence[int], gap: int) -> int:
    return sum(lengths) + gap * (len(lengths) - 1)


class Column(Widget):
    """Children from top to bottom, `gap` pixels apart. `align` places the narrower children from left to right."""

    stretches = True

    def __init__(self, *children: Widget, gap: int = 0, align: Align = Align.CENTRE) -> None:
        width = max(child.size.width for child in children)
        height = _length_with_gaps([child.size.height for child in children], gap)
        super().__init__(Size(width, height), children)
        self._gap = gap
        self._align = align

    def place(self, box: Box) -> None:
        super().place(box)
        y = box.y
        for child in self.children:
            _place_in_cell(child, Box(box.x, y, box.width, child.size.height), self._align)
            y += child.size.height + self._gap


class Row(Widget):
    """Children from left to right, `gap` pixels apart. `align` places the shorter children from top to bottom.

    Spare width is shared equally by the children that stretch. If no child stretches, the row asks for spare width
    only if `spread` is set, and puts it into the gaps.
    """

    def __init__(self, *children: Widget, gap: int = 0, spread: bool = False, align: Align = Align.CENTRE) -> None:
        width = _length_with_gaps([child.size.width for child in children], gap)
        height = max(child.size.height for child in children)
        super().__init__(Size(width, height), children)
        self._gap = gap
        self._align = align
        self._stretching_count = len([child for child in children if child.stretches])
        self.stretches = self._stretching_count > 0 or (spread and len(children) > 1)

    def place(self, box: Box) -> None:
        super().place(box)
        spare_width = box.width - self.size.width
        gap_count = len(self.children) - 1
        widens_gaps = self._stretching_count == 0 and gap_count > 0
        x = box.x
        for index, child in enumerate(self.children):
            width = child.size.width
            if child.stretches:
                width += spare_width // self._stretching_count
            # Each shift is worked out from the total, so that rounding does not add up along the row.
            shift = spare_width * index // gap_count if widens_gaps else 0
            _place_in_cell(child, Box(x + shift, box.y, width, box.height), Align.START, self._align)
            x += width + self._gap


def in_rows(widgets: Sequence[Widget], width: int, gap: Size) -> Widget:
    """Return the widgets in one spread row if they fit in `width`, and otherwise in as few rows as they need.

    Several rows are filled about equally, and their widgets are made to stretch, so that all rows are equally long.
    """
    rows = _fill_rows(widgets, width, gap.width)
    if len(rows) == 1:
        return Row(*widgets, gap=gap.width, spread=True)
    for narrower in range(width // len(rows), width, _BALANCING_STEP):
        balanced = _fill_rows(widgets, narrower, gap.width)
        if len(balanced) == len(rows):
            rows = balanced
            break
    for widget in widgets:
        widget.stretches = True
    return Column(*(Row(*row, gap=gap.width) for row in rows), gap=gap.height)


def _fill_rows(widgets: Sequence[Widget], width: int, gap: int) -> list[list[Widget]]:
    """Put the widgets in rows as words go in lines: a new row begins when the next widget does not fit."""
    rows: list[list[Widget]] = [[]]
    for widget in widgets:
        widths = [each.size.width for each in (*rows[-1], widget)]
        if rows[-1] and _length_with_gaps(widths, gap) > width:
            rows.append([])
        rows[-1].append(widget)
    return rows


class Table(Widget):
    """Widgets in rows and columns, with an alignment for each column. Spare width goes to the last column.

    `vertical` places the shorter widgets of a row from top to bottom.
    """

    def __init__(
        self, rows: Sequence[Sequence[Widget]], aligns: Sequence[Align], gap: Size, *, vertical: Align = Align.CENTRE
    ) -> None:
        columns = zip(*rows, strict=True)
        self._column_widths = [max(cell.size.width for cell in column) for column in columns]
        self._row_heights = [max(cell.size.height for cell in row) for row in rows]
        width = _length_with_gaps(self._column_widths, gap.width)
        height = _length_with_gaps(self._row_heights, gap.height)
        super().__init__(Size(width, height), [cell for row in rows for cell in row])
        self._rows = rows
        self._aligns = aligns
        self._vertical = vertical
        self._gap = gap
        self.stretches = any(row[-1].stretches for row in rows)

    def place(self, box: Box) -> None:
        super().place(box)
        widths = self._column_widths.copy()
        widths[-1] += box.width - self.size.width
        y = box.y
        for row, height in zip(self._rows, self._row_heights, strict=True):
            x = box.x
            for cell, width, align in zip(row, widths, self._aligns, strict=True):
                _place_in_cell(cell, Box(x, y, width, height), align, self._vertical)
                x += width + self._gap.width
            y += height + self._gap.height


class Padded(Widget):
    """A container that puts margins around one child. A `backdrop`, if given, paints the whole box first."""

    def __init__(
        self,
        child: Widget,
        margins: Margins,
        backdrop: Callable[[Canvas, Box], None] | None = None,
        *,
        stretches: bool = True,
        align: Align = Align.CENTRE,
    ) -> None:
        super().__init__(margins.around(child.size), [child])
        self.stretches = stretches
        self._margins = margins
        self._backdrop = backdrop
        self._align = align

    def place(self, box: Box) -> None:
        super().place(box)
        _place_in_cell(self.children[0], box.within(self._margins), self._align)

    def paint(self, canvas: Canvas) -> None:
        if self._backdrop:
            self._backdrop(canvas, self.box)
        super().paint(canvas)


class MinimumSize(Padded):
    """A container that centres one child in a space of at least the size `at_least`.

    A window that shows one page after another keeps room for its largest page in this way, so its size stays the same.
    """

    def __init__(self, child: Widget, at_least: Size) -> None:
        super().__init__(child, Margins(0, 0, 0, 0))
        self.size = Size(max(child.size.width, at_least.width), max(child.size.height, at_least.height))

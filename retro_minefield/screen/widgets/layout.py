"""Widgets that arrange others, from their sizes alone."""

from collections.abc import Callable, Sequence
from enum import Enum

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Margins, Size
from retro_minefield.screen.widgets.base import Widget


class Align(Enum):
    START = 0
    CENTRE = 1
    END = 2

    def offset(self, slack: int) -> int:
        return slack * self.value // 2


def _seat(widget: Widget, cell: Box, across: Align, down: Align = Align.CENTRE) -> None:
    width, height = cell.width if widget.stretches else widget.size.width, widget.size.height
    x, y = cell.x + across.offset(cell.width - width), cell.y + down.offset(cell.height - height)
    widget.place(Box(x, y, width, height))


def _span(lengths: Sequence[int], gap: int) -> int:
    return sum(lengths) + gap * (len(lengths) - 1)


class Column(Widget):
    stretches = True

    def __init__(self, *children: Widget, gap: int = 0, align: Align = Align.CENTRE) -> None:
        width = max(child.size.width for child in children)
        super().__init__(Size(width, _span([child.size.height for child in children], gap)), children)
        self._gap, self._align = gap, align

    def place(self, box: Box) -> None:
        super().place(box)
        y = box.y
        for child in self.children:
            _seat(child, Box(box.x, y, box.width, child.size.height), self._align)
            y += child.size.height + self._gap


class Row(Widget):
    """Spare width goes to the children that stretch; without any, into the gaps if `spread`."""

    def __init__(self, *children: Widget, gap: int = 0, spread: bool = False, align: Align = Align.CENTRE) -> None:
        height = max(child.size.height for child in children)
        super().__init__(Size(_span([child.size.width for child in children], gap), height), children)
        self._gap, self._align = gap, align
        self._elastic = sum(child.stretches for child in children)
        self.stretches = self._elastic > 0 or (spread and len(children) > 1)

    def place(self, box: Box) -> None:
        super().place(box)
        slack = box.width - self.size.width
        gaps = 0 if self._elastic else len(self.children) - 1
        x = box.x
        for index, child in enumerate(self.children):
            width = child.size.width + (slack // self._elastic if child.stretches else 0)
            shift = slack * index // gaps if gaps else 0
            _seat(child, Box(x + shift, box.y, width, box.height), Align.START, self._align)
            x += width + self._gap


class Table(Widget):
    """Spare width goes to the last column."""

    def __init__(self, rows: Sequence[Sequence[Widget]], aligns: Sequence[Align], gap: Size) -> None:
        self._rows, self._aligns, self._gap = rows, aligns, gap
        self._widths = [max(cell.size.width for cell in column) for column in zip(*rows, strict=True)]
        self._heights = [max(cell.size.height for cell in row) for row in rows]
        self.stretches = any(row[-1].stretches for row in rows)
        size = Size(_span(self._widths, gap.width), _span(self._heights, gap.height))
        super().__init__(size, [cell for row in rows for cell in row])

    def place(self, box: Box) -> None:
        super().place(box)
        widths = [*self._widths[:-1], self._widths[-1] + box.width - self.size.width]
        y = box.y
        for row, height in zip(self._rows, self._heights, strict=True):
            x = box.x
            for cell, width, align in zip(row, widths, self._aligns, strict=True):
                _seat(cell, Box(x, y, width, height), align)
                x += width + self._gap.width
            y += height + self._gap.height


class Padded(Widget):
    """Margins round a child, over an optional backdrop."""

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
        self._margins, self._backdrop, self._align = margins, backdrop, align

    def place(self, box: Box) -> None:
        super().place(box)
        _seat(self.children[0], box.within(self._margins), self._align)

    def paint(self, canvas: Canvas) -> None:
        if self._backdrop:
            self._backdrop(canvas, self.box)
        super().paint(canvas)


class Stage(Padded):
    """Keeps room for the largest of the things that will stand in it."""

    def __init__(self, child: Widget, at_least: Size) -> None:
        super().__init__(child, Margins(0, 0, 0, 0))
        self.size = Size(max(child.size.width, at_least.width), max(child.size.height, at_least.height))

"""The window of a *drawer*, which is the Amiga's word for a folder. It shows icons, and the player can change its size.

The *sizing gadget* in the lower right corner drags the window to any size. Workbench 2.0 also has a *zoom gadget* in
the title bar, which switches between two sizes. Icons that do not fit are reached with the scrollers.
"""

import math
from collections.abc import Callable, Mapping, Sequence

from retro_minefield.looks.amiga.icon import Icon, IconField
from retro_minefield.looks.amiga.look import Look
from retro_minefield.looks.amiga.window import BorderButton, OutlineHandle, Window
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Point, Size, clamp
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.slider import BoundedValue

_SCROLL_STEP = Size(8, 4)
"""How many pixels one click on a scroller's arrow moves the icons."""
_LEAST_HEIGHT_BELOW_BAR = 46
"""This leaves room for the arrows and the knob of the vertical scroller."""
_FIRST_OFFSET = Point(16, 8)
"""How far from the corner of the desktop a drawer opens until the player moves it."""


class ScrollingIconField(IconField):
    """An `IconField` that shows only as much as its box has room for. `across` and `down` scroll it, in steps."""

    def __init__(
        self,
        size: Size,
        icons: Sequence[Icon],
        homes: Sequence[Point],
        places: Mapping[str, Point],
        on_move: Callable[[str, Point], None],
    ) -> None:
        super().__init__(size, icons, homes, places, on_move)
        self.across = BoundedValue(maximum=0, page=1, on_change=self._place_icons)
        self.down = BoundedValue(maximum=0, page=1, on_change=self._place_icons)

    @property
    def surface(self) -> Box:
        return Box(
            x=self.box.x - self.across.value * _SCROLL_STEP.width,
            y=self.box.y - self.down.value * _SCROLL_STEP.height,
            width=self.box.width + self.across.maximum * _SCROLL_STEP.width,
            height=self.box.height + self.down.maximum * _SCROLL_STEP.height,
        )

    def place(self, box: Box) -> None:
        """Take a place, and let the scrollers reach just as far as the furthest icon."""
        right = max(position.x + icon.size.width for icon, position in self._positions.items())
        bottom = max(position.y + icon.size.height for icon, position in self._positions.items())
        _fit_span(self.across, whole=right, in_view=box.width, step=_SCROLL_STEP.width)
        _fit_span(self.down, whole=bottom, in_view=box.height, step=_SCROLL_STEP.height)
        super().place(box)

    def paint(self, canvas: Canvas) -> None:
        with canvas.clipped_to(self.box) as clipped:
            super().paint(clipped)


def _fit_span(span: BoundedValue, *, whole: int, in_view: int, step: int) -> None:
    """Let a span scroll over `whole` pixels, of which `in_view` show at once."""
    span.page = max(1, in_view // step)
    span.maximum = max(0, math.ceil((whole - in_view) / step))
    span.value = min(span.value, span.maximum)


class Drawer(Window):
    """A window of icons. `on_change` is told the window's box whenever the player has moved, sized or zoomed it."""

    sizable = True

    def __init__(
        self, look: Look, title: str, icons: ScrollingIconField, *, close: Callback, on_change: Callable[[Box], None]
    ) -> None:
        super().__init__(look, title, icons, close=close, across=icons.across, down=icons.down)
        self.least_size = Size(
            width=look.narrowest_window(title, closable=True) + look.zoom_gadget_width,
            height=look.bar_height + _LEAST_HEIGHT_BELOW_BAR,
        )
        self.sizing_gadget = OutlineHandle(self, self._sized_by)
        self.zoom_gadget = BorderButton(look, self._zoom)
        self.children = [*self.children, self.sizing_gadget]
        if look.zoom_gadget_width:
            self.children.append(self.zoom_gadget)
        self._on_change = on_change
        self._other_box: Box | None = None
        """The box that the window had before the zoom gadget was last clicked."""

    def open_in(self, room: Box, box: Box | None) -> None:
        """Take the place `box`, or the usual first place for None, as nearly as `room` and the least size allow."""
        self.room = room
        self.place(self._fitted(box or self._first_box()))

    def place(self, box: Box) -> None:
        super().place(box)
        self.sizing_gadget.place(self.look.sizing_gadget_box(box))
        self.zoom_gadget.place(self.look.zoom_gadget_box(box))

    def change_box(self, box: Box) -> None:
        if box != self.box:
            self.place(box)
            self._on_change(box)

    def _first_box(self) -> Box:
        return Box(*self.room.origin, *self.size).moved(*_FIRST_OFFSET)

    def _fitted(self, box: Box) -> Box:
        width = clamp(box.width, self.least_size.width, self.room.width)
        height = clamp(box.height, self.least_size.height, self.room.height)
        return Box(box.x, box.y, width, height).kept_inside(self.room)

    def _sized_by(self, distance: Point) -> Box:
        """Return the window's box with its lower right corner moved. The upper left corner stays where it is."""
        box = self.box
        width = clamp(box.width + distance.x, self.least_size.width, self.room.right - box.x)
        height = clamp(box.height + distance.y, self.least_size.height, self.room.bottom - box.y)
        return box._replace(width=width, height=height)

    def _zoom(self) -> None:
        """Switch to the other box. At first that is the whole desktop, unless the window fills the desktop already."""
        if self._other_box and self._other_box != self.box:
            target = self._other_box
        elif self.box == self.room:
            target = self._fitted(self._first_box())
        else:
            target = self.room
        self._other_box = self.box
        self.change_box(target)

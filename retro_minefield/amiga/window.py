"""A window: its frame, the gadgets in the frame, and what it holds."""

from collections.abc import Callable, Mapping, Sequence

from retro_minefield.amiga.look import BACKGROUND, Chrome, Gadget, Look, Scrollers
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, ButtonUp
from retro_minefield.screen.geometry import Box, Point, Size, margins
from retro_minefield.screen.widgets.base import Command, Control, Widget
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.layout import Column, Padded
from retro_minefield.screen.widgets.panel import Panel
from retro_minefield.screen.widgets.slider import Slider, Span

_UNPLACED = Size(0, 0)


class BorderButton(Button):
    def __init__(self, look: Look, command: Command, *, repeats: bool = False) -> None:
        super().__init__(_UNPLACED, command)
        self._look, self.repeats = look, repeats

    def paint(self, canvas: Canvas) -> None:
        if self.pressed:
            self._look.paint_pressed(canvas, self.box)


class _Scroller:
    def __init__(self, look: Look, span: Span, *, vertical: bool) -> None:
        self.less = BorderButton(look, lambda: span.move_by(-1), repeats=True)
        self.slider = Slider(_UNPLACED, span, vertical=vertical, shortest_knob=8 if vertical else 12)
        self.more = BorderButton(look, lambda: span.move_by(1), repeats=True)
        self.parts = (self.less, self.slider, self.more)


class _DragBar(Control):
    """As on an Amiga, an outline follows the pointer and the window moves on release."""

    def __init__(self, window: "Window") -> None:
        super().__init__(_UNPLACED)
        self._window = window
        self._grip = Point(0, 0)

    def press(self, event: ButtonDown, now: int) -> None:
        self._grip = event.point
        self.drag(event.point)

    def drag(self, point: Point) -> None:
        window = self._window
        window.outline = window.box.moved(point.x - self._grip.x, point.y - self._grip.y).kept_inside(window.room)

    def release(self, event: ButtonUp, now: int) -> None:
        self.drag(event.point)
        self._window.place(self._window.outline or self._window.box)
        self.cancel()

    def cancel(self) -> None:
        self._window.outline = None


class Window(Widget):
    """`close` gives it a close gadget. A span with somewhere to go gives it a scroller; a drawer always has both."""

    def __init__(
        self,
        look: Look,
        title: str,
        content: Widget,
        *,
        close: Command | None = None,
        keys: Mapping[str, Command] | None = None,
        across: Span | None = None,
        down: Span | None = None,
        always_scrolls: bool = False,
    ) -> None:
        self.look, self.title, self.content = look, title, content
        self.active = True
        self.hides_others = False
        self.outline: Box | None = None
        self.room = Box(0, 0, 0, 0)
        self.on_depth: Callable[[Gadget], None] = lambda gadget: None
        self.scrollers = {
            vertical: _Scroller(look, span or Span(0, 1), vertical=vertical)
            for vertical, span in ((False, across), (True, down))
            if always_scrolls or (span and span.maximum)
        }
        self.gadgets: dict[Gadget, Button] = {
            gadget: BorderButton(look, self._depth_command(gadget))
            for gadget in look.gadget_boxes(self.room)
            if gadget is not Gadget.CLOSE
        }
        if close:
            self.gadgets[Gadget.CLOSE] = BorderButton(look, close)
        self._drag_bar = _DragBar(self)
        self._has_scrollers = Scrollers(False in self.scrollers, True in self.scrollers)
        width, height = look.borders(self._has_scrollers).around(content.size)
        scroller_parts = [part for scroller in self.scrollers.values() for part in scroller.parts]
        super().__init__(
            Size(max(width, look.narrowest_window(title, close is not None)), height),
            [content, self._drag_bar, *self.gadgets.values(), *scroller_parts],
        )
        self.panel = Panel(self, keys)

    def place(self, box: Box) -> None:
        super().place(box)
        self.content.place(box.within(self.look.borders(self._has_scrollers)))
        self._drag_bar.place(box._replace(height=self.look.bar_height))
        gadget_boxes = self.look.gadget_boxes(box)
        for gadget, button in self.gadgets.items():
            button.place(gadget_boxes[gadget])
        for vertical, scroller in self.scrollers.items():
            boxes = self.look.scroller_boxes(self.chrome, vertical=vertical)
            for part, part_box in zip(scroller.parts, boxes, strict=True):
                part.place(part_box)

    def paint(self, canvas: Canvas) -> None:
        self.paint_frame(canvas)
        self.paint_inside(canvas)

    def paint_frame(self, canvas: Canvas) -> None:
        self.look.paint_frame(canvas, self.chrome)

    def paint_inside(self, canvas: Canvas) -> None:
        for vertical, scroller in self.scrollers.items():
            self.look.paint_scroller(canvas, self.chrome, scroller.slider.knob, vertical=vertical)
        super().paint(canvas)

    @property
    def chrome(self) -> Chrome:
        return Chrome(self.box, self.title, self.active, Gadget.CLOSE in self.gadgets, self._has_scrollers)

    def _depth_command(self, gadget: Gadget) -> Command:
        return lambda: self.on_depth(gadget)


class Strip(Window):
    """A window without a frame."""

    def __init__(self, look: Look, title: str, content: Widget) -> None:
        super().__init__(look, title, content)
        self.size, self.children = content.size, [content]

    def place(self, box: Box) -> None:
        self.box = box
        self.content.place(box)

    def paint_frame(self, canvas: Canvas) -> None:
        canvas.fill(self.box, BACKGROUND)


def framed_dialog(look: Look, title: str, parts: Sequence[Widget], accept: Command, cancel: Command) -> Window:
    content = Padded(Column(*parts, gap=4), margins(8, 4))
    return Window(look, title, content, close=cancel, keys={"return": accept, "escape": cancel})

"""An Amiga window: a frame with a title bar, around one widget of content.

*Gadget* is the Amiga's word for a widget. The frame has a close gadget, *depth gadgets* that move the window to the
front or the back, and *scrollers* (scroll bars). A `Look` says where these parts lie and paints them, so the controls
in this module mostly just take input.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from retro_minefield.looks.amiga.look import BACKGROUND, Chrome, Look, ScrollerBoxes, Scrollers, TitleGadget
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, ButtonUp
from retro_minefield.screen.geometry import Box, Point, Size, margins
from retro_minefield.screen.widgets.base import Callback, Control, Widget
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.layout import Column, Padded
from retro_minefield.screen.widgets.slider import BoundedValue, Slider
from retro_minefield.screen.widgets.tree import WidgetTree

_UNPLACED = Size(0, 0)
"""The size of a part of the frame until `place` gives the part its box."""


class BorderButton(Button):
    """A button whose picture is painted as part of a frame. The button itself paints only the effect of a press."""

    def __init__(self, look: Look, command: Callback, *, repeats: bool = False) -> None:
        super().__init__(_UNPLACED, command)
        self._look = look
        self.repeats = repeats

    def paint(self, canvas: Canvas) -> None:
        if self.pressed:
            self._look.paint_pressed(canvas, self.box)


class _Scroller:
    """The three controls of a scroller, which all move the same span: a slider and two arrows."""

    def __init__(self, look: Look, span: BoundedValue, *, vertical: bool) -> None:
        self.less = BorderButton(look, lambda: span.move_by(-1), repeats=True)
        self.slider = Slider(_UNPLACED, span, vertical=vertical, shortest_knob=8 if vertical else 12)
        self.more = BorderButton(look, lambda: span.move_by(1), repeats=True)
        self.parts = (self.less, self.slider, self.more)

    def place(self, boxes: ScrollerBoxes) -> None:
        self.less.place(boxes.less)
        self.slider.place(boxes.track)
        self.more.place(boxes.more)


class OutlineHandle(Control):
    """A part of a frame that is dragged. As on an Amiga, an outline follows the pointer until the button is released.

    `outline_for` turns the distance that the pointer has moved into the box that the window would take.
    """

    def __init__(self, window: "Window", outline_for: Callable[[Point], Box]) -> None:
        super().__init__(_UNPLACED)
        self._window = window
        self._outline_for = outline_for
        self._press_point = Point(0, 0)

    def press(self, event: ButtonDown, now: int) -> None:
        self._press_point = event.point
        self.drag(event.point)

    def drag(self, point: Point) -> None:
        distance = Point(point.x - self._press_point.x, point.y - self._press_point.y)
        self._window.outline = self._outline_for(distance)

    def release(self, event: ButtonUp, now: int) -> None:
        self.drag(event.point)
        self._window.change_box(self._window.outline or self._window.box)
        self.cancel()

    def cancel(self) -> None:
        self._window.outline = None


class Window(Widget):
    """A draggable window that is as large as its content and its title need.

    - `close` is the command of the close gadget. Without it the window has no close gadget.
    - `keys` maps the names of keys to commands.
    - `across` and `down` are the content's scroll positions. Each gets a scroller if it has anywhere to scroll to.

    The desktop that shows the window sets `active`, `room` and `on_depth`, and sends events to `tree`.
    """

    sizable = False
    """True in a subclass that has gadgets to change its size. Such a window always has both scrollers."""

    def __init__(
        self,
        look: Look,
        title: str,
        content: Widget,
        *,
        close: Callback | None = None,
        keys: Mapping[str, Callback] | None = None,
        across: BoundedValue | None = None,
        down: BoundedValue | None = None,
    ) -> None:
        self.look = look
        self.title = title
        self.content = content
        self.active = True
        """False if the frame is to be drawn dimmed, because another window is in use."""
        self.hides_others = False
        """True if the windows behind this window are not to be painted at all."""
        self.outline: Box | None = None
        """Where the window would land, while it is being dragged or sized."""
        self.room = Box(0, 0, 0, 0)
        """The area that the window cannot be dragged out of."""
        self.on_depth: Callable[[TitleGadget], None] = lambda gadget: None
        """The function to call when a depth gadget is clicked."""

        self._has_scrollers = Scrollers(
            horizontal=self.sizable or _can_scroll(across),
            vertical=self.sizable or _can_scroll(down),
        )
        self.scrollers = self._make_scrollers(across, down)
        """The scrollers, keyed by whether they are vertical."""
        self.gadgets = self._make_title_gadgets(close)
        self._drag_bar = OutlineHandle(self, self._moved_by)

        # A press goes to the last child under the pointer, so the gadgets must come after the drag bar.
        children = [content, self._drag_bar, *self.gadgets.values()]
        for scroller in self.scrollers.values():
            children.extend(scroller.parts)
        framed_size = look.borders(self._has_scrollers).around(content.size)
        width = max(framed_size.width, look.narrowest_window(title, closable=close is not None))
        super().__init__(Size(width, framed_size.height), children)
        self.tree = WidgetTree(self, keys)

    def _make_scrollers(self, across: BoundedValue | None, down: BoundedValue | None) -> dict[bool, _Scroller]:
        scrollers = {}
        if across and self._has_scrollers.horizontal:
            scrollers[False] = _Scroller(self.look, across, vertical=False)
        if down and self._has_scrollers.vertical:
            scrollers[True] = _Scroller(self.look, down, vertical=True)
        return scrollers

    def _make_title_gadgets(self, close: Callback | None) -> dict[TitleGadget, Button]:
        gadgets: dict[TitleGadget, Button] = {}
        for gadget in self.look.gadget_boxes(self.room):
            if gadget is not TitleGadget.CLOSE:
                gadgets[gadget] = BorderButton(self.look, partial(self._depth_gadget_clicked, gadget))
        if close:
            gadgets[TitleGadget.CLOSE] = BorderButton(self.look, close)
        return gadgets

    def _depth_gadget_clicked(self, gadget: TitleGadget) -> None:
        # `on_depth` is looked up at each click, because the desktop sets it after the gadgets are made.
        self.on_depth(gadget)

    @property
    def chrome(self) -> Chrome:
        """Everything that the look needs to know to paint the frame."""
        return Chrome(
            box=self.box,
            title=self.title,
            active=self.active,
            closable=TitleGadget.CLOSE in self.gadgets,
            scrollers=self._has_scrollers,
            sizable=self.sizable,
        )

    def _moved_by(self, distance: Point) -> Box:
        return self.box.moved(*distance).kept_inside(self.room)

    def change_box(self, box: Box) -> None:
        """Take the place that the player has chosen for the window."""
        self.place(box)

    def place(self, box: Box) -> None:
        super().place(box)
        self.content.place(box.within(self.look.borders(self._has_scrollers)))
        self._drag_bar.place(box._replace(height=self.look.bar_height))
        gadget_boxes = self.look.gadget_boxes(box)
        for gadget, button in self.gadgets.items():
            button.place(gadget_boxes[gadget])
        for vertical, scroller in self.scrollers.items():
            scroller.place(self.look.scroller_boxes(self.chrome, vertical=vertical))

    def paint(self, canvas: Canvas) -> None:
        self.paint_frame(canvas)
        self.paint_inside(canvas)

    def paint_frame(self, canvas: Canvas) -> None:
        """Paint the empty window. The result depends only on the look and `chrome`, so a caller may cache it."""
        self.look.paint_frame(canvas, self.chrome)

    def paint_inside(self, canvas: Canvas) -> None:
        """Paint everything that can change while the frame does not: scrollers, content and pressed gadgets."""
        for vertical, scroller in self.scrollers.items():
            self.look.paint_scroller(canvas, self.chrome, scroller.slider.knob, vertical=vertical)
        super().paint(canvas)


class BorderlessWindow(Window):
    """A window without a frame, which therefore cannot be dragged or closed with the mouse."""

    def __init__(self, look: Look, title: str, content: Widget) -> None:
        super().__init__(look, title, content)
        self.size = content.size
        self.children = [content]

    def place(self, box: Box) -> None:
        self.box = box
        self.content.place(box)

    def paint_frame(self, canvas: Canvas) -> None:
        canvas.fill(self.box, BACKGROUND)


def framed_dialog(look: Look, title: str, parts: Sequence[Widget], accept: Callback, cancel: Callback) -> Window:
    """Return a window with the parts in a column. Return runs `accept`; Escape and the close gadget run `cancel`."""
    content = Padded(Column(*parts, gap=4), margins(8, 4))
    return Window(look, title, content, close=cancel, keys={"return": accept, "escape": cancel})


def _can_scroll(span: BoundedValue | None) -> bool:
    return span is not None and span.maximum > 0

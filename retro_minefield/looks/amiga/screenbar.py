"""The mouse handling of the screen bar, which is the title bar along the top of an Amiga screen.

Amiga screens lie in front of each other. Dragging the bar slides the whole screen down, to reveal the screen behind.
The *depth gadgets*, the buttons at the bar's right end, change which screen is in front. `Look` paints the bar.
"""

from retro_minefield.looks.amiga.look import Look, TitleGadget
from retro_minefield.looks.amiga.window import BorderButton
from retro_minefield.screen.events import ButtonDown, ButtonUp
from retro_minefield.screen.geometry import Box, Point, Size, clamp
from retro_minefield.screen.widgets.base import Callback, Control, Widget

_DRAG_THRESHOLD = 4
"""A press that moves no more than this many pixels up or down is a click, not a drag."""


class _DragArea(Control):
    """The surface of the bar. A drag slides the screen, and a click without a drag runs `on_click`."""

    def __init__(self, size: Size, max_offset: int, on_click: Callback) -> None:
        super().__init__(size)
        self._max_offset = max_offset
        self._on_click = on_click
        self.offset = 0
        """How many rows of pixels the screen has been dragged down."""
        self._press_y = 0
        self._is_dragging = False

    def press(self, event: ButtonDown, now: int) -> None:
        self._press_y = event.point.y
        self._is_dragging = False

    def drag(self, point: Point) -> None:
        """Slide the screen until the spot that was pressed is under the pointer again.

        `point` is measured from the top of the screen, which itself moves. So its distance from the press is how far
        the screen has still to go, and not the length of the whole drag.
        """
        distance = point.y - self._press_y
        if abs(distance) > _DRAG_THRESHOLD:
            self._is_dragging = True
        if self._is_dragging:
            self.offset = clamp(self.offset + distance, 0, self._max_offset)

    def release(self, event: ButtonUp, now: int) -> None:
        if not self._is_dragging:
            self._on_click()


class ScreenBar(Widget):
    """The bar's drag area and depth gadgets. `to_back` is the command that puts this screen behind the other."""

    def __init__(self, look: Look, screen: Size, on_click: Callback, to_back: Callback) -> None:
        size = Size(screen.width, look.bar_height)
        self._drag_area = _DragArea(size, screen.height - look.bar_height, on_click)
        self.gadgets: dict[TitleGadget, BorderButton] = {}
        for gadget, box in look.gadget_boxes(Box(0, 0, *size)).items():
            if gadget is TitleGadget.CLOSE:
                continue  # A screen has the gadgets of a window, except that it cannot be closed.
            button = BorderButton(look, self.raise_screen if gadget is TitleGadget.FRONT else to_back)
            button.place(box)
            self.gadgets[gadget] = button
        super().__init__(size, [self._drag_area, *self.gadgets.values()])

    @property
    def screen_offset(self) -> int:
        """How many rows of pixels the screen has been dragged down."""
        return self._drag_area.offset

    def raise_screen(self) -> None:
        """Slide the screen back up to the top of the display."""
        self._drag_area.offset = 0

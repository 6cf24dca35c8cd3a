"""The bar at the top of the screen, by which the whole screen is dragged down."""

from retro_minefield.amiga.look import Gadget, Look
from retro_minefield.amiga.window import BorderButton
from retro_minefield.screen.events import ButtonDown, ButtonUp
from retro_minefield.screen.geometry import Box, Point, Size, clamp
from retro_minefield.screen.widgets.base import Command, Control, Widget

_SLIP = 4


class DragArea(Control):
    def __init__(self, size: Size, lowest: int, clicked: Command) -> None:
        super().__init__(size)
        self._lowest, self._clicked = lowest, clicked
        self.drop = 0
        """How many lines down the screen is."""
        self._grip, self._has_moved = 0, False

    def press(self, event: ButtonDown, now: int) -> None:
        self._grip, self._has_moved = event.point.y, False

    def drag(self, point: Point) -> None:
        """Points come as the screen sees them, so the pointer is always being caught up with."""
        self._has_moved |= abs(point.y - self._grip) > _SLIP
        if self._has_moved:
            self.drop = clamp(self.drop + point.y - self._grip, 0, self._lowest)

    def release(self, event: ButtonUp, now: int) -> None:
        if not self._has_moved:
            self._clicked()


class ScreenBar(Widget):
    def __init__(self, look: Look, screen: Size, clicked: Command, to_back: Command) -> None:
        size = Size(screen.width, look.bar_height)
        self.area = DragArea(size, screen.height - look.bar_height, clicked)
        self.gadgets = {}
        for gadget, box in look.gadget_boxes(Box(0, 0, *size)).items():
            if gadget is not Gadget.CLOSE:
                self.gadgets[gadget] = BorderButton(look, self._to_front if gadget is Gadget.FRONT else to_back)
                self.gadgets[gadget].place(box)
        super().__init__(size, [self.area, *self.gadgets.values()])

    def _to_front(self) -> None:
        self.area.drop = 0

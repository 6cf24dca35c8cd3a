"""The cursor, which the keys, the hint and teleport move as well as the mouse.

When the game moves it, the host is asked to bring the real pointer along. Some hosts refuse. The cursor then
follows the mouse's movements from where it is, so a click always lands where the cursor is drawn.
"""

from math import dist

from retro_minefield.screen.events import ButtonDown, ButtonUp, Event, PointerMoved, WindowEvent
from retro_minefield.screen.geometry import Box, Point, Size

_ECHO_SLACK = 3
"""A moved pointer reports a place up to two pixels off, each way."""


class Cursor:
    def __init__(self, screen: Size) -> None:
        self.screen = Box(0, 0, *screen)
        self.point = self.screen.centre
        self.visible = False
        self.steered = False
        """Whether the game moved it last, or it stands apart from the real pointer."""
        self.pinned = False
        """Whether the mouse has no say for now."""
        self._real: Point | None = None
        self._has_left = False
        self._echoes: list[Point] = []

    def move_to(self, point: Point) -> None:
        self.point = self._on_screen(point)
        self.visible = self.steered = True
        self._echoes = [*self._echoes[-15:], self.point]

    def translate(self, event: Event) -> Event | None:
        """Put a mouse event where the cursor is. None if it only reports the game's own move."""
        if event is WindowEvent.POINTER_LEFT:
            self._has_left = True
        if not isinstance(event, PointerMoved | ButtonDown | ButtonUp):
            return event
        if not self._follow(event.point) and isinstance(event, PointerMoved):
            return None
        return event._replace(point=self.point)

    def _follow(self, real: Point) -> bool:
        before, self._real, self.visible = self._real, real, True
        # A window manager may report a leaving and a return around every click, with no movement at all.
        has_left, self._has_left = self._has_left, False
        if real == before or self.pinned:
            return False
        for index, echo in enumerate(self._echoes):
            if dist(real, echo) <= _ECHO_SLACK:
                del self._echoes[: index + 1]
                return False
        self._echoes = []
        at_edge = not self.screen.inset(1, 1).holds(real)
        if before is None or has_left or at_edge or self._came_along(before, real):
            self.point = real
        else:
            self.point = self._on_screen(Point(self.point.x + real.x - before.x, self.point.y + real.y - before.y))
        self.steered = self.point != real
        return True

    def _came_along(self, before: Point, real: Point) -> bool:
        """Whether the real pointer was with the cursor, or has been brought to it without a report."""
        return dist(before, self.point) <= _ECHO_SLACK or dist(real, self.point) < dist(real, before)

    def _on_screen(self, point: Point) -> Point:
        return Box(*point, 1, 1).kept_inside(self.screen).origin

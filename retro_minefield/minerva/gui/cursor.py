"""The cursor, which the keys, the hint and teleport move as well as the mouse.

When the game moves it, the host is asked to bring the real pointer along. Some hosts refuse. The cursor then
follows the mouse's movements from where it is, so a click always lands where the cursor is drawn.
"""

from retro_minefield.field.grid import distance
from retro_minefield.minerva.gui.style import SCREEN
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, ButtonUp, Event, PointerMoved, WindowEvent
from retro_minefield.screen.geometry import Box, Point, clamp
from retro_minefield.screen.sprite import art, sprite

_ECHO_SLACK = 8
"""A moved pointer reports a place up to two pixels off. This is that distance, squared."""


class Cursor:
    def __init__(self) -> None:
        self.point = Box(0, 0, *SCREEN).centre
        self.visible = False
        self.steered = False
        """Whether the game moved it last, or it stands apart from the real pointer."""
        self.pinned = False
        """Whether the mouse has no say for now."""
        self._real: Point | None = None
        self._has_left = False
        self._echoes: list[Point] = []

    def move_to(self, point: Point) -> None:
        self.point = _on_screen(point)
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
            if distance(real, echo) <= _ECHO_SLACK:
                del self._echoes[: index + 1]
                return False
        self._echoes = []
        at_edge = not Box(0, 0, *SCREEN).inset(1, 1).holds(real)
        if before is None or has_left or at_edge or self._came_along(before, real):
            self.point = real
        else:
            self.point = _on_screen(Point(self.point.x + real.x - before.x, self.point.y + real.y - before.y))
        self.steered = self.point != real
        return True

    def _came_along(self, before: Point, real: Point) -> bool:
        """Whether the real pointer was with the cursor, or has been brought to it without a report."""
        return distance(before, self.point) <= _ECHO_SLACK or distance(real, self.point) < distance(real, before)

    def paint(self, canvas: Canvas, *, mirrored: bool) -> None:
        rows = art("minerva/symbols")["cursor"]
        if self.visible and mirrored:
            canvas.stamp(sprite([row[::-1] for row in rows]), Point(self.point.x + 1 - len(rows[0]), self.point.y))
        elif self.visible:
            canvas.stamp(sprite(rows), self.point)


def _on_screen(point: Point) -> Point:
    return Point(clamp(point.x, 0, SCREEN.width - 1), clamp(point.y, 0, SCREEN.height - 1))

"""The cursor that the game draws, which the keys, the hint and the teleport hazard move as well as the mouse.

The "real pointer" is the operating system's. When the game moves the cursor, it asks the system to "warp" the real
pointer to the same place. Some systems do so and then report a mouse movement, which is called an "echo" here. Some do
so silently, and some refuse. After a refusal the cursor follows the mouse's movements from where it is, so a click
always lands where the cursor is drawn.
"""

from math import dist

from retro_minefield.screen.events import ButtonDown, ButtonUp, Event, PointerMoved, WindowEvent
from retro_minefield.screen.geometry import Box, Point, Size

_WARP_TOLERANCE = 3
"""The distance within which two points count as the same. A warped pointer may be up to two pixels off, each way."""
_MAX_EXPECTED_ECHOES = 16


class Cursor:
    """Keeps the position of the game's cursor, and moves mouse events to that position."""

    def __init__(self, screen: Size) -> None:
        self.screen = Box(0, 0, *screen)
        self.point = self.screen.centre
        self.visible = False
        """False until the mouse or the game first gives the cursor a position."""
        self.steered = False
        """True if the game moved the cursor last, or if the cursor stands apart from the real pointer."""
        self.pinned = False
        """True while the mouse is not allowed to move the cursor."""
        self._real_pointer: Point | None = None
        self._pointer_left_window = False
        self._expected_echoes: list[Point] = []
        """The targets of the latest warps that have not been reported back, oldest first."""

    def move_to(self, point: Point) -> None:
        """Move the cursor on the game's behalf. The caller should then ask for the real pointer to be warped."""
        self.point = self._clamp_to_screen(point)
        self.visible = True
        self.steered = True
        self._expected_echoes.append(self.point)
        self._expected_echoes = self._expected_echoes[-_MAX_EXPECTED_ECHOES:]

    def translate(self, event: Event) -> Event | None:
        """Follow a mouse event, and return it with the cursor's position in place of the real pointer's.

        Return None for a movement that the cursor does not follow, such as an echo. Other events pass unchanged.
        """
        if event is WindowEvent.POINTER_LEFT:
            self._pointer_left_window = True
        if not isinstance(event, PointerMoved | ButtonDown | ButtonUp):
            return event
        followed = self._follow(event.point)
        if isinstance(event, PointerMoved) and not followed:
            return None
        return event._replace(point=self.point)

    def _follow(self, real: Point) -> bool:
        """Note the real pointer's position, and move the cursor if the player moved the mouse. Return whether so."""
        previous = self._real_pointer
        came_from_outside = self._pointer_left_window
        self._real_pointer = real
        self._pointer_left_window = False
        self.visible = True

        # A window manager may report a leaving and a return around every click, with no movement at all. That must
        # not pull the cursor back to the real pointer.
        if real == previous or self.pinned:
            return False
        if self._consume_echo(real):
            return False
        self._expected_echoes = []

        # The real pointer can go no further than the edge, so there the cursor must rejoin it.
        at_edge = not self.screen.inset(1, 1).holds(real)
        if previous is None or came_from_outside or at_edge or self._pointer_is_with_cursor(previous, real):
            self.point = real
        else:
            moved = Point(self.point.x + real.x - previous.x, self.point.y + real.y - previous.y)
            self.point = self._clamp_to_screen(moved)
        self.steered = self.point != real
        return True

    def _consume_echo(self, real: Point) -> bool:
        """Return whether this position is the echo of a warp. If it is, forget that warp and all the earlier ones."""
        for index, echo in enumerate(self._expected_echoes):
            if dist(real, echo) <= _WARP_TOLERANCE:
                del self._expected_echoes[: index + 1]
                return True
        return False

    def _pointer_is_with_cursor(self, previous: Point, real: Point) -> bool:
        """Return whether the real pointer began this movement at the cursor."""
        was_together = dist(previous, self.point) <= _WARP_TOLERANCE
        was_warped_silently = dist(real, self.point) < dist(real, previous)
        return was_together or was_warped_silently

    def _clamp_to_screen(self, point: Point) -> Point:
        pixel = Box(point.x, point.y, 1, 1)
        return pixel.kept_inside(self.screen).origin

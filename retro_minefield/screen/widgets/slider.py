"""How sliders and scroll bars behave, and the bounded value that they change. Subclasses draw them."""

from typing import NamedTuple

from retro_minefield.screen.events import ARROWS, ButtonDown, ButtonUp, KeyDown, Wheel
from retro_minefield.screen.geometry import Box, Point, Size, clamp
from retro_minefield.screen.widgets.base import Callback, Control, nothing


class BoundedValue:
    """A whole number that is kept from 0 to `maximum`, such as the index of the first line that a list shows.

    `page` is a large step. For something that scrolls, it is the number of items in view. `on_change` is called after
    every move, even if the value stays the same.
    """

    def __init__(self, maximum: int, page: int, value: int = 0, on_change: Callback = nothing) -> None:
        self.maximum = max(0, maximum)
        self.page = page
        self.value = clamp(value, 0, self.maximum)
        self.on_change = on_change

    def move_to(self, value: int) -> None:
        self.value = clamp(value, 0, self.maximum)
        self.on_change()

    def move_by(self, steps: int) -> None:
        self.move_to(self.value + steps)

    def bring_into_view(self, index: int) -> None:
        """Scroll as little as possible so that the item with this index is among the `page` items in view."""
        self.move_to(clamp(self.value, index - self.page + 1, index))


class _DragStart(NamedTuple):
    """The pointer's position along the track, and the slider's value, when the player took hold of the knob."""

    position: int
    value: int


class Slider(Control):
    """A knob on a track, which shows and changes the value of `span`.

    The player drags the knob, or clicks beside it to move by a page. The knob's length shows how much a page is.
    """

    def __init__(self, size: Size, span: BoundedValue, *, vertical: bool, shortest_knob: int) -> None:
        super().__init__(size)
        self.span = span
        self.vertical = vertical
        self._shortest_knob = shortest_knob
        self._drag_start: _DragStart | None = None

    @property
    def track(self) -> Box:
        """The box in which the knob moves. A subclass that draws a border makes it smaller."""
        return self.box

    @property
    def knob(self) -> Box:
        """The knob's place on the screen."""
        track = self.track
        length = self.knob_length()
        travel = self._track_length() - length
        offset = round(travel * self.span.value / max(1, self.span.maximum))
        if self.vertical:
            return Box(track.x, track.y + offset, track.width, length)
        return Box(track.x + offset, track.y, length, track.height)

    def knob_length(self) -> int:
        """Return the knob's length in pixels. It is to the track as a page is to the whole, but never too short."""
        whole = self.span.maximum + self.span.page
        in_proportion = self._track_length() * self.span.page // whole
        return min(max(in_proportion, self._shortest_knob), self._track_length())

    def press(self, event: ButtonDown, now: int) -> None:
        position = self._along_track(event.point)
        knob_start = self._along_track(self.knob.origin)
        if knob_start <= position < knob_start + self.knob_length():
            self._drag_start = _DragStart(position, self.span.value)
        elif position > knob_start:
            self.span.move_by(self.span.page)
        else:
            self.span.move_by(-self.span.page)

    def drag(self, point: Point) -> None:
        if self._drag_start is None:
            return
        pixels_moved = self._along_track(point) - self._drag_start.position
        travel = max(1, self._track_length() - self.knob_length())
        self.span.move_to(self._drag_start.value + round(pixels_moved * self.span.maximum / travel))

    def release(self, event: ButtonUp, now: int) -> None:
        self.cancel()

    def cancel(self) -> None:
        self._drag_start = None

    def wheel(self, event: Wheel) -> None:
        self.span.move_by(event.x + event.y)

    def key(self, event: KeyDown) -> bool:
        """Move by one for an arrow along the track, or by a page for a page key. Return whether the key was used."""
        if event.key in ARROWS:
            step = self._along_track(ARROWS[event.key])
        elif event.key == "pageup":
            step = -self.span.page
        elif event.key == "pagedown":
            step = self.span.page
        else:
            step = 0
        if step == 0:
            return False
        self.span.move_by(step)
        return True

    def _along_track(self, point: Point) -> int:
        """Return the coordinate of a point in the direction in which the knob moves."""
        return point.y if self.vertical else point.x

    def _track_length(self) -> int:
        return self.track.height if self.vertical else self.track.width

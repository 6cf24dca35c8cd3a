from retro_minefield.screen.events import ARROWS, ButtonDown, ButtonUp, KeyDown, Wheel
from retro_minefield.screen.geometry import Box, Point, Size, clamp
from retro_minefield.screen.widgets.base import Command, Control, nothing


class Span:
    """A value from 0 to `maximum`, such as the first line that a list shows. `page` is a large step."""

    def __init__(self, maximum: int, page: int, value: int = 0, on_change: Command = nothing) -> None:
        self.maximum, self.page, self.on_change = max(0, maximum), page, on_change
        self.value = clamp(value, 0, self.maximum)

    def move_to(self, value: int) -> None:
        self.value = clamp(value, 0, self.maximum)
        self.on_change()

    def move_by(self, steps: int) -> None:
        self.move_to(self.value + steps)


class Slider(Control):
    """Drag the knob, or click beside it for a page. The knob's length shows how much a page is."""

    def __init__(self, size: Size, span: Span, *, vertical: bool, shortest_knob: int) -> None:
        super().__init__(size)
        self.span, self.vertical = span, vertical
        self._shortest_knob = shortest_knob
        self._grip: tuple[int, int] | None = None

    @property
    def track(self) -> Box:
        return self.box

    @property
    def knob(self) -> Box:
        track, length = self.track, self.knob_length()
        offset = round((self._track_length() - length) * self.span.value / max(1, self.span.maximum))
        if self.vertical:
            return Box(track.x, track.y + offset, track.width, length)
        return Box(track.x + offset, track.y, length, track.height)

    def press(self, event: ButtonDown, now: int) -> None:
        position, start = self._along(event.point), self._along(self.knob.origin)
        if start <= position < start + self.knob_length():
            self._grip = (position, self.span.value)
        else:
            self.span.move_by(self.span.page if position > start else -self.span.page)

    def drag(self, point: Point) -> None:
        if self._grip:
            position, value = self._grip
            travel = max(1, self._track_length() - self.knob_length())
            self.span.move_to(value + round((self._along(point) - position) * self.span.maximum / travel))

    def release(self, event: ButtonUp, now: int) -> None:
        self.cancel()

    def cancel(self) -> None:
        self._grip = None

    def wheel(self, event: Wheel) -> None:
        self.span.move_by(event.x + event.y)

    def key(self, event: KeyDown) -> bool:
        steps = {name: self._along(arrow) for name, arrow in ARROWS.items()}
        steps |= {"pageup": -self.span.page, "pagedown": self.span.page}
        if step := steps.get(event.key):
            self.span.move_by(step)
        return bool(step)

    def _along(self, pair: tuple[int, int]) -> int:
        return pair[self.vertical]

    def _track_length(self) -> int:
        return self._along(self.track.size)

    def knob_length(self) -> int:
        share = self._track_length() * self.span.page // (self.span.maximum + self.span.page)
        return min(max(share, self._shortest_knob), self._track_length())

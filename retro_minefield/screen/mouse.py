"""The one place that knows where the pointer is and what each held button means."""

from retro_minefield.screen.events import ButtonDown, ButtonUp, Event, MouseButton, PointerMoved, WindowEvent
from retro_minefield.screen.geometry import Point


class Mouse:
    def __init__(self) -> None:
        self.point: Point | None = None
        self.swapped = False
        self._meanings: dict[MouseButton, MouseButton] = {}

    @property
    def any_button_down(self) -> bool:
        return bool(self._meanings)

    def translate(self, event: Event) -> Event | None:
        """Ctrl+click becomes the right button, and a release always matches its press or is dropped."""
        if isinstance(event, PointerMoved | ButtonDown | ButtonUp):
            self.point = event.point
        match event:
            case ButtonDown(MouseButton.MIDDLE as button):
                self._meanings[button] = button
            case ButtonDown(button):
                is_right = event.ctrl or (button is MouseButton.RIGHT) != self.swapped
                meaning = self._meanings[button] = MouseButton.RIGHT if is_right else MouseButton.LEFT
                return event._replace(button=meaning)
            case ButtonUp(button):
                return event._replace(button=self._meanings.pop(button)) if button in self._meanings else None
            case WindowEvent.POINTER_LEFT if not self._meanings:
                self.point = None
            case WindowEvent.FOCUS_LOST | WindowEvent.MINIMISED:
                self._meanings.clear()
        return event

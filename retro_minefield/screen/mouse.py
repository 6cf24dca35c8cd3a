"""The one place that knows where the pointer is, and what each mouse button that is held down means."""

from retro_minefield.screen.events import ButtonDown, ButtonUp, Event, MouseButton, PointerMoved, WindowEvent
from retro_minefield.screen.geometry import Point


class Mouse:
    """Follows the pointer, and turns the button that the player pressed into the button that the player means."""

    def __init__(self) -> None:
        self.point: Point | None = None
        """The pointer's position, or None while it is outside the window."""
        self.swapped = False
        """True if the left and right buttons change places, for a left-handed player."""
        self._meanings: dict[MouseButton, MouseButton] = {}
        """The meaning that each physical button got when it was pressed, for as long as it is down."""

    @property
    def any_button_down(self) -> bool:
        return bool(self._meanings)

    def translate(self, event: Event) -> Event | None:
        """Follow an event, and return it with the button that the player means.

        A release always gets the same meaning as its press, even if Ctrl was let go in between. A release whose press
        was not seen is dropped, and the result is None.
        """
        if isinstance(event, PointerMoved | ButtonDown | ButtonUp):
            self.point = event.point
        match event:
            case ButtonDown(button):
                self._meanings[button] = self._meaning_of(event)
                return event._replace(button=self._meanings[button])
            case ButtonUp(button):
                if button not in self._meanings:
                    return None
                return event._replace(button=self._meanings.pop(button))
            case WindowEvent.POINTER_LEFT if not self.any_button_down:  # A drag goes on outside the window.
                self.point = None
            case WindowEvent.FOCUS_LOST | WindowEvent.MINIMISED:  # The releases may never arrive.
                self._meanings.clear()
        return event

    def _meaning_of(self, press: ButtonDown) -> MouseButton:
        """Return the button that a press stands for. With Ctrl, the left and right buttons both mean the right."""
        if press.button is MouseButton.MIDDLE:
            return MouseButton.MIDDLE
        if press.ctrl:
            return MouseButton.RIGHT
        if self.swapped:
            return MouseButton.LEFT if press.button is MouseButton.RIGHT else MouseButton.RIGHT
        return press.button

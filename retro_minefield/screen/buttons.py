"""What presses and releases of the mouse's buttons mean on a field."""

from enum import Enum, auto

from retro_minefield.screen.events import MouseButton


class Click(Enum):
    OPEN = auto()
    MARK = auto()


class Buttons:
    """The first button down acts, and the others wait until it is up."""

    def __init__(self, *, marks_on_press: bool) -> None:
        self._marks_on_press = marks_on_press
        self._acting: MouseButton | None = None

    @property
    def aiming(self) -> Click | None:
        """What a release would do."""
        return Click.OPEN if self._acting is MouseButton.LEFT else None

    def press(self, button: MouseButton) -> Click | None:
        if self._acting or button is MouseButton.MIDDLE:
            return None
        self._acting = button
        return Click.MARK if button is MouseButton.RIGHT and self._marks_on_press else None

    def release(self, button: MouseButton) -> Click | None:
        if button is not self._acting:
            return None
        self._acting = None
        return Click.OPEN if button is MouseButton.LEFT else None if self._marks_on_press else Click.MARK

    def let_go(self) -> None:
        self._acting = None

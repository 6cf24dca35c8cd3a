"""How push buttons and checkboxes behave. Subclasses give them a size and draw them."""

from retro_minefield.screen.events import ButtonDown, ButtonUp, KeyDown, MouseButton
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.widgets.base import Callback, Control, nothing


class Button(Control):
    """A control that calls `command` when the mouse is released inside it, or when Space is pressed on it.

    A button that `repeats` acts on the press instead, and again and again while it is held. A button that is made
    with None for its command is disabled. `enabled` can also be changed later.
    """

    label = ""
    return_presses = False
    """True if Return, like Space, presses the button while it has the focus."""

    def __init__(self, size: Size, command: Callback | None = nothing) -> None:
        super().__init__(size)
        self.command = command or nothing
        self.enabled = command is not None
        self.pressed = False
        """True while the button is held with the pointer over it, which is when it is drawn pushed in."""
        self.last_press: ButtonDown | None = None
        """The press of the mouse that is under way. It is still set while `command` runs."""

    @property
    def by_right_button(self) -> bool:
        """True if the press that is under way was made with the right mouse button."""
        return self.last_press is not None and self.last_press.button is MouseButton.RIGHT

    def activate(self) -> None:
        """Do what the button is for, whether the mouse or a key pressed it."""
        self.command()

    def press(self, event: ButtonDown, now: int) -> None:
        self.pressed = True
        self.last_press = event
        if self.repeats:
            self.activate()

    def drag(self, point: Point) -> None:
        self.pressed = self.box.holds(point)

    def repeat(self) -> None:
        if self.pressed:
            self.activate()

    def release(self, event: ButtonUp, now: int) -> None:
        self.pressed = False
        if self.enabled and self.box.holds(event.point) and not self.repeats:
            self.activate()
        self.last_press = None

    def cancel(self) -> None:
        self.pressed = False
        self.last_press = None

    def key(self, event: KeyDown) -> bool:
        if event.key == "space" or (event.key == "return" and self.return_presses):
            self.activate()
            return True
        return False


class Toggle(Button):
    """A button that switches between on and off, such as a checkbox. It switches before it calls `command`."""

    def __init__(self, size: Size, on: bool) -> None:
        super().__init__(size)
        self.on = on

    def activate(self) -> None:
        self.on = not self.on
        super().activate()

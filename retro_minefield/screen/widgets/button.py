from retro_minefield.screen.events import ButtonDown, ButtonUp, KeyDown, MouseButton
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.widgets.base import Command, Control, nothing


class Button(Control):
    """Acts on a release inside it. One that `repeats` acts on the press, and again while held."""

    label = ""
    return_presses = False
    """Whether Return, like Space, presses it while it has the focus."""

    def __init__(self, size: Size, command: Command = nothing) -> None:
        super().__init__(size)
        self.command = command
        self.pressed = False
        self.last_press: ButtonDown | None = None

    @property
    def by_right_button(self) -> bool:
        return self.last_press is not None and self.last_press.button is MouseButton.RIGHT

    def activate(self) -> None:
        self.command()

    def press(self, event: ButtonDown, now: int) -> None:
        self.pressed, self.last_press = True, event
        if self.repeats:
            self.activate()

    def drag(self, point: Point) -> None:
        self.pressed = self.box.holds(point)

    def repeat(self) -> None:
        if self.pressed:
            self.activate()

    def release(self, event: ButtonUp, now: int) -> None:
        self.pressed = False
        if self.box.holds(event.point) and not self.repeats:
            self.activate()
        self.last_press = None

    def cancel(self) -> None:
        self.pressed, self.last_press = False, None

    def key(self, event: KeyDown) -> bool:
        if event.key != "space" and not (event.key == "return" and self.return_presses):
            return False
        self.activate()
        return True


class Toggle(Button):
    def __init__(self, size: Size, on: bool) -> None:
        super().__init__(size)
        self.on = on

    def activate(self) -> None:
        self.on = not self.on
        super().activate()

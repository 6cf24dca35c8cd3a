from collections.abc import Callable, Iterator, Sequence

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, ButtonUp, KeyDown, MouseButton, Wheel
from retro_minefield.screen.geometry import Box, Point, Size

Command = Callable[[], object]


def nothing() -> None:
    pass


def in_turn(first: Command, second: Command) -> Command:
    return lambda: (first(), second())


class Widget:
    stretches = False
    """Whether it takes all the width that it is offered."""

    def __init__(self, size: Size, children: Sequence["Widget"] = ()) -> None:
        self.size = size
        self.box = Box(0, 0, *size)
        self.children = children

    def place(self, box: Box) -> None:
        """Take a place on the screen, at least as large as `size`."""
        self.box = box

    def paint(self, canvas: Canvas) -> None:
        for child in self.children:
            child.paint(canvas)

    def walk(self) -> Iterator["Widget"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Control(Widget):
    """A widget that takes input. After `press` it gets `drag`s, and then `release` or `cancel`."""

    buttons: tuple[MouseButton, ...] = (MouseButton.LEFT,)
    enabled = True
    focusable = False
    focus_by_tab_only = False
    """For a look whose buttons had no focus: it stays as it was until Tab is pressed."""
    focused = False
    repeats = False
    takes_buttons_together = False

    def press(self, event: ButtonDown, now: int) -> None:
        pass

    def drag(self, point: Point) -> None:
        pass

    def repeat(self) -> None:
        pass

    def release(self, event: ButtonUp, now: int) -> None:
        pass

    def cancel(self) -> None:
        pass

    def wheel(self, event: Wheel) -> None:
        pass

    def key(self, event: KeyDown) -> bool:
        """Whether the key was used."""
        return False

    def type(self, character: str) -> bool:
        """Whether the control takes typing."""
        return False

    def take_focus(self) -> None:
        self.focused = True

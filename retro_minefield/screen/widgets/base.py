"""The base classes of all widgets: `Widget`, which has a place and is painted, and `Control`, which also takes input.

Widgets form a tree, which is laid out in two steps. Each widget works out its `size` when it is built, from the sizes
of its children. Then `place` is called on the root, and each parent gives its children their boxes.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, ButtonUp, KeyDown, MouseButton, Wheel
from retro_minefield.screen.geometry import Box, Point, Size

Callback = Callable[[], object]
"""A function that a button, a key or a menu item calls. Its result is ignored."""
Commands = Mapping[str, Callback | None]
"""The commands of some buttons, by their labels. A button whose command is None is disabled."""


def nothing() -> None:
    """Do nothing. This is the default wherever a callback is optional."""


def chain_callbacks(first: Callback, second: Callback) -> Callback:
    """Return a callback that calls `first` and then `second`."""

    def call_both() -> None:
        first()
        second()

    return call_both


class Widget:
    """A rectangle on the screen that can be painted, and may have other widgets inside it."""

    stretches = False
    """True if the widget takes all the width that its parent offers."""

    def __init__(self, size: Size, children: Sequence["Widget"] = ()) -> None:
        self.size = size
        """The least room that the widget needs."""
        self.box = Box(0, 0, *size)
        """The widget's place on the screen, which `place` sets."""
        self.children = children

    def place(self, box: Box) -> None:
        """Take a place on the screen, at least as large as `size`. A subclass with children also places them."""
        self.box = box

    def paint(self, canvas: Canvas) -> None:
        """Draw the widget in its box. By default, only the children are drawn."""
        for child in self.children:
            child.paint(canvas)

    def walk(self) -> Iterator["Widget"]:
        """Yield this widget and all the widgets inside it, each parent before its children."""
        yield self
        for child in self.children:
            yield from child.walk()


class Control(Widget):
    """A widget that takes input. Subclasses override the methods for the input that they want.

    After `press` the control is "held": it gets a `drag` for each movement of the pointer, even outside its box, and
    in the end either `release` or `cancel`. Keys and typing go to the control that has the keyboard focus.
    """

    buttons: tuple[MouseButton, ...] = (MouseButton.LEFT,)
    """The mouse buttons that can press the control."""
    enabled = True
    focusable = False
    focus_by_tab_only = False
    """True if the control gets the focus only when the player moves it there with the keyboard.

    This is for a look whose buttons had no focus. Such a look stays as it was until the player presses Tab.
    """
    focused = False
    repeats = False
    """True if `repeat` should be called again and again while the control is held."""
    takes_buttons_together = False
    """True if the control also gets the presses of other mouse buttons while it is held."""

    def is_at(self, point: Point | None) -> bool:
        """Return whether a press at this point would land on the control."""
        return self.box.holds(point)

    def press(self, event: ButtonDown, now: int) -> None:
        """Respond to a mouse button that has gone down on the control."""

    def drag(self, point: Point) -> None:
        """Respond to a movement of the pointer while the control is held."""

    def repeat(self) -> None:
        """Act again because the control is still held. This is called only if `repeats` is set."""

    def release(self, event: ButtonUp, now: int) -> None:
        """Respond to the release of a button that pressed the control. The pointer may be anywhere by then."""

    def cancel(self) -> None:
        """End a press without acting on it, for example because the window has lost the focus."""

    def wheel(self, event: Wheel) -> None:
        """Respond to a turn of the mouse wheel while the pointer is over the control."""

    def key(self, event: KeyDown) -> bool:
        """Respond to a key, and return whether the control used it. An unused key may still act as a shortcut."""
        return False

    def type(self, character: str) -> bool:
        """Respond to a typed character, and return whether the control takes typing. If not, it may be a shortcut."""
        return False

    def take_focus(self) -> None:
        self.focused = True

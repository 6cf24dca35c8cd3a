"""The input events that a game receives from its window.

They do not depend on any windowing library. Positions are in pixels of the game's emulated screen.
"""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from retro_minefield.screen.geometry import Point, Size


class MouseButton(Enum):
    LEFT = auto()
    RIGHT = auto()
    MIDDLE = auto()


class PointerMoved(NamedTuple):
    point: Point


class ButtonDown(NamedTuple):
    button: MouseButton
    point: Point
    shift: bool = False
    ctrl: bool = False


class ButtonUp(NamedTuple):
    button: MouseButton
    point: Point


class Wheel(NamedTuple):
    """The mouse wheel has turned by `x` notches to the right and `y` notches downwards."""

    x: int
    y: int


class KeyDown(NamedTuple):
    """A key has been pressed."""

    key: str
    """A lower-case letter, or a name such as `return`, `escape`, `space`, `left`, `pageup` or `f1`."""
    shift: bool = False
    ctrl: bool = False
    """True if Ctrl, Command or Super is held."""
    alt: bool = False


class Typed(NamedTuple):
    """A character has been typed, as the keyboard's layout made it. Its key also arrives, as a `KeyDown`."""

    character: str
    repeated: bool = False
    """True if the character comes from a key that is being held down."""
    latin: str = ""
    """The letter that a US keyboard has on the same key. It is set only under a layout without Latin letters."""

    @property
    def shortcut(self) -> str:
        """The lower-case character to look up among the shortcuts. It is empty for a repeat, so a command runs once."""
        if self.repeated:
            return ""
        return (self.latin or self.character).lower()


class WindowShape(NamedTuple):
    """The size and state of the real window. As an event, it says that the player has changed them."""

    size: Size | None
    """The size that the window has when it is not full screen, if that is known."""
    fullscreen: bool


class Pasted(NamedTuple):
    """The text of the clipboard has arrived, after the game asked for it."""

    text: str


class Dropped(NamedTuple):
    """The player has dropped a file on the window."""

    path: Path


class WindowEvent(Enum):
    """The events that carry no data."""

    POINTER_LEFT = auto()
    """The pointer has gone out of the window."""
    FOCUS_LOST = auto()
    MINIMISED = auto()
    SHOWN = auto()
    """The game is visible again, after it was minimised or another game had the window."""
    MONITOR_FAILED = auto()
    """The effect that imitates a monitor of the time cannot be drawn on this computer."""
    CLOSED = auto()


Event = PointerMoved | ButtonDown | ButtonUp | Wheel | KeyDown | Typed | Pasted | Dropped | WindowShape | WindowEvent

ARROWS = {
    "left": Point(-1, 0),
    "right": Point(1, 0),
    "up": Point(0, -1),
    "down": Point(0, 1),
}
"""The direction of each arrow key, by the key's name."""

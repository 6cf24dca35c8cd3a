"""Input, as a program receives it."""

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
    """Notches to the right and downwards."""

    x: int
    y: int


class KeyDown(NamedTuple):
    """`key` is a lower-case letter or a name: `return`, `escape`, `space`, `left`, `pageup`, `f1`.

    `ctrl` stands for Ctrl, Command and Super alike.
    """

    key: str
    shift: bool = False
    ctrl: bool = False
    alt: bool = False


class Typed(NamedTuple):
    """A character as the keyboard's layout made it. Its key arrives as well."""

    character: str
    repeated: bool = False
    """Whether it comes from a key that is being held."""
    latin: str = ""
    """Under a layout without Latin letters, the one that a US keyboard has there."""

    @property
    def shortcut(self) -> str:
        return "" if self.repeated else (self.latin or self.character).lower()


class WindowShape(NamedTuple):
    """As an event, the player has changed it."""

    size: Size | None
    """When it does not fill the screen."""
    fullscreen: bool


class Pasted(NamedTuple):
    text: str


class Dropped(NamedTuple):
    path: Path


class WindowEvent(Enum):
    POINTER_LEFT = auto()
    FOCUS_LOST = auto()
    MINIMISED = auto()
    SHOWN = auto()
    """After being minimised, or after the other game had the window."""
    MONITOR_FAILED = auto()
    CLOSED = auto()


Event = PointerMoved | ButtonDown | ButtonUp | Wheel | KeyDown | Typed | Pasted | Dropped | WindowShape | WindowEvent

ARROWS = {"left": Point(-1, 0), "right": Point(1, 0), "up": Point(0, -1), "down": Point(0, 1)}

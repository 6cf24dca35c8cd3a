"""Lets the keyboard stand in for the mouse: keys move the cursor, click, and lock a button down.

Minerva's manual calls the button that opens a square the *step* button, and the button that flags it the *mark* button.
In events they are always the left and the right button, whichever hand the player uses.
"""

from typing import NamedTuple

from retro_minefield.looks.dos.style import SCREEN
from retro_minefield.minerva.fieldview import MinervaView
from retro_minefield.screen.events import ARROWS, ButtonDown, ButtonUp, Event, KeyDown, MouseButton, PointerMoved, Typed
from retro_minefield.screen.geometry import Box, Point

STEP = MouseButton.LEFT
MARK = MouseButton.RIGHT


class _BoxCorner(NamedTuple):
    right: bool
    bottom: bool

    def pixel_of(self, box: Box) -> Point:
        """Return the pixel that lies just inside this corner of the box."""
        x = box.right - 1 if self.right else box.x
        y = box.bottom - 1 if self.bottom else box.y
        return Point(x, y)


_CLICK_KEYS = {"return": STEP, "space": STEP, "insert": STEP, "delete": MARK}
_MARK_CHARACTERS = ("+", "-", "*", "/")
_LOCK_KEYS = {"left": STEP, "right": MARK}
"""The arrow keys that lock a button down, together with Ctrl."""
_CORNER_KEYS = {
    "home": _BoxCorner(right=False, bottom=False),
    "pageup": _BoxCorner(right=True, bottom=False),
    "end": _BoxCorner(right=False, bottom=True),
    "pagedown": _BoxCorner(right=True, bottom=True),
}
_INNER_SCREEN = Box(0, 0, SCREEN.width, SCREEN.height).inset(8, 8)
"""The box to whose corners Shift and a corner key move the cursor."""


class Keyboard:
    """Turns keys into mouse events, and remembers which button the keys have locked down.

    A locked button stays down until its lock keys are pressed again, or it is clicked by a key or by the real mouse.
    """

    def __init__(self) -> None:
        self.locked: MouseButton | None = None

    def translate(self, event: Event, cursor: Point, field: MinervaView) -> list[Event]:
        """Return the mouse events that a key stands for. Any other event comes back as it is.

        The exception is a real press of the locked button, which is dropped because that button is down already.
        """
        match event:
            case KeyDown(key, ctrl=True) if key in _LOCK_KEYS:
                return self._toggle_lock(_LOCK_KEYS[key], cursor)
            case KeyDown(key, ctrl=False, alt=False) if key in _CLICK_KEYS:
                return self._click(_CLICK_KEYS[key], cursor)
            case Typed() if event.shortcut in _MARK_CHARACTERS:
                return self._click(MARK, cursor)
            case KeyDown(key, shift=True) if key in ARROWS:
                # With Shift the cursor moves by the size of a square, and may leave the field.
                across, down = ARROWS[key]
                point = Point(cursor.x + across * field.tile.width, cursor.y + down * field.tile.height)
                return [PointerMoved(point)]
            case KeyDown(key) if key in ARROWS:
                return [PointerMoved(field.aim_beside(cursor, ARROWS[key]))]
            case KeyDown(key, shift=True) if key in _CORNER_KEYS:
                return [PointerMoved(_CORNER_KEYS[key].pixel_of(_INNER_SCREEN))]
            case KeyDown(key) if key in _CORNER_KEYS:
                corner_square = field.nearest_cell(_CORNER_KEYS[key].pixel_of(field.box))
                return [PointerMoved(field.aim(corner_square))]
            case ButtonDown(button) if button is self.locked:
                return []
            case ButtonUp(button) if button is self.locked:
                self.locked = None
        return [event]

    def _toggle_lock(self, button: MouseButton, cursor: Point) -> list[Event]:
        """Lock the button down, or release it if it is locked. Nothing happens while the other button is locked."""
        if self.locked is button:
            return self._unlock(button, cursor)
        if self.locked:
            return []
        self.locked = button
        return [ButtonDown(button, cursor)]

    def _click(self, button: MouseButton, cursor: Point) -> list[Event]:
        """Press and release the button, or only release it if it is locked down."""
        if self.locked is button:
            return self._unlock(button, cursor)
        return [ButtonDown(button, cursor), ButtonUp(button, cursor)]

    def _unlock(self, button: MouseButton, cursor: Point) -> list[Event]:
        self.locked = None
        return [ButtonUp(button, cursor)]

"""The keyboard as a mouse: it moves the cursor, clicks, and locks the buttons down."""

from retro_minefield.looks.dos.style import SCREEN
from retro_minefield.minerva.fieldview import MinervaView
from retro_minefield.screen.events import ARROWS, ButtonDown, ButtonUp, Event, KeyDown, MouseButton, PointerMoved, Typed
from retro_minefield.screen.geometry import Box, Point

STEP, MARK = MouseButton.LEFT, MouseButton.RIGHT
_CLICK_KEYS = {"return": STEP, "space": STEP, "insert": STEP, "delete": MARK}
_MARK_CHARACTERS = ("+", "-", "*", "/")
_LOCK_KEYS = {"left": STEP, "right": MARK}
_CORNER_KEYS = {"home": (0, 0), "pageup": (1, 0), "end": (0, 1), "pagedown": (1, 1)}


class Keyboard:
    def __init__(self) -> None:
        self.locked: MouseButton | None = None

    def translate(self, event: Event, cursor: Point, field: MinervaView) -> list[Event]:
        """The mouse events that a key stands for. Any other event comes back as it is."""
        match event:
            case KeyDown(key, ctrl=True) if key in _LOCK_KEYS:
                return self._toggle_lock(_LOCK_KEYS[key], cursor)
            case KeyDown(key, ctrl=False, alt=False) if key in _CLICK_KEYS:
                return self._click(_CLICK_KEYS[key], cursor)
            case Typed() if event.shortcut in _MARK_CHARACTERS:
                return self._click(MARK, cursor)
            case KeyDown(key, shift) if key in ARROWS:
                across, down = ARROWS[key]
                point = Point(cursor.x + across * field.tile.width, cursor.y + down * field.tile.height)
                return [PointerMoved(point if shift else field.aim_beside(cursor, ARROWS[key]))]
            case KeyDown(key, shift) if key in _CORNER_KEYS:
                box = Box(0, 0, *SCREEN).inset(8, 8) if shift else field.box
                right, bottom = _CORNER_KEYS[key]
                point = Point(box.x + right * (box.width - 1), box.y + bottom * (box.height - 1))
                return [PointerMoved(point if shift else field.aim(field.nearest_cell(point)))]
            case ButtonDown(button) if button is self.locked:
                return []
            case ButtonUp(button) if button is self.locked:
                self.locked = None
        return [event]

    def _toggle_lock(self, button: MouseButton, cursor: Point) -> list[Event]:
        if self.locked is button:
            return self._click(button, cursor)
        if self.locked:
            return []
        self.locked = button
        return [ButtonDown(button, cursor)]

    def _click(self, button: MouseButton, cursor: Point) -> list[Event]:
        if self.locked is button:
            self.locked = None
            return [ButtonUp(button, cursor)]
        return [ButtonDown(button, cursor), ButtonUp(button, cursor)]

"""pyglet's keys and buttons, in the project's terms."""

import math
import sys
import time
import unicodedata
from collections.abc import Callable

import pyglet
from pyglet.event import EVENT_HANDLED
from pyglet.window import key, mouse

from retro_minefield.screen.events import (
    ButtonDown,
    ButtonUp,
    Event,
    KeyDown,
    MouseButton,
    PointerMoved,
    Typed,
    Wheel,
    WindowEvent,
)
from retro_minefield.screen.geometry import Point

_BUTTONS = {mouse.LEFT: MouseButton.LEFT, mouse.RIGHT: MouseButton.RIGHT, mouse.MIDDLE: MouseButton.MIDDLE}
_CTRL = key.MOD_CTRL | key.MOD_COMMAND | key.MOD_WINDOWS
_ALT = key.MOD_ALT | key.MOD_OPTION
_REPEATING = {"left", "right", "up", "down", "backspace", "tab"}

_ALIASES = {
    "enter": "return",
    "page_up": "pageup",
    "page_down": "pagedown",
    "prior": "pageup",
    "next": "pagedown",
    "help": "f1",
}

_RAISING_SECONDS = 0.15
_KEY_REPEAT_DELAY, _KEY_REPEAT_INTERVAL = 0.35, 0.04


def key_down(symbol: int | None, modifiers: int) -> KeyDown:
    """The keypad's keys get the names of their twins."""
    name = key.symbol_string(symbol or 0).lower().removeprefix("num_").removeprefix("motion_").removeprefix("_")
    ctrl, alt = bool(modifiers & _CTRL), bool(modifiers & _ALT)
    # Windows reports AltGr, which types letters, as Ctrl with Alt.
    return KeyDown(_ALIASES.get(name, name), bool(modifiers & key.MOD_SHIFT), ctrl and not alt, alt and not ctrl)


class Input:
    """The `on_` methods are pyglet's event handlers."""

    def __init__(
        self,
        send: Callable[[Event], None],
        to_screen: Callable[[float, float], Point],
        toggle_fullscreen: Callable[[float], None],
    ) -> None:
        self._send, self._to_screen, self._toggle_fullscreen = send, to_screen, toggle_fullscreen
        self.pointer: tuple[float, float] | None = None
        """In the window's own pixels, while it is there."""
        self._wheel = [0.0, 0.0]
        self._raises_until = self._behind_since = 0.0
        self.forget_keys()

    def forget_keys(self) -> None:
        pyglet.clock.unschedule(self._repeat_key)
        self._shortcut_key_down = self._shift = False
        self._key_down = self._held_text = ""

    def went_behind(self) -> None:
        self._raises_until, self._behind_since = math.inf, time.monotonic()

    def came_to_front(self) -> None:
        """Systems report this just before or after the click that did it. Some also lose the focus for an instant."""
        now = time.monotonic()
        was_behind = self._raises_until == math.inf and now > self._behind_since + _RAISING_SECONDS
        self._raises_until = now + _RAISING_SECONDS if was_behind else 0

    def _locate(self, x: float, y: float) -> Point:
        self.pointer = (x, y)
        return self._to_screen(x, y)

    def _repeat_key(self, dt: float, event: KeyDown) -> None:
        self._send(event)
        pyglet.clock.schedule_once(self._repeat_key, _KEY_REPEAT_INTERVAL, event)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._send(PointerMoved(self._locate(x, y)))

    def on_mouse_enter(self, x: float, y: float) -> None:
        self.on_mouse_motion(x, y, 0, 0)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_leave(self, x: float, y: float) -> None:
        self.pointer = None
        self._send(WindowEvent.POINTER_LEFT)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        only_raises, self._raises_until = time.monotonic() < self._raises_until, 0
        if button in _BUTTONS and not only_raises:
            held = key_down(None, modifiers)
            self._send(ButtonDown(_BUTTONS[button], self._locate(x, y), held.shift, held.ctrl))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._send(ButtonUp(_BUTTONS[button], self._locate(x, y)))

    def on_mouse_scroll(self, x: float, y: float, right: float, up: float) -> None:
        """A trackpad scrolls in fractions of a notch, which are saved up. Shift turns the wheel sideways."""
        if sys.platform == "darwin":
            right, up = -right, -up  # Cocoa counts leftwards and upwards, and pyglet turns round the wrong one.
        across, down = (right - up, 0.0) if self._shift else (right, -up)
        across, down = self._wheel[0] + across, self._wheel[1] + down
        self._wheel = [across - int(across), down - int(down)]
        self._send(Wheel(int(across), int(down)))

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        event = key_down(symbol, modifiers)
        pyglet.clock.unschedule(self._repeat_key)
        self._shift |= event.key in ("lshift", "rshift")
        self._shortcut_key_down, self._key_down = event.ctrl, event.key
        if event.key == "f11" or (event.alt and event.key == "return"):
            pyglet.clock.schedule_once(self._toggle_fullscreen, 0)
        else:
            self._send(event)
            if event.key in _REPEATING and not event.ctrl:
                pyglet.clock.schedule_once(self._repeat_key, _KEY_REPEAT_DELAY, event)
        return EVENT_HANDLED

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        pyglet.clock.unschedule(self._repeat_key)
        self._shortcut_key_down, self._held_text = False, ""
        self._shift &= key_down(symbol, modifiers).key not in ("lshift", "rshift")

    def on_text(self, text: str) -> None:
        """Text that comes again with no release between is from a key that is held."""
        repeated, self._held_text = text == self._held_text, text
        place = self._key_down if len(self._key_down) == 1 and self._key_down.isalpha() else ""
        for character in filter(str.isprintable, "" if self._shortcut_key_down else text):
            foreign = character.isalpha() and not unicodedata.name(character, "").startswith("LATIN")
            self._send(Typed(character, repeated, place if foreign or character in ";:" else ""))

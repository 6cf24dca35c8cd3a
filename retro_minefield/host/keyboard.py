"""Turns pyglet's key and text events into the project's events."""

import unicodedata
from collections.abc import Callable

from pyglet.event import EVENT_HANDLED
from pyglet.window import key

from retro_minefield.host.loop import MainLoop, Timer
from retro_minefield.screen.events import Event, KeyDown, Typed

_CTRL = key.MOD_CTRL | key.MOD_COMMAND | key.MOD_WINDOWS
_ALT = key.MOD_ALT | key.MOD_OPTION
_SHIFT_KEYS = (key.LSHIFT, key.RSHIFT)
_ALIASES = {
    "enter": "return",
    "page_up": "pageup",
    "page_down": "pagedown",
    "prior": "pageup",
    "next": "pagedown",
    "help": "f1",
}
_REPEATING_KEYS = {"left", "right", "up", "down", "backspace", "tab"}
_FIRST_REPEAT_SECONDS = 0.35
_NEXT_REPEAT_SECONDS = 0.04
_SIGNS_ON_GREEK_Q = ";:"


def is_shift_held(modifiers: int) -> bool:
    return bool(modifiers & key.MOD_SHIFT)


def is_ctrl_held(modifiers: int) -> bool:
    """Ctrl, Command and Super all count. Ctrl with Alt does not, because that is how Windows reports AltGr."""
    return bool(modifiers & _CTRL) and not modifiers & _ALT


def _is_alt_held(modifiers: int) -> bool:
    return bool(modifiers & _ALT) and not modifiers & _CTRL


def _key_name(symbol: int) -> str:
    """Returns the project's name for a key. A key of the keypad gets the name of its twin on the main keyboard."""
    name = key.symbol_string(symbol).lower()
    for prefix in ("num_", "motion_", "_"):
        name = name.removeprefix(prefix)
    return _ALIASES.get(name, name)


def _needs_latin_letter(character: str) -> bool:
    """Tells whether a character can work as a shortcut only through the position of its key."""
    if character.isalpha():
        return not unicodedata.name(character, "").startswith("LATIN")
    return character in _SIGNS_ON_GREEK_Q


class KeyboardInput:
    """Sends `KeyDown` and `Typed`, and repeats the keys that move or delete while they are held.

    The `on_` methods are pyglet's event handlers. They expect a key's press to come before its text.
    """

    def __init__(self, loop: MainLoop, send: Callable[[Event], None], toggle_fullscreen: Callable[[], None]) -> None:
        self._send = send
        # The switch waits until the key's event is over. X11 gets a new window, and pyglet would think the key held.
        self._fullscreen_timer = Timer(loop, toggle_fullscreen)
        self._repeat_timer = Timer(loop, self._repeat_key)
        self.is_shift_down = False
        self._held_key: KeyDown | None = None
        self._held_text = ""

    def forget_keys(self) -> None:
        """Treats every key as released. No system reports a release that happens in another window."""
        self.on_key_release(None, 0)
        self.is_shift_down = False

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        """Reports every key as handled, or else pyglet would close the window on Escape."""
        self._repeat_timer.cancel()
        self._held_key = None
        if symbol is None:  # macOS has keys that pyglet cannot name.
            return EVENT_HANDLED
        if symbol in _SHIFT_KEYS:
            self.is_shift_down = True
        event = KeyDown(_key_name(symbol), is_shift_held(modifiers), is_ctrl_held(modifiers), _is_alt_held(modifiers))
        self._held_key = event
        if event.key == "f11" or (event.alt and event.key == "return"):
            self._fullscreen_timer.start(0)
            return EVENT_HANDLED
        self._send(event)
        if event.key in _REPEATING_KEYS and not event.ctrl:
            self._repeat_timer.start(_FIRST_REPEAT_SECONDS)
        return EVENT_HANDLED

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self._repeat_timer.cancel()
        self._held_key = None
        self._held_text = ""
        if symbol in _SHIFT_KEYS:
            self.is_shift_down = False

    def on_text(self, text: str) -> None:
        """Sends each character. Text that comes again with no release in between is from a key that is held."""
        is_repeat = text == self._held_text
        self._held_text = text
        if self._held_key and self._held_key.ctrl:  # X11 sends text for Super with a letter.
            return
        latin_letter = self._held_letter()
        for character in filter(str.isprintable, text):
            if _needs_latin_letter(character):
                self._send(Typed(character, is_repeat, latin_letter))
            else:
                self._send(Typed(character, is_repeat))
            latin_letter = ""  # A key that types several characters is still only one shortcut.

    def _held_letter(self) -> str:
        name = self._held_key.key if self._held_key else ""
        return name if len(name) == 1 and name.isalpha() else ""

    def _repeat_key(self) -> None:
        if self._held_key:
            self._send(self._held_key)
            self._repeat_timer.start(_NEXT_REPEAT_SECONDS)

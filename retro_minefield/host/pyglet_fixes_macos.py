"""Mends pyglet's bugs on macOS: keys, quitting, the wheel, Retina sizes and second monitors."""

from collections.abc import Callable
from typing import Any

import pyglet
from pyglet.display.base import Screen
from pyglet.libs.darwin import cocoapy
from pyglet.window import BaseWindow, key

from retro_minefield.host.keyboard import KeyboardInput
from retro_minefield.host.pyglet_fixes import PygletFixes
from retro_minefield.screen.geometry import Point

_NS_KEY_DOWN = 10
_US_LETTERS = {
    0: key.A, 1: key.S, 2: key.D, 3: key.F, 4: key.H, 5: key.G, 6: key.Z, 7: key.X, 8: key.C,
    9: key.V, 11: key.B, 12: key.Q, 13: key.W, 14: key.E, 15: key.R, 16: key.Y, 17: key.T, 31: key.O,
    32: key.U, 34: key.I, 35: key.P, 37: key.L, 38: key.J, 40: key.K, 45: key.N, 46: key.M,
}  # fmt: skip
"""The letters of a US keyboard, by the key code that macOS gives their position."""


class MacFixes(PygletFixes):
    """The fixes for Cocoa. They follow from reading pyglet's source, and are tested only against stand-ins."""

    # Bug: with no interval, pyglet's loop for Apple silicon polls every 0.1 ms instead of sleeping.
    loop_interval = 1 / 60

    def prepare_loop(self, *, on_forced_quit: Callable[[], None], on_display_lost: Callable[[], None]) -> None:
        _call_before_quitting(on_forced_quit)
        _free_command_h()

    def keyboard_listener(self, keyboard: KeyboardInput) -> object:
        return _MacKeyboard(keyboard)

    def wheel_right_and_down(self, scroll_x: float, scroll_y: float) -> tuple[float, float]:
        """Bug: Cocoa counts leftwards and upwards, and pyglet reverses the vertical distance, not the horizontal."""
        return -scroll_x, scroll_y

    def pixels_per_point(self, window: BaseWindow) -> float:
        """Bug: the window reports sizes and places in pixels, but is told them in points."""
        return window.scale

    def window_origin(self, window: BaseWindow) -> Point:
        """Bug: `get_location` turns y over with the height of the window's screen, and not that of the main screen."""
        frame = _cocoa_window(window).frame()
        top = frame.origin.y + frame.size.height
        return Point(int(frame.origin.x), int(_main_screen_height() - top))

    def enter_fullscreen(self, window: BaseWindow, screen: Screen) -> None:
        """Bug: pyglet places the window at the screen's y, which counts downwards, but Cocoa counts upwards."""
        super().enter_fullscreen(window, screen)
        bottom = _main_screen_height() - (screen.y + screen.height)
        _cocoa_window(window).setFrameOrigin_(cocoapy.NSPoint(screen.x, bottom))


class _MacKeyboard:
    """Passes keys on as other platforms report them. The `on_` methods are pyglet's event handlers.

    Bug: a key's text comes before its press, so the text would be matched with the key before.
    Bug: a letter of a layout that is not Latin has no symbol, so it could not be a shortcut.
    """

    def __init__(self, keyboard: KeyboardInput) -> None:
        self._keyboard = keyboard
        self._waiting_text = ""

    def on_text(self, text: str) -> None:
        key_event = _current_key_down()
        press_will_follow = key_event is not None and not key_event.isARepeat()
        if press_will_follow:
            self._waiting_text += text
        else:
            self._keyboard.on_text(text)

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        handled = self._keyboard.on_key_press(_latin_symbol(symbol), modifiers)
        self._send_waiting_text()
        return handled

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self._send_waiting_text()
        self._keyboard.on_key_release(symbol, modifiers)

    def _send_waiting_text(self) -> None:
        text = self._waiting_text
        self._waiting_text = ""
        if text:
            self._keyboard.on_text(text)


def _latin_symbol(symbol: int | None) -> int | None:
    """Gives a key that pyglet cannot name the letter that a US keyboard has in its position."""
    key_event = _current_key_down()
    if key_event is None:
        return symbol
    us_letter = _US_LETTERS.get(key_event.keyCode())
    is_greek_q = us_letter == key.Q and symbol in (key.SEMICOLON, key.COLON)
    return us_letter if symbol is None or is_greek_q else symbol


def _current_key_down() -> Any:
    """Returns the Cocoa event that is being handled if it is a key press, and otherwise None."""
    event = _application().currentEvent()
    if event is not None and event.type() == _NS_KEY_DOWN:
        return event
    return None


def _application() -> Any:
    loop: Any = pyglet.app.platform_event_loop
    return loop.NSApp


def _cocoa_window(window: Any) -> Any:
    return window._nswindow


def _main_screen_height() -> int:
    return pyglet.display.get_display().get_default_screen().height


def _call_before_quitting(callback: Callable[[], None]) -> None:
    """Bug: Command+Q, the Dock and logging out end the process with no `on_close`.

    The only sign is that pyglet sets `has_exit` on the platform's loop, so that attribute is made a property.
    """
    loop = pyglet.app.platform_event_loop

    def set_has_exit(loop: object, is_exiting: bool) -> None:
        if is_exiting:
            callback()

    has_exit = property(lambda loop: False, set_has_exit)
    loop.__class__ = type("LoopThatReportsQuitting", (type(loop),), {"has_exit": has_exit})


def _free_command_h() -> None:
    """Bug: pyglet's menu takes Command+H, which opens the Hall of Fame. Hide stays in the menu, without a key."""
    menu_bar = _application().mainMenu()
    if not menu_bar or not menu_bar.numberOfItems():
        return
    application_menu = menu_bar.itemAtIndex_(0).submenu()
    if not application_menu:
        return
    hide = application_menu.itemWithTitle_(cocoapy.CFSTR("Hide!"))
    if hide:
        hide.setKeyEquivalent_(cocoapy.CFSTR(""))

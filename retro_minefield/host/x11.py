"""What pyglet's X11 window lacks: every keyboard, a lost display noticed in time, and the desktop's free room."""

from collections.abc import Callable
from ctypes import POINTER, byref, c_int, c_long, c_ubyte, c_ulong, cast, create_string_buffer
from typing import Any

import pyglet
from pyglet.libs.x11 import xlib
from pyglet.window import key
from pyglet.window.xlib import XlibWindow

from retro_minefield.screen.geometry import Size

_SHIFT_TAB = 0xFE20
_GROUP_BITS = 0x6000
_PLACES = {
    first + index: ord(letter)
    for first, row in ((24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for index, letter in enumerate(row)
}
"""The letters of a US keyboard, by key code."""
_TELLING_PLACE = 39
_CARDINAL, _LEAST_AREA = 6, 300
_handlers: list[object] = []


class X11Window(XlibWindow):
    def _event_text_symbol(self, ev: Any) -> tuple[str | None, int]:
        # A key comes to the inner view while the pointer is over it, but dead keys are composed only for the window.
        ev.xkey.window = self._window
        try:
            text, symbol = super()._event_text_symbol(ev)
        except UnicodeDecodeError:  # There is no UTF-8 locale at all.
            text, symbol = None, key.user_key(ev.xkey.keycode)
        if ev.xkey.keycode in _PLACES and not _layout_is_latin(ev):
            return text, _PLACES[ev.xkey.keycode]
        return text, key.TAB if _plain_symbol(ev, ev.xkey.keycode) in (key.TAB, _SHIFT_TAB) else symbol


def _plain_symbol(event: Any, keycode: int) -> int:
    """What that key gives in the layout of this event, with no modifier."""
    probe, symbol = xlib.XKeyEvent.from_buffer_copy(event.xkey), xlib.KeySym()
    probe.keycode, probe.state = keycode, probe.state & _GROUP_BITS
    xlib.XLookupString(probe, create_string_buffer(32), 31, byref(symbol), None)
    return symbol.value


def _layout_is_latin(event: Any) -> bool:
    return _plain_symbol(event, _TELLING_PLACE) < 0x400


def on_display_lost(last_words: Callable[[], object]) -> None:
    """They must end the process: Xlib would do so on their return, without a word to Python."""
    _handlers.append(xlib.XIOErrorHandler(lambda display: last_words()))
    xlib.XSetIOErrorHandler(_handlers[-1])


def work_area(otherwise: Size) -> Size:
    """What the desktop's panels leave of it. With several monitors that spans them all, so it can only shrink."""
    display = pyglet.display.get_display()._display  # type: ignore[attr-defined]
    name = xlib.XInternAtom(display, b"_NET_WORKAREA", False)
    kind, bits, count, rest, data = xlib.Atom(), c_int(), c_ulong(), c_ulong(), POINTER(c_ubyte)()
    answers = map(byref, (kind, bits, count, rest, data))
    xlib.XGetWindowProperty(display, xlib.XDefaultRootWindow(display), name, 0, 4, False, _CARDINAL, *answers)
    width, height = cast(data, POINTER(c_long))[2:4] if count.value == 4 and bits.value == 32 else otherwise
    xlib.XFree(data)
    return (
        Size(min(width, otherwise.width), min(height, otherwise.height))
        if min(width, height) > _LEAST_AREA
        else otherwise
    )

"""What pyglet's X11 window lacks or gets wrong: keyboards, the clipboard, drops, a lost display, free room."""

import time
from collections.abc import Callable
from ctypes import POINTER, byref, c_int, c_long, c_ubyte, c_ulong, cast, create_string_buffer, string_at
from typing import Any

import pyglet
from pyglet.display.xlib import XlibCanvas
from pyglet.gl import glx
from pyglet.gl.glx_info import GLXInfo
from pyglet.gl.xlib import XlibDisplayConfig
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
_CLIPBOARD_PATIENCE = 1.0
_ATOM, _CARDINAL, _LEAST_AREA = 4, 6, 300
_handlers: list[object] = []


class X11Window(XlibWindow):
    projection: Any = None

    def _create_projection(self) -> None:
        """pyglet's shader is never used, and takes a while to compile."""

    def get_clipboard_text(self) -> str:
        """pyglet's would wait for ever for an owner that does not answer."""
        if self._clipboard_str is not None:
            return self._clipboard_str
        display, clipboard, answer = self._x_display, self._clipboard_atom, xlib.XEvent()
        xlib.XConvertSelection(display, clipboard, self._utf8_atom, clipboard, self._window, xlib.CurrentTime)
        end = time.monotonic() + _CLIPBOARD_PATIENCE
        while not xlib.XCheckTypedWindowEvent(display, self._window, xlib.SelectionNotify, byref(answer)):
            if time.monotonic() > end:
                return ""
            time.sleep(0.002)
        if not answer.xselection.property:
            return ""
        data, size, kind = self.get_single_property(answer.xselection.requestor, clipboard, self._utf8_atom)
        text = string_at(data, size).decode(errors="replace") if data and kind == self._utf8_atom else ""
        xlib.XFree(data)
        return text

    def _event_drag_enter(self, ev: Any) -> None:
        """pyglet's fails on a drag that offers three types or fewer."""
        source, flags, *offered = ev.xclient.data.l
        if flags & 1:
            data, count, _ = self.get_single_property(source, self._xdnd_atoms["XdndTypeList"], _ATOM)
            offered = cast(data, POINTER(xlib.Atom))[:count]
            xlib.XFree(data)
        files = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version, self._xdnd_format = (
            source,
            flags >> 24,
            files if files in offered else None,
        )

    def _event_drag_drop(self, ev: Any) -> None:
        """And on a drop that holds no file."""
        if self._xdnd_format:
            super()._event_drag_drop(ev)
        else:
            self.on_file_drop(0, 0, [])

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """The source waits to hear this, and pyglet sends it to the root window."""
        event, message = xlib.XEvent(), self._xdnd_atoms["XdndFinished"]
        event.xclient.type, event.xclient.message_type, event.xclient.format = xlib.ClientMessage, message, 32
        event.xclient.window = self._xdnd_source
        event.xclient.data.l[:3] = self._window, bool(paths), self._xdnd_atoms["XdndActionCopy"] * bool(paths)
        xlib.XSendEvent(self._x_display, self._xdnd_source, False, xlib.NoEventMask, byref(event))
        xlib.XFlush(self._x_display)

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


def best_match(wanted: Any, screen: Any) -> Any:
    """pyglet would read every attribute of hundreds of matches, to take the first."""
    attributes = (c_int * 5)(glx.GLX_DOUBLEBUFFER, wanted.double_buffer, glx.GLX_X_RENDERABLE, True, 0)
    display, count = screen.display, c_int()
    info = GLXInfo(display._display)
    matches = glx.glXChooseFBConfig(display._display, display.x_screen, attributes, byref(count))  # type: ignore[has-type]
    if not count.value:
        return wanted
    config: Any = XlibDisplayConfig(XlibCanvas(display, c_ulong()), info, matches[0], wanted)  # type: ignore[abstract]
    config.screen = screen
    return config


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

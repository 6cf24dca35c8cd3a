"""Mends pyglet's bugs on X11: the font resolution, keyboards, the clipboard, drops and a lost display."""

import time
from collections.abc import Callable, Sequence
from ctypes import POINTER, byref, c_int, c_long, c_ubyte, c_ulong, cast, create_string_buffer, string_at
from typing import Any

from pyglet.display import get_display
from pyglet.display.xlib import NoSuchDisplayException, XlibScreen
from pyglet.gl.glx_info import GLXInfoException
from pyglet.libs.x11 import xlib
from pyglet.window import BaseWindow, key
from pyglet.window.xlib import XlibWindow

from retro_minefield.host.errors import DisplayError
from retro_minefield.host.pyglet_fixes import PygletFixes
from retro_minefield.screen.geometry import Size

_USUAL_DPI = 96
_SMALLEST_WORK_AREA_SIDE = 300
"""A desktop that reports less free room than this is not believed."""
_CLIPBOARD_TIMEOUT_SECONDS = 1.0
_CLIPBOARD_POLL_SECONDS = 0.002

# Numbers from the X11 and XDND protocols
_ATOM_TYPE = 4
_CARDINAL_TYPE = 6
_FORMAT_OF_LONGS = 32
_DRAG_HAS_TYPE_LIST = 1
_DRAG_VERSION_SHIFT = 24
_LAYOUT_BITS = 0x6000
_SHIFT_TAB_SYMBOL = 0xFE20
_FIRST_NON_LATIN_SYMBOL = 0x400

_TEXT_BUFFER_BYTES = 64
_US_LETTERS = {
    first_code + index: ord(letter)
    for first_code, row in ((24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for index, letter in enumerate(row)
}
"""The letters of a US keyboard, by the key code of their position."""
_CODE_OF_US_S = 39
"""Every layout has a letter of its own script on this key."""

_pyglets_get_dpi = XlibScreen.get_dpi


class X11Window(XlibWindow):
    """pyglet's window for X11, with the methods replaced that crash, hang or lose input."""

    _window: Any

    def _recreate(self, changes: Sequence[str]) -> None:
        """Bug: the full screen gets a new X window, but the clipboard and the input context stay with the old one.

        Paste would then give our own old text for ever, and dead keys would stop composing.
        """
        copied_text = self._own_clipboard_text()
        self._clipboard_str = None
        if self._x_ic:
            xlib.XDestroyIC(self._x_ic)
            self._x_ic = None
        super()._recreate(changes)
        if copied_text is not None:
            self.set_clipboard_text(copied_text)

    # The clipboard

    def get_clipboard_text(self) -> str:
        """Bug: pyglet waits for ever if the clipboard's owner does not answer."""
        own_text = self._own_clipboard_text()
        if own_text is not None:
            return own_text
        if not self._fetch_clipboard():
            return ""
        data, size, data_type = self.get_single_property(self._window, self._clipboard_atom, self._utf8_atom)
        text = ""
        if data and data_type == self._utf8_atom:
            text = string_at(data, size).decode(errors="replace")
        xlib.XFree(data)
        return text

    def _own_clipboard_text(self) -> str | None:
        """Returns the text that we copied, unless another program has taken the clipboard since."""
        if xlib.XGetSelectionOwner(self._x_display, self._clipboard_atom) == self._window:
            return self._clipboard_str
        return None

    def _fetch_clipboard(self) -> bool:
        """Asks the clipboard's owner to put its text in a property of our window, and tells whether it did."""
        clipboard = self._clipboard_atom
        xlib.XConvertSelection(self._x_display, clipboard, self._utf8_atom, clipboard, self._window, xlib.CurrentTime)
        answer = xlib.XEvent()
        deadline = time.monotonic() + _CLIPBOARD_TIMEOUT_SECONDS
        while not xlib.XCheckTypedWindowEvent(self._x_display, self._window, xlib.SelectionNotify, byref(answer)):
            if time.monotonic() > deadline:
                return False
            time.sleep(_CLIPBOARD_POLL_SECONDS)
        return bool(answer.xselection.property)

    # Drag and drop

    def _event_drag_enter(self, ev: Any) -> None:
        """Bug: pyglet crashes on a drag that offers three types or fewer."""
        source, flags, *offered_types = ev.xclient.data.l
        if flags & _DRAG_HAS_TYPE_LIST:
            data, count, _ = self.get_single_property(source, self._xdnd_atoms["XdndTypeList"], _ATOM_TYPE)
            offered_types = cast(data, POINTER(xlib.Atom))[:count]
            xlib.XFree(data)
        file_list = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source = source
        self._xdnd_version = flags >> _DRAG_VERSION_SHIFT
        self._xdnd_format = file_list if file_list in offered_types else None

    def _event_drag_drop(self, ev: Any) -> None:
        """Bug: pyglet crashes on a drop that holds no file."""
        if self._xdnd_format:
            super()._event_drag_drop(ev)
        else:
            self._finish_drop(accepted=False)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """Bug: the source waits to hear that the drop is over, and pyglet tells the root window instead."""
        self._finish_drop(accepted=bool(paths))

    def _finish_drop(self, *, accepted: bool) -> None:
        action = self._xdnd_atoms["XdndActionCopy"] if accepted else 0
        event = xlib.XEvent()
        event.xclient.type = xlib.ClientMessage
        event.xclient.message_type = self._xdnd_atoms["XdndFinished"]
        event.xclient.format = _FORMAT_OF_LONGS
        event.xclient.window = self._xdnd_source
        event.xclient.data.l[:3] = [self._window, accepted, action]
        xlib.XSendEvent(self._x_display, self._xdnd_source, False, xlib.NoEventMask, byref(event))
        xlib.XFlush(self._x_display)

    # The keyboard

    def _event_text_symbol(self, ev: Any) -> tuple[str | None, Any]:
        """Returns the text that a key event types, and the key's symbol. Either may be None.

        Bug: pyglet crashes on text of several code points, as from the Arabic B or from a dead key with j.
        Bug: it crashes on any text outside ASCII if the system has no UTF-8 locale.
        Bug: dead keys do not compose while the pointer is over the window, because the event then names an inner view.
        """
        ev.xkey.window = self._window
        symbol = _pyglet_symbol(ev.xkey)  # This comes first, because composing erases the event's key code.
        is_part_of_a_sequence = xlib.XFilterEvent(ev, self._window)
        if is_part_of_a_sequence or ev.type != xlib.KeyPress:
            return None, symbol
        return _typed_text(ev.xkey, self._x_ic) or None, symbol


class X11Fixes(PygletFixes):
    """The fixes for X11, which also serve Wayland desktops through XWayland."""

    window_class = X11Window
    no_opengl_errors = (GLXInfoException,)

    def connect_to_display(self) -> None:
        XlibScreen.get_dpi = _get_dpi  # type: ignore[method-assign, assignment]
        try:
            get_display()
        except NoSuchDisplayException:
            raise DisplayError("there is no display to open a window on") from None

    def work_area(self, room: Size) -> Size:
        """pyglet has no way to ask for this. The area spans all monitors, so it can only make the room smaller."""
        area = _read_work_area()
        if area is None or min(area) <= _SMALLEST_WORK_AREA_SIDE:
            return room
        return Size(min(area.width, room.width), min(area.height, room.height))

    def prepare_loop(self, *, on_forced_quit: Callable[[], None], on_display_lost: Callable[[], None]) -> None:
        """Bug: when the display goes away, Xlib ends the process without a word to Python."""
        # Xlib holds only a pointer to the handler, so a reference must be kept here.
        self._lost_display_handler = xlib.XIOErrorHandler(lambda display: on_display_lost())
        xlib.XSetIOErrorHandler(self._lost_display_handler)

    def forget_pressed_keys(self, window: BaseWindow) -> None:
        """Bug: pyglet drops the next press of a key that was released in another window."""
        if hasattr(window, "pressed_keys"):
            window.pressed_keys.clear()


def _get_dpi(screen: XlibScreen) -> int:
    """Bug: pyglet crashes unless `Xft.dpi` is a whole number, but desktops write `115.2` and `96.0`.

    The usual value can stand in for any other, because the window is sized by the desktop and not by this setting.
    """
    try:
        return _pyglets_get_dpi(screen)
    except ValueError:
        return _USUAL_DPI


def _read_work_area() -> Size | None:
    display = get_display()._display  # type: ignore[attr-defined]
    name = xlib.XInternAtom(display, b"_NET_WORKAREA", False)
    wanted_count = 4  # x, y, width and height
    data_type = xlib.Atom()
    data_format = c_int()
    count = c_ulong()
    unread_bytes = c_ulong()
    data = POINTER(c_ubyte)()
    answers = [byref(answer) for answer in (data_type, data_format, count, unread_bytes, data)]
    root = xlib.XDefaultRootWindow(display)
    xlib.XGetWindowProperty(display, root, name, 0, wanted_count, False, _CARDINAL_TYPE, *answers)
    area = None
    if count.value == wanted_count and data_format.value == _FORMAT_OF_LONGS:
        _, _, width, height = cast(data, POINTER(c_long))[:wanted_count]
        area = Size(width, height)
    xlib.XFree(data)
    return area


def _pyglet_symbol(key_event: Any) -> int | None:
    """Returns the symbol that pyglet should report for a key, or None for composed text, which has no key.

    Bug: pyglet has no symbol for Shift+Tab, or for the letters of a layout that is not Latin.
    """
    code = key_event.keycode
    if code == 0:
        return None
    if code in _US_LETTERS and _unshifted_symbol(key_event, _CODE_OF_US_S) >= _FIRST_NON_LATIN_SYMBOL:
        return _US_LETTERS[code]
    if _unshifted_symbol(key_event, code) in (key.TAB, _SHIFT_TAB_SYMBOL):
        return key.TAB
    symbol = _x11_symbol(key_event)
    if ord("A") <= symbol <= ord("Z"):
        return ord(chr(symbol).lower())
    has_name = key.symbol_string(symbol) != str(symbol)
    return symbol if has_name else key.user_key(code)


def _x11_symbol(key_event: Any) -> int:
    symbol = xlib.KeySym()
    xlib.XLookupString(key_event, None, 0, byref(symbol), None)
    return symbol.value


def _unshifted_symbol(key_event: Any, code: int) -> int:
    """Returns what the key with that code gives in the layout of this event, with no modifier held."""
    probe = xlib.XKeyEvent.from_buffer_copy(key_event)
    probe.keycode = code
    probe.state &= _LAYOUT_BITS
    return _x11_symbol(probe)


def _typed_text(key_event: Any, input_context: Any) -> str:
    """Returns the text of a key press. There is no input context without a UTF-8 locale, and then only ASCII."""
    buffer = create_string_buffer(_TEXT_BUFFER_BYTES)
    if not input_context:
        length = xlib.XLookupString(key_event, buffer, len(buffer), None, None)
        return buffer.raw[:length].decode("ascii", errors="ignore")
    status = c_int()
    length = xlib.Xutf8LookupString(input_context, key_event, buffer, len(buffer), None, byref(status))
    if status.value == xlib.XBufferOverflow:
        buffer = create_string_buffer(length)
        length = xlib.Xutf8LookupString(input_context, key_event, buffer, len(buffer), None, byref(status))
    return buffer.raw[:length].decode(errors="ignore")

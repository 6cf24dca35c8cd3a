"""Loads pyglet and plays a program in a window.

Importing this module loads neither pyglet nor OpenGL, so a command that opens no window needs neither.
"""

import locale
import os
import re
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from retro_minefield.host.errors import DisplayError
from retro_minefield.screen.program import Program

if TYPE_CHECKING:
    from retro_minefield.host.pyglet_fixes import PygletFixes

__all__ = ["DisplayError", "play"]

_STATUS_AFTER_CTRL_C = 130
_UTF8_LOCALES = ("C.UTF-8", "en_US.UTF-8")
_MISSING_LIBRARY = re.compile(r'Library "(?P<name>.+)" not found\.')
"""The message of the `ImportError` that pyglet raises when the system lacks a shared library."""


def play(program: Program, scale: int | None, fullscreen: bool) -> int:
    """Runs the program in a window until it ends, and returns the exit status.

    Raises `DisplayError` if this machine cannot show a window. Any other exception closes the window and is raised
    unchanged. The program is then not sent `CLOSED`, because its state may be broken.
    """
    _exit_at_once_on_ctrl_c()
    _choose_utf8_locale()
    try:
        fixes = _load_pyglet()
    except ImportError as error:
        missing = _MISSING_LIBRARY.fullmatch(str(error))
        if missing is None:
            raise
        raise DisplayError(_describe_missing_library(missing["name"])) from None
    # This import is late because it loads pyglet's window, which must follow the options.
    from retro_minefield.host.runner import run_in_window

    return run_in_window(program, fixes, scale, fullscreen)


def _load_pyglet() -> "PygletFixes":
    """Sets pyglet's options, loads its window and OpenGL, and returns the fixes for this platform."""
    # These imports are late because pyglet reads the locale and its options while it loads, and because each
    # platform's module can be imported only on that platform.
    import pyglet

    pyglet.options["shadow_window"] = False
    pyglet.options["debug_gl"] = False
    pyglet.options["dpi_scaling"] = "platform"
    if pyglet.compat_platform == "darwin":
        from retro_minefield.host.pyglet_fixes_macos import MacFixes

        return MacFixes()
    if pyglet.compat_platform in ("win32", "cygwin"):
        from retro_minefield.host.pyglet_fixes_windows import WindowsFixes

        return WindowsFixes()
    from retro_minefield.host.pyglet_fixes_x11 import X11Fixes

    return X11Fixes()


def _describe_missing_library(name: str) -> str:
    if name == "GL":
        return "OpenGL 3.3 cannot be loaded, because the system library libGL is not installed"
    return f"a window needs the system library lib{name}, which is not installed"


def _exit_at_once_on_ctrl_c() -> None:
    """Makes Ctrl+C end the process directly, until the main loop takes the signal over.

    There is nothing to save yet, and pyglet has places that would swallow a `KeyboardInterrupt`.
    """
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda number, frame: os._exit(_STATUS_AFTER_CTRL_C))


def _choose_utf8_locale() -> None:
    """Switches to a UTF-8 locale. On X11, pyglet reads only ASCII keys if it is imported under any other."""
    if sys.platform in ("darwin", "win32"):
        return
    for name in _UTF8_LOCALES:
        if locale.nl_langinfo(locale.CODESET) == "UTF-8":
            return
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)

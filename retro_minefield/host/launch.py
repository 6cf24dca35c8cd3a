"""Opens the window, or says in a line why it cannot be opened."""

import locale
import os
import signal
import sys
from contextlib import suppress

from retro_minefield.screen.program import Program


class DisplayError(Exception):
    pass


def _prepare() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        # Until the host listens there is nothing to save, and pyglet might swallow the exception or crash half open.
        signal.signal(signal.SIGINT, lambda number, frame: os._exit(128 + number))
    _choose_utf8()
    import pyglet

    pyglet.options["shadow_window"] = False
    pyglet.options["debug_gl"] = False
    pyglet.options["dpi_scaling"] = "platform"


def play(program: Program, scale: int | None, fullscreen: bool) -> int:
    """Returns the exit status."""
    _prepare()
    try:
        from retro_minefield.host.window import Host

        host = Host(program, scale, fullscreen)
    except Exception as error:
        # Matched by name, because on a machine without OpenGL the classes themselves cannot be imported.
        kind = type(error).__name__
        if kind == "NoSuchDisplayException":
            raise DisplayError("there is no display to open a window on") from None
        if kind in ("ContextException", "NoSuchConfigException", "ConfigException", "MissingFunctionException"):
            raise DisplayError("this display does not offer OpenGL 3.3") from None
        if isinstance(error, ImportError):
            raise DisplayError(f"OpenGL 3.3 cannot be loaded ({str(error).rstrip('.')})") from None
        raise
    return host.run()


def _choose_utf8() -> None:
    """On X11 pyglet reads keys as ASCII, and fails on any other, unless the locale is UTF-8 when it is imported."""
    for name in ("C.UTF-8", "en_US.UTF-8") if sys.platform not in ("darwin", "win32") else ():
        if locale.nl_langinfo(locale.CODESET) != "UTF-8":
            with suppress(locale.Error):
                locale.setlocale(locale.LC_CTYPE, name)

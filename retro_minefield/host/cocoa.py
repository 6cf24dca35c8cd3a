"""What pyglet gets wrong on macOS: quitting, and a key that its menu takes."""

from collections.abc import Callable
from typing import Any

import pyglet


def on_quit(last_words: Callable[[], object]) -> None:
    """Cmd+Q, the Dock and logging out end the process with no `on_close`. pyglet only sets `has_exit` on this loop."""
    loop = pyglet.app.platform_event_loop

    def set_has_exit(loop: object, ending: bool) -> None:
        if ending:
            last_words()

    loop.__class__ = type("TellingLoop", (type(loop),), {"has_exit": property(lambda loop: False, set_has_exit)})


def free_command_h() -> None:
    """It belongs to the Hall of Fame. Hide stays in the menu."""
    from pyglet.libs.darwin import cocoapy

    loop: Any = pyglet.app.platform_event_loop
    bar = loop.NSApp.mainMenu()
    menu = bar and bar.numberOfItems() and bar.itemAtIndex_(0).submenu()
    if hide := menu and menu.itemWithTitle_(cocoapy.CFSTR("Hide!")):
        hide.setKeyEquivalent_(cocoapy.CFSTR(""))

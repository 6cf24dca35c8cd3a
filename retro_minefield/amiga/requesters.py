"""The frame that a program's own requesters share."""

from retro_minefield.amiga.window import Window, framed_dialog
from retro_minefield.amiga.workbench import Workbench
from retro_minefield.screen.widgets.base import Command, Widget


def dialog(bench: Workbench, title: str, *parts: Widget, accept: Command, cancel: Command | None = None) -> Window:
    """Return accepts. Escape and the close gadget cancel."""
    return framed_dialog(bench.look, title, parts, accept, cancel or bench.close)

"""The frame that a program's own requesters share."""

from retro_minefield.amiga.window import Window
from retro_minefield.amiga.workbench import Workbench
from retro_minefield.screen.geometry import margins
from retro_minefield.screen.widgets.base import Command, Widget
from retro_minefield.screen.widgets.layout import Column, Padded


def dialog(bench: Workbench, title: str, *parts: Widget, accept: Command, cancel: Command | None = None) -> Window:
    """Return accepts. Escape and the close gadget cancel."""
    cancel = cancel or bench.close
    content = Padded(Column(*parts, gap=4), margins(8, 4))
    return Window(bench.look, title, content, close=cancel, keys={"return": accept, "escape": cancel})

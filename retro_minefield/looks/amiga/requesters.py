"""The window that a program's own requesters are built in. *Requester* is the Amiga's word for a dialog."""

from retro_minefield.looks.amiga.window import Window, framed_dialog
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.screen.widgets.base import Callback, Widget


def dialog(bench: Workbench, title: str, *parts: Widget, accept: Callback, cancel: Callback | None = None) -> Window:
    """Return a requester with the parts in a column, for the caller to open on the desktop `bench`.

    The Return key runs `accept`. Escape and the close button run `cancel`, which by default closes the requester.
    """
    return framed_dialog(bench.look, title, parts, accept, cancel or bench.close)

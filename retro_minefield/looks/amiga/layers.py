"""The stacking order of the windows on the screen.

A *requester* is the Amiga's modal dialog. A *depth gadget* is a button in a title bar that moves its window to the
front or to the back.
"""

from collections.abc import Sequence

from retro_minefield.looks.amiga.look import TitleGadget
from retro_minefield.looks.amiga.window import Window
from retro_minefield.screen.geometry import Point


class Layers:
    """Keeps the ordinary windows in order from back to front, with the requesters in front of them all.

    `requesters` is the caller's live stack of open requesters, newest last. This class reads it and never changes it.
    """

    def __init__(self, first: Window, requesters: Sequence[Window]) -> None:
        self._windows = [first]
        self._requesters = requesters
        self.requester_is_behind = False
        """True if the player has sent the newest requester to the back. All other windows still wait for its answer."""

    def visible(self) -> list[Window]:
        """Return the windows and requesters to paint, from back to front.

        Everything behind a window that `hides_others` is left out.
        """
        windows = [*self._windows, *self._requesters]
        first_visible = 0
        for index, window in enumerate(windows):
            if window.hides_others:
                first_visible = index
        windows = windows[first_visible:]
        if self.requester_is_behind and self._requesters:
            newest_requester = windows.pop()
            windows.insert(0, newest_requester)
        return windows

    def window_at(self, point: Point) -> Window | None:
        """Return the frontmost ordinary window at the point, if there is any. Requesters are ignored."""
        for window in reversed(self._windows):
            if window.box.holds(point):
                return window
        return None

    def replace(self, old: Window | None, new: Window | None) -> None:
        """Put `new` at the depth of `old`. With no `old`, add `new` in front. With no `new`, only remove `old`."""
        if old and new:
            self._windows[self._windows.index(old)] = new
        elif old:
            self._windows.remove(old)
        elif new:
            self._windows.append(new)

    def change_depth(self, window: Window, gadget: TitleGadget) -> None:
        """Move a window as a click on one of its depth gadgets does.

        Release 1.3 of the desktop has two such gadgets, `FRONT` and `BACK`. Release 2.0 has only `DEPTH`, which brings
        the window to the front if anything covers it, and otherwise sends the window to the back.
        """
        if window in self._requesters:
            self._change_requester_depth(gadget)
            return
        to_front = gadget is TitleGadget.FRONT or (gadget is TitleGadget.DEPTH and self._is_covered(window))
        self._windows.remove(window)
        if to_front:
            self._windows.append(window)
        else:
            self._windows.insert(0, window)

    def _change_requester_depth(self, gadget: TitleGadget) -> None:
        if gadget is TitleGadget.DEPTH:
            self.requester_is_behind = not self.requester_is_behind
        else:
            self.requester_is_behind = gadget is TitleGadget.BACK

    def _is_covered(self, window: Window) -> bool:
        windows_in_front = self._windows[self._windows.index(window) + 1 :]
        return any(in_front.box.overlap(window.box) for in_front in windows_in_front)

"""Which window lies over which."""

from collections.abc import Sequence

from retro_minefield.amiga.look import Gadget
from retro_minefield.amiga.window import Window
from retro_minefield.screen.geometry import Point


class Layers:
    def __init__(self, first: Window, requesters: Sequence[Window]) -> None:
        self._windows, self._requesters = [first], requesters
        self.requester_is_behind = False
        """Whether the one on top has been sent back, though all the others still wait for it."""

    def visible(self) -> list[Window]:
        """From the back."""
        windows = [*self._windows, *self._requesters]
        windows = windows[max((index for index, window in enumerate(windows) if window.hides_others), default=0) :]
        return windows[-1:] + windows[:-1] if self.requester_is_behind and self._requesters else windows

    def window_at(self, point: Point) -> Window | None:
        """Requesters aside."""
        return next((window for window in reversed(self._windows) if window.box.holds(point)), None)

    def replace(self, old: Window | None, new: Window | None) -> None:
        """With no old one, the new one goes in front."""
        index = self._windows.index(old) if old else len(self._windows)
        self._windows[index : index + 1] = [new] if new else []

    def change_depth(self, window: Window, gadget: Gadget) -> None:
        """Workbench 2's one gadget brings a window forward if anything covers it, and else sends it back."""
        if window in self._requesters:
            self.requester_is_behind = not self.requester_is_behind if gadget is Gadget.DEPTH else gadget is Gadget.BACK
            return
        covered = any(other.box.overlap(window.box) for other in self._windows[self._windows.index(window) + 1 :])
        self._windows.remove(window)
        forward = gadget is Gadget.FRONT or (gadget is Gadget.DEPTH and covered)
        self._windows.insert(len(self._windows) if forward else 0, window)

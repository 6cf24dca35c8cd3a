"""A progress bar for a command that may run for a long time in a terminal."""

import sys
import time
from typing import Self

_SECONDS_BEFORE_FIRST_DRAW = 1.0
"""The seconds that the work must take before the bar appears."""
_SECONDS_BETWEEN_REDRAWS = 0.1
_BAR_WIDTH = 30


class ProgressLine:
    """A progress bar that redraws itself on one line of standard error.

    The bar appears only once the work has taken a second, and only if standard error is a terminal. Used as a context
    manager, it is erased when the block ends.
    """

    def __init__(self, label: str) -> None:
        self._label = label
        self._share_done = 0.0
        self._next_draw_time = time.monotonic() + _SECONDS_BEFORE_FIRST_DRAW
        self._drawn_length = 0
        """The number of characters that the bar takes up on the screen, or 0 while it is not shown."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        self.clear()

    def show(self, share: float) -> None:
        """Record the share of the work that is done, from 0 to 1, and redraw the bar if it is time to."""
        self._share_done = share
        if time.monotonic() >= self._next_draw_time and sys.stderr.isatty():
            self._draw()

    def print_above(self, line: str) -> None:
        """Print a line on standard output. If the bar is shown, it moves down to stay below that line."""
        was_shown = self._drawn_length > 0
        self.clear()
        print(line)
        if was_shown:
            self._draw()

    def clear(self) -> None:
        """Erase the bar, and leave the cursor at the start of the empty line."""
        if self._drawn_length > 0:
            spaces = " " * self._drawn_length
            print(f"\r{spaces}\r", end="", file=sys.stderr, flush=True)
        self._drawn_length = 0

    def _draw(self) -> None:
        filled = "#" * int(_BAR_WIDTH * self._share_done)
        line = f"{self._label} [{filled.ljust(_BAR_WIDTH)}] {self._share_done:.0%}"
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
        self._next_draw_time = time.monotonic() + _SECONDS_BETWEEN_REDRAWS
        self._drawn_length = len(line)

"""A progress bar for a terminal."""

import sys
import time
from typing import Self

_PATIENCE, _INTERVAL, _WIDTH = 1.0, 0.1, 30


class ProgressLine:
    """It appears on standard error once the work has taken a second, and only if somebody is watching that."""

    def __init__(self, label: str) -> None:
        self._label, self._due, self._length = label, time.monotonic() + _PATIENCE, 0
        self._share = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.clear()

    def show(self, share: float) -> None:
        self._share = share
        if time.monotonic() >= self._due and sys.stderr.isatty():
            line = f"{self._label} [{'#' * int(_WIDTH * share):{_WIDTH}}] {share:.0%}"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            self._due, self._length = time.monotonic() + _INTERVAL, len(line)

    def print_above(self, line: str) -> None:
        had_bar = self._length
        self.clear()
        print(line)
        if had_bar:
            self._due = 0
            self.show(self._share)

    def clear(self) -> None:
        if self._length:
            print(f"\r{' ' * self._length}\r", end="", file=sys.stderr, flush=True)
        self._length = 0

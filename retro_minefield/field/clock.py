"""A stopwatch. Every time in the project is whole milliseconds of a monotonic clock."""

import time

SECOND = 1000


class Clock:
    def __init__(self, elapsed: int = 0) -> None:
        self._banked = elapsed
        self._running_since: int | None = None

    @property
    def running(self) -> bool:
        return self._running_since is not None

    def start(self, now: int) -> None:
        if self._running_since is None:
            self._running_since = now

    def stop(self, now: int) -> None:
        self._banked = self.elapsed(now)
        self._running_since = None

    def elapsed(self, now: int) -> int:
        if self._running_since is None:
            return self._banked
        return self._banked + max(0, now - self._running_since)

    def when(self, reading: int, now: int) -> int | None:
        """When it will read that much, if it is running."""
        return now + max(0, reading - self.elapsed(now)) if self.running else None

    def next_second(self, now: int) -> int | None:
        """When a display of whole seconds next changes."""
        return self.when((self.elapsed(now) // SECOND + 1) * SECOND, now)


def seconds_text(milliseconds: int) -> str:
    """
    >>> seconds_text(12_045)
    '12.045'
    """
    return f"{milliseconds // SECOND}.{milliseconds % SECOND:03}"


def date_text(seconds_since_1970: int) -> str:
    """In the player's time zone."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds_since_1970))

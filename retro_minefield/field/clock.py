"""A stopwatch, and times as text.

Times in this project are whole milliseconds. An argument called `now` is a reading of a monotonic clock, which the
caller passes in so that tests can control it.
"""

import re
import time
from contextlib import suppress
from datetime import date

SECOND = 1000
"""The length of a second, in milliseconds."""

LATEST_DATE = 32_000_000_000
"""This is in the year 2984, in seconds since 1970. Windows cannot show a date much later."""


class Clock:
    """A stopwatch that can be stopped and started again. It begins stopped, with `elapsed` already on it."""

    def __init__(self, elapsed: int = 0) -> None:
        self._elapsed_at_last_stop = elapsed
        self._running_since: int | None = None

    @property
    def running(self) -> bool:
        return self._running_since is not None

    def start(self, now: int) -> None:
        """Start the stopwatch, unless it is running already."""
        if self._running_since is None:
            self._running_since = now

    def stop(self, now: int) -> None:
        self._elapsed_at_last_stop = self.elapsed(now)
        self._running_since = None

    def elapsed(self, now: int) -> int:
        """Return the stopwatch's reading: the total time for which it has run."""
        if self._running_since is None:
            return self._elapsed_at_last_stop
        return self._elapsed_at_last_stop + max(0, now - self._running_since)

    def when(self, reading: int, now: int) -> int | None:
        """Return the time at which the stopwatch will show `reading`, or None if it is stopped.

        For a reading that has passed already, the result is `now`.
        """
        if not self.running:
            return None
        return now + max(0, reading - self.elapsed(now))

    def next_second(self, now: int) -> int | None:
        """Return the time at which a display of whole seconds next changes, or None if the stopwatch is stopped."""
        whole_seconds = self.elapsed(now) // SECOND
        return self.when((whole_seconds + 1) * SECOND, now)


def seconds_text(milliseconds: int) -> str:
    """Format a duration as seconds with three decimals.

    >>> seconds_text(12_045)
    '12.045'
    """
    seconds, thousandths = divmod(milliseconds, SECOND)
    return f"{seconds}.{thousandths:03}"


def seconds_since_1970() -> int:
    """Read the system's date and time. This clock can jump, so it only dates games and never times them."""
    return possible_date(time.time())


def possible_date(seconds: float) -> int:
    """Return the nearest date that can be saved and shown, however wrong the system's clock is."""
    return max(1, min(int(seconds), LATEST_DATE))


def parse_day(text: str) -> date:
    """Read a date in the form YYYY-MM-DD, and in no other form. Raise `ValueError` with words for the player."""
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise ValueError(f"{text!r:.40} is not a date in the form YYYY-MM-DD")


def local_day(seconds_since_1970: int) -> date:
    """Return the date that the player's calendar shows at this moment."""
    return date.fromtimestamp(seconds_since_1970)


def date_text(seconds_since_1970: int) -> str:
    """Format a moment as a date and a time of day, in the player's time zone."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds_since_1970))

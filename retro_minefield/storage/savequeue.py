"""Does the saving, so that trouble with the disk never stops a game."""

import sys
import time
from collections.abc import Callable

from retro_minefield.storage.folder import BusyError, SaveError

Job = Callable[[], object]
"""Raises `SaveError`, and can then be run again."""

_FIRST_WAIT, _LONGEST_WAIT, _PATIENCE = 50, 60_000, 3000


class SaveQueue:
    """A job that fails is tried again, ever more rarely. The player is told once, and of a lock only if it lasts."""

    def __init__(self) -> None:
        self.messages: list[str] = []
        """For the player, until there is a screen to show them on."""
        self._now = 0
        self._waiting: dict[Job, SaveError] = {}
        self._failing_since = 0
        self._has_told = False
        self.retry_at: int | None = None

    def tell(self, text: str) -> None:
        if text not in self.messages:
            self.messages.append(text)

    def do(self, job: Job, *, asked: bool = False) -> bool:
        """Whether it is done. A failure of what the player `asked` for is always told."""
        try:
            job()
        except SaveError as error:
            self._failing_since = self._failing_since if self._waiting else self._now
            self._waiting[job], self._has_told = error, self._has_told and not asked
            lasted = self._now - self._failing_since
            self.retry_at = self._now + max(_FIRST_WAIT, min(lasted // 2, _LONGEST_WAIT))
            if not self._has_told and (lasted >= _PATIENCE or not isinstance(error, BusyError)):
                self._has_told = True
                self.tell(f"{error}\nYou can play on. Saving is tried again until you quit.")
            return False
        self._waiting.pop(job, None)
        self.retry_at = self.retry_at if self._waiting else None
        return True

    def tick(self, now: int) -> None:
        self._now = now
        if self.retry_at is not None and now >= self.retry_at:
            self._try_again()

    def finish(self) -> None:
        """At the end there is no play left to stop, so it waits a little for a lock. Nor is there a screen to tell."""
        end = time.monotonic() + _PATIENCE / 1000
        self._try_again()
        while any(isinstance(error, BusyError) for error in self._waiting.values()) and time.monotonic() < end:
            time.sleep(_FIRST_WAIT / 1000)
            self._try_again()
        for text in dict.fromkeys(map(str, self._waiting.values())):
            print(f"{text} The last changes are not saved.", file=sys.stderr)

    def _try_again(self) -> None:
        for job in list(self._waiting):
            self.do(job)

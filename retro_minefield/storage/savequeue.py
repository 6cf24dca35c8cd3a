"""Runs every save, and tries again when one fails, so that trouble with the disk never stops a game."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from retro_minefield.storage.folder import BusyError, SaveError
from retro_minefield.storage.notices import Notices

SaveJob = Callable[[], object]
"""A function that saves something. If it raises `SaveError`, it must be safe to call again."""

_FIRST_WAIT = 50
_LONGEST_WAIT = 60_000
_LOCK_PATIENCE = 3000
"""A lock that is released within this many milliseconds is not worth a message."""


class _Failure(NamedTuple):
    error: SaveError
    subject: str


class SaveQueue:
    """Holds the saves that have failed, and tries them again at ever longer intervals.

    The player is told of trouble only once in a run. All times are in milliseconds.
    """

    def __init__(self, notices: Notices) -> None:
        self.retry_at: int | None = None
        """When the failed saves are next tried, or None if there are none."""
        self._notices = notices
        self._now = 0
        self._failed: dict[SaveJob, _Failure] = {}
        self._failing_since = 0
        self._has_told = False

    def run(self, job: SaveJob, subject: str = "The last changes are", *, asked: bool = False) -> bool:
        """Run the job now, and return whether it succeeded. If it fails, it is queued.

        `subject` begins the sentence that ends in "not saved", for a job that still fails when the program ends.
        Pass `asked` for a save that the player asked for, so that its failure is told even if another was told before.
        """
        try:
            job()
        except SaveError as error:
            if asked:
                self._has_told = False
            self._queue(job, _Failure(error, subject))
            return False
        self.cancel(job)
        return True

    def cancel(self, job: SaveJob) -> None:
        """Stop trying a job again."""
        self._failed.pop(job, None)
        if not self._failed:
            self.retry_at = None

    def tick(self, now: int) -> None:
        self._now = now
        if self.retry_at is not None and now >= self.retry_at:
            self._retry()

    def finish(self) -> None:
        """Try the failed saves a last time, and name on standard error those that still fail.

        The window is closing, so there is no play to interrupt, and this can wait a little for a lock.
        """
        deadline = time.monotonic() + _LOCK_PATIENCE / 1000
        self._retry()
        while self._waits_for_a_lock and time.monotonic() < deadline:
            time.sleep(_FIRST_WAIT / 1000)
            self._retry()
        lost = [failure for failure in self._failed.values() if not failure.error.nothing_is_lost]
        for text in dict.fromkeys(f"{error} {subject} not saved." for error, subject in lost):
            print(text, file=sys.stderr)
        self._failed.clear()
        self.retry_at = None

    @property
    def _waits_for_a_lock(self) -> bool:
        return any(isinstance(error, BusyError) and not error.nothing_is_lost for error, _ in self._failed.values())

    def _queue(self, job: SaveJob, failure: _Failure) -> None:
        error = failure.error
        if not self._failed:
            self._failing_since = self._now
        self._failed[job] = failure
        failing_for = self._now - self._failing_since
        self.retry_at = self._now + max(_FIRST_WAIT, min(failing_for // 2, _LONGEST_WAIT))
        is_brief_lock = isinstance(error, BusyError) and failing_for < _LOCK_PATIENCE
        if not self._has_told and not is_brief_lock:
            self._has_told = True
            self._notices.add(f"{error}\nYou can play on. Saving is tried again until you quit.")

    def _retry(self) -> None:
        for job, failure in list(self._failed.items()):
            if job in self._failed:  # One job can cancel another.
                self.run(job, failure.subject)

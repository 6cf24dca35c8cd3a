"""Lets a process kill itself between two of its operations on files.

The moment is chosen by counting, and not by the clock, so a seed gives the same kills on a fast and on a slow machine.
"""

import io
import os
import signal
import sqlite3
import sys
from types import FrameType

if sys.platform == "win32":
    _KILL = signal.SIGTERM
else:
    _KILL = signal.SIGKILL

KILLED = int(_KILL) if sys.platform == "win32" else -_KILL
"""The exit status of a process that a `Countdown` has killed."""

_FILE_FUNCTIONS = {"open", "write", "fsync", "close", "rename", "replace", "unlink", "mkdir", "flock"}
_FILE_OBJECTS = (io.FileIO, io.BufferedWriter, io.TextIOWrapper, sqlite3.Connection, sqlite3.Cursor)


class Countdown:
    """Kills this process after a number of events. Once it is started, each operation on a file is an event."""

    def __init__(self, events: int) -> None:
        self._events_left = events

    def start(self) -> None:
        """Count every call of a built-in file operation from here on, by means of Python's profiling hook."""
        sys.setprofile(self._on_call)

    def count_event(self) -> None:
        """Count one event, or kill this process if no events are left."""
        if not self._events_left:
            os.kill(os.getpid(), _KILL)
        self._events_left -= 1

    def _on_call(self, frame: FrameType, kind: str, function: object) -> None:
        if kind == "c_call" and _works_on_a_file(function):
            self.count_event()


def _works_on_a_file(function: object) -> bool:
    """Return True if the built-in is a method of a file or a database, or a function such as `os.rename`."""
    if isinstance(getattr(function, "__self__", None), _FILE_OBJECTS):
        return True
    is_a_method = getattr(function, "__module__", None) is None  # Such as str.replace.
    return not is_a_method and getattr(function, "__name__", "") in _FILE_FUNCTIONS

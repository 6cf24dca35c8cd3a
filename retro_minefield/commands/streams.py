"""Runs a command so that trouble with standard output or standard error never ends in a traceback.

Either stream may be closed, may lead to a full disk or to a pipe that nobody reads, or may have an encoding that
lacks some of the characters that we print.
"""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import TextIOWrapper
from typing import Any, TextIO, cast

from retro_minefield.files.errors import describe_os_error

_BROKEN_PIPE_ERRORS = (errno.EPIPE, errno.EINVAL)
"""The errors of a pipe that nobody reads any more. Windows reports such a pipe as an invalid argument."""


class _OutputError(Exception):
    """Standard output cannot be written. The message says why, or is empty if the user need not be told.

    This is not an `OSError`, so that no handler inside the command takes it for trouble with a file.
    """


class _GuardedStream:
    """A stand-in for a standard stream, which never raises `OSError` or an encoding error when it is written to.

    If an essential stream fails, it raises `_OutputError` to stop the command. Any other stream drops the text.
    """

    def __init__(self, stream: TextIO | None, *, is_essential: bool) -> None:
        """Wrap a stream, which is None if it was closed when Python started."""
        self._stream = stream
        self._is_essential = is_essential
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def write(self, text: str) -> int:
        if self._stream is not None:
            try:
                self._stream.write(text)
            except OSError as error:
                self._give_up(self._stream, error)
        elif self._is_essential:
            raise _OutputError("it is closed")
        return len(text)

    def flush(self) -> None:
        if self._stream is not None:
            try:
                self._stream.flush()
            except OSError as error:
                self._give_up(self._stream, error)

    def _give_up(self, stream: TextIO, error: OSError) -> None:
        """Discard all further output to a stream that has failed, and stop the command if the stream is essential."""
        # At exit Python flushes what is still buffered, and would print its own complaint if that failed again.
        with suppress(OSError):
            descriptor = stream.fileno()
            null_device = os.open(os.devnull, os.O_WRONLY)
            os.dup2(null_device, descriptor)
        if self._is_essential:
            message = "" if error.errno in _BROKEN_PIPE_ERRORS else describe_os_error(error)
            raise _OutputError(message) from None


def run_guarded(name: str, command: Callable[[], int]) -> int:
    """Call the command with guarded standard streams, and return its exit status.

    If standard output fails, the status is 1, and the cause is printed after the command's `name`. Nothing is printed
    if the program that reads the output merely stopped early, as `head` does.
    """
    stdout = cast(TextIO, _GuardedStream(sys.stdout, is_essential=True))
    stderr = cast(TextIO, _GuardedStream(sys.stderr, is_essential=False))
    with redirect_stdout(stdout), redirect_stderr(stderr):
        try:
            try:
                return command()
            finally:
                stdout.flush()  # A failure to write the last of the output must be caught here too.
        except _OutputError as error:
            if str(error):
                print(f"{name}: cannot write to standard output: {error}", file=stderr)
            return 1

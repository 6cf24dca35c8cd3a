"""What every command needs of its standard streams, which may be closed, full or of a narrow encoding."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import TextIOWrapper
from typing import Any, TextIO, cast

from retro_minefield.formats.files import reason

# Windows reports a pipe that nobody reads any more as an invalid argument.
_READER_HAS_GONE = (errno.EPIPE, errno.EINVAL)


class _OutputError(Exception):
    """Not an `OSError`, so that nothing on the way takes it for trouble with a file."""


class _Stream:
    def __init__(self, stream: TextIO | None, *, vital: bool) -> None:
        self._stream, self._vital = stream, vital
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def write(self, text: str) -> int:
        if self._stream:
            self._try(self._stream, lambda stream: stream.write(text))
        elif self._vital:
            raise _OutputError("it is closed")
        return len(text)

    def flush(self) -> None:
        if self._stream:
            self._try(self._stream, lambda stream: stream.flush())

    def _try(self, stream: TextIO, action: Callable[[TextIO], object]) -> None:
        try:
            action(stream)
        except OSError as error:
            # Python would try the rest again at exit, and complain.
            with suppress(OSError):
                descriptor = stream.fileno()
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
            if self._vital:
                raise _OutputError("" if error.errno in _READER_HAS_GONE else reason(error)) from None


def run_guarded(name: str, command: Callable[[], int]) -> int:
    """Returns the exit status. A reader that stops early, as `head` does, is no news."""
    output, errors = cast(TextIO, _Stream(sys.stdout, vital=True)), cast(TextIO, _Stream(sys.stderr, vital=False))
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            try:
                return command()
            finally:
                output.flush()
        except _OutputError as error:
            if str(error):
                print(f"{name}: cannot write to standard output: {error}", file=errors)
            return 1

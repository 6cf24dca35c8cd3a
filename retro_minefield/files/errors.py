"""The errors that every reader of a file raises, and the helpers that word them for the user."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

KILOBYTE = 2**10
MEGABYTE = 2**20


class FormatError(Exception):
    """A file cannot be used. The message says why, in words meant for the user."""


class OtherKindError(FormatError):
    """The file is not known to be damaged, but it is not the kind of file that was wanted."""


class UnreadableError(FormatError):
    """The operating system would not read the file, so nothing is known about its content."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(describe_os_error(cause))
        self.cause = cause


@contextmanager
def prefix_errors(source: object) -> Iterator[None]:
    """Put `source`, such as a file name or a line number, in front of any `FormatError` that the block raises.

    The error that comes out is always a plain `FormatError`, even if the block raised a subclass.
    """
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{source}: {error}") from None


def describe_os_error(error: OSError) -> str:
    """Return the cause of an operating system error, as a short phrase for the user."""
    if isinstance(error, FileExistsError):
        return f"{error.filename} is a file, where a folder is needed"
    # Windows leaves a wildcard in the argument, and then calls the file name invalid.
    has_wildcard = any(wildcard in str(error.filename) for wildcard in "*?")
    if error.errno == errno.EINVAL and has_wildcard:
        return "no file matches"
    if error.errno:
        return os.strerror(error.errno).lower()
    return str(error)


def too_large(limit: int) -> FormatError:
    """Return the error to raise for a file of more than `limit` bytes."""
    size = f"{limit // MEGABYTE} MB" if limit >= MEGABYTE else f"{limit // KILOBYTE} KB"
    return FormatError(f"larger than the limit of {size}")


def check_range(field: str, value: int, low: int, high: int) -> None:
    """Raise `FormatError` unless the value of a file's field lies from `low` to `high`, both included."""
    if not low <= value <= high:
        raise FormatError(f"{field} is {value:,}, outside the range {low:,} to {high:,}")

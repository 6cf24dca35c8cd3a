"""Reading and writing files with the care that every file format needs.

A read has a size limit, and a write never leaves half a file. A file that cannot be used raises `FormatError`.
"""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from retro_minefield.files.errors import FormatError, UnreadableError, too_large

T = TypeVar("T")

UI_TIMEOUT = 0.06
"""The seconds to wait for a locked file while a window has to keep responding."""
CLI_TIMEOUT = 3.0
"""The seconds to wait for a locked file when there is no window to keep responding."""
_SECONDS_BETWEEN_RETRIES = 0.01


def may_be_locked(error: OSError) -> bool:
    """Return whether the error may only mean that another program has the file locked for a moment.

    Windows denies permission while a virus scanner, a backup or an editor has the file open.
    """
    return sys.platform == "win32" and isinstance(error, PermissionError)


def retry_if_locked(action: Callable[[], T], seconds: float = UI_TIMEOUT) -> T:
    """Call `action` and return its result, trying again for up to `seconds` while its file seems to be locked."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return action()
        except OSError as error:
            if not may_be_locked(error) or time.monotonic() >= deadline:
                raise
        time.sleep(_SECONDS_BETWEEN_RETRIES)


def check_name(path: Path) -> None:
    """Raise `FormatError` if no system call would accept the path.

    A name that was read from a file can hold a NUL, or a character that the file system cannot encode.
    """
    try:
        is_possible = b"\0" not in os.fsencode(path)
    except UnicodeError:
        is_possible = False
    if not is_possible:
        raise FormatError(f"{str(path)!a} is not a possible file name")


def read_file(path: Path, limit: int, timeout: float = UI_TIMEOUT) -> bytes:
    """Return the content of a file of at most `limit` bytes, waiting up to `timeout` seconds if it is locked.

    Every failure is a `FormatError`. A refusal by the operating system is the subclass `UnreadableError`.
    """
    check_name(path)
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise FormatError("a folder, not a file")
        if status.st_size > limit:
            raise too_large(limit)
        with retry_if_locked(lambda: path.open("rb"), timeout) as file:
            # Asking for `limit` bytes at once would set aside that much memory, even for the smallest file.
            data = file.read(status.st_size + 1)
            if len(data) > status.st_size:
                data += file.read(limit - status.st_size)
    except OSError as error:
        raise UnreadableError(error) from None
    # The size is checked again because a pipe reports no size, and a file can grow.
    if len(data) > limit:
        raise too_large(limit)
    return data


def write_file(path: Path, data: bytes, timeout: float = UI_TIMEOUT) -> None:
    """Write a single file with the guarantees of `write_files`."""
    write_files({path: data}, timeout)


def write_files(files: Mapping[Path, bytes], timeout: float = UI_TIMEOUT, *, durable: bool = True) -> None:
    """Write several files so that a crash or a full disk leaves each file whole, with its old or its new content.

    Each file is first written as a draft, which is a temporary file in the same folder. No file is replaced until all
    the drafts are written. A symbolic link stays a link, and a pipe or a device is written into directly. A locked file
    is waited for, up to `timeout` seconds. A failure raises an `OSError` that names the file, and not its draft.

    Without `durable`, the disk is not waited for. That is far quicker, but the files may then be lost in a power cut,
    so it suits only files that can be made again.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            with _blaming(path):
                if _is_pipe_or_device(path):
                    path.write_bytes(data)
                    continue
                target = resolve_link(path)
                draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
                drafts[target] = draft
                _write_draft(draft, data, durable=durable)
                _copy_permissions(target, draft)
        for target, draft in drafts.items():
            with _blaming(target):
                retry_if_locked(partial(draft.replace, target), timeout)
    except BaseException:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Make any `OSError` that the block raises name `path` as its only file."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        del error.filename2
        raise


def resolve_link(path: Path) -> Path:
    """Return the file that a symbolic link leads to, or the path itself if it is not a link."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def _is_pipe_or_device(path: Path) -> bool:
    """Return whether the path exists and is not a regular file. A folder raises `IsADirectoryError`."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return False
    if stat.S_ISDIR(mode):
        raise IsADirectoryError(errno.EISDIR, "Is a directory")
    return not stat.S_ISREG(mode)


def _write_draft(path: Path, data: bytes, *, durable: bool) -> None:
    with path.open("wb") as file:
        file.write(data)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def _copy_permissions(target: Path, draft: Path) -> None:
    """Give the draft the permissions of the file that it will replace, if that file exists."""
    if sys.platform != "win32":  # On Windows, a read-only draft could not be removed after a failure.
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))

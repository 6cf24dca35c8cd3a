"""File locks, which make two windows take turns.

The system releases a lock when its process ends, however it ends. Some network drives have no locks. There the game
goes on without them, because two windows saving at the same instant is rarer, and costs less, than never saving at all.
"""

import errno
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import FileIO
from pathlib import Path

from filelock import FileLock, lock_descriptor

_LOCK_FILE = ".lock"
_DRIVE_HAS_NO_LOCKS = (errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP, errno.ENOSYS)


@contextmanager
def folder_lock(folder: Path, timeout: float) -> Iterator[None]:
    """Keep other windows from writing to the folder. Raise `TimeoutError` if another window keeps the lock."""
    with ExitStack() as stack:
        try:
            # A soft lock is a plain file, and would outlive a window that was killed.
            stack.enter_context(FileLock(folder / _LOCK_FILE, timeout=timeout, fallback_to_soft=False))
        except OSError as error:
            if error.errno not in _DRIVE_HAS_NO_LOCKS:
                raise
        yield


def open_locked(path: Path, mode: str) -> FileIO:
    """Open a file, unbuffered, and lock it until it is closed. Raise `BlockingIOError` if another window has it.

    On Windows a locked file can only be read through the object that this returns.
    """
    file = FileIO(path, mode)
    try:
        is_ours = lock_descriptor(file.fileno(), blocking=False)
    except OSError:
        return file  # The drive has no locks, or none for a file that is open only for reading.
    if not is_ours:
        file.close()
        raise BlockingIOError(errno.EAGAIN, "another window is holding it")
    return file


def drive_has_locks(path: Path) -> bool:
    """Find out whether the drive of an existing file has locks, by trying to lock that file for a moment."""
    if sys.platform == "win32":
        return True  # Trying would keep other windows from reading the file.
    try:
        with path.open("r+b") as file:
            lock_descriptor(file.fileno(), blocking=False)
    except OSError as error:
        return error.errno not in _DRIVE_HAS_NO_LOCKS
    return True

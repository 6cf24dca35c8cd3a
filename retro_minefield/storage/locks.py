"""File locks, which make two windows take turns.

The system releases a lock when its process ends, however it ends. Some network drives have no locks. There the game
goes on without them, because two windows saving at the same instant is rarer, and costs less, than never saving at all.
"""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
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


class HeldLock:
    """A lock that is a file of its own. The file is made when the lock is taken, and removed when it is released.

    filelock's `FileLock` would leave a file behind for every game that was ever played.
    """

    def __init__(self, path: Path) -> None:
        """Take the lock. Raise `BlockingIOError` if another window has it, or `OSError` on other trouble."""
        path.parent.mkdir(parents=True, exist_ok=True)
        self._path = path
        self._file = FileIO(path, "ab")
        try:
            # The last holder may have removed the file between our opening and our locking it.
            if not (_try_to_lock(self._file) and os.path.samestat(os.fstat(self._file.fileno()), path.stat())):
                raise BlockingIOError(errno.EAGAIN, "another window is holding it")
        except OSError:
            self._file.close()
            raise

    def release(self) -> None:
        if sys.platform == "win32":
            self._file.close()  # Windows removes no file that is open, so it cannot remove another window's lock.
        with suppress(OSError):
            self._path.unlink()
        self._file.close()


def is_locked(path: Path) -> bool:
    """Tell whether some window has a `HeldLock` on this path. Nothing is written."""
    try:
        with FileIO(path, "r+b") as file:
            return not _try_to_lock(file)
    except OSError:
        return False


def _try_to_lock(file: FileIO) -> bool:
    """Lock an open file until it is closed. On a drive without locks this always succeeds."""
    try:
        return lock_descriptor(file.fileno(), blocking=False)
    except OSError as error:
        if error.errno not in _DRIVE_HAS_NO_LOCKS:
            raise
        return True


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

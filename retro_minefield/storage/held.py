"""Files that belong to one window for as long as it has them open, however its process ends."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

# filelock would do, but it needs a second file for each, and takes as long to import as a game takes to start.
if sys.platform != "win32":
    import fcntl


def hold(path: Path, mode: str) -> BinaryIO:
    """Opens it, unbuffered. Raises `OSError`, also if another window holds it."""
    if sys.platform == "win32" and path.exists():
        path.rename(path)  # Which Windows refuses while it is open anywhere.
    file: BinaryIO = path.open(mode, buffering=0)  # type: ignore[assignment]
    if sys.platform != "win32":
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            raise
        except OSError:
            pass  # Some network drives have no locks.
    return file


def is_free(path: Path) -> bool:
    with suppress(OSError), hold(path, "rb"):
        return True
    return False

"""The folder that holds the player's files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from retro_minefield.formats.files import reason

_LOCK_WAIT_SECONDS = 3


class SaveError(Exception):
    """A file could not be written. The message is meant for the player."""


class BusyError(SaveError):
    """Another window is writing, which is usually over in a moment."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"Cannot write {path}: another window is holding it.")


def home_folder() -> Path:
    if chosen := os.environ.get("RETRO_MINEFIELD_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("retro-minefield", appauthor=False)


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Make the file's folder, and turn any failure into a `SaveError`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except (TimeoutError, BlockingIOError):
        raise BusyError(path) from None
    except OSError as error:
        raise SaveError(f"Cannot write {path}: {reason(error)}.") from None


@contextmanager
def writing(path: Path, *, wait: bool = False) -> Iterator[None]:
    """Also keep other windows out of the folder."""
    # Imported here because it takes longer than the rest of a game's start, and few starts write.
    from filelock import FileLock

    with reporting(path), FileLock(path.parent / ".lock", timeout=_LOCK_WAIT_SECONDS if wait else 0):
        yield


def unused_name(folder: Path, pattern: str) -> Path:
    """The first free name with a number in place of `{}`."""
    return next(path for number in count(1) if not os.path.lexists(path := folder / pattern.format(number)))


def keep_aside(path: Path) -> Path:
    return path.rename(unused_name(path.parent, path.name + ".kept-{}"))

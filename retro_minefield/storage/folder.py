"""Where the player's files are, and the steps that every save shares."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import platformdirs

from retro_minefield.files.disk import CLI_TIMEOUT, may_be_locked, resolve_link
from retro_minefield.files.errors import FormatError, describe_os_error
from retro_minefield.storage.locks import folder_lock

HELD_BY_A_PROGRAM = "another program is holding it, or permission is denied"
"""Windows gives the same error for both causes."""


class SaveError(Exception):
    """A file could not be written. The message is meant for the player."""

    nothing_is_lost = False
    """True if what could not be written is safe in another file, from which a later run will finish the job."""


class BusyError(SaveError):
    """Another window or program is using the file, which is usually over in a moment."""

    def __init__(self, path: Path, cause: str = "another window is holding it") -> None:
        super().__init__(f"Cannot write {path}: {cause}.")


def home_folder() -> Path:
    """Return the player's folder: `RETRO_MINEFIELD_HOME` if it is set, or else the system's usual place."""
    chosen = os.environ.get("RETRO_MINEFIELD_HOME")
    if not chosen:
        return platformdirs.user_data_path("retro-minefield", appauthor=False)
    try:
        return Path(chosen).expanduser()
    except RuntimeError:
        raise FormatError(f"RETRO_MINEFIELD_HOME is {chosen}, but that user has no home folder") from None


@contextmanager
def as_save_error(path: Path) -> Iterator[None]:
    """Make the folder of the file that the block writes, and turn an `OSError` of the block into a `SaveError`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except (TimeoutError, BlockingIOError):
        raise BusyError(path) from None
    except OSError as error:
        if may_be_locked(error):
            raise BusyError(path, HELD_BY_A_PROGRAM) from None
        raise SaveError(f"Cannot write {path}: {describe_os_error(error)}.") from None


@contextmanager
def locked_for_saving(path: Path, *, wait: bool = False) -> Iterator[None]:
    """Keep other windows out of the file's folder during the block, and raise `SaveError` for any failure.

    Unless told to `wait`, it raises `BusyError` at once if another window is saving.
    """
    timeout = CLI_TIMEOUT if wait else 0
    with as_save_error(path), folder_lock(path.parent, timeout):
        yield


def unused_name(folder: Path, pattern: str) -> Path:
    """Return the first path in the folder that is free, with 1, 2, 3 and so on in place of the pattern's `{}`."""
    paths = (folder / pattern.format(number) for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def keep_aside(path: Path) -> Path:
    """Rename a file that cannot be used to `NAME.kept-N`, so that it is not overwritten. Return its new path.

    If the path is a link, the file that it leads to is renamed. The link stays, and leads to the next file saved.
    """
    if os.path.isfile(path):
        path = resolve_link(path)
    return path.rename(unused_name(path.parent, path.name + ".kept-{}"))

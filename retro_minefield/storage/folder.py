"""The folder that holds the player's files."""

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


class SaveError(Exception):
    """A file could not be written. The message is meant for the player."""


class BusyError(SaveError):
    """Another window or program has the file, which is usually over in a moment."""

    def __init__(self, path: Path, cause: str = "another window is holding it") -> None:
        super().__init__(f"Cannot write {path}: {cause}.")


def home_folder() -> Path:
    if chosen := os.environ.get("RETRO_MINEFIELD_HOME"):
        try:
            return Path(chosen).expanduser()
        except RuntimeError:
            raise FormatError(f"RETRO_MINEFIELD_HOME is {chosen}, but that user has no home folder") from None
    return platformdirs.user_data_path("retro-minefield", appauthor=False)


@contextmanager
def as_save_error(path: Path) -> Iterator[None]:
    """Make the file's folder, and turn any failure into a `SaveError`."""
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
    """Also keep other windows out of the folder."""
    with as_save_error(path), folder_lock(path.parent, timeout=CLI_TIMEOUT if wait else 0):
        yield


def unused_name(folder: Path, pattern: str) -> Path:
    """The first free name with a number in place of `{}`."""
    return next(path for number in count(1) if not os.path.lexists(path := folder / pattern.format(number)))


def keep_aside(path: Path) -> Path:
    """If a link leads to it, the link stays, and leads to the next file that is saved."""
    path = resolve_link(path) if os.path.isfile(path) else path
    return path.rename(unused_name(path.parent, path.name + ".kept-{}"))

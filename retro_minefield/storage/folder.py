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


def home_folder() -> Path:
    if chosen := os.environ.get("RETRO_MINEFIELD_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("retro-minefield", appauthor=False)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Make the file's folder, keep other windows out of it, and turn any failure into a `SaveError`."""
    # Imported here because it takes longer than the rest of a game's start, and few starts write.
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / ".lock", timeout=_LOCK_WAIT_SECONDS):
            yield
    except OSError as error:
        cause = "another window is holding it" if isinstance(error, TimeoutError) else reason(error)
        raise SaveError(f"Cannot write {path}: {cause}.") from None


def unused_name(folder: Path, pattern: str) -> Path:
    """The first free name with a number in place of `{}`."""
    return next(path for number in count(1) if not os.path.lexists(path := folder / pattern.format(number)))


def keep_aside(path: Path) -> Path:
    return path.rename(unused_name(path.parent, path.name + ".kept-{}"))

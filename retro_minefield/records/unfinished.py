"""Games that are not in the history yet. Each has a *journal*: a replay file that grows as the game is played.

A window locks the journal of the game that it is playing. A journal that no window has locked was left by an earlier
game or run, and can be resumed.
"""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from retro_minefield.field.record import Extent, Record
from retro_minefield.field.rules import Rules
from retro_minefield.files.disk import retry_if_locked
from retro_minefield.files.errors import FormatError
from retro_minefield.records import replayfile
from retro_minefield.registry import GameId
from retro_minefield.storage.folder import SaveError, as_save_error
from retro_minefield.storage.locks import open_locked

JOURNAL_FOLDER = "unfinished"
MOST_KEPT = 10
_NEWEST_ALWAYS_KEPT = 3
_LAST_LINE = b"\nend\n"


class _Written(NamedTuple):
    """What a journal holds so far."""

    record: Record
    rules: Rules
    extent: Extent


class Journal:
    """The file of one game. It is locked, so other windows leave it alone, until it is closed."""

    def __init__(self, home: Path, path: Path | None = None) -> None:
        """Open the journal at `path`, or prepare a new one. Raise `OSError` if another window has that journal."""
        self.path = path
        self._folder = home / JOURNAL_FOLDER
        self._file = open_locked(path, "rb") if path else None
        self._written: _Written | None = None
        self._length = 0
        self._lines = 0

    def read(self) -> Record:
        """Return the game in a journal that has just been opened. Raise `FormatError` or `OSError` if that fails."""
        assert self._file is not None
        data = self._file.read(replayfile.MAX_BYTES + 1)
        replayfile.check_size(len(data), lines=0)
        return replayfile.read_replay(data, may_break_off=True)

    def save(self, record: Record) -> None:
        """Bring the file up to date, or raise `SaveError`. Usually this only appends the newest lines.

        The file is not flushed to the disk, because that could stall the game. It outlives the process, but a power
        cut can lose the last moves.
        """
        written = self._written
        self._written = None  # If this save fails half way, the next one must write the whole file again.
        with as_save_error(self._folder / "game"):
            can_append = written and written.record is record and written.rules == record.rules
            if not (written and can_append and self._append(record, written.extent)):
                self._write_whole(record)
        self._written = _Written(record, record.rules, record.extent)

    def close(self) -> None:
        if self._file:
            self._file.close()

    def remove(self) -> None:
        self.close()
        if self.path:
            with suppress(OSError):
                self.path.unlink()

    def _append(self, record: Record, written: Extent) -> bool:
        """Append what is new. Return False, and write nothing, if the file would grow past the limits."""
        text = replayfile.lines_since(record, written) + _ending(record)
        self._length += len(text)
        self._lines += text.count("\n")
        if not self._file or self._length > replayfile.MAX_BYTES or self._lines > replayfile.MOST_LINES:
            return False
        _write_all(self._file, text)
        return True

    def _write_whole(self, record: Record) -> None:
        """Write a new file, and only then remove the old one."""
        text = replayfile.head_lines(record) + replayfile.lines_since(record, Extent()) + _ending(record)
        self._length = len(text)
        self._lines = text.count("\n")
        try:
            replayfile.check_size(self._length, self._lines)
        except FormatError as error:
            raise SaveError(f"Cannot keep this game: it is {error}.") from None
        path = self._folder / f"{record.rules.game}-{os.urandom(6).hex()}.replay"
        draft = path.with_name(f".{path.name}.tmp")
        try:
            with draft.open("xb", buffering=0) as file:
                _write_all(file, text)
            retry_if_locked(lambda: draft.rename(path))
        finally:
            draft.unlink(missing_ok=True)
        new_file = open_locked(path, "ab")
        self.remove()
        self.path = path
        self._file = new_file


def left_journals(home: Path, game: GameId = "*", *, finished: bool = False) -> list[Path]:
    """Return the journals that no window has locked, newest first.

    A `finished` game still has a journal only if the history could not take the game when it ended.
    """
    found = []
    with suppress(OSError):
        for path in (home / JOURNAL_FOLDER).glob(f"{game}-*.replay"):
            with suppress(OSError):
                if path.is_file() and _has_ended(path) == finished:
                    found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def delete_surplus_journals(home: Path, game: GameId) -> None:
    """Keep only `MOST_KEPT` games. The shortest go first, so that quick restarts cannot push out a long game."""
    with suppress(OSError):
        older = left_journals(home, game)[_NEWEST_ALWAYS_KEPT:]
        older.sort(key=lambda path: path.stat().st_size, reverse=True)
        for path in older[MOST_KEPT - _NEWEST_ALWAYS_KEPT :]:
            path.unlink()


def _ending(record: Record) -> str:
    return replayfile.END if record.game.over else ""


def _write_all(file: FileIO, text: str) -> None:
    """An unbuffered file may take only a part of the bytes at a time."""
    rest = memoryview(text.encode())
    while rest:
        rest = rest[file.write(rest) :]


def _has_ended(path: Path) -> bool:
    """Tell whether the journal's game is over. Raise `OSError` if a window has locked the journal."""
    with open_locked(path, "rb") as file:
        length = file.seek(0, os.SEEK_END)
        file.seek(max(0, length - len(_LAST_LINE)))
        return file.read() == _LAST_LINE

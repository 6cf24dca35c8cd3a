"""Games that are not yet in the history, each in a file of its own that grows as it is played."""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path

from retro_minefield.field.record import Extent, Record
from retro_minefield.field.rules import Rules
from retro_minefield.files.disk import retry_if_locked
from retro_minefield.files.errors import FormatError
from retro_minefield.records import replayfile
from retro_minefield.storage.folder import SaveError, as_save_error
from retro_minefield.storage.locks import open_locked

JOURNAL_FOLDER, HISTORY_FILE = "unfinished", "history.sqlite"
_LAST_LINE = b"\nend\n"
MOST_KEPT, _NEWEST_ALWAYS_KEPT = 10, 3


class Journal:
    """The file of one game. Other windows leave it alone until it is closed."""

    def __init__(self, home: Path, path: Path | None = None) -> None:
        """With the `path` of a game that is taken up again. Raises `OSError` if another window has it."""
        self._folder, self.path = home / JOURNAL_FOLDER, path
        self._file: FileIO | None = open_locked(path, "rb") if path else None
        self._holds: tuple[Record, Rules, Extent] | None = None
        self._length = self._lines = 0

    def save(self, record: Record) -> None:
        """Not flushed to the disk, which could stall the game: it outlives the process, but perhaps not the power."""
        holds, self._holds = self._holds, None
        with as_save_error(self._folder / "game"):
            if not (holds and holds[0] is record and holds[1] == record.rules and self._add(record, holds[2])):
                self._write_anew(record)
        self._holds = (record, record.rules, record.extent)

    def read(self) -> Record:
        """Read the game that is taken up again. Raises `FormatError`, or `OSError` if the disk fails."""
        assert self._file is not None
        data = self._file.read(replayfile.MAX_BYTES + 1)
        replayfile.check_size(len(data), 0)
        return replayfile.read_replay(data, may_break_off=True)

    def close(self) -> None:
        if self._file:
            self._file.close()

    def remove(self) -> None:
        self.close()
        if self.path:
            with suppress(OSError):
                self.path.unlink()

    def _add(self, record: Record, done: Extent) -> bool:
        text = replayfile.lines_since(record, done) + replayfile.END * record.game.over
        self._length, self._lines = self._length + len(text), self._lines + text.count("\n")
        if not self._file or self._length > replayfile.MAX_BYTES or self._lines > replayfile.MOST_LINES:
            return False
        _write_all(self._file, text)
        return True

    def _write_anew(self, record: Record) -> None:
        text = (
            replayfile.head_lines(record) + replayfile.lines_since(record, Extent()) + replayfile.END * record.game.over
        )
        self._length, self._lines = len(text), text.count("\n")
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
        held = open_locked(path, "ab")
        self.remove()
        self.path, self._file = path, held


def _write_all(file: FileIO, text: str) -> None:
    rest = memoryview(text.encode())
    while rest:
        rest = rest[file.write(rest) :]


def left_games(home: Path, game: str = "*", *, finished: bool = False) -> list[Path]:
    """Those that no window holds, the newest first. A `finished` one is here only if the history could not take it."""
    found = []
    with suppress(OSError):
        for path in (home / JOURNAL_FOLDER).glob(f"{game}-*.replay"):
            with suppress(OSError):
                if path.is_file() and _has_ended(path) == finished:
                    found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def thin_out(home: Path, game: str) -> None:
    """The shortest go first, so that a run of quick restarts cannot push out a long game."""
    with suppress(OSError):
        older = sorted(left_games(home, game)[_NEWEST_ALWAYS_KEPT:], key=lambda path: path.stat().st_size, reverse=True)
        for path in older[MOST_KEPT - _NEWEST_ALWAYS_KEPT :]:
            path.unlink()


def _has_ended(path: Path) -> bool:
    """Raises `OSError` if a window holds the file."""
    with open_locked(path, "rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - len(_LAST_LINE)))
        return file.read() == _LAST_LINE

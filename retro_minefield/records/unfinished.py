"""Games that can be resumed. Each has a *journal*: a replay file that grows as the game is played.

A journal's name holds the game's *identity*, which also files the game in the history, and a *sequence number*. The
game that was played last has the highest number. File times are not used for that, because the system's clock can go
back.

The window that plays a game holds a lock for the game's identity. The lock is a file of its own, and is taken before
the journal exists, so no other window can ever pick up a game in progress.
"""

import os
import re
import secrets
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from retro_minefield.field.record import Extent, Record
from retro_minefield.field.rules import Rules
from retro_minefield.files.disk import read_file, retry_if_locked
from retro_minefield.files.errors import FormatError
from retro_minefield.records import replayfile
from retro_minefield.records.history import FIRST_FORMAT_PREFIX
from retro_minefield.registry import GameId
from retro_minefield.storage.folder import SaveError, as_save_error
from retro_minefield.storage.locks import HeldLock, is_locked

JOURNAL_FOLDER = "unfinished"
LOCK_FOLDER = ".locks"
MOST_KEPT = 10
_NEWEST_ALWAYS_KEPT = 3
_LAST_LINE = b"\nend\n"
_NAME = re.compile(r"(?P<game>[^-.]+)-(?P<identity>.+?)(\.(?P<sequence>[0-9]{1,15})(?P<old>\.old)?)?\.replay")


class LeftJournal(NamedTuple):
    """A journal in the folder, as its name describes it."""

    path: Path
    game: GameId
    identity: str
    sequence: int
    """This is 0 for a journal from the first format, whose name has no number."""
    is_old: bool
    """True once another game has been finished since this game was left."""


class _Written(NamedTuple):
    """What a journal holds so far."""

    record: Record
    rules: Rules
    extent: Extent


class Journal:
    """The file of one game. From the first save, or from `lock`, other windows leave it alone until it is closed."""

    def __init__(self, home: Path, game: GameId, left: LeftJournal | None = None) -> None:
        """Prepare the journal of a new game, or take up a journal that was `left` in the folder."""
        self.identity = left.identity if left else _new_identity()
        self.path = left.path if left else None
        self._home = home
        self._game = game
        self._lock: HeldLock | None = None
        self._written: _Written | None = None
        self._length = 0
        self._lines = 0

    def lock(self) -> None:
        """Claim the game for this window. Raise `OSError` if another window has it, or has moved its file."""
        lock = HeldLock(_lock_path(self._home, self.identity))
        if self.path and not self.path.exists():
            lock.release()
            raise FileNotFoundError(self.path)
        self._lock = lock

    def read(self) -> Record:
        """Return the game in the file, or raise `FormatError`."""
        assert self.path is not None
        return replayfile.read_replay(read_file(self.path, replayfile.MAX_BYTES), may_break_off=True)

    def save(self, record: Record) -> None:
        """Bring the file up to date, or raise `SaveError`. Usually this only appends the newest lines.

        The file is not flushed to the disk, because that could stall the game. It outlives the process, but a power
        cut can lose the last moves.
        """
        written = self._written
        self._written = None  # If this save fails half way, the next one must write the whole file again.
        with as_save_error(self._home / JOURNAL_FOLDER / f"{self._game}-{self.identity}.replay"):
            self._ensure_locked()
            if not (written and self._append(record, written)):
                self._write_whole(record)
        self._written = _Written(record, record.rules, record.extent)

    def make_newest(self) -> None:
        """Give the file the highest sequence number, so that Resume offers this game first."""
        if self._lock and self.path:
            self._rename(self._next_path())

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def remove(self) -> None:
        if self._lock and self.path:
            with suppress(OSError):
                self.path.unlink()
        self.close()

    def _ensure_locked(self) -> None:
        if self._lock:
            return
        try:
            self.lock()
        except (BlockingIOError, FileNotFoundError):
            # The game was resumed without a lock while writing was off, and another window has taken it since. So this
            # window's copy goes on as a game of its own.
            self.identity = _new_identity()
            self.path = None
            self.lock()

    def _append(self, record: Record, written: _Written) -> bool:
        """Append what is new. Return False if the file must be written anew instead."""
        if written.record is not record or written.rules != record.rules or not (self.path and self.path.exists()):
            return False
        text = replayfile.lines_since(record, written.extent) + _ending(record)
        self._length += len(text)
        self._lines += text.count("\n")
        if self._length > replayfile.MAX_BYTES or self._lines > replayfile.MOST_LINES:
            return False
        with self.path.open("ab") as file:
            file.write(text.encode())
        return True

    def _write_whole(self, record: Record) -> None:
        """Replace the file in one step, so that a kill leaves either the old journal or the new one."""
        text = replayfile.head_lines(record) + replayfile.lines_since(record, Extent()) + _ending(record)
        self._length = len(text)
        self._lines = text.count("\n")
        try:
            replayfile.check_size(self._length, self._lines)
        except FormatError as error:
            raise SaveError(f"Cannot keep this game: it is {error}.") from None
        newest = self._next_path()
        target = self.path or newest
        draft = target.with_name(f".{target.name}.tmp")
        try:
            draft.write_bytes(text.encode())
            retry_if_locked(lambda: draft.replace(target))
        finally:
            draft.unlink(missing_ok=True)
        self.path = target
        self._rename(newest)

    def _next_path(self) -> Path:
        sequence = 1 + max((left.sequence for left in _all_journals(self._home)), default=0)
        return self._home / JOURNAL_FOLDER / f"{self._game}-{self.identity}.{sequence}.replay"

    def _rename(self, path: Path) -> None:
        """Rename the file. A failure is ignored, because only the order of the games depends on the name."""
        if self.path and self.path != path:
            with suppress(OSError):
                self.path = self.path.rename(path)


def left_journals(home: Path, game: GameId | None = None, *, finished: bool = False) -> list[LeftJournal]:
    """Return the journals that no window holds, newest first: those of one game, or of all.

    A `finished` game has a journal only if its window ended before the game could be filed.
    """
    found = []
    for left in _all_journals(home):
        with suppress(OSError):
            if game in (None, left.game) and not _is_held(home, left) and _has_ended(left.path) == finished:
                # Journals of the first format have nothing but their file times to order them.
                file_time = 0 if left.sequence else left.path.stat().st_mtime_ns
                found.append((left.sequence, file_time, left))
    return [left for _, _, left in sorted(found, reverse=True)]


def identities_in_play(home: Path) -> set[str]:
    """Return the identities of the games whose journals some window holds."""
    return {left.identity for left in _all_journals(home) if _is_held(home, left)}


def mark_as_old(home: Path, left: LeftJournal) -> None:
    """Note in a journal's name that another game has been finished since, so that no start points this game out."""
    with suppress(OSError), closing(Journal(home, left.game, left)) as journal:
        journal.lock()
        left.path.rename(left.path.with_name(f"{left.game}-{left.identity}.{left.sequence}.old.replay"))


def delete_surplus_journals(home: Path, game: GameId) -> None:
    """Keep only `MOST_KEPT` games. The shortest go first, so that quick restarts cannot push out a long game."""
    with suppress(OSError):
        older = left_journals(home, game)[_NEWEST_ALWAYS_KEPT:]
        older.sort(key=lambda left: left.path.stat().st_size, reverse=True)
        for left in older[MOST_KEPT - _NEWEST_ALWAYS_KEPT :]:
            journal = Journal(home, game, left)
            journal.lock()
            journal.remove()


def _all_journals(home: Path) -> list[LeftJournal]:
    try:
        paths = [Path(entry.path) for entry in os.scandir(home / JOURNAL_FOLDER) if entry.is_file()]
    except OSError:
        return []
    journals = []
    for path in paths:
        if name := _NAME.fullmatch(path.name):
            identity = name["identity"] if name["sequence"] else FIRST_FORMAT_PREFIX + name["identity"]
            journals.append(LeftJournal(path, name["game"], identity, int(name["sequence"] or 0), bool(name["old"])))
    return journals


def _new_identity() -> str:
    """The dealer's random numbers are not used, because two games from one seed are still two games."""
    return secrets.token_hex(8)


def _lock_path(home: Path, identity: str) -> Path:
    return home / LOCK_FOLDER / identity


def _is_held(home: Path, left: LeftJournal) -> bool:
    return is_locked(_lock_path(home, left.identity))


def _ending(record: Record) -> str:
    return replayfile.END if record.game.over else ""


def _has_ended(path: Path) -> bool:
    with path.open("rb") as file:
        length = file.seek(0, os.SEEK_END)
        file.seek(max(0, length - len(_LAST_LINE)))
        return file.read() == _LAST_LINE

"""Opens `history.sqlite` for one transaction at a time, and turns SQLite's errors into the project's own."""

import os
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from retro_minefield.files.errors import FormatError
from retro_minefield.records import schema
from retro_minefield.records.schema import DamagedHistoryError
from retro_minefield.storage.folder import HELD_BY_A_PROGRAM, BusyError, SaveError, as_save_error, keep_aside
from retro_minefield.storage.locks import drive_has_locks

T = TypeVar("T")

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DAMAGE_OR_OUR_MISTAKE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
"""A missing table gives these codes, but so does a typo in a statement. Only a look at the file tells which it is."""
_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_PRIMARY_CODE_MASK = 0xFF


class RefusedGameError(SaveError):
    """The history cannot take this game, although the disk and the file are in order."""


class HistoryDatabase:
    """The SQLite file. No connection is kept open, so several windows can share the file."""

    def __init__(self, path: Path, tell: Callable[[str], None] | None, read_timeout: float) -> None:
        """Refer to the file at `path`, which need not exist yet.

        If `tell` is given, a damaged file is kept aside and the player is told. Otherwise a read changes nothing.
        A read waits up to `read_timeout` seconds for another window's write. A write never waits.
        """
        self.path = path
        self._tell = tell
        self._read_timeout = read_timeout

    def read(self, query: Callable[[sqlite3.Connection], list[T]]) -> list[T]:
        """Return the rows of a query, or no rows if there is no history yet. Raise `FormatError` if that fails."""
        if not os.path.lexists(self.path):
            return []
        try:
            with self._connection(self._read_timeout) as database:
                database.execute("BEGIN")
                version = schema.version_of(database)
                if version == 0:
                    return []
                if not schema.is_outdated(version):
                    return query(database)
                if not self._tell:
                    return _query_migrated_copy(database, query)
                database.execute("ROLLBACK")
                database.execute("BEGIN IMMEDIATE")
                schema.migrate(database)
                return query(database)
        except DamagedHistoryError as damage:
            try:
                self._keep_aside(damage)
            except SaveError:
                raise FormatError(f"{self.path} cannot be used: {damage}") from None
            return []
        except sqlite3.Error as error:
            raise FormatError(f"{self.path} cannot be read: {error}") from None

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Make a change, whole or not at all, and return its result. Raise `SaveError` if that fails."""
        try:
            with as_save_error(self.path):
                if not self.path.exists():
                    self.path.touch()  # Only a file that exists can show whether its drive has locks.
                with self._connection(timeout=0) as database:
                    database.execute("BEGIN IMMEDIATE")
                    schema.migrate(database)
                    return change(database)
        except DamagedHistoryError as damage:
            self._keep_aside(damage)
            return self.write(change)
        except sqlite3.Error as error:
            raise self._save_error(error) from None

    @contextmanager
    def _connection(self, timeout: float) -> Iterator[sqlite3.Connection]:
        """Commit at the end of the block, or roll back. Raise `DamagedHistoryError` only if the file is damaged."""
        with closing(_connect(self.path, timeout)) as database:
            try:
                with database:
                    yield database
            except UnicodeDecodeError:
                raise DamagedHistoryError("it is damaged") from None
            except sqlite3.DatabaseError as error:
                if _is_caused_by_damage(error, database):
                    raise DamagedHistoryError("it is damaged") from None
                raise

    def _save_error(self, error: sqlite3.Error) -> SaveError:
        code = _primary_code(error)
        if code in _LOCKED:
            return BusyError(self.path)
        if code == sqlite3.SQLITE_CANTOPEN and sys.platform == "win32":
            return BusyError(self.path, HELD_BY_A_PROGRAM)
        message = f"Cannot write {self.path}: {error}."
        if code is None or code in _DAMAGE_OR_OUR_MISTAKE:
            return RefusedGameError(message)
        return SaveError(message)

    def _keep_aside(self, damage: DamagedHistoryError) -> None:
        """Move the damaged file out of the way, or raise `SaveError`. An empty file would only be damaged again."""
        has_content = os.path.isfile(self.path) and self.path.stat().st_size > 0
        if not self._tell or not has_content:
            raise SaveError(f"Cannot write {self.path}: {damage}.")
        with as_save_error(self.path):
            kept = keep_aside(self.path)
        self._tell(f"{self.path.name} cannot be used: {damage}. It has been kept as {kept}.")


def _connect(path: Path, timeout: float) -> sqlite3.Connection:
    if drive_has_locks(path):
        database = sqlite3.connect(path, timeout=timeout, isolation_level=None)
    else:
        database = sqlite3.connect(f"{path.absolute().as_uri()}?nolock=1", isolation_level=None, uri=True)
    database.text_factory = bytes.decode  # Damaged text then raises an error that cannot be taken for another.
    return database


def _query_migrated_copy(database: sqlite3.Connection, query: Callable[[sqlite3.Connection], list[T]]) -> list[T]:
    """Read a file of an older version without changing it."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        database.backup(copy)
        copy.text_factory = bytes.decode
        schema.migrate(copy)
        return query(copy)


def _is_caused_by_damage(error: sqlite3.DatabaseError, database: sqlite3.Connection) -> bool:
    code = _primary_code(error)
    if code not in _DAMAGE_OR_OUR_MISTAKE:
        return code in _DAMAGE
    try:
        with database:
            database.execute("BEGIN")
            return not schema.is_sound(database)
    except sqlite3.DatabaseError as second_error:
        # A file whose header is damaged gives the general error even when it is only asked for its tables.
        return _primary_code(second_error) in _DAMAGE or not _lists_its_tables(database)


def _lists_its_tables(database: sqlite3.Connection) -> bool:
    try:
        database.execute("SELECT name FROM sqlite_master").fetchall()
    except sqlite3.DatabaseError as error:
        return _primary_code(error) != sqlite3.SQLITE_ERROR
    return True


def _primary_code(error: sqlite3.Error) -> int | None:
    """Return SQLite's result code without its details, or None for an error that Python's module raised itself."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return None if code is None else code & _PRIMARY_CODE_MASK

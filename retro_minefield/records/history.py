"""Every finished game with its record, in one SQLite file.

Each kind of game keeps running totals, and each game its number within its kind, so that nothing has to read them all.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from retro_minefield.field.clock import seconds_text
from retro_minefield.field.entries import Action
from retro_minefield.field.measures import Measures, measures_of, two_places
from retro_minefield.field.record import Origin, Record
from retro_minefield.field.rules import Chord
from retro_minefield.files.errors import FormatError
from retro_minefield.records.replayfile import read_replay, write_replay
from retro_minefield.records.unfinished import HISTORY_FILE
from retro_minefield.storage.folder import HELD_BY_A_PROGRAM, BusyError, SaveError, as_save_error, keep_aside
from retro_minefield.storage.locks import drive_has_locks

_APPLICATION = int.from_bytes(b"Mine")
MIGRATIONS: Sequence[Sequence[str]] = [
    (
        f"PRAGMA application_id = {_APPLICATION}",
        """CREATE TABLE kinds (id INTEGER PRIMARY KEY, game, columns, rows, mines, way, games, wins, streak,
            longest_streak, best_time, best_rate, bbbv_of_wins, clicks_of_wins, last_game,
            UNIQUE (game, columns, rows, mines, way))""",
        """CREATE TABLE games (id INTEGER PRIMARY KEY, kind, number, win_number, finished, milliseconds, clicks, bbbv,
            solved, fingerprint UNIQUE, UNIQUE (kind, number), UNIQUE (kind, win_number))""",
        "CREATE TABLE records (id INTEGER PRIMARY KEY, replay)",
    )
]
"""The statements that lead to each version from the one before, starting from an empty file."""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DAMAGE_OR_OUR_MISTAKE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


class DamagedHistoryError(FormatError):
    pass


class RefusedGameError(SaveError):
    """The history cannot take this game, although the disk and the file are in order."""


class GameKind(NamedTuple):
    """A field and a way of playing, with its totals."""

    id: int | None
    game: str
    columns: int
    rows: int
    mines: int
    way: str
    games: int = 0
    wins: int = 0
    streak: int = 0
    longest_streak: int = 0
    best_time: int | None = None
    best_rate: float | None = None
    bbbv_of_wins: int = 0
    clicks_of_wins: int = 0
    last_game: int = 0

    @property
    def efficiency(self) -> float | None:
        """IOE, over all its wins."""
        return self.bbbv_of_wins / self.clicks_of_wins if self.clicks_of_wins else None

    def after(self, game: Measures, *, won: bool) -> "GameKind":
        if not won:
            return self._replace(games=self.games + 1, streak=0)
        return self._replace(
            games=self.games + 1,
            wins=self.wins + 1,
            streak=self.streak + 1,
            longest_streak=max(self.longest_streak, self.streak + 1),
            best_time=game.milliseconds if self.best_time is None else min(self.best_time, game.milliseconds),
            best_rate=max(self.best_rate or 0, game.rate or 0) or None,
            bbbv_of_wins=self.bbbv_of_wins + game.solved,
            clicks_of_wins=self.clicks_of_wins + game.clicks * bool(game.bbbv),
        )


class FiledGame(NamedTuple):
    id: int
    kind: int
    number: int
    win_number: int | None
    finished: int
    """In seconds since 1970."""
    milliseconds: int
    clicks: int
    bbbv: int | None
    solved: int

    @property
    def won(self) -> bool:
        return self.win_number is not None

    @property
    def measures(self) -> Measures:
        return Measures(self.milliseconds, self.clicks, self.bbbv, self.solved)


T = TypeVar("T")
Row = TypeVar("Row", GameKind, FiledGame)


def way_of(record: Record) -> str:
    """What sets a game apart from others on the same field. Nothing does for a plain game of 1993."""
    rules, deal = record.rules, record.deal
    has_chorded = any(entry.action is Action.OPEN_AROUND for entry in record.entries)
    words = {
        "classic": rules.classic,
        "helped": record.game.helped,
        "no-guess": deal.no_guess,
        "known": deal.origin is not Origin.CHANCE,
        "chords": rules.won_by_marking and (rules.chords is not Chord.NOTHING or has_chorded),
        "no ?": rules.won_by_marking and not rules.doubts,
        "countdown": rules.countdown is not None,
        **{hazard.value.lower(): True for hazard in rules.hazards},
    }
    return ", ".join(word for word, applies in words.items() if applies)


TOTALS = ("Field", "Way", "Games", "Wins", "Streak", "Best", "3BV/s", "IOE")


def totals_of(kind: GameKind) -> list[str]:
    """In the order of `TOTALS`."""
    best = "-" if kind.best_time is None else seconds_text(kind.best_time)
    counts = (str(kind.games), str(kind.wins), f"{kind.streak}/{kind.longest_streak}")
    field = f"{kind.columns}x{kind.rows}/{kind.mines}"
    return [field, kind.way or "plain", *counts, best, two_places(kind.best_rate), two_places(kind.efficiency)]


class History:
    """Reading raises `FormatError`, and writing `SaveError`. With `tell`, a damaged file is kept aside instead."""

    def __init__(self, home: Path, tell: Callable[[str], None] | None = None, *, wait_seconds: float = 0.05) -> None:
        """A read waits that long for another window's write. A write never waits."""
        self.path, self._tell, self._wait_seconds = home / HISTORY_FILE, tell, wait_seconds

    def add(self, record: Record) -> GameKind | None:
        """Its kind as it stood before; or None if this very game is there already."""
        game = record.game
        try:
            replay, measures = write_replay(record), measures_of(game)
        except FormatError as error:
            raise RefusedGameError(f"Cannot keep this game: it is {error}.") from None
        key = (record.rules.game, *game.grid, len(game.field.mines), way_of(record))
        fingerprint = f"{record.seed:x} {record.started:x} {len(record.entries):x} {game.time:x}"

        def insert(database: sqlite3.Connection) -> GameKind | None:
            if database.execute("SELECT 1 FROM games WHERE fingerprint = ?", [fingerprint]).fetchone():
                return None
            same = "WHERE game = ? AND columns = ? AND rows = ? AND mines = ? AND way = ?"
            before = next(_select(database, GameKind, same, key), GameKind(None, *key))
            id = database.execute("INSERT INTO records VALUES (NULL, ?)", [replay]).lastrowid or 0
            kind = before.after(measures, won=game.won)._replace(last_game=id)
            kind_id = database.execute(f"REPLACE INTO kinds VALUES ({_places(kind)})", kind).lastrowid
            row = (id, kind_id, kind.games, kind.wins if game.won else None, int(time.time()), *measures, fingerprint)
            database.execute(f"INSERT INTO games VALUES ({_places(row)})", row)
            return before

        return self._write(insert)

    def clear(self, game: str) -> None:
        def delete(database: sqlite3.Connection) -> None:
            its_games = "SELECT games.id FROM games JOIN kinds ON kinds.id = kind WHERE game = ?"
            for table in ("records", "games"):
                database.execute(f"DELETE FROM {table} WHERE id IN ({its_games})", [game])
            database.execute("DELETE FROM kinds WHERE game = ?", [game])

        self._write(delete)

    def kinds(self) -> list[GameKind]:
        """The one played last comes first."""
        return self._read(lambda database: list(_select(database, GameKind, "ORDER BY last_game DESC")))

    def all_games(self) -> list[FiledGame]:
        return self._read(lambda database: list(_select(database, FiledGame, "ORDER BY id")))

    def games(self, kind: GameKind, numbers: Sequence[int], *, wins: bool = False) -> list[FiledGame]:
        """By their numbers from 1 within the kind, among all its games or among its `wins`."""
        column = "win_number" if wins else "number"
        clause = f"WHERE kind = ? AND {column} IN ({_places(numbers)}) ORDER BY {column}"
        return self._read(lambda database: list(_select(database, FiledGame, clause, [kind.id, *numbers])))

    def record(self, id: int) -> Record:
        rows = self._read(lambda database: database.execute("SELECT replay FROM records WHERE id = ?", [id]).fetchall())
        if not rows or not isinstance(rows[0][0], bytes):
            raise FormatError(f"there is no game {id} in the history")
        try:
            return read_replay(rows[0][0])
        except FormatError as error:
            raise FormatError(f"game {id} of the history cannot be used: {error}") from None

    def _read(self, query: Callable[[sqlite3.Connection], list[Any]]) -> list[Any]:
        try:
            if not os.path.lexists(self.path):
                return []
            with self._connection(self._wait_seconds) as database:
                # One transaction sees the file as it was before another window created the tables, or after.
                database.execute("BEGIN")
                version = _version(database)
                if 0 < version < len(MIGRATIONS):
                    database.execute("ROLLBACK")
                    database.execute("BEGIN IMMEDIATE")
                    _migrate(database)
                return query(database) if version else []
        except DamagedHistoryError as damage:
            try:
                self._keep_aside(damage)
            except SaveError:
                raise FormatError(f"{self.path} cannot be used: {damage}") from None
            return []
        except sqlite3.Error as error:
            raise FormatError(f"{self.path} cannot be read: {error}") from None

    def _write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with as_save_error(self.path), self._connection(0, create=True) as database:
                database.execute("BEGIN IMMEDIATE")
                _migrate(database)
                return change(database)
        except DamagedHistoryError as damage:
            self._keep_aside(damage)
            return self._write(change)
        except sqlite3.Error as error:
            if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise BusyError(self.path) from None
            if _code(error) == sqlite3.SQLITE_CANTOPEN and sys.platform == "win32":
                raise BusyError(self.path, HELD_BY_A_PROGRAM) from None
            if _code(error) in (*_DAMAGE_OR_OUR_MISTAKE, None):
                raise RefusedGameError(f"Cannot write {self.path}: {error}.") from None
            raise SaveError(f"Cannot write {self.path}: {error}.") from None

    @contextmanager
    def _connection(self, timeout: float, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        if create and not self.path.exists():
            self.path.touch()
        with closing(_connect(self.path, timeout)) as database:
            try:
                with database:
                    yield database
            except UnicodeDecodeError:
                raise DamagedHistoryError("it is damaged") from None
            except sqlite3.DatabaseError as error:
                code = _code(error)
                if code in _DAMAGE or (code in _DAMAGE_OR_OUR_MISTAKE and not _is_sound(database)):
                    raise DamagedHistoryError("it is damaged") from None
                raise

    def _keep_aside(self, damage: DamagedHistoryError) -> None:
        if not self._tell or not os.path.isfile(self.path) or not self.path.stat().st_size:
            raise SaveError(f"Cannot write {self.path}: {damage}.")
        with as_save_error(self.path):
            self._tell(f"{HISTORY_FILE} cannot be used: {damage}. It has been kept as {keep_aside(self.path)}.")


def _connect(path: Path, timeout: float) -> sqlite3.Connection:
    if drive_has_locks(path):
        database = sqlite3.connect(path, timeout=timeout, isolation_level=None)
    else:
        database = sqlite3.connect(f"{path.absolute().as_uri()}?nolock=1", isolation_level=None, uri=True)
    database.text_factory = bytes.decode  # Damaged text then raises an error that cannot be taken for another.
    return database


def _is_sound(database: sqlite3.Connection) -> bool:
    """Check the file itself, after an error that a mistake in one of our statements would give too."""
    try:
        version = _version(database)
    except sqlite3.DatabaseError as error:
        return _code(error) not in (*_DAMAGE, sqlite3.SQLITE_ERROR)
    if version == 0:
        return True
    with closing(sqlite3.connect(":memory:")) as model:
        for statements in MIGRATIONS[:version]:
            for statement in statements:
                model.execute(statement)
        if not _columns(model) <= _columns(database):
            return False
    beyond_its_totals = """SELECT 1 FROM games JOIN kinds ON kinds.id = games.kind
        WHERE games.number > kinds.games OR games.win_number > kinds.wins"""
    without_its_record = "SELECT 1 FROM games WHERE id NOT IN (SELECT id FROM records)"
    without_its_kind = "SELECT 1 FROM games WHERE kind NOT IN (SELECT id FROM kinds)"
    faults = (beyond_its_totals, without_its_record, without_its_kind)
    return not any(database.execute(query).fetchone() for query in faults)


def _columns(database: sqlite3.Connection) -> set[tuple[str, str]]:
    query = """SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table'"""
    return set(database.execute(query))


def _code(error: Exception) -> int | None:
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def _version(database: sqlite3.Connection) -> int:
    (version,), (application,) = (
        database.execute(f"PRAGMA {name}").fetchone() for name in ("user_version", "application_id")
    )
    if application != _APPLICATION or version < 1:
        if database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise DamagedHistoryError("another program wrote it")
        return 0
    if version > len(MIGRATIONS):
        raise DamagedHistoryError(f"a newer release wrote it (format {version}; this one reads {len(MIGRATIONS)})")
    return int(version)


def _migrate(database: sqlite3.Connection) -> None:
    for version in range(_version(database), len(MIGRATIONS)):
        for statement in (*MIGRATIONS[version], f"PRAGMA user_version = {version + 1}"):
            database.execute(statement)


def _places(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


def _select(database: sqlite3.Connection, row: type[Row], clause: str, values: Sequence[object] = ()) -> Iterator[Row]:
    """SQLite notices damage to its own structure, but not to a value."""
    table, kinds = "kinds" if row is GameKind else "games", list(row.__annotations__.values())
    for found in database.execute(f"SELECT {', '.join(row._fields)} FROM {table} {clause}", values).fetchall():
        if not all(map(isinstance, found, kinds)) or any(isinstance(v, int) and not 0 <= v < 10**13 for v in found):
            raise DamagedHistoryError("it is damaged")
        yield row(*found)

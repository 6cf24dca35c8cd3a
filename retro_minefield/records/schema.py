"""The tables of `history.sqlite`, and how a file of an older version is brought up to date.

A *kind* is a game, a field and a way of playing. Each kind keeps running totals, and each game has its number within
its kind. An index holds each kind's wins in the order of their times. So nothing ever has to read all the games.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

from retro_minefield.files.errors import FormatError

APPLICATION_ID = int.from_bytes(b"Mine")
"""SQLite keeps this number in the file's header, to tell our files from those of other programs."""

_VERSION_1 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    """
    CREATE TABLE kinds (
        id INTEGER PRIMARY KEY,
        game TEXT,                -- the id of the game, such as 'minerva'
        columns INTEGER,
        rows INTEGER,
        mines INTEGER,
        way TEXT,                 -- words such as 'classic, helped'; empty for a plain game of 1993
        games INTEGER,
        wins INTEGER,
        streak INTEGER,
        longest_streak INTEGER,
        best_time INTEGER,        -- in milliseconds; NULL until the first win
        best_rate REAL,           -- in 3BV a second
        bbbv_of_wins INTEGER,
        clicks_of_wins INTEGER,
        last_game INTEGER,        -- games.id
        UNIQUE (game, columns, rows, mines, way)
    )
    """,
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,   -- also records.id
        kind INTEGER,             -- kinds.id
        number INTEGER,           -- from 1, among the games of its kind
        win_number INTEGER,       -- from 1, among the wins of its kind; NULL unless it was won
        finished INTEGER,         -- in seconds since 1970
        milliseconds INTEGER,
        clicks INTEGER,
        bbbv INTEGER,             -- NULL if the field is too large for its 3BV to be counted
        solved INTEGER,           -- how much of the 3BV was cleared
        fingerprint TEXT UNIQUE,  -- keeps a game from being filed twice
        UNIQUE (kind, number),
        UNIQUE (kind, win_number)
    )
    """,
    """
    CREATE TABLE records (
        id INTEGER PRIMARY KEY,
        replay BLOB               -- a .replay file
    )
    """,
)

_VERSION_2 = (
    "ALTER TABLE games ADD COLUMN given_up INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX fastest_wins ON games (kind, milliseconds) WHERE win_number IS NOT NULL",
)
"""From version 2 on, `games.fingerprint` holds the game's identity, and a game that was given up has a row too."""

MIGRATIONS: Sequence[Sequence[str]] = [_VERSION_1, _VERSION_2]
"""The statements that lead to each version from the one before, starting from an empty file.

Some released files have the same tables without the column types. Both forms are read and written alike.
"""

_CONTRADICTIONS = (
    """
    SELECT 1 FROM games JOIN kinds ON kinds.id = games.kind
    WHERE games.number > kinds.games OR games.win_number > kinds.wins
    """,
    "SELECT 1 FROM games WHERE id NOT IN (SELECT id FROM records)",
    "SELECT 1 FROM games WHERE kind NOT IN (SELECT id FROM kinds)",
)
"""In a sound file, none of these queries finds a row."""


class DamagedHistoryError(FormatError):
    """The file is no history that this release can use. The message says why."""


def version_of(database: sqlite3.Connection) -> int:
    """Return the file's version, or 0 for an empty file. Raise `DamagedHistoryError` if we cannot use the file.

    Call this inside a transaction. Otherwise a file that another window is creating could seem to have tables and no
    version, like the file of another program.
    """
    (version,) = database.execute("PRAGMA user_version").fetchone()
    (application,) = database.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID or version < 1:
        if database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise DamagedHistoryError("another program wrote it")
        return 0
    if version > len(MIGRATIONS):
        raise DamagedHistoryError(f"a newer release wrote it (format {version}; this one reads {len(MIGRATIONS)})")
    return int(version)


def is_outdated(version: int) -> bool:
    return version < len(MIGRATIONS)


def migrate(database: sqlite3.Connection) -> None:
    """Bring the file up to the newest version. Call this inside a write transaction."""
    for version in range(version_of(database), len(MIGRATIONS)):
        for statement in MIGRATIONS[version]:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {version + 1}")


def is_sound(database: sqlite3.Connection) -> bool:
    """Check that the file has every column of its version, and that its tables agree with each other."""
    version = version_of(database)
    if version == 0:
        return True
    with closing(sqlite3.connect(":memory:")) as model:
        for statements in MIGRATIONS[:version]:
            for statement in statements:
                model.execute(statement)
        if not _columns(model) <= _columns(database):
            return False
    return not any(database.execute(query).fetchone() for query in _CONTRADICTIONS)


def _columns(database: sqlite3.Connection) -> set[tuple[str, str]]:
    """Return the table's name and the column's name of every column."""
    query = """
        SELECT tables.name, columns.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table'
    """
    return set(database.execute(query))

"""The history: every finished game with its record, in one SQLite file. `schema.py` describes the tables."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar, get_type_hints

from retro_minefield.field.measures import Measures, measures_of
from retro_minefield.field.record import Record
from retro_minefield.files.disk import UI_TIMEOUT
from retro_minefield.files.errors import FormatError
from retro_minefield.records.database import HistoryDatabase, RefusedGameError
from retro_minefield.records.replayfile import read_replay, write_replay
from retro_minefield.records.schema import DamagedHistoryError
from retro_minefield.records.totals import GameKind, kind_of
from retro_minefield.registry import GameId
from retro_minefield.storage.playerfolder import PlayerFolder

HISTORY_FILE = "history.sqlite"
_LARGEST_NUMBER = 10**13


class FiledGame(NamedTuple):
    """What the history lists of one game. It is a row of the table `games`."""

    id: int
    kind: int
    """The id of its `GameKind`."""
    number: int
    """Its place among the games of its kind, from 1."""
    win_number: int | None
    """Its place among the wins of its kind, or None for a game that was not won."""
    finished: int
    """When it ended, in seconds since 1970."""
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


RowType = TypeVar("RowType", GameKind, FiledGame)


class History:
    """Adds games to the history, and finds them again. A read can raise `FormatError`, and a write `SaveError`."""

    def __init__(self, home: Path, tell: Callable[[str], None] | None = None, *, timeout: float = UI_TIMEOUT) -> None:
        """With `tell`, a damaged file is kept aside and the player is told. A read waits up to `timeout` seconds."""
        self.path = home / HISTORY_FILE
        self._database = HistoryDatabase(self.path, tell, timeout)

    def add(self, record: Record, finished: int) -> GameKind | None:
        """File a game that ended at this time. Return its kind's earlier totals, or None if it is already filed."""
        try:
            replay = write_replay(record)
        except FormatError as error:
            raise RefusedGameError(f"Cannot keep this game: it is {error}.") from None
        measures = measures_of(record.game)
        fingerprint = f"{record.seed:x} {record.started:x} {len(record.entries):x} {record.game.time:x}"

        def insert(database: sqlite3.Connection) -> GameKind | None:
            if database.execute("SELECT 1 FROM games WHERE fingerprint = ?", [fingerprint]).fetchone():
                return None
            game_id = _insert(database, "records", {"replay": replay})
            before = _stored_kind(database, kind_of(record))
            kind = before.with_game(measures, won=record.game.won)._replace(last_game=game_id)
            game = FiledGame(
                id=game_id,
                kind=_insert(database, "kinds", kind._asdict(), replacing=True),
                number=kind.games,
                win_number=kind.wins if record.game.won else None,
                finished=finished,
                **measures._asdict(),
            )
            _insert(database, "games", {**game._asdict(), "fingerprint": fingerprint})
            return before

        return self._database.write(insert)

    def clear(self, game: GameId) -> None:
        """Erase all that was played in one of the games."""

        def delete(database: sqlite3.Connection) -> None:
            ids = "SELECT games.id FROM games JOIN kinds ON kinds.id = games.kind WHERE kinds.game = ?"
            database.execute(f"DELETE FROM records WHERE id IN ({ids})", [game])
            database.execute(f"DELETE FROM games WHERE id IN ({ids})", [game])
            database.execute("DELETE FROM kinds WHERE game = ?", [game])

        self._database.write(delete)

    def kinds(self) -> list[GameKind]:
        """Return every kind, starting with the kind that was played last."""
        return self._database.read(lambda database: _select(database, GameKind, "kinds ORDER BY last_game DESC"))

    def all_games(self) -> list[FiledGame]:
        """Return every game, oldest first."""
        return self._database.read(lambda database: _select(database, FiledGame, "games ORDER BY id"))

    def games(self, kind: GameKind, numbers: Sequence[int], *, wins: bool = False) -> list[FiledGame]:
        """Return the games of a kind that have these numbers. With `wins`, the numbers count only the wins."""
        column = "win_number" if wins else "number"
        placeholders = ", ".join("?" for _ in numbers)
        source = f"games WHERE kind = ? AND {column} IN ({placeholders}) ORDER BY {column}"
        return self._database.read(lambda database: _select(database, FiledGame, source, [kind.id, *numbers]))

    def record(self, game_id: int) -> Record:
        """Return the record of the filed game that has this id."""
        query = "SELECT replay FROM records WHERE id = ?"
        replays = self._database.read(lambda database: [replay for (replay,) in database.execute(query, [game_id])])
        if not replays or not isinstance(replays[0], bytes):
            raise FormatError(f"there is no game {game_id} in the history")
        try:
            return read_replay(replays[0])
        except FormatError as error:
            raise FormatError(f"game {game_id} of the history cannot be used: {error}") from None


def history_in(folder: PlayerFolder) -> History:
    """Return the history for a window to use. It sets a damaged file aside only while writing is allowed."""
    return History(folder.path, folder.notices.add if folder.writes else None)


def _stored_kind(database: sqlite3.Connection, kind: GameKind) -> GameKind:
    """Return this kind with its totals so far. A kind that has never been played comes back as it is."""
    source = "kinds WHERE game = :game AND columns = :columns AND rows = :rows AND mines = :mines AND way = :way"
    found = _select(database, GameKind, source, kind._asdict())
    return found[0] if found else kind


def _insert(database: sqlite3.Connection, table: str, row: Mapping[str, object], *, replacing: bool = False) -> int:
    """Add a row, whose keys name its columns, and return its id."""
    verb = "REPLACE" if replacing else "INSERT"
    columns = ", ".join(row)
    placeholders = ", ".join(f":{column}" for column in row)
    row_id = database.execute(f"{verb} INTO {table} ({columns}) VALUES ({placeholders})", row).lastrowid
    assert row_id is not None
    return row_id


def _select(
    database: sqlite3.Connection,
    row_type: type[RowType],
    source: str,
    parameters: Sequence[object] | Mapping[str, object] = (),
) -> list[RowType]:
    """Read the columns that the row type names. `source` is the rest of the statement, after `FROM`."""
    rows = database.execute(f"SELECT {', '.join(row_type._fields)} FROM {source}", parameters).fetchall()
    column_types = list(get_type_hints(row_type).values())
    for row in rows:
        # SQLite notices damage to its own structure, but not damage to a value.
        if not all(map(_is_possible, row, column_types)):
            raise DamagedHistoryError("it is damaged")
    return [row_type(*row) for row in rows]


def _is_possible(value: object, column_type: type) -> bool:
    if isinstance(value, int) and not 0 <= value < _LARGEST_NUMBER:
        return False
    return isinstance(value, column_type)

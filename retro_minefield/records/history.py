"""The history: every finished or given-up game with its record. `schema.py` describes the SQLite tables."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar, get_type_hints

from retro_minefield.field.clock import LATEST_DATE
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
FIRST_FORMAT_PREFIX = "v1-"
"""This begins the identity of a game whose journal was written before games had identities."""
TOP_PLACES = 10
"""The number of places in the top ten of a kind."""
_REPLAYS_AT_ONCE = 2000
_LARGEST_NUMBER = 10**13
_FASTEST_WINS = "games WHERE kind = ? AND win_number IS NOT NULL ORDER BY milliseconds, id LIMIT ? OFFSET ?"
"""The index `fastest_wins` answers this without sorting. Of two wins with the same time, the earlier comes first."""


class GameResult(NamedTuple):
    """A game to file. If its record is not over, the game was given up."""

    identity: str
    record: Record
    date: int
    """When the game ended or was given up, in seconds since 1970."""


class FiledGame(NamedTuple):
    """What the history lists of one game. It is a row of the table `games`."""

    id: int
    kind: int
    """The id of its `GameKind`."""
    number: int
    """The game's place among the games of its kind, from 1."""
    win_number: int | None
    """The game's place among the wins of its kind, or None for a game that was not won."""
    finished: int
    """When it ended, in seconds since 1970."""
    milliseconds: int
    clicks: int
    bbbv: int | None
    solved: int
    given_up: int
    """This is 1 for a game that was given up, and otherwise 0."""

    @property
    def won(self) -> bool:
        return self.win_number is not None

    @property
    def outcome_text(self) -> str:
        if self.given_up:
            return "quit"
        return "won" if self.won else "lost"

    @property
    def measures(self) -> Measures:
        return Measures(self.milliseconds, self.clicks, self.bbbv, self.solved)


class Filing(NamedTuple):
    """What came of filing a game."""

    game: FiledGame
    totals_before: GameKind
    place: int | None
    """The game's place in the top ten of its kind, from 1, or None if it has no place there."""


RowType = TypeVar("RowType", GameKind, FiledGame)


class History:
    """Adds games to the history, and finds them again. A read can raise `FormatError`, and a write `SaveError`."""

    def __init__(self, home: Path, tell: Callable[[str], None] | None = None, *, timeout: float = UI_TIMEOUT) -> None:
        """Use the history in the folder `home`. `HistoryDatabase` explains `tell`, and how long a read waits."""
        self.path = home / HISTORY_FILE
        self._database = HistoryDatabase(self.path, tell, timeout)

    def add(self, result: GameResult) -> Filing | None:
        """File a game. Return None if the game is already filed.

        If the game was given up earlier and then resumed, this result replaces that entry.
        """
        record = result.record
        try:
            replay = write_replay(record)
        except FormatError as error:
            raise RefusedGameError(f"Cannot keep this game: it is {error}.") from None
        measures = measures_of(record.game)

        def insert(database: sqlite3.Connection) -> Filing | None:
            if _is_filed(database, result, replay):
                return None
            for earlier in _select(database, FiledGame, "games WHERE fingerprint = ?", [result.identity]):
                _remove_given_up_game(database, earlier)
            game_id = _insert(database, "records", {"replay": replay})
            before = _stored_kind(database, kind_of(record))
            kind = before.with_game(measures, won=record.game.won)._replace(last_game=game_id)
            game = FiledGame(
                id=game_id,
                kind=_insert(database, "kinds", kind._asdict(), replacing=True),
                number=kind.games,
                win_number=kind.wins if record.game.won else None,
                finished=result.date,
                given_up=0 if record.game.over else 1,
                **measures._asdict(),
            )
            _insert(database, "games", {**game._asdict(), "fingerprint": result.identity})
            return Filing(game, before, _place_in_top_ten(database, game))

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
        """Return every game, also those that were given up, oldest first."""
        return self._database.read(lambda database: _select(database, FiledGame, "games ORDER BY id"))

    def games(self, kind: GameKind, numbers: Sequence[int], *, wins: bool = False) -> list[FiledGame]:
        """Return the games of a kind that have these numbers. With `wins`, the numbers count only the wins."""
        column = "win_number" if wins else "number"
        placeholders = ", ".join("?" for _ in numbers)
        source = f"games WHERE kind = ? AND {column} IN ({placeholders}) ORDER BY {column}"
        return self._database.read(lambda database: _select(database, FiledGame, source, [kind.id, *numbers]))

    def fastest_wins(self, kind: GameKind, indices: range) -> list[FiledGame]:
        """Return a part of a kind's wins in the order of their times, in which the fastest win has the index 0."""
        parameters = [kind.id, len(indices), indices.start]
        return self._database.read(lambda database: _select(database, FiledGame, _FASTEST_WINS, parameters))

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

    def replays(self, game_ids: Sequence[int]) -> Iterator[tuple[int, bytes]]:
        """Yield the id and the replay file of each of these games that is still in the history.

        They are read in batches, so that a large history neither fills the memory nor keeps a window from saving.
        """
        for first in range(0, len(game_ids), _REPLAYS_AT_ONCE):
            batch = game_ids[first : first + _REPLAYS_AT_ONCE]
            yield from self._database.read(partial(_select_replays, game_ids=batch))


def _select_replays(database: sqlite3.Connection, game_ids: Sequence[int]) -> list[tuple[int, bytes]]:
    query = "SELECT id, replay FROM records WHERE id = ? AND typeof(replay) = 'blob'"
    return [row for game_id in game_ids for row in database.execute(query, [game_id])]


def history_in(folder: PlayerFolder) -> History:
    """Return the history for a window to use. It sets a damaged file aside only while writing is allowed."""
    return History(folder.path, folder.notices.add if folder.writes else None)


def _place_in_top_ten(database: sqlite3.Connection, game: FiledGame) -> int | None:
    rows = database.execute(f"SELECT id FROM {_FASTEST_WINS}", [game.kind, TOP_PLACES, 0])
    ids = [game_id for (game_id,) in rows]
    return ids.index(game.id) + 1 if game.id in ids else None


def _is_filed(database: sqlite3.Connection, result: GameResult, replay: bytes) -> bool:
    """Tell whether this game has its final entry already, or this very entry for being given up."""
    query = "SELECT given_up, replay FROM games JOIN records USING (id) WHERE fingerprint = ?"
    for given_up, filed_replay in database.execute(query, [result.identity]).fetchall():
        return not given_up or filed_replay == replay
    if result.identity.startswith(FIRST_FORMAT_PREFIX):
        # Version 1 filed a game under a fingerprint of its record, which two games could share.
        record = result.record
        fingerprint = f"{record.seed:x} {record.started:x} {len(record.entries):x} {record.game.time:x}"
        for _, filed_replay in database.execute(query, [fingerprint]).fetchall():
            return read_replay(filed_replay).entries == record.entries
    return False


def _remove_given_up_game(database: sqlite3.Connection, game: FiledGame) -> None:
    """Take a game out of its kind, as if it had never been played. The streaks on either side of it join up."""
    place = {"id": game.id, "kind": game.kind, "number": game.number}
    database.execute("DELETE FROM games WHERE id = :id", place)
    database.execute("DELETE FROM records WHERE id = :id", place)
    # The later games move up. They pass through negative numbers, because no two may have the same number meanwhile.
    database.execute("UPDATE games SET number = 1 - number WHERE kind = :kind AND number > :number", place)
    database.execute("UPDATE games SET number = -number WHERE kind = :kind AND number < 0", place)
    kind = _select_one(database, GameKind, "kinds WHERE id = ?", [game.kind])
    count = kind.games - 1
    if count == 0:
        database.execute("DELETE FROM kinds WHERE id = :kind", place)
        return
    not_won = "SELECT number FROM games WHERE kind = :kind AND win_number IS NULL"
    before = database.execute(f"{not_won} AND number < :number ORDER BY number DESC LIMIT 1", place).fetchone()
    after = database.execute(f"{not_won} AND number >= :number ORDER BY number LIMIT 1", place).fetchone()
    first_win = before[0] + 1 if before else 1
    last_win = after[0] - 1 if after else count
    joined_streak = last_win - first_win + 1
    last = _select_one(database, FiledGame, "games WHERE kind = ? AND number = ?", [game.kind, count])
    kind = kind._replace(
        games=count,
        streak=kind.streak if after else joined_streak,
        longest_streak=max(kind.longest_streak, joined_streak),
        last_game=last.id,
    )
    _insert(database, "kinds", kind._asdict(), replacing=True)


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
    found = [row_type(*row) for row in rows]
    if any(isinstance(row, FiledGame) and row.finished > LATEST_DATE for row in found):
        raise DamagedHistoryError("it is damaged")
    return found


def _select_one(
    database: sqlite3.Connection, row_type: type[RowType], source: str, parameters: Sequence[object]
) -> RowType:
    """Read a row that must exist in a sound file."""
    rows = _select(database, row_type, source, parameters)
    if not rows:
        raise DamagedHistoryError("it is damaged")
    return rows[0]


def _is_possible(value: object, column_type: type) -> bool:
    if isinstance(value, int) and not 0 <= value < _LARGEST_NUMBER:
        return False
    return isinstance(value, column_type)

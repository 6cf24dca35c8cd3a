"""Files games in the history, each once, and in the order in which they ended.

The history can be locked by another window, or its disk can be full. A game then waits, and all later games wait behind
it, or a streak would be counted wrongly. Games wait as files in the folder `unfiled/`, where they outlive the window
and any window can file them. If even those files cannot be written, the games wait in memory.
"""

import re
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from retro_minefield.field.clock import possible_date
from retro_minefield.field.record import Record
from retro_minefield.files.disk import write_file
from retro_minefield.files.errors import FormatError, UnreadableError
from retro_minefield.records.database import RefusedGameError
from retro_minefield.records.history import FiledGame, GameResult, history_in
from retro_minefield.records.replayfile import read_replay, write_replay
from retro_minefield.records.totals import GameKind
from retro_minefield.records.unfinished import Journal, left_journals
from retro_minefield.storage.folder import SaveError, as_save_error, keep_aside
from retro_minefield.storage.playerfolder import PlayerFolder

UNFILED_FOLDER = "unfiled"
_UNFILED_NAME = re.compile(r"(?P<place>[0-9]{1,15})\.(?P<date>[0-9]{1,11})\.(?P<identity>.+)\.replay")
_TROUBLE = "A finished game cannot be added to the history"


class LastFiled(NamedTuple):
    """The game that entered the history last."""

    record: Record
    game: FiledGame
    totals_before: GameKind
    """The totals of the game's kind before the game was filed."""
    place: int | None
    """The game's place in the top ten of its kind, from 1 to 10, or None for a loss or a slower win."""


class _Waiting(NamedTuple):
    result: GameResult
    journal: Journal | None
    """A finished game's journal, which is kept until the game is safe elsewhere. A given-up game keeps its journal."""
    is_leftover: bool = False


class _UnfiledGame(NamedTuple):
    """A file in `unfiled/`. Its name holds its place in the queue, the date at which it ended, and its identity."""

    place: int
    date: int
    identity: str
    path: Path


class FilingQueue:
    """The games of one window that are on their way into the history."""

    def __init__(self, folder: PlayerFolder) -> None:
        self.last_filed: LastFiled | None = None
        self._folder = folder
        self._waiting: deque[_Waiting] = deque()

    def add(self, result: GameResult, journal: Journal | None = None) -> None:
        """File a game, now if possible. A `journal` that is given is removed once the game no longer needs it."""
        self._waiting.append(_Waiting(result, journal))
        self.flush()

    def add_leftovers(self) -> None:
        """File the games that earlier runs, or other windows, could not file."""
        if not self._folder.writes:
            return
        for left in reversed(left_journals(self._folder.path, finished=True)):
            journal = Journal(self._folder.path, left.game, left)
            try:
                journal.lock()
                date = possible_date(left.path.stat().st_mtime)  # The end was the last thing written.
            except OSError:
                journal.close()
                continue
            if record := read_or_keep_aside(self._folder, journal):
                self._waiting.append(_Waiting(GameResult(left.identity, record, date), journal, is_leftover=True))
        self.flush()

    def flush(self) -> None:
        """File all that waits. If that fails, the save queue tries again."""
        self._folder.saves.run(self._file_all, "A game's entry in the history is")

    def close(self) -> None:
        """Unlock the journals of the games that still wait, so that the next start finds them."""
        while self._waiting:
            if journal := self._waiting.popleft().journal:
                journal.close()

    def _file_all(self) -> None:
        if not self._folder.writes:
            return
        try:
            for unfiled in self._unfiled_games():
                self._file_from_disk(unfiled)
            while self._waiting:
                self._file_from_memory(self._waiting[0])
                self._waiting.popleft()
        except SaveError as error:
            with suppress(SaveError, FormatError):
                self._move_to_disk()
            error.nothing_is_lost = not self._waiting
            raise

    def _file_from_memory(self, waiting: _Waiting) -> None:
        try:
            self._file(waiting.result)
        except Exception as error:
            is_a_crash = not isinstance(error, SaveError) and not waiting.is_leftover
            if is_a_crash or _is_worth_trying_again(error):
                raise
            keep_game_aside(self._folder, waiting.journal.path if waiting.journal else None, _TROUBLE, error)
        if waiting.journal:
            waiting.journal.remove()

    def _file_from_disk(self, unfiled: _UnfiledGame) -> None:
        """Add a game that waits on disk to the history.

        If the game itself is at fault, it is set aside. Otherwise it would block every start, and the games behind it.
        """
        with as_save_error(unfiled.path):
            try:
                data = unfiled.path.read_bytes()
            except FileNotFoundError:
                return  # Another window has filed it.
        try:
            self._file(GameResult(unfiled.identity, read_replay(data), possible_date(unfiled.date)))
        except Exception as error:
            if _is_worth_trying_again(error):
                raise
            keep_game_aside(self._folder, unfiled.path, _TROUBLE, error)
        else:
            with as_save_error(unfiled.path):
                unfiled.path.unlink(missing_ok=True)

    def _file(self, result: GameResult) -> None:
        if filing := history_in(self._folder).add(result):
            self.last_filed = LastFiled(result.record, filing.game, filing.totals_before, filing.place)

    def _move_to_disk(self) -> None:
        place = max((unfiled.place for unfiled in self._unfiled_games()), default=0)
        while self._waiting:
            place += 1
            result, journal, _ = self._waiting[0]
            path = self._folder.path / UNFILED_FOLDER / f"{place}.{result.date}.{result.identity}.replay"
            with as_save_error(path):
                write_file(path, write_replay(result.record))
            self._waiting.popleft()
            if journal:
                journal.remove()

    def _unfiled_games(self) -> list[_UnfiledGame]:
        games = []
        with suppress(OSError):
            for path in (self._folder.path / UNFILED_FOLDER).iterdir():
                if name := _UNFILED_NAME.fullmatch(path.name):
                    games.append(_UnfiledGame(int(name["place"]), int(name["date"]), name["identity"], path))
        return sorted(games)


def read_or_keep_aside(folder: PlayerFolder, journal: Journal) -> Record | None:
    """Return the game in a journal. If that fails in any way, tell the player, close the journal and return None."""
    try:
        return journal.read()
    except Exception as error:
        # A file that could not even be opened may be perfectly good, so it stays where it is.
        path = None if isinstance(error, UnreadableError) else journal.path
        keep_game_aside(folder, path, "An unfinished game cannot be used", error)
        journal.close()
        return None


def keep_game_aside(folder: PlayerFolder, path: Path | None, trouble: str, error: Exception) -> None:
    """Rename a game's file so that it is not tried again, and tell the player why."""
    if isinstance(error, FormatError | SaveError):
        cause = str(error).rstrip(".")
    else:
        cause = f"an unexpected error ({type(error).__name__})"
    message = f"{trouble}: {cause}."
    if path and folder.writes:
        with suppress(OSError):
            message += f" It has been kept as {keep_aside(path)}."
    folder.notices.add(message)


def _is_worth_trying_again(error: Exception) -> bool:
    """Tell whether the disk or a lock is at fault, and not the game."""
    return isinstance(error, SaveError) and not isinstance(error, RefusedGameError)

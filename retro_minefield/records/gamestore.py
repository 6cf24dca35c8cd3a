"""Keeps what the referee plays: an unfinished game as it goes, and a finished one in the history."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from retro_minefield.field.clock import SECOND
from retro_minefield.field.record import Extent, Record
from retro_minefield.files.errors import FormatError, describe_os_error
from retro_minefield.records.history import GameKind, History, RefusedGameError
from retro_minefield.records.unfinished import HISTORY_FILE, Journal, left_games, thin_out
from retro_minefield.referee.referee import Began, Ended, GameEvent
from retro_minefield.storage.folder import SaveError, keep_aside
from retro_minefield.storage.savequeue import SaveQueue

_SAVE_DELAY = 500
_WORTH_A_WORD, _MOVES_WORTH_A_WORD = 10 * SECOND, 5
"""A game that is given up sooner was most likely given up on purpose."""


class GameStore:
    def __init__(self, home: Path, game: str, clerk: SaveQueue, *, writes: bool) -> None:
        self._home, self._game, self._clerk, self._tell, self.writes = home, game, clerk, clerk.tell, writes
        self._record: Record | None = None
        self._journal, self._saved = Journal(home), Extent()
        self._is_kept = False
        self.save_at: int | None = None
        self._unsaved: Record | None = None
        """The last game given up, if it could not be written."""
        self._taken_up: tuple[Record, Journal] | None = None
        self._passed_over: set[Path] = set()
        self.last_filed: tuple[Record | None, GameKind | None] = (None, None)
        """The game that went into the history last, and the totals of its kind until then."""
        self.file_left_games()
        self.look_for_games()
        self.should_offer_resume = bool(self._left) and _changed(self._left[0]) > _changed(home / HISTORY_FILE)
        """Whether the player's last game is waiting, and the player may not know it."""

    @property
    def history(self) -> "History":
        return History(self._home, self._tell if self.writes else None)

    @property
    def can_resume(self) -> bool:
        return bool(self._left or self._unsaved)

    def look_for_games(self) -> None:
        self._left = left_games(self._home, self._game)

    def hear(self, news: GameEvent) -> None:
        match news:
            case Began(record, goes_on=True):
                self._record, self._saved = record, Extent()
            case Began(record):
                self._put_aside()
                taken_up, self._taken_up = self._taken_up, None
                if taken_up and taken_up[0] is record:
                    self._journal, self._saved = taken_up[1], record.extent
                    self._is_kept, self.should_offer_resume = True, False
                else:
                    self._passed_over.clear()
                self._record = record
            case Ended(record):
                self.save()
                if self.writes:
                    self._clerk.do(partial(self._file, record, self._journal))
                self._journal.close()
                self._record, self._journal, self._saved = None, Journal(self._home), Extent()

    def tick(self, now: int) -> None:
        if not (record := self._record) or not record.started or (due := record.extent) == self._saved:
            self.save_at = None
        elif self.save_at is None:
            self.save_at, self.should_offer_resume = now + _SAVE_DELAY, False
        elif now >= self.save_at or due.clock // SECOND > self._saved.clock // SECOND:
            self.save_at = None
            self.save()

    def save(self) -> bool:
        """Whether the game in progress is now on the disk."""
        self._saved = self._record.extent if self._record else Extent()
        self._is_kept = self.writes and self._clerk.do(self._write_journal)
        return self._is_kept

    def load_unfinished(self) -> Record | None:
        """The newest unfinished game. Asked again at once, it gives the others in turn."""
        if record := self._unsaved:
            self._unsaved = None
            return record
        self.look_for_games()
        if self._passed_over.issuperset(self._left):
            self._passed_over.clear()
        for path in sorted(self._left, key=self._passed_over.__contains__):
            with suppress(OSError):
                journal = Journal(self._home, path)
                if (record := self._read(journal)) and not record.game.over:
                    self._passed_over.add(path)
                    self._taken_up = (record, journal)
                    return record
                if record and self.writes:
                    self._clerk.do(partial(self._file_leftover, record, journal))
                journal.close()
        self.look_for_games()
        return None

    def file_left_games(self) -> None:
        """Those that ended while the history could not take them."""
        for path in left_games(self._home, finished=True) if self.writes else ():
            with suppress(OSError):
                journal = Journal(self._home, path)
                if record := self._read(journal):
                    self._clerk.do(partial(self._file_leftover, record, journal))
                journal.close()

    def close(self) -> None:
        self._put_aside()
        self._record = None

    def _read(self, journal: Journal) -> Record | None:
        try:
            return journal.read()
        except OSError as error:
            self._tell(f"An unfinished game cannot be used: {describe_os_error(error)}.")
        except Exception as error:
            self._keep_aside(journal, "An unfinished game cannot be used", error)
        return None

    def _file_leftover(self, record: Record, journal: Journal) -> None:
        """File a game that an earlier run left behind. One bad game must not block every start."""
        try:
            self._file(record, journal)
        except Exception as error:
            if isinstance(error, SaveError) and not isinstance(error, RefusedGameError):
                raise  # The disk or a lock is at fault, not the game, so this is tried again.
            self._keep_aside(journal, "A finished game cannot be added to the history", error)

    def _keep_aside(self, journal: Journal, trouble: str, error: Exception) -> None:
        journal.close()
        if isinstance(error, FormatError | SaveError):
            cause = str(error).rstrip(".")
        else:
            cause = f"an unexpected error ({type(error).__name__})"
        message = f"{trouble}: {cause}."
        if self.writes and journal.path:
            with suppress(OSError):
                message += f" It has been kept as {keep_aside(journal.path)}."
        self._tell(message)

    def _put_aside(self) -> None:
        record = self._record
        if record and record.started:
            is_kept = (record.extent == self._saved and self._is_kept) or self.save()
            self._unsaved = None if is_kept else record
            self.should_offer_resume = record.clock >= _WORTH_A_WORD or record.game.moves >= _MOVES_WORTH_A_WORD
        self._journal.close()
        self._journal, self._saved = Journal(self._home), Extent()
        if record and record.started:
            if self.writes:
                thin_out(self._home, self._game)
            self.look_for_games()

    def _write_journal(self) -> None:
        if self._record and self._record.started and self.writes:
            self._journal.save(self._record)

    def _file(self, record: Record, journal: Journal) -> None:
        if before := self.history.add(record):
            self.last_filed = (record, before)
        journal.remove()


def _changed(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0

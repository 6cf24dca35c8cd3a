"""Saves what the referee plays: an unfinished game in its journal as it goes, and a finished game in the history."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from retro_minefield.field.clock import SECOND
from retro_minefield.field.record import Extent, Record
from retro_minefield.files.errors import FormatError, describe_os_error
from retro_minefield.records.database import RefusedGameError
from retro_minefield.records.history import HISTORY_FILE, history_in
from retro_minefield.records.totals import GameKind
from retro_minefield.records.unfinished import Journal, delete_surplus_journals, left_journals
from retro_minefield.referee.events import GameBegan, GameEnded, GameEvent
from retro_minefield.registry import GameId
from retro_minefield.storage.folder import SaveError, keep_aside
from retro_minefield.storage.playerfolder import PlayerFolder

_SAVE_DELAY = 500
"""A change is saved after this many milliseconds, so that a burst of moves costs one write."""
_LEAST_TIME_TO_OFFER = 10 * SECOND
_LEAST_MOVES_TO_OFFER = 5
"""A game that is left sooner than both of these was most likely left on purpose, so Resume is not pointed out."""


class LastFiled(NamedTuple):
    """The game that entered the history last, and the totals of its kind before it did."""

    record: Record
    totals_before: GameKind


class GameStore:
    """Follows the referee's events for one of the games, and keeps the journals and the history up to date."""

    def __init__(self, folder: PlayerFolder, game_id: GameId, wall_clock: Callable[[], int]) -> None:
        self._folder = folder
        self._game_id = game_id
        self._wall_clock = wall_clock
        self._record: Record | None = None
        """The game in progress."""
        self._journal = Journal(folder.path)
        self._saved = Extent()
        """How far the game in progress had got at the last save."""
        self._last_save_succeeded = False
        self._unsaved: Record | None = None
        """The last game that was left, if it could not be written. Resume can still bring it back."""
        self._loaded: tuple[Record, Journal] | None = None
        """What `load_unfinished` returned last, until the referee begins that game."""
        self._passed_over: set[Path] = set()
        """The journals that Resume has offered since the last new game."""
        self.save_at: int | None = None
        self.last_filed: LastFiled | None = None
        self._file_leftovers()
        self._resumable = left_journals(folder.path, game_id)
        self.should_offer_resume = self._newest_game_is_unfinished()
        """True if the player's last game is waiting, and the player may not know that."""

    @property
    def can_resume(self) -> bool:
        return bool(self._resumable or self._unsaved)

    def look_for_games(self) -> None:
        """Notice the games that other windows have left or taken."""
        self._resumable = left_journals(self._folder.path, self._game_id)

    def on_event(self, event: GameEvent) -> None:
        match event:
            case GameBegan(record, is_same_game=True):
                self._record = record
                self._saved = Extent()
            case GameBegan(record):
                self._leave_game()
                self._begin(record)
            case GameEnded(record):
                self._finish(record)

    def tick(self, now: int) -> None:
        """Save the game in progress soon after each change, and whenever its clock shows a new second."""
        record = self._record
        if not record or not record.started or record.extent == self._saved:
            self.save_at = None
        elif self.save_at is None:
            self.save_at = now + _SAVE_DELAY
            self.should_offer_resume = False
        elif now >= self.save_at or record.clock // SECOND > self._saved.clock // SECOND:
            self.save_at = None
            self.save()

    def save(self) -> bool:
        """Save the game in progress now, and return whether it is on the disk."""
        self._saved = self._record.extent if self._record else Extent()
        self._last_save_succeeded = self._folder.writes and self._folder.saves.run(self._write_journal)
        return self._last_save_succeeded

    def load_unfinished(self) -> Record | None:
        """Return the newest unfinished game. Asked again before a new game is dealt, it returns the others in turn."""
        if record := self._unsaved:
            self._unsaved = None
            return record
        self.look_for_games()
        if self._passed_over.issuperset(self._resumable):
            self._passed_over.clear()
        for path in sorted(self._resumable, key=lambda path: path in self._passed_over):
            if record := self._load(path):
                return record
        self.look_for_games()
        return None

    def close(self) -> None:
        """Save the game in progress, and unlock its journal."""
        self._leave_game()
        self._record = None

    def _begin(self, record: Record) -> None:
        if self._loaded and self._loaded[0] is record:
            self._journal = self._loaded[1]
            self._saved = record.extent
            self._last_save_succeeded = True
            self.should_offer_resume = False
        else:
            self._passed_over.clear()
        self._loaded = None
        self._record = record

    def _finish(self, record: Record) -> None:
        """The journal gets the end first, so that the game is safe even if the history cannot take it now."""
        self.save()
        if self._folder.writes:
            self._folder.saves.run(partial(self._file, record, self._journal))
        self._record = None
        self._start_new_journal()

    def _leave_game(self) -> None:
        """Save the game in progress so that it can be resumed, and let go of its journal."""
        record = self._record
        if not record or not record.started:
            self._start_new_journal()
            return
        is_up_to_date = record.extent == self._saved and self._last_save_succeeded
        self._unsaved = None if is_up_to_date or self.save() else record
        self.should_offer_resume = record.clock >= _LEAST_TIME_TO_OFFER or record.game.moves >= _LEAST_MOVES_TO_OFFER
        self._start_new_journal()
        if self._folder.writes:
            delete_surplus_journals(self._folder.path, self._game_id)
        self.look_for_games()

    def _start_new_journal(self) -> None:
        self._journal.close()
        self._journal = Journal(self._folder.path)
        self._saved = Extent()

    def _write_journal(self) -> None:
        if self._record and self._record.started and self._folder.writes:
            self._journal.save(self._record)

    def _file(self, record: Record, journal: Journal) -> None:
        if totals_before := history_in(self._folder).add(record, self._wall_clock()):
            self.last_filed = LastFiled(record, totals_before)
        journal.remove()

    def _file_leftovers(self) -> None:
        """File the games that ended while the history could not take them."""
        if self._folder.writes:
            for path in left_journals(self._folder.path, finished=True):
                self._load(path)

    def _load(self, path: Path) -> Record | None:
        """Return the journal's game if it can be resumed. A finished game is filed instead."""
        try:
            journal = Journal(self._folder.path, path)
        except OSError:
            return None  # Another window has taken it.
        record = self._read(journal)
        if record and not record.game.over:
            self._passed_over.add(path)
            self._loaded = (record, journal)
            return record
        if record and self._folder.writes:
            self._folder.saves.run(partial(self._file_leftover, record, journal))
        journal.close()
        return None

    def _read(self, journal: Journal) -> Record | None:
        try:
            return journal.read()
        except OSError as error:
            self._folder.notices.add(f"An unfinished game cannot be used: {describe_os_error(error)}.")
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
        if self._folder.writes and journal.path:
            with suppress(OSError):
                message += f" It has been kept as {keep_aside(journal.path)}."
        self._folder.notices.add(message)

    def _newest_game_is_unfinished(self) -> bool:
        history_file = self._folder.path / HISTORY_FILE
        return bool(self._resumable) and _changed_at(self._resumable[0]) > _changed_at(history_file)


def _changed_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0

"""Saves what the referee plays: a game in its journal as it goes, and its result in the history.

A result is a win, a loss, or a game that was *given up*: the player had got past the first opening, and then began
another game. A given-up game can still be resumed, and its result then replaces that entry. Closing the window gives up
nothing.
"""

from collections.abc import Callable
from functools import partial

from retro_minefield.field.clock import SECOND
from retro_minefield.field.entries import PLAYERS_MOVES, Action
from retro_minefield.field.record import Extent, Record
from retro_minefield.records.filing import FilingQueue, read_or_keep_aside
from retro_minefield.records.history import GameResult
from retro_minefield.records.unfinished import (
    MOST_KEPT,
    Journal,
    LeftJournal,
    delete_surplus_journals,
    left_journals,
    mark_as_old,
)
from retro_minefield.referee.events import GameBegan, GameEnded, GameEvent
from retro_minefield.registry import GAMES, GameId
from retro_minefield.screen.widgets.base import Callback, nothing
from retro_minefield.storage.playerfolder import PlayerFolder

_SAVE_DELAY = 500
"""A change is saved after this many milliseconds, so that a burst of moves costs one write."""
_LEAST_TIME_TO_OFFER = 10 * SECOND
_LEAST_MOVES_TO_OFFER = 5
"""A game that is left sooner than both of these was most likely left on purpose, so Resume is not pointed out."""


class _KeptGame:
    """A game and its journal, with how much of the game has been saved."""

    def __init__(self, folder: PlayerFolder, record: Record, journal: Journal) -> None:
        self.record = record
        self.journal = journal
        self.last_attempt = Extent()
        """How far the game had got when a save was last tried."""
        self.on_saved: Callback = nothing
        self._folder = folder

    def save(self) -> None:
        """Write the journal. If that fails, the save queue tries again, even after the player has left the game."""
        self.last_attempt = self.record.extent
        self._folder.saves.run(self._write, f"An unfinished game of {GAMES[self.record.rules.game].title} is")

    def stop_saving(self) -> None:
        self._folder.saves.cancel(self._write)

    def _write(self) -> None:
        if self._folder.writes and self.record.started:
            self.journal.save(self.record)
            self.on_saved()


class GameStore:
    """Follows the referee's events for one of the games, and keeps the journals and the history up to date."""

    def __init__(
        self, folder: PlayerFolder, filing: FilingQueue, game_id: GameId, wall_clock: Callable[[], int]
    ) -> None:
        self._folder = folder
        self._filing = filing
        self._game_id = game_id
        self._wall_clock = wall_clock
        self._current: _KeptGame | None = None
        self._unsaved: list[_KeptGame] = []
        """The games that were left and are not on the disk yet, oldest first. Resume can still bring them back."""
        self._loaded: _KeptGame | None = None
        """What `load_unfinished` returned last, until the referee begins that game."""
        self._passed_over: set[str] = set()
        """The identities of the games that Resume has offered since the last new game."""
        self.save_at: int | None = None
        filing.add_leftovers()
        self._resumable = left_journals(folder.path, game_id)
        self.should_offer_resume = bool(self._resumable) and not self._resumable[0].is_old
        """True if the player's last game is waiting, and the player may not know that."""

    @property
    def can_resume(self) -> bool:
        return bool(self._resumable or self._unsaved)

    @property
    def held_identities(self) -> set[str]:
        """The identities of the games that this store has in hand."""
        return {game.journal.identity for game in (self._current, *self._unsaved) if game}

    @property
    def current(self) -> tuple[str, Record] | None:
        """The identity and the record of the game in progress."""
        return (self._current.journal.identity, self._current.record) if self._current else None

    def look_for_games(self) -> None:
        """Notice the games that other windows have left or taken."""
        self._resumable = left_journals(self._folder.path, self._game_id)

    def on_event(self, event: GameEvent) -> None:
        match event:
            case GameBegan(record, is_same_game=True) if self._current:
                self._current.record = record
                self._current.last_attempt = Extent()
            case GameBegan(record):
                self._begin(record)
            case GameEnded():
                self._finish()

    def tick(self, now: int) -> None:
        """Save the game in progress soon after each change, and whenever its clock shows a new second."""
        game = self._current
        if not game or not game.record.started or game.record.extent == game.last_attempt:
            self.save_at = None
        elif self.save_at is None:
            self.save_at = now + _SAVE_DELAY
            self.should_offer_resume = False
        elif now >= self.save_at or game.record.clock // SECOND > game.last_attempt.clock // SECOND:
            self.save_at = None
            game.save()

    def save(self) -> None:
        """Save the game in progress now."""
        if self._current:
            self._current.save()

    def load_unfinished(self, wanted: str | None = None) -> Record | None:
        """Return the newest unfinished game. Asked again before a new game is dealt, it returns the others in turn.

        If the identity of a game is `wanted`, return no other game.
        """
        self.look_for_games()
        candidates: dict[str, _KeptGame | LeftJournal] = {game.journal.identity: game for game in self._unsaved[::-1]}
        for left in self._resumable:
            if left.identity not in self.held_identities:
                candidates[left.identity] = left
        if wanted:
            candidates = {identity: game for identity, game in candidates.items() if identity == wanted}
        if self._passed_over.issuperset(candidates):
            self._passed_over.clear()
        for identity in sorted(candidates, key=lambda identity: identity in self._passed_over):
            self._loaded = self._load(candidates[identity])
            if self._loaded:
                self._passed_over.add(identity)
                break
        self.look_for_games()
        return self._loaded.record if self._loaded else None

    def save_all(self) -> None:
        """Save everything, because the window is closing. The game in progress is not given up."""
        self._save_left_games()
        self._leave_current_game()
        self._filing.flush()

    def close(self) -> None:
        """Unlock every journal, including those that could not be brought up to date."""
        for game in (self._current, *self._unsaved):
            if game:
                game.journal.close()
        self._filing.close()

    def _begin(self, record: Record) -> None:
        resumed = self._loaded if self._loaded and self._loaded.record is record else None
        self._loaded = None
        previous = self._current
        self._leave_current_game()
        if previous and _is_given_up(previous.record, for_a_resumed_game=resumed is not None):
            self._give_up(previous)
        if resumed:
            self.should_offer_resume = False
        else:
            self._passed_over.clear()
        self._current = resumed or _KeptGame(self._folder, record, Journal(self._folder.path, self._game_id))

    def _finish(self) -> None:
        """The journal gets the end first, so that the game is safe even if the process dies while filing it."""
        game = self._current
        self._current = None
        if not game:
            return
        if not self._folder.writes:
            game.journal.close()
            return
        game.save()
        game.stop_saving()  # From here on the filing queue looks after the game.
        self._filing.add(GameResult(game.journal.identity, game.record, self._wall_clock()), game.journal)
        self.look_for_games()
        if self._resumable and not self._resumable[0].is_old:
            mark_as_old(self._folder.path, self._resumable[0])

    def _give_up(self, game: _KeptGame) -> None:
        if self._folder.writes:
            # The entry must not change if the game is resumed while the entry still waits to be filed.
            snapshot = game.record.cut(len(game.record.entries), game.record.clock)
            self._filing.add(GameResult(game.journal.identity, snapshot, self._wall_clock()))

    def _leave_current_game(self) -> None:
        """Save the game in progress so that it can be resumed. Its journal is unlocked once that has succeeded."""
        game = self._current
        self._current = None
        if not game or not game.record.started:
            return
        record = game.record
        self.should_offer_resume = record.clock >= _LEAST_TIME_TO_OFFER or record.game.moves >= _LEAST_MOVES_TO_OFFER
        self._unsaved.append(game)
        game.on_saved = partial(self._let_go, game)
        self._save_left_games()
        while len(self._unsaved) > MOST_KEPT:
            oldest = self._unsaved.pop(0)
            oldest.stop_saving()
            oldest.journal.close()

    def _save_left_games(self) -> None:
        """Save the games that were left, oldest first, because the game that is saved last counts as the newest."""
        for game in list(self._unsaved):
            game.stop_saving()  # A save that fails again goes to the end of the save queue, which keeps this order.
            game.save()

    def _let_go(self, game: _KeptGame) -> None:
        self._unsaved.remove(game)
        game.journal.make_newest()
        game.journal.close()
        delete_surplus_journals(self._folder.path, self._game_id)
        self.look_for_games()

    def _load(self, candidate: _KeptGame | LeftJournal) -> _KeptGame | None:
        if isinstance(candidate, _KeptGame):
            self._unsaved.remove(candidate)
            candidate.on_saved = nothing
            return candidate
        journal = Journal(self._folder.path, self._game_id, candidate)
        if self._folder.writes:
            try:
                journal.lock()
            except (BlockingIOError, FileNotFoundError):
                return None  # Another window has just taken it.
            except OSError:
                pass  # The game can be played even if the folder cannot be written. Saving will say so.
        record = read_or_keep_aside(self._folder, journal)
        if not record:
            return None
        if record.game.over:
            # Its window died while it was writing the end.
            self._filing.add(GameResult(journal.identity, record, self._wall_clock()), journal)
            return None
        return _KeptGame(self._folder, record, journal)


def _is_given_up(record: Record, *, for_a_resumed_game: bool) -> bool:
    """Tell whether leaving this game for another counts as giving it up.

    Trying for a good first opening does not. Nor does passing over a game, untouched, on the way to an older game.
    """
    actions = [entry.action for entry in record.entries]
    moves = [action for action in actions if action in PLAYERS_MOVES or action is Action.RESUME]
    if for_a_resumed_game and moves[-1:] == [Action.RESUME]:
        return False
    has_opening = record.deal.start is not None
    for action in actions:
        if has_opening and action in PLAYERS_MOVES:
            return True
        has_opening = has_opening or action in (Action.OPEN, Action.SAFE_START)
    return False

"""Show Odds: the chance of a mine, written on the covered squares that touch a number."""

from retro_minefield.app.settings import SharedSettingsFile
from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.record import Record
from retro_minefield.referee.events import GameBegan, GameEvent, PlayContinued
from retro_minefield.referee.referee import Referee
from retro_minefield.school.coach import Coach, CoachCache


class OddsOverlay:
    """Knows whether one game shows the odds, works them out, and enters them in the record as help."""

    def __init__(self, referee: Referee, settings: SharedSettingsFile) -> None:
        self.near: Square = CORNER
        """The square nearest to the pointer. On a huge field the odds are worked out only around it."""
        self._referee = referee
        self._settings = settings
        self._cache = CoachCache()
        self._is_on_in_games = settings.value.odds
        self._position_without_odds: Record | None = None
        """A pasted position always opens with its odds. This is the position for which the player turned them off."""

    @property
    def is_on(self) -> bool:
        if self._referee.is_studying:
            return self._referee.shown_record is not self._position_without_odds
        return self._is_on_in_games

    @property
    def coach(self) -> Coach | None:
        """The coach that holds the odds of the field on the screen, or None while no odds are shown."""
        referee = self._referee
        is_in_play = referee.is_playing or referee.is_studying or referee.replay is not None
        if not (self.is_on and is_in_play) or referee.shown_game.over:
            return None
        return self._cache.coach(referee.shown_game, self.near)

    def toggle(self) -> None:
        """Turn the odds on or off. For a game the choice is saved, but for a position it is not."""
        if self._referee.is_studying:
            self._position_without_odds = self._referee.shown_record if self.is_on else None
        else:
            self._is_on_in_games = not self._is_on_in_games
            self._settings.change(odds=self._is_on_in_games)
            self._enter_as_help()

    def follow_setting(self) -> None:
        """Take over a choice from another game or window, unless that would cost a game under way its score."""
        record = self._referee.record
        if not (record.scorable and record.started and not record.game.over):
            self._is_on_in_games = self._settings.value.odds
            self._enter_as_help()

    def on_event(self, event: GameEvent) -> None:
        if isinstance(event, GameBegan | PlayContinued | Entry):
            self._enter_as_help()

    def _enter_as_help(self) -> None:
        """The odds of a field with no open square tell the player nothing, so until then they are no help."""
        referee = self._referee
        if self._is_on_in_games and referee.is_playing and not referee.game.helped and referee.game.field.opened:
            referee.enter(Action.ODDS)

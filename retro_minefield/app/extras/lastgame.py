"""The last finished game, which the player can look into until the first move of another game."""

from typing import NamedTuple

from retro_minefield.app.profile import Profile
from retro_minefield.field.record import Record
from retro_minefield.records.filing import LastFiled
from retro_minefield.referee.referee import Referee


class FinishedGame(NamedTuple):
    record: Record
    unscored_reason: str
    """Why a win entered no score table of 1993. It is empty if the win did enter one, or if that needs no saying."""
    is_first_loss: bool
    """True for the first game that this player has ever lost."""


class LastGame:
    """Remembers the last finished game. A new deal does not forget that game, because a stray click can deal."""

    def __init__(self, referee: Referee, profile: Profile) -> None:
        self._referee = referee
        self._profile = profile
        self.finished: FinishedGame | None = None

    @property
    def filed(self) -> LastFiled | None:
        """The game's standing in the history, once it has entered the history."""
        last_filed = self._profile.filing.last_filed
        if self.finished and last_filed and last_filed.record is self.finished.record:
            return last_filed
        return None

    @property
    def unscored_reason(self) -> str:
        return self.finished.unscored_reason if self.finished else ""

    def remember(self, record: Record, unscored_reason: str) -> None:
        settings = self._profile.settings
        is_first_loss = not record.game.won and not settings.value.has_lost_before
        if is_first_loss:
            settings.change(has_lost_before=True)
        self.finished = FinishedGame(record, unscored_reason, is_first_loss)

    def follow_referee(self) -> None:
        """Forget the game if another game has had its first move."""
        record = self._referee.record
        if self.finished and record is not self.finished.record and record.started:
            self.finished = None

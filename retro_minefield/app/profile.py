"""The profile: all that belongs to the player and not to one game."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from retro_minefield.app.fairplay import FairPlay
from retro_minefield.app.settings import SharedSettingsFile
from retro_minefield.field.clock import local_day, seconds_since_1970
from retro_minefield.records.days import DaysFile
from retro_minefield.records.filing import FilingQueue
from retro_minefield.records.history import History, history_in
from retro_minefield.storage.playerfolder import PlayerFolder


class Profile(PlayerFolder):
    """The player's folder, with the shared settings and the history that it holds.

    The command makes one profile and gives it to each game, so the games cannot disagree about any of this.
    """

    def __init__(
        self,
        path: Path,
        overrides: Mapping[str, Any] | None = None,
        *,
        read_only: bool = False,
        wall_clock: Callable[[], int] = seconds_since_1970,
    ) -> None:
        """`overrides` are shared settings for this run, which are not saved. `wall_clock` dates the games."""
        super().__init__(path, read_only=read_only)
        self.wall_clock = wall_clock
        self.filing = FilingQueue(self)
        self.fair_play = FairPlay(self)
        self._overrides = overrides or {}

    @cached_property
    def settings(self) -> SharedSettingsFile:
        """The shared settings.

        They are read on first use. Reading sets a damaged file aside, and a game may turn writing off before that.
        """
        return SharedSettingsFile(self, self._overrides)

    @cached_property
    def days(self) -> DaysFile:
        """The first tries at the daily fields. They too are read on first use."""
        return DaysFile(self)

    def today(self) -> date:
        return local_day(self.wall_clock())

    @property
    def history(self) -> History:
        return history_in(self)

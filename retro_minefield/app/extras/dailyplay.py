"""Starts the field of a day, and keeps the player's first try at it up to date."""

from datetime import date
from functools import partial
from typing import Any

from retro_minefield.app.profile import Profile
from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.record import Origin, Record, Win
from retro_minefield.field.squareset import SquareSet
from retro_minefield.records.days import FirstTry
from retro_minefield.records.gamestore import GameStore
from retro_minefield.referee.dailyfield import daily_deal, day_of_field
from retro_minefield.referee.events import GameBegan, GameEvent
from retro_minefield.referee.referee import Referee
from retro_minefield.registry import GAMES
from retro_minefield.screen.dialoghost import DialogHost
from retro_minefield.screen.widgets.base import nothing


class DailyPlay:
    """The daily fields, as one of the games plays them."""

    def __init__(self, referee: Referee, games: GameStore, profile: Profile, ui: DialogHost[Any]) -> None:
        self._referee = referee
        self._games = games
        self._profile = profile
        self._ui = ui
        self._first_try: tuple[str, Record] | None = None
        """The identity and the record of the first try that was played last. The store forgets a game when it ends."""

    def play_today(self) -> None:
        self.play(self._profile.today())

    def play(self, day: date, to_beat: Win | None = None) -> None:
        """Go on with the day's first try if that is unfinished, or else start the day's field.

        `to_beat` comes from a code of that field. A game that has begun already does not get it.
        """
        referee = self._referee
        self._profile.days.read_again()
        first = self._profile.days.value.of(day)
        if not first.is_unfinished:
            self._start(first, to_beat)
        elif referee.record.deal.day == day and self.counts(referee.record):
            referee.return_to_game()
            referee.unpause()
        elif record := self._games.load_unfinished(first.identity):
            referee.begin(record, Action.RESUME)
        else:
            play_anyway = partial(self._start, first, to_beat)
            self._ui.ask("First try", self._where_to_finish(first), {"Play": play_anyway, "Cancel": nothing})

    def open_day_of(self, mines: SquareSet) -> date | None:
        """Return the recent or coming day whose field has these mines, unless its first try has ended."""
        day = day_of_field(mines, self._profile.today())
        if day is None:
            return None
        self._profile.days.read_again()
        return None if self._profile.days.value.of(day).outcome else day

    def count_as_help(self, mines: SquareSet) -> None:
        """Enter help for the day, and say so, if a board or a replay from outside shows the mines of a daily field."""
        if day := self.open_day_of(mines):
            self._profile.days.enter_help(day)
            self._profile.notices.add(
                f"This shows the mines of the daily field of {day}. Your first try at that field counts as with help."
            )

    def counts(self, record: Record) -> bool:
        """Tell whether a game on a daily field is the day's first try, or will be from its first move."""
        day = record.deal.day
        assert day is not None
        first = self._profile.days.value.of(day)
        if first.identity is None:
            return day <= self._profile.today()
        if self._first_try is None:
            return False
        identity, counted_record = self._first_try
        return record is counted_record and identity == first.identity

    def on_event(self, event: GameEvent) -> None:
        """Follow the game. Call this after the `GameStore` has had the event."""
        current = self._games.current
        if not (current and isinstance(event, GameBegan | Entry)):
            return
        identity, record = current
        day = record.deal.day
        if day is None:
            return
        days = self._profile.days
        days.follow_game(identity, record, self._profile.today())
        first = days.value.of(day)
        if identity == first.identity:
            self._first_try = current
        is_in_play = record is self._referee.record and not record.game.over
        if is_in_play and self.counts(record) and first.helped and not record.game.helped:
            self._referee.enter(Action.COACH)  # Then the history lists the game as helped too.

    def follow_referee(self) -> None:
        """Count the replay of a daily field as help, because it shows the mines."""
        replay = self._referee.replay
        if replay and replay.record.deal.day:
            self._profile.days.enter_help(replay.record.deal.day)

    def _start(self, first: FirstTry, to_beat: Win | None) -> None:
        deal = daily_deal(first.day)._replace(to_beat=to_beat)
        self._referee.play_given(deal._replace(origin=Origin.PLAYED_BEFORE) if first.identity else deal)

    def _where_to_finish(self, first: FirstTry) -> str:
        if first.game != self._referee.spec.rules.game and first.game in GAMES:
            place = f"You began it in {GAMES[first.game].title}, and can go on with it there."
        else:
            place = "It is open in another window, or it was not saved."
        return f"Your first try at the field of {first.day} is not finished. {place} A new try does not count."

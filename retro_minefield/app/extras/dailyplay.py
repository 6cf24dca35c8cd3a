"""Starts the field of a day, and keeps the player's first try at it up to date."""

from datetime import date
from functools import partial
from typing import Any

from retro_minefield.app.profile import Profile
from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.record import Origin, Record
from retro_minefield.records.days import FirstTry
from retro_minefield.records.gamestore import GameStore
from retro_minefield.referee.dailyfield import daily_deal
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

    def play(self, day: date) -> None:
        """Go on with the day's first try if that is unfinished, or else start the day's field."""
        referee = self._referee
        self._profile.days.read_again()
        first = self._profile.days.value.of(day)
        if not first.is_unfinished:
            self._start(first)
        elif referee.record.deal.day == day and self.counts(referee.record):
            referee.return_to_game()
            referee.unpause()
        elif record := self._games.load_unfinished(first.identity):
            referee.begin(record, Action.RESUME)
        else:
            play_anyway = partial(self._start, first)
            self._ui.ask("First try", self._where_to_finish(first), {"Play": play_anyway, "Cancel": nothing})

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

    def _start(self, first: FirstTry) -> None:
        deal = daily_deal(first.day)
        self._referee.play_given(deal._replace(origin=Origin.PLAYED_BEFORE) if first.identity else deal)

    def _where_to_finish(self, first: FirstTry) -> str:
        if first.game != self._referee.spec.rules.game and first.game in GAMES:
            place = f"You began it in {GAMES[first.game].title}, and can go on with it there."
        else:
            place = "It is open in another window, or it was not saved."
        return f"Your first try at the field of {first.day} is not finished. {place} A new try does not count."

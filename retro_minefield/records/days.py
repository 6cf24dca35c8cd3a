"""`daily.json`: the first try at each daily field, which is the try that counts.

This is not a part of the history. A try must be known to every window from its first move, long before it is filed, and
clearing the history must not give the player a second first try.
"""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from retro_minefield.field.game import Outcome
from retro_minefield.field.record import Record
from retro_minefield.registry import GameId
from retro_minefield.storage.playerfolder import PlayerFolder

DAYS_FILE = "daily.json"
_ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class FirstTry:
    """How one day stands. Saved files hold these field names."""

    day: date
    identity: str | None = None
    """The identity of the game that counts, or None until a move has been made on the day's field."""
    game: GameId | None = None
    late: bool = False
    """True if the first move came after the day."""
    helped: bool = False
    """True if the player had help, also before the first move or in another game on the same field."""
    outcome: Outcome | None = None
    milliseconds: int = 0
    """The time of the result, once there is an `outcome`."""

    @property
    def is_unfinished(self) -> bool:
        return self.identity is not None and self.outcome is None

    @property
    def adds_to_run(self) -> bool:
        return self.outcome is Outcome.WON and not self.late


@dataclass(frozen=True)
class Days:
    """The content of the file."""

    tries: tuple[FirstTry, ...] = ()

    def of(self, day: date) -> FirstTry:
        return next((first for first in reversed(self.tries) if first.day == day), FirstTry(day))

    def with_try(self, first: FirstTry) -> "Days":
        others = [other for other in self.tries if other.day != first.day]
        return Days(tuple(sorted([*others, first], key=lambda each: each.day)))

    def run(self, today: date) -> int:
        """Return how many days in a row were cleared in time. Today breaks the run only once it is lost."""
        lengths = self._run_lengths()
        if self.of(today).outcome:
            return lengths.get(today, 0)
        return lengths.get(today - _ONE_DAY, 0)

    @property
    def longest_run(self) -> int:
        return max(self._run_lengths().values(), default=0)

    def _run_lengths(self) -> dict[date, int]:
        """Return for each day that was cleared in time how long the run was on that day."""
        lengths: dict[int, int] = {}
        for number in sorted(first.day.toordinal() for first in self.tries if first.adds_to_run):
            lengths[number] = lengths.get(number - 1, 0) + 1
        return {date.fromordinal(number): length for number, length in lengths.items()}


class DaysFile:
    """The days as this window knows them, and the file that all windows share."""

    def __init__(self, folder: PlayerFolder) -> None:
        self._saves = folder.saves
        self._document = folder.open_document(DAYS_FILE, Days())

    @property
    def value(self) -> Days:
        return self._document.value

    def read_again(self) -> None:
        self._document.read_again()

    def follow_game(self, identity: str, record: Record, today: date) -> None:
        """Bring a day up to date with a game on its field. The first game with a move becomes the day's first try."""
        day = record.deal.day
        assert day is not None
        game = record.game
        this_try = FirstTry(day, helped=game.helped or game.penalty > 0)
        if record.started and day <= today:
            this_try = replace(this_try, identity=identity, game=record.rules.game, late=day < today)
        if this_try.identity and game.over:
            this_try = replace(this_try, outcome=game.outcome, milliseconds=game.time + game.penalty)
        self._enter(this_try)

    def enter_help(self, day: date) -> None:
        """Note that the player has learnt about a day's mines. That matters only if its first try has not ended."""
        self._enter(FirstTry(day, helped=True))

    def _enter(self, news: FirstTry) -> None:
        """The merging is done again under the file's lock, so only one of two windows can get the first try."""
        known = self.value.of(news.day)
        if _merged(known, news) != known:
            self._document.edit(lambda days: days.with_try(_merged(days.of(news.day), news)))
            self._saves.run(self._document.save, "The daily field's result is")


def _merged(known: FirstTry, news: FirstTry) -> FirstTry:
    """Return how a day stands after news of a game on its field. A result never changes."""
    if known.outcome:
        return known
    helped = known.helped or news.helped
    if news.identity is None:
        return replace(known, helped=helped)
    if known.identity is None:
        return replace(news, helped=helped)
    if news.identity == known.identity:
        return replace(news, helped=helped, late=known.late)
    # Another try shows where mines are, while the first try still waits to be finished.
    return replace(known, helped=True)

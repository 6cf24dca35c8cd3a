"""Kinds of game, and the totals that the history keeps for each kind.

3BV is the fewest clicks that clear a field. The *rate* is 3BV a second, and *efficiency* (IOE) is 3BV for each click.
"""

from typing import NamedTuple

from retro_minefield.field.entries import Action
from retro_minefield.field.luck import Grade, Luck
from retro_minefield.field.measures import Measures
from retro_minefield.field.record import Record
from retro_minefield.field.rules import Chord
from retro_minefield.registry import GameId


class GameKind(NamedTuple):
    """A game, a field and a way of playing, with the totals of all such games. It is a row of the table `kinds`."""

    id: int | None
    """None until the first game of this kind has been filed."""
    game: GameId
    columns: int
    rows: int
    mines: int
    way: str
    games: int = 0
    wins: int = 0
    streak: int = 0
    longest_streak: int = 0
    best_time: int | None = None
    best_rate: float | None = None
    bbbv_of_wins: int = 0
    clicks_of_wins: int = 0
    last_game: int = 0

    @property
    def way_words(self) -> list[str]:
        """The words of `way`, one by one."""
        return self.way.split(", ") if self.way else []

    def is_same_kind(self, other: "GameKind") -> bool:
        """Tell whether both have the same game, field and way of playing, whatever their totals."""
        same_field = (self.columns, self.rows, self.mines) == (other.columns, other.rows, other.mines)
        return same_field and self.game == other.game and self.way == other.way

    @property
    def efficiency(self) -> float | None:
        """The efficiency of all the wins together."""
        return self.bbbv_of_wins / self.clicks_of_wins if self.clicks_of_wins else None

    def with_game(self, measures: Measures, *, won: bool) -> "GameKind":
        """Return the totals after one more game."""
        if not won:
            return self._replace(games=self.games + 1, streak=0)
        times = [time for time in (self.best_time, measures.milliseconds) if time is not None]
        rates = [rate for rate in (self.best_rate, measures.rate) if rate]
        # The 3BV of a huge field is not counted, so its clicks would only spoil the efficiency.
        clicks = measures.clicks if measures.bbbv else 0
        return self._replace(
            games=self.games + 1,
            wins=self.wins + 1,
            streak=self.streak + 1,
            longest_streak=max(self.longest_streak, self.streak + 1),
            best_time=min(times),
            best_rate=max(rates, default=None),
            bbbv_of_wins=self.bbbv_of_wins + measures.solved,
            clicks_of_wins=self.clicks_of_wins + clicks,
        )


def kind_of(record: Record) -> GameKind:
    """Return the kind that a game belongs to, with no totals."""
    game = record.game
    return GameKind(None, record.rules.game, game.grid.columns, game.grid.rows, len(game.field.mines), way_of(record))


def way_of(record: Record) -> str:
    """Return the words that set a game apart from others on the same field. A plain game of 1993 has none.

    The history stores these words and `history --json` prints them, so neither they nor their order may change.
    """
    rules = record.rules
    luck = record.deal.luck
    has_chorded = any(entry.action is Action.OPEN_AROUND for entry in record.entries)
    # The game that is won by marking had no chords in 1993, and always had the `?`. So only there are these news.
    applies = {
        "classic": rules.classic,
        "helped": record.game.helped,
        "no-guess": luck.no_guess,
        **{grade.name.lower(): luck.grade is grade for grade in Grade},
        "fair": luck is Luck.FAIR,
        "known": not record.deal.is_new_to_player,
        "chords": rules.won_by_marking and (rules.chords is not Chord.NOTHING or has_chorded),
        "no ?": rules.won_by_marking and not rules.doubts,
        "countdown": rules.countdown is not None,
        "daily": record.deal.day is not None,
    }
    words = [word for word in applies if applies[word]]
    words += dict.fromkeys(hazard.value.lower() for hazard in rules.hazards)
    return ", ".join(words)

"""The few words that the Extras put in a game's bar. Minerva's has room for 39 letters."""

from functools import lru_cache

from retro_minefield.field.clock import SECOND, seconds_text
from retro_minefield.field.entries import PLAYERS_MOVES, Action
from retro_minefield.field.game import Game
from retro_minefield.field.measures import Measures, measures_of, two_places
from retro_minefield.field.record import Record

RESUME = "Extras > Resume has your last game"
OF_HELP: dict[Action | None, str] = {
    Action.RESUME: "Resumed, off the score tables",
    Action.UNDO: "Your move, off the score tables",
}
_MOST_LIVE_SQUARES = 10_000
_STUCK_SECONDS = range(20, 30)


@lru_cache(maxsize=1)
def _measures(game: Game, revision: int) -> Measures:
    return measures_of(game)


def live_rate(game: Game, time: int) -> str:
    """The whole field's 3BV is left out, because it would tell the player something."""
    if game.grid.area > _MOST_LIVE_SQUARES:
        return f"Clicks {game.clicks:,}"
    rate = _measures(game, game.revision)._replace(milliseconds=time).rate
    return f"3BV/s {two_places(rate)}   Clicks {game.clicks}"


def personal_best(game: Game, best_time: int | None, best_rate: float | None) -> str:
    """Against the bests until then. A first win beats nothing."""
    if not game.won or best_time is None:
        return ""
    measures = _measures(game, game.revision)
    if measures.milliseconds < best_time:
        return f"Personal best: {seconds_text(measures.milliseconds)} s, was {seconds_text(best_time)}"
    if measures.rate and best_rate and measures.rate > best_rate:
        return f"Personal best: {two_places(measures.rate)} 3BV/s, was {two_places(best_rate)}"
    return ""


def for_the_stuck(record: Record) -> str:
    """For a while, when the player has made no move for long. A countdown has more urgent things to say."""
    last = next((entry.time for entry in reversed(record.entries) if entry.action in PLAYERS_MOVES), 0)
    stuck = (record.clock - last) // SECOND in _STUCK_SECONDS and record.game.safe_squares_left
    return "Stuck? F4 asks the coach" if stuck and record.rules.countdown is None else ""

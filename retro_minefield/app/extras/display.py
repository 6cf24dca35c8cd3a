"""What the Extras put on a game's field and in its bar. Minerva's bar has room for 39 letters."""

from functools import lru_cache

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.odds import OddsOverlay
from retro_minefield.app.extras.panel import PanelSlot
from retro_minefield.app.fieldview import FieldViewState
from retro_minefield.field.clock import SECOND, seconds_text
from retro_minefield.field.entries import PLAYERS_MOVES, Action
from retro_minefield.field.game import Game
from retro_minefield.field.measures import Measures, measures_of, two_places
from retro_minefield.field.record import Record
from retro_minefield.records.totals import GameKind
from retro_minefield.referee.modes import LookingAtLoss, Over, Studying
from retro_minefield.referee.referee import Referee

_RESUME_CAPTION = "Extras > Resume has your last game"
_HELP_CAPTIONS = {
    Action.RESUME: "Resumed, off the score tables",
    Action.UNDO: "Your move, off the score tables",
}
"""One of these stands in the bar from the moment of that help until the next move."""
_MOST_SQUARES_FOR_A_RATE = 10_000
_STUCK_SECONDS = range(20, 30)
"""The coach is pointed out while the last move lies this far back."""


def field_view_state(referee: Referee, panels: PanelSlot, odds: OddsOverlay) -> FieldViewState:
    """Return what the field shows now: the game on the screen, with the open panel's highlights and the odds."""
    panel = panels.visible
    game = referee.shown_game
    # The ticks and mines of the odds would drown those of a note. Before a safe start the odds are all zero.
    hides_odds = (panel and panel.note.highlights) or game.next_is_sure_to_be_safe
    coach = None if hides_odds else odds.coach
    return FieldViewState(
        game,
        highlights=panel.highlights if panel else {},
        odds=coach.odds if coach else None,
        time=referee.time_shown,
        revealing=not isinstance(referee.mode, LookingAtLoss | Studying),
        paused=referee.is_paused,
        pointer=panel.pointer if panel else None,
    )


def headline(app: AppInterface) -> str:
    """Return words for the bar that come before the game's own, or nothing."""
    referee = app.referee
    last_filed = app.profile.filing.last_filed
    if isinstance(referee.mode, Over) and last_filed and last_filed.record is referee.record:
        return _personal_best(referee.game, last_filed.totals_before)
    if referee.clock.running:
        is_on_their_own = app.ui.idle and not app.panels.note and not app.odds.is_on
        return "Stuck? F4 asks the coach" if is_on_their_own and _seems_stuck(referee.record) else ""
    if not referee.is_playing:
        return ""
    entries = referee.record.entries
    if entries and entries[-1].action in _HELP_CAPTIONS:
        return _HELP_CAPTIONS[entries[-1].action]
    return _RESUME_CAPTION if app.games.should_offer_resume else ""


def extras_caption(app: AppInterface) -> str:
    """Return words for the bar about the Extra that is in use, or nothing."""
    referee = app.referee
    if referee.is_dealing:
        return "Dealing"
    if referee.replay:
        return referee.replay.caption
    coach = app.odds.coach
    under_pointer = app.field.cell_at(app.ui.pointer)
    if referee.is_studying and not (coach and under_pointer in coach.position.covered):
        return "A position: F4 coach, Esc leaves"
    if coach:
        return coach.odds_text(under_pointer)
    if app.profile.settings.value.live_rate and referee.game.moves and not referee.game.over:
        return _live_rate(referee.game, referee.time_shown)
    return ""


@lru_cache(maxsize=1)
def _measures(game: Game, revision: int) -> Measures:
    """Measure a game only once for each state of its field. The revision is here to key the cache."""
    return measures_of(game)


def _live_rate(game: Game, time: int) -> str:
    """The whole field's 3BV is left out, because it would tell the player something about the mines."""
    if game.grid.area > _MOST_SQUARES_FOR_A_RATE:
        return f"Clicks {game.clicks:,}"
    rate = _measures(game, game.revision)._replace(milliseconds=time).rate
    return f"3BV/s {two_places(rate)}   Clicks {game.clicks}"


def _personal_best(game: Game, before: GameKind) -> str:
    """Compare a game with the bests of its kind until then. A first win beats nothing."""
    if not game.won or before.best_time is None:
        return ""
    measures = _measures(game, game.revision)
    title = "Best with help" if game.helped else "Personal best"
    if measures.milliseconds < before.best_time:
        return f"{title}: {seconds_text(measures.milliseconds)} s, was {seconds_text(before.best_time)}"
    if measures.rate and before.best_rate and measures.rate > before.best_rate:
        return f"{title}: {two_places(measures.rate)} 3BV/s, was {two_places(before.best_rate)}"
    return ""


def _seems_stuck(record: Record) -> bool:
    """A game with a countdown never counts as stuck, because its bar has more urgent things to say."""
    last_move = next((entry.time for entry in reversed(record.entries) if entry.action in PLAYERS_MOVES), 0)
    seconds_idle = (record.clock - last_move) // SECOND
    return seconds_idle in _STUCK_SECONDS and record.game.safe_squares_left > 0 and record.rules.countdown is None

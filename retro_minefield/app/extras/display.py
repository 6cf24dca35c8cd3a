"""What the Extras put on a game's field and in its bar. Minerva's bar has room for 39 letters."""

from functools import lru_cache

from retro_minefield.app.extras.codewords import race_label, time_to_beat
from retro_minefield.app.extras.dailywords import daily_label
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.odds import OddsOverlay
from retro_minefield.app.extras.panel import PanelSlot
from retro_minefield.app.fieldview import FieldViewState
from retro_minefield.field.clock import SECOND, seconds_text
from retro_minefield.field.entries import Action
from retro_minefield.field.game import Game
from retro_minefield.field.luck import Luck
from retro_minefield.field.measures import Measures, measures_of, two_places
from retro_minefield.field.record import Origin, Record, Win
from retro_minefield.plurals import ordinal
from retro_minefield.records.filing import LastFiled
from retro_minefield.records.totals import GameKind
from retro_minefield.referee.modes import LookingAtLoss, Over, Studying
from retro_minefield.referee.referee import Referee

RESUME_CAPTION = "Unfinished game: see Extras > Resume"
_COACH_CAPTION = "Stuck in a game? F4 asks the coach"
_OPEN_THE_REST_CAPTION = "To win, open the other squares too"
_HELP_CAPTIONS = {
    Action.RESUME: "Resumed, off the score tables",
    Action.UNDO: "Your move, off the score tables",
}
"""The bar's caption for each kind of help. It is shown from the moment of that help until the next move."""
_MOST_SQUARES_FOR_A_RATE = 10_000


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
    finished = app.last_game.finished
    if isinstance(referee.mode, Over):
        if referee.game.won:
            return _given_label(app) or _praise(referee.game, app.last_game.filed)
        return _given_label(app) if referee.record.deal.to_beat else ""
    if referee.clock.running or not referee.is_playing:
        return ""
    if label := _given_label(app):
        return label
    if finished and finished.is_first_loss:
        return _COACH_CAPTION
    entries = referee.record.entries
    if entries and entries[-1].action in _HELP_CAPTIONS:
        return _HELP_CAPTIONS[entries[-1].action]
    if app.games.should_offer_resume:
        return RESUME_CAPTION
    return "" if referee.record.started else _how_to_start(referee.record)


def _given_label(app: AppInterface) -> str:
    """Return the words that name a given field, or nothing for any other field.

    They follow from the deal, so a game that is resumed has them too.
    """
    record = app.referee.record
    deal = record.deal
    if deal.to_beat:
        return race_label(record, deal.to_beat)
    if deal.origin is Origin.CODE and not record.started:
        return "A code, with no time to beat"
    return daily_label(app, deal.day) if deal.day else ""


def _how_to_start(record: Record) -> str:
    """Return words for a new game whose luck is not as dealt, because its field looks like any other."""
    deal = record.deal
    if deal.luck is Luck.FAIR:
        return "Fair: only a needless guess loses"
    if record.awaits_mines:
        return "No guess needed. Start anywhere"
    return "No guess needed. Use the open corner" if deal.no_guess and deal.start else ""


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
    if referee.is_playing and _has_only_marked(referee.record):
        return _OPEN_THE_REST_CAPTION
    if app.profile.settings.value.live_rate and referee.game.moves and not referee.game.over:
        return _live_rate(referee.game, referee.time_shown, referee.record.deal.to_beat)
    return _given_label(app) if referee.is_playing else ""


def _has_only_marked(record: Record) -> bool:
    """Tell whether a modern game has all its marks, which would win in the Minefield of 1993 but does not win here."""
    game = record.game
    is_modern = game.rules.classic or record.deal.day is not None
    return is_modern and not game.rules.won_by_marking and len(game.field.flags) == len(game.field.mines) > 0


@lru_cache(maxsize=1)
def _measures(game: Game, revision: int) -> Measures:
    """Measure a game only once for each state of its field. The revision is here to key the cache."""
    return measures_of(game)


def _live_rate(game: Game, time: int, to_beat: Win | None) -> str:
    """The whole field's 3BV is left out, because it would tell the player something about the mines."""
    if game.grid.area > _MOST_SQUARES_FOR_A_RATE:
        return f"Clicks {game.clicks:,}"
    rate = None
    if time >= SECOND:  # Before that, the first click alone would give a rate in the hundreds.
        rate = _measures(game, game.revision)._replace(milliseconds=time).rate
    beside_the_rate = time_to_beat(to_beat) if to_beat else f"Clicks {game.clicks}"
    return f"3BV/s {two_places(rate)}   {beside_the_rate}"


def _praise(game: Game, filed: LastFiled | None) -> str:
    """Return words for a win that beats a personal best, or that was on a classic field. Other wins get none."""
    if filed and (best := _personal_best(game, filed.totals_before)):
        return best
    if not game.rules.classic:
        return ""
    cleared = f"Cleared in {seconds_text(game.time + game.penalty)} s"
    if game.helped:
        return f"{cleared}, with help"
    if filed is None or filed.place is None:
        return f"{cleared}!"
    if filed.place == 1:
        return f"{cleared}, your first win!"
    return f"{cleared}, your {ordinal(filed.place)} best!"


def _personal_best(game: Game, before: GameKind) -> str:
    """Compare a win with the bests of its kind until then. A first win beats nothing."""
    if before.best_time is None:
        return ""
    measures = _measures(game, game.revision)
    title = "Best with help" if game.helped else "Personal best"
    if measures.milliseconds < before.best_time:
        return f"{title}: {seconds_text(measures.milliseconds)} s, was {seconds_text(before.best_time)}"
    if measures.rate and before.best_rate and round(measures.rate, 2) > round(before.best_rate, 2):
        return f"{title}: {two_places(measures.rate)} 3BV/s, was {two_places(before.best_rate)}"
    return ""

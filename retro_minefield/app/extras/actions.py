"""What each command of the Extras menu does, and when it can be chosen."""

from collections.abc import Callable
from functools import partial

from retro_minefield.app.extras.commands import ExtrasCommand, SwitchTo
from retro_minefield.app.extras.dialogs.calendar import open_calendar
from retro_minefield.app.extras.dialogs.display import open_display_dialog
from retro_minefield.app.extras.dialogs.history import open_history
from retro_minefield.app.extras.dialogs.share import open_share_dialog
from retro_minefield.app.extras.dialogs.waystoplay import open_ways_to_play
from retro_minefield.app.extras.help import confirm_if_scored
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.panels.coach import ask_coach
from retro_minefield.app.extras.panels.lastgame import look_into_last_game, show_last_game
from retro_minefield.app.extras.panels.legend import LegendPanel
from retro_minefield.app.extras.panels.loss import explain_loss
from retro_minefield.app.extras.panels.review import start_review
from retro_minefield.app.fairplay import has_score_at_stake
from retro_minefield.field.record import Record
from retro_minefield.registry import other_games
from retro_minefield.screen.menus import CommandId, MenuCommand, MenuCommands
from retro_minefield.screen.widgets.base import Callback, nothing

_ABOUT_THE_LAST_GAME = (
    ExtrasCommand.LAST_GAME,
    ExtrasCommand.EXPLAIN_LOSS,
    ExtrasCommand.REVIEW,
    ExtrasCommand.WATCH_REPLAY,
)


def extras_commands(app: AppInterface) -> MenuCommands:
    """Return the commands of the Extras as they stand at this moment, by their ids."""
    referee = app.referee
    has_field = not referee.is_dealing
    commands: dict[CommandId, MenuCommand] = {
        ExtrasCommand.WAYS_TO_PLAY: MenuCommand(partial(open_ways_to_play, app)),
        ExtrasCommand.TODAYS_FIELD: MenuCommand(app.daily.play_today),
        ExtrasCommand.CALENDAR: MenuCommand(partial(open_calendar, app), enabled=has_field),
        ExtrasCommand.EXPLAIN_MOVE: MenuCommand(
            partial(_explain_move, app), enabled=referee.is_playing or referee.is_studying
        ),
        ExtrasCommand.SHOW_ODDS: MenuCommand(partial(_toggle_odds, app), checked=app.odds.is_on),
        ExtrasCommand.SCHOOL: MenuCommand(app.school.open, enabled=has_field),
        ExtrasCommand.NEW_GAME: MenuCommand(referee.deal),
        ExtrasCommand.UNDO: MenuCommand(partial(_undo, app), enabled=referee.can_undo),
        ExtrasCommand.REDO: MenuCommand(referee.redo, enabled=referee.can_redo),
        ExtrasCommand.RESUME: MenuCommand(app.resume, enabled=app.games.can_resume),
        ExtrasCommand.HISTORY: MenuCommand(partial(open_history, app), enabled=has_field),
        ExtrasCommand.TOP_TEN: MenuCommand(partial(open_history, app, app.last_game.filed), enabled=has_field),
        ExtrasCommand.SHARE: MenuCommand(partial(open_share_dialog, app), enabled=has_field),
        ExtrasCommand.DISPLAY: MenuCommand(partial(open_display_dialog, app)),
        **_last_game_commands(app),
    }
    if referee.replay:
        commands[ExtrasCommand.REVIEW] = MenuCommand(partial(start_review, app, referee.replay.record))
    for game in other_games(app.game_id):
        commands[SwitchTo(game.id)] = MenuCommand(partial(app.switch_to, game.id))
    return commands


def _last_game_commands(app: AppInterface) -> MenuCommands:
    finished = app.last_game.finished
    if finished is None or app.referee.is_dealing:
        return dict.fromkeys(_ABOUT_THE_LAST_GAME, MenuCommand(nothing, enabled=False))

    def looking_with(look: Callable[[Record], object]) -> Callback:
        return partial(look_into_last_game, app, finished, look)

    is_lost = not finished.record.game.won
    return {
        ExtrasCommand.LAST_GAME: MenuCommand(partial(show_last_game, app, finished)),
        ExtrasCommand.EXPLAIN_LOSS: MenuCommand(looking_with(partial(explain_loss, app)), enabled=is_lost),
        ExtrasCommand.REVIEW: MenuCommand(looking_with(partial(start_review, app))),
        ExtrasCommand.WATCH_REPLAY: MenuCommand(looking_with(app.referee.watch)),
    }


def _explain_move(app: AppInterface) -> None:
    costs_a_score = has_score_at_stake(app.referee) and not app.referee.is_studying
    confirm_if_scored(app, costs_a_score, "The coach", partial(ask_coach, app))


def _undo(app: AppInterface) -> None:
    def undo() -> None:
        # A countdown can run out while the question stands.
        if app.referee.can_undo:
            app.referee.undo()

    confirm_if_scored(app, has_score_at_stake(app.referee), "Undoing a move", undo)


def _toggle_odds(app: AppInterface) -> None:
    """The odds stay on for later games too, so the question is asked even if this game has no score to lose."""
    referee = app.referee

    def toggle() -> None:
        app.odds.toggle()
        if referee.is_playing or referee.is_studying:
            app.panels.close()
            if app.odds.is_on:
                app.panels.open(LegendPanel(app))

    may_be_scored = referee.dealer.deals_by_chance or has_score_at_stake(referee)
    costs_a_score = not app.odds.is_on and not referee.is_studying and may_be_scored
    confirm_if_scored(app, costs_a_score, "Seeing the odds", toggle)

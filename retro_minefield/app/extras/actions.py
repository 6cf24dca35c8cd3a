"""What each command of the Extras menu does, and when it can be chosen."""

from functools import partial

from retro_minefield.app.extras.commands import ExtrasCommand, SwitchTo
from retro_minefield.app.extras.dialogs.display import open_display_dialog
from retro_minefield.app.extras.dialogs.history import open_history
from retro_minefield.app.extras.dialogs.share import open_share_dialog
from retro_minefield.app.extras.dialogs.waystoplay import open_ways_to_play
from retro_minefield.app.extras.help import confirm_if_scored
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.panels.coach import ask_coach
from retro_minefield.app.extras.panels.lastgame import show_results
from retro_minefield.app.extras.panels.legend import LegendPanel
from retro_minefield.app.extras.panels.loss import explain_loss
from retro_minefield.app.extras.panels.review import start_review
from retro_minefield.app.fairplay import has_score_at_stake
from retro_minefield.registry import other_games
from retro_minefield.screen.menus import CommandId, MenuCommand, MenuCommands


def extras_commands(app: AppInterface) -> MenuCommands:
    """Return the commands of the Extras as they stand at this moment, by their ids."""
    referee = app.referee
    is_over = referee.game.over and not referee.is_studying
    is_lost = is_over and not referee.game.won
    has_field = not referee.is_dealing
    commands: dict[CommandId, MenuCommand] = {
        ExtrasCommand.WAYS_TO_PLAY: MenuCommand(partial(open_ways_to_play, app)),
        ExtrasCommand.EXPLAIN_MOVE: MenuCommand(
            partial(_explain_move, app), enabled=referee.is_playing or referee.is_studying
        ),
        ExtrasCommand.SHOW_ODDS: MenuCommand(partial(_toggle_odds, app), checked=app.odds.is_on),
        ExtrasCommand.EXPLAIN_LOSS: MenuCommand(partial(explain_loss, app, referee.record), enabled=is_lost),
        ExtrasCommand.REVIEW: MenuCommand(
            partial(start_review, app, referee.shown_record), enabled=is_over or referee.replay is not None
        ),
        ExtrasCommand.SCHOOL: MenuCommand(app.school.open, enabled=has_field),
        ExtrasCommand.NEW_GAME: MenuCommand(referee.deal),
        ExtrasCommand.UNDO: MenuCommand(partial(_undo, app), enabled=referee.can_undo),
        ExtrasCommand.REDO: MenuCommand(referee.redo, enabled=referee.can_redo),
        ExtrasCommand.RESUME: MenuCommand(app.resume, enabled=app.games.can_resume),
        ExtrasCommand.RESULTS: MenuCommand(partial(show_results, app), enabled=is_over),
        ExtrasCommand.WATCH_REPLAY: MenuCommand(partial(referee.watch, referee.record), enabled=is_over),
        ExtrasCommand.HISTORY: MenuCommand(partial(open_history, app), enabled=has_field),
        ExtrasCommand.SHARE: MenuCommand(partial(open_share_dialog, app), enabled=has_field),
        ExtrasCommand.DISPLAY: MenuCommand(partial(open_display_dialog, app)),
    }
    for game in other_games(app.game_id):
        commands[SwitchTo(game.id)] = MenuCommand(partial(app.switch_to, game.id))
    return commands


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

    costs_a_score = not app.odds.is_on and not referee.is_studying and referee.dealer.deals_by_chance
    confirm_if_scored(app, costs_a_score, "Seeing the odds", toggle)

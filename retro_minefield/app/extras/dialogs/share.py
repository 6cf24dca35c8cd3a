"""The Share dialog, which copies the field to the clipboard."""

from functools import partial

from retro_minefield.app.extras.help import confirm_if_scored
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.pasting import telling_trouble
from retro_minefield.app.fairplay import has_score_at_stake
from retro_minefield.field.entries import Action
from retro_minefield.files.errors import FormatError
from retro_minefield.records.sharing import board_text, position_text
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.program import AskForPaste, Copy
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback

_HELP = """\
A board has the mines, for others to play.
A position has what you see, to ask about.

Ctrl+V pastes either. You can also drop a
board, a position or a replay on the window."""


def open_share_dialog(app: AppInterface) -> None:
    app.ui.build_and_open(partial(_share_dialog, app))


def _share_dialog(app: AppInterface, widgets: WidgetFactory[D]) -> D:
    ui = app.ui
    paste = ui.closing(lambda: ui.requests.append(AskForPaste()))
    answers: dict[str, Callback] = {
        "Copy Position": ui.closing(partial(_copy_position, app)),
        "Copy Board": ui.closing(partial(_ask_and_copy_board, app)),
        "Paste": paste,
        "Close": ui.close,
    }
    dialog = widgets.dialog("Share", widgets.label(_HELP), answers=answers)
    dialog.tree.keys["ctrl+v"] = paste
    return dialog


def _copy_position(app: AppInterface) -> None:
    with telling_trouble(app):
        app.ui.requests.append(Copy(position_text(app.referee.shown_game)))


def _ask_and_copy_board(app: AppInterface) -> None:
    referee = app.referee
    costs_a_score = referee.shown_record is referee.record and has_score_at_stake(referee)
    confirm_if_scored(app, costs_a_score, "Seeing the board", partial(_copy_board, app))


def _copy_board(app: AppInterface) -> None:
    """A board shows every mine, so copying the board of a game in progress counts as help."""
    referee = app.referee
    with telling_trouble(app):
        if referee.is_studying:
            raise FormatError("a position's mines are not known, so it has no board")
        app.ui.requests.append(Copy(board_text(referee.shown_record)))
        if referee.is_playing or referee.is_paused:
            referee.enter(Action.COACH)

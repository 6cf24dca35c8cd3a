"""The Share dialog, which copies the game on the screen to the clipboard, or pastes another player's game."""

from functools import partial

from retro_minefield.app.extras.copying import copy_board, copy_code, copy_position
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.program import AskForPaste
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback

_HELP = """\
A code is one line. A friend can play this very game
from it, and try to beat your time if you have won.

A position shows only what you see now.
A board shows every mine.

Ctrl+V pastes any of the three. You can also drop
a file with one of them, or a replay, on the window."""


def open_share_dialog(app: AppInterface) -> None:
    app.ui.build_and_open(partial(_share_dialog, app))


def _share_dialog(app: AppInterface, widgets: WidgetFactory[D]) -> D:
    ui = app.ui
    paste = ui.closing(lambda: ui.requests.append(AskForPaste()))
    answers: dict[str, Callback] = {
        "Copy Code": ui.closing(lambda: copy_code(app, app.referee.shown_record)),
        "Copy Position": ui.closing(partial(copy_position, app)),
        "Copy Board": ui.closing(lambda: copy_board(app, app.referee.shown_record)),
        "Paste": paste,
        "Close": ui.close,
    }
    dialog = widgets.dialog("Share", widgets.label(_HELP), answers=answers)
    dialog.tree.keys["ctrl+v"] = paste
    return dialog

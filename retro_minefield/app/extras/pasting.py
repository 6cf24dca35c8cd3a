"""Takes in what is pasted or dropped on the window.

A *code* holds another player's game, and a *board* only its mines. Both start a new game. A *position* has only what a
player sees, and is opened for study. A dropped replay is watched.
"""

from functools import partial
from pathlib import Path

from retro_minefield.app.extras.codeplay import check_code, play_code
from retro_minefield.app.extras.help import confirm_if_scored
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.panels.position import PositionPanel
from retro_minefield.app.extras.trouble import telling_trouble
from retro_minefield.boards import position
from retro_minefield.boards.board import read_board_or_grid
from retro_minefield.boards.grids import TextGrid
from retro_minefield.field.record import Record
from retro_minefield.files.disk import read_file
from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.files.text import decode_text
from retro_minefield.records.codes import find_code
from retro_minefield.records.exchange import is_replay, load_replay
from retro_minefield.records.sharing import mines_of, record_showing
from retro_minefield.records.shown import ShownField
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.events import Dropped, Event, Pasted
from retro_minefield.screen.program import AskForPaste
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.layout import Row
from retro_minefield.solver.position import position_from
from retro_minefield.solver.words import capitalised

_MARK_SIGN = "X"
_COUNT_DIGITS = 5


def handle_paste(app: AppInterface, event: Event) -> None:
    """Act on pasted text, a dropped file, or the key that asks for the clipboard.

    Nothing is taken in behind a dialog, because the dialog may be about the game in progress.
    """
    if app.ui.dialogs or app.referee.is_dealing:
        return
    app.ui.close_menu()
    match event:
        case Pasted(text):
            with telling_trouble(app), prefix_errors("The clipboard"):
                if not text.strip():
                    raise FormatError("it holds no text")
                _open_code_or_field(app, text.encode(errors="replace"))
        case Dropped(path):
            open_file(app, path)
        case _:
            app.ui.requests.append(AskForPaste())


def open_file(app: AppInterface, path: Path) -> None:
    """Open a replay, a code, a board or a position, or tell the player why the file cannot be opened."""
    with telling_trouble(app):
        if is_replay(path):
            _watch(app, load_replay(path, app.game_id))
            return
        with prefix_errors(path.name or path):
            data = read_file(path, position.MAX_BYTES)
            if path.suffix.lower() == ".mbf":
                _open_field(app, data)  # Its bytes can spell the start of a code by chance.
            else:
                _open_code_or_field(app, data)


def _show_as_help(app: AppInterface, shown: ShownField, what: str, show: Callback) -> None:
    """Show a field from outside. If that helps with a game in progress, ask first, and enter the help in that game."""
    fair_play = app.profile.fair_play

    def count_and_show() -> None:
        with telling_trouble(app):
            fair_play.count_as_help(shown)
            show()

    confirm_if_scored(app, fair_play.may_cost_a_score(shown), what, count_and_show)


def _watch(app: AppInterface, record: Record) -> None:
    """Show a replay in the game that it was played in."""

    def show() -> None:
        app.daily.count_as_help(record.deal.mines)
        if record.rules.game == app.game_id:
            app.referee.watch(record)
        else:
            app.switch_to(record.rules.game, replay=record)

    _show_as_help(app, ShownField.replay(record), "A replay of this field", show)


def _study(app: AppInterface, record: Record) -> None:
    def show() -> None:
        app.referee.study(record)
        app.panels.open(PositionPanel(app.referee))

    _show_as_help(app, ShownField.position(record.game), "Studying any position, in any window,", show)


def _open_code_or_field(app: AppInterface, data: bytes) -> None:
    if challenge := find_code(decode_text(data)):
        check_code(challenge, app.check_board, app.profile.today())
        play_code(app, challenge)
    else:
        _open_field(app, data)


def _open_field(app: AppInterface, data: bytes) -> None:
    found = read_board_or_grid(data)
    if isinstance(found, TextGrid):
        _open_position(app, position.position_from_grid(found))
    else:
        mines = mines_of(found.mines)
        app.check_board(mines)
        app.daily.count_as_help(mines)
        app.referee.dealer.board = mines
        app.referee.deal()
    if found.remarks:
        app.ui.tell("Share", " ".join(f"{capitalised(remark)}." for remark in found.remarks))


def _open_position(app: AppInterface, grid: TextGrid) -> None:
    if grid.mines is None:
        app.ui.build_and_open(partial(_mine_count_dialog, app, grid))
    else:
        _study(app, record_showing(position_from(grid.rows, grid.mines), app.game_id))


def _mine_count_dialog(app: AppInterface, grid: TextGrid, widgets: WidgetFactory[D]) -> D:
    """Ask how many mines a position has. If the count cannot be right, the dialog stays open."""
    marks = sum(row.count(_MARK_SIGN) for row in grid.rows)
    count_box = widgets.number_box(marks, _COUNT_DIGITS)

    def accept() -> None:
        with telling_trouble(app), prefix_errors("with that many"):
            record = record_showing(position_from(grid.rows, int(count_box.text or 0)), app.game_id)
            app.ui.close()
            _study(app, record)

    question = widgets.label(f"How many mines are on this {len(grid.rows[0])}x{len(grid.rows)} field?")
    answer = Row(widgets.label("Mines, marked or not:"), count_box, gap=widgets.gap.width)
    return widgets.dialog("Position", question, answer, answers={"Open": accept, "Cancel": app.ui.close})

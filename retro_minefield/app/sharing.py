"""Fields in and out of the window: the clipboard, and files that are dropped on it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from retro_minefield.app.extras import Extras
from retro_minefield.boards import board, position
from retro_minefield.boards.grids import TextGrid
from retro_minefield.field.entries import Action
from retro_minefield.field.record import Record
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.disk import read_file
from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.records.exchange import REPLAY_SUFFIXES, load_replay
from retro_minefield.records.sharing import board_text, position_text, record_showing
from retro_minefield.referee.dealer import mines_of
from retro_minefield.referee.referee import Mode, Referee
from retro_minefield.screen.dialoghost import D, DialogHost
from retro_minefield.screen.program import AskForPaste, Copy, Request
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.layout import Row
from retro_minefield.solver.position import position_from
from retro_minefield.solver.words import capitalised

_HELP = """\
A board has the mines, for others to play.
A position has what you see, to ask about.

Ctrl+V pastes either. You can also drop a
board, a position or a replay on the window."""


class Sharing:
    def __init__(
        self,
        desk: DialogHost[Any],
        referee: Referee,
        extras: Extras,
        requests: list[Request],
        check_board: Callable[[SquareSet], None],
        watch: Callable[[Record], None],
    ) -> None:
        self._desk, self._referee, self._extras, self._requests = desk, referee, extras, requests
        self._check_board, self._watch = check_board, watch

    def dialog(self, kit: WidgetFactory[D]) -> D:
        desk, referee = self._desk, self._referee
        at_stake = referee.shown_record is referee.record and referee.record.scorable and not referee.game.over
        answers: dict[str, Callback] = {
            "Copy Position": desk.closing(self._copy_position),
            "Copy Board": desk.closing(self._extras.asking(at_stake, "Seeing the board", self._copy_board)),
            "Paste": desk.closing(lambda: self._requests.append(AskForPaste())),
            "Close": desk.close,
        }
        dialog = kit.dialog("Share", kit.label(_HELP), answers=answers)
        dialog.tree.keys["ctrl+v"] = answers["Paste"]
        return dialog

    def paste(self, text: str) -> None:
        def open_text() -> None:
            if not text.strip():
                raise FormatError("it holds no text")
            self._open(text.encode(errors="replace"))

        self._telling_trouble("The clipboard", open_text)

    def drop(self, path: Path) -> None:
        if path.suffix.lower() in REPLAY_SUFFIXES:
            self._telling_trouble("", lambda: self._watch(load_replay(path, self._referee.order.rules.game)))
        else:
            self._telling_trouble(path.name, lambda: self._open(read_file(path, position.MAX_BYTES)))

    def _telling_trouble(self, source: str, command: Callback) -> None:
        try:
            command()
        except FormatError as error:
            self._desk.tell("Share", capitalised(f"{source}: {error}".removeprefix(": ").rstrip(".") + "."))

    def _copy_position(self) -> None:
        self._telling_trouble("", lambda: self._requests.append(Copy(position_text(self._referee.shown_game))))

    def _copy_board(self) -> None:
        def copy() -> None:
            if referee.studied:
                raise FormatError("a position's mines are not known, so it has no board")
            self._requests.append(Copy(board_text(referee.shown_record)))
            if referee.mode in (Mode.PLAYING, Mode.PAUSED):
                referee.enter(Action.COACH)

        referee = self._referee
        self._telling_trouble("", copy)

    def _open(self, data: bytes) -> None:
        found = board.read_board_or_grid(data)
        if isinstance(found, TextGrid):
            self._open_position(position.position_from_grid(found))
            self._tell_remarks(found.remarks)
            return
        self._check_board(mines := mines_of(found.mines))
        self._referee.dealer.board = mines
        self._referee.deal()
        self._tell_remarks(found.remarks)

    def _tell_remarks(self, remarks: list[str]) -> None:
        if remarks:
            self._desk.tell("Share", " ".join(f"{capitalised(remark)}." for remark in remarks))

    def _open_position(self, grid: TextGrid) -> None:
        if grid.mines is None:
            self._desk.build_and_open(lambda kit: self._question(kit, grid))
        else:
            self._extras.study(record_showing(position_from(grid.rows, grid.mines), self._referee.order.rules.game))

    def _question(self, kit: WidgetFactory[D], grid: TextGrid) -> D:
        def accept() -> None:
            """A count that cannot be leaves the question standing."""
            with prefix_errors("with that many"):
                self._open_position(grid._replace(mines=int(box.text or 0)))
            self._desk.close()

        box = kit.number_box(sum(row.count("X") for row in grid.rows), 5)
        line = Row(kit.label("Mines, marked or not:"), box, gap=kit.gap.width)
        answers: dict[str, Callback] = {"Open": lambda: self._telling_trouble("", accept), "Cancel": self._desk.close}
        question = kit.label(f"How many mines has this position of {len(grid.rows[0])}x{len(grid.rows)}?")
        return kit.dialog("Position", question, line, answers=answers)

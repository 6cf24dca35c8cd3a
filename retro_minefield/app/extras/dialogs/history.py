"""The History window: each kind of game with its totals, that kind's games, and a chart of its wins.

A *kind* is a field and a way of playing, such as 30x16 with 99 mines and no guessing.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from retro_minefield.app.extras.dialogs.chart import MOST_DOTS, Chart
from retro_minefield.app.extras.exporting import export_to_folder
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.panels.review import start_review
from retro_minefield.field.clock import date_text, seconds_text
from retro_minefield.field.measures import two_places
from retro_minefield.field.record import Record
from retro_minefield.files.errors import FormatError
from retro_minefield.records.history import FiledGame
from retro_minefield.records.totals import TOTALS_TITLES, GameKind, totals_of
from retro_minefield.registry import GAMES
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, nothing
from retro_minefield.screen.widgets.layout import Align, Row
from retro_minefield.screen.widgets.listbox import Line, ListColumn
from retro_minefield.storage.folder import SaveError

T = TypeVar("T")

_FIELD, _WAY, _GAMES, _WINS, _STREAK, _BEST, _RATE, _EFFICIENCY = TOTALS_TITLES
_KIND_COLUMNS = [
    ListColumn(_FIELD, 9, Align.START),
    ListColumn(_WAY, 14, Align.START),
    ListColumn(_GAMES, 6),
    ListColumn(_WINS, 6),
    ListColumn(_STREAK, 7),
    ListColumn(_BEST, 8),
    ListColumn(_RATE, 6),
    ListColumn(_EFFICIENCY, 5),
]
_GAME_COLUMNS = [
    ListColumn("Played", 16, Align.START),
    ListColumn("", 4),
    ListColumn("Seconds", 8),
    ListColumn("3BV/s", 6),
]
_KINDS_IN_VIEW = 4
_GAMES_IN_VIEW = 8
_SUMMARY_LETTERS = 71
_FORMATS = {"Replay": ".replay", "EVF": ".evf", "Board": ".txt", "MBF": ".mbf"}
_FORMAT_HELP = "A replay holds everything.\nEVF is for other minesweepers.\nBoard and MBF hold only the mines."


def open_history(app: AppInterface) -> None:
    app.ui.build_and_open(lambda widgets: HistoryWindow(app, widgets).dialog)


class HistoryWindow(Generic[D]):
    """Lists what was played in this game. It reads only the rows in view, so a long history opens at once."""

    def __init__(self, app: AppInterface, widgets: WidgetFactory[D]) -> None:
        self._app = app
        self._history = app.profile.history
        self._kinds: list[GameKind] = []
        self.kinds, kinds_with_scroller = widgets.list_box(_KIND_COLUMNS, _KINDS_IN_VIEW, self._show_kind)
        self.games, games_with_scroller = widgets.list_box(_GAME_COLUMNS, _GAMES_IN_VIEW, lambda index: None)
        self.games.stretches = False
        games_with_scroller.stretches = False
        self.summary = widgets.label("", heading=True, letters=_SUMMARY_LETTERS)
        self.chart = Chart(widgets, games_with_scroller.size.height)
        lower_half = Row(games_with_scroller, self.chart, gap=widgets.gap.width)
        self.dialog = widgets.dialog("History", kinds_with_scroller, self.summary, lower_half, answers=self._buttons())
        self._load()

    def _buttons(self) -> dict[str, Callback]:
        app = self._app
        buttons: dict[str, Callback] = {
            "Watch": partial(self._close_and_use, app.referee.watch),
            "Review": partial(self._close_and_use, partial(start_review, app)),
            "Play again": partial(self._close_and_use, app.referee.deal_again),
        }
        if not app.profile.read_only:
            buttons["Export..."] = self._ask_for_format
            buttons["Clear..."] = self._ask_to_clear
        buttons["Close"] = app.ui.close
        return buttons

    def _read(self, query: Callable[[], list[T]]) -> list[T]:
        """Return the rows of a query. If the history cannot be read, tell the player and return no rows."""
        try:
            return query()
        except FormatError as error:
            self._app.profile.notices.add(f"{error}.")
            return []

    def _load(self) -> None:
        self._kinds = [kind for kind in self._read(self._history.kinds) if kind.game == self._app.game_id]
        lines = [Line(totals_of(kind)) for kind in self._kinds]
        self.kinds.show(len(lines), lambda indices: [lines[index] for index in indices], selected=0)
        if self._kinds:
            self._show_kind(0)
        else:
            self.games.show(0, lambda indices: [])
            self.summary.text = "Every game that you finish will be here."
            self.chart.wins = ()

    def _show_kind(self, index: int) -> None:
        kind = self._kinds[index]
        self.games.show(kind.games, lambda indices: list(map(_line_of, self._games_at(kind, indices))), selected=0)
        dots = min(kind.wins, MOST_DOTS)
        evenly_spread = [1 + dot * (kind.wins - 1) // max(1, dots - 1) for dot in range(dots)]
        self.chart.wins = self._read(lambda: self._history.games(kind, evenly_spread, wins=True))
        percent_won = 100 * kind.wins // max(1, kind.games)
        summary = f"{percent_won}% won, {kind.streak} in a row now. {kind.way.capitalize()}"
        self.summary.text = self.summary.font.shortened(summary, self.summary.size.width)

    def _games_at(self, kind: GameKind, indices: Sequence[int]) -> list[FiledGame]:
        """Return the games on these lines of the list, in which the newest game is on line 0."""
        numbers = [kind.games - index for index in indices]
        oldest_first = self._read(lambda: self._history.games(kind, numbers))
        return oldest_first[::-1]

    def _selected_record(self) -> Record | None:
        if self.kinds.selected is None or self.games.selected is None:
            return None
        games = self._games_at(self._kinds[self.kinds.selected], [self.games.selected])
        records = self._read(lambda: [self._history.record(game.id) for game in games])
        return records[0] if records else None

    def _close_and_use(self, use: Callable[[Record], object]) -> None:
        if record := self._selected_record():
            self._app.ui.close()
            use(record)

    def _ask_for_format(self) -> None:
        record = self._selected_record()
        if not record:
            return
        ui = self._app.ui
        answers = {name: ui.closing(partial(self._export, record, suffix)) for name, suffix in _FORMATS.items()}
        answers["Cancel"] = ui.close
        ui.build_and_open(lambda widgets: widgets.dialog("Export", widgets.label(_FORMAT_HELP), answers=answers))

    def _export(self, record: Record, suffix: str) -> None:
        profile = self._app.profile
        name_pattern = self._app.game_id + "-{}" + suffix
        profile.notices.add(export_to_folder(record, profile.path / "exports", name_pattern))

    def _ask_to_clear(self) -> None:
        question = f"Erase every game of {GAMES[self._app.game_id].title} from the history? The score tables stay."
        self._app.ui.ask("Clear the history", question, {"Erase": self._clear, "Cancel": nothing})

    def _clear(self) -> None:
        try:
            self._history.clear(self._app.game_id)
        except SaveError as error:
            self._app.profile.notices.add(str(error))
        self._load()


def _line_of(game: FiledGame) -> Line:
    cells = [
        date_text(game.finished),
        game.outcome_text,
        seconds_text(game.milliseconds),
        two_places(game.measures.rate),
    ]
    return Line(cells, stands_out=game.won)

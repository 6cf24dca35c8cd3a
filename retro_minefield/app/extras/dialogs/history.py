"""The History window: each kind of game, that kind's games by date or as a top ten, and a chart of its wins.

A *kind* is a field and a way of playing, such as 30x16 with 99 mines and no guessing.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from retro_minefield.app.extras.commands import ExtrasCommand
from retro_minefield.app.extras.copying import copy_code
from retro_minefield.app.extras.dialogs.chart import Chart, wins_to_plot
from retro_minefield.app.extras.dialogs.historylists import GameList, KindList, Order
from retro_minefield.app.extras.dialogs.historysummary import Description, Totals, congratulation
from retro_minefield.app.extras.dialogs.savedfiles import open_saved_files
from retro_minefield.app.extras.dialogs.tabs import Tabs
from retro_minefield.app.extras.exporting import EXPORTS_FOLDER, export_to_folder
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.panels.review import start_review
from retro_minefield.field.record import Record
from retro_minefield.files.errors import FormatError
from retro_minefield.records.filing import LastFiled
from retro_minefield.records.history import FiledGame
from retro_minefield.records.kindnames import descriptions
from retro_minefield.records.totals import GameKind
from retro_minefield.registry import GAMES
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget, nothing
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.layout import Align, Column, Row
from retro_minefield.storage.folder import SaveError

T = TypeVar("T")

_GAP = 4
"""The pixels between the parts of the window. With Minerva's usual gap, the window would not fit on its screen."""
_SPEED_HELP = "3BV/s is your speed: the clicks that a field needs, divided by the time."
_NO_GAMES = "Every game that you finish will be here, with a top ten for each field."
_CLEAR = "Clear..."
_COPY_CODE = "Copy code"
_FORMATS = {"Replay": ".replay", "EVF": ".evf", "Board": ".txt", "MBF": ".mbf"}
_FORMAT_HELP = "A replay holds everything.\nEVF is for other minesweepers.\nBoard and MBF hold only the mines."


class HistoryView(NamedTuple):
    """Where in the History the window opens. By default that is at the newest game."""

    kind: GameKind | None = None
    order: Order = Order.BY_DATE
    game: FiledGame | None = None
    top_kind_line: int = 0
    top_game_line: int = 0
    new_win: LastFiled | None = None
    """A win that has just entered the top ten. The window congratulates the player while that game is chosen."""


def open_history(app: AppInterface, top_ten_of: LastFiled | None = None) -> None:
    """Open the History at the newest game, or else on the top ten of a game that has just been filed."""
    view = HistoryView()
    if top_ten_of:
        new_win = top_ten_of if top_ten_of.place else None
        view = HistoryView(top_ten_of.totals_before, Order.BY_TIME, top_ten_of.game, new_win=new_win)
    _open_at(app, view)


def _open_at(app: AppInterface, view: HistoryView) -> None:
    app.ui.build_and_open(lambda widgets: HistoryWindow(app, widgets, view).dialog)


def _small_button(widgets: WidgetFactory[D], label: str, command: Callback) -> Button:
    """Return a button for which the row of answers has no room. Tab must still reach it in every look."""
    button = widgets.small_button(label, command, len(label))
    button.focusable = True
    button.focus_by_tab_only = True
    button.return_presses = True
    return button


class HistoryWindow(Generic[D]):
    """Shows what was played in this game. The lower half is about the kind that is chosen in the upper list."""

    def __init__(self, app: AppInterface, widgets: WidgetFactory[D], view: HistoryView) -> None:
        self._app = app
        self._history = app.profile.history
        self._new_win = view.new_win
        kinds = [kind for kind in self._read(self._history.kinds) if kind.game == app.game_id]
        self._kinds = KindList(widgets, kinds, self._show_kind)
        self._description = Description(widgets)
        tab_labels = {order: order.value for order in Order}
        self._tabs = Tabs(widgets, tab_labels, view.order, self._show_games)
        self._games = GameList(widgets, self._read_games, self._show_chosen_game)
        self._totals = Totals(widgets)
        lower_half = self._build_lower_half(widgets)

        game_answers = self._game_answers()
        answers = dict(game_answers)
        if not app.profile.read_only:
            answers[_CLEAR] = self._ask_to_clear
        answers["Close"] = app.ui.close
        content = Column(self._kinds.widget, self._description, lower_half, gap=_GAP)
        self.dialog = widgets.dialog("History", content, answers=answers, default=0 if kinds else len(answers) - 1)
        self._game_buttons = self._buttons_named([*game_answers, _COPY_CODE])

        if kinds:
            self.dialog.tree.keys.update(left=partial(self._tabs.step, -1), right=partial(self._tabs.step, 1))
            self._go_to(view)
        else:
            self._description.show([_NO_GAMES])
            for button in self._buttons_named([*game_answers, _COPY_CODE, _CLEAR, *tab_labels.values()]):
                button.enabled = False

    def _build_lower_half(self, widgets: WidgetFactory[D]) -> Widget:
        gap = _GAP // 2
        calendar = _small_button(widgets, "Calendar...", partial(self._app.run, ExtrasCommand.CALENDAR))
        buttons = Row(self._tabs, calendar, gap=widgets.gap.width)
        left = Column(buttons, self._games.widget, gap=gap, align=Align.START)
        left.stretches = False
        sharing = Row(
            _small_button(widgets, _COPY_CODE, self._copy_code),
            _small_button(widgets, "Open file...", partial(open_saved_files, self._app)),
            gap=widgets.gap.width,
        )
        self._chart = Chart(widgets, height=left.size.height - sharing.size.height - self._totals.size.height - 2 * gap)
        right = Column(sharing, self._chart, self._totals, gap=gap, align=Align.START)
        return Row(left, right, gap=widgets.gap.width)

    def _game_answers(self) -> dict[str, Callback]:
        """Return the buttons that need a chosen game."""
        app = self._app
        answers: dict[str, Callback] = {
            "Watch": partial(self._visit, app.referee.watch),
            "Review": partial(self._visit, partial(start_review, app)),
            "Retry": self._play_again,
        }
        if not app.profile.read_only:
            answers["Export..."] = self._ask_for_format
        return answers

    def _buttons_named(self, labels: Collection[str]) -> list[Button]:
        widgets = self.dialog.tree.root.walk()
        return [widget for widget in widgets if isinstance(widget, Button) and widget.label in labels]

    # Reading

    def _read(self, query: Callable[[], list[T]]) -> list[T]:
        """Return the rows of a query. If the history cannot be read, tell the player and return no rows."""
        try:
            return query()
        except FormatError as error:
            self._app.profile.notices.add(f"{error}.")
            return []

    def _read_games(self, kind: GameKind, order: Order, lines: range) -> list[FiledGame]:
        if order is Order.BY_TIME:
            return self._read(lambda: self._history.fastest_wins(kind, lines))
        numbers = [kind.games - line for line in lines]
        oldest_first = self._read(lambda: self._history.games(kind, numbers))
        return oldest_first[::-1]

    def _read_chosen_record(self) -> Record | None:
        game = self._games.chosen
        records = self._read(lambda: [self._history.record(game.id)]) if game else []
        return records[0] if records else None

    # Showing

    def _go_to(self, view: HistoryView) -> None:
        if view.kind and self._kinds.select(view.kind, view.top_kind_line):
            self._show_kind(view.game, view.top_game_line)
            self.dialog.tree.set_focus(self._games.box)
        else:
            self._show_kind()

    def _show_kind(self, game: FiledGame | None = None, top_line: int = 0) -> None:
        if kind := self._kinds.chosen:
            self._totals.show(kind)
            self._chart.wins = self._read(lambda: self._history.games(kind, wins_to_plot(kind.wins), wins=True))
            self._chart.best_time = kind.best_time
            self._games.show(kind, self._tabs.chosen, game, top_line)

    def _show_games(self, order: Order) -> None:
        if kind := self._kinds.chosen:
            self._games.show(kind, order, self._games.chosen)

    def _show_chosen_game(self) -> None:
        kind = self._kinds.chosen
        assert kind is not None
        game = self._games.chosen
        self._chart.chosen = game
        for button in self._game_buttons:
            button.enabled = game is not None
        wordings = descriptions(kind)
        if self._new_win and game == self._new_win.game:
            wordings = [f"{congratulation(self._new_win)}\n{text}" for text in wordings]
        else:
            wordings.insert(0, f"{wordings[0]}\n{_SPEED_HELP}")
        self._description.show(wordings)

    # The buttons

    def _visit(self, start: Callable[[Record], object]) -> None:
        """Start a replay or a review of the chosen game. Closing that opens the History as it is now."""
        record = self._read_chosen_record()
        if not record:
            return
        view = HistoryView(
            kind=self._kinds.chosen,
            order=self._tabs.chosen,
            game=self._games.chosen,
            top_kind_line=self._kinds.box.top.value,
            top_game_line=self._games.top_line_with_chosen_game,
            new_win=self._new_win,
        )
        self._app.ui.close()
        start(record)
        self._app.panels.come_back_to(partial(_open_at, self._app, view))

    def _play_again(self) -> None:
        if record := self._read_chosen_record():
            self._app.ui.close()
            self._app.referee.deal_again(record)

    def _copy_code(self) -> None:
        if record := self._read_chosen_record():
            copy_code(self._app, record)

    def _ask_for_format(self) -> None:
        record = self._read_chosen_record()
        if not record:
            return
        ui = self._app.ui
        answers = {name: ui.closing(partial(self._export, record, suffix)) for name, suffix in _FORMATS.items()}
        answers["Cancel"] = ui.close
        ui.build_and_open(lambda widgets: widgets.dialog("Export", widgets.label(_FORMAT_HELP), answers=answers))

    def _export(self, record: Record, suffix: str) -> None:
        profile = self._app.profile
        name_pattern = self._app.game_id + "-{}" + suffix
        profile.notices.add(export_to_folder(record, profile.path / EXPORTS_FOLDER, name_pattern))

    def _ask_to_clear(self) -> None:
        title = GAMES[self._app.game_id].title
        question = (
            f"Erase every game of {title} from the history, with its top tens?"
            " The score tables of 1993 stay, and so does the calendar."
        )
        self._app.ui.ask("Clear the history", question, {"Erase": self._clear, "Cancel": nothing})

    def _clear(self) -> None:
        try:
            self._history.clear(self._app.game_id)
        except SaveError as error:
            self._app.profile.notices.add(str(error))
        self._app.ui.close()
        open_history(self._app)

"""The History window: each kind of game with its totals, its games, and its progress."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from retro_minefield.app.dialogs.chart import MOST_DOTS, Chart
from retro_minefield.app.results import save_as
from retro_minefield.field.clock import date_text, seconds_text
from retro_minefield.field.measures import two_places
from retro_minefield.field.record import Record
from retro_minefield.files.errors import FormatError
from retro_minefield.records.history import TOTALS, FiledGame, GameKind, History, totals_of
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.dialoghost import D, DialogHost
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, nothing
from retro_minefield.screen.widgets.layout import Align, Row
from retro_minefield.screen.widgets.listbox import Line, ListColumn
from retro_minefield.storage.folder import SaveError

T = TypeVar("T")

_KINDS = [
    ListColumn(title, letters, Align.START if index < 2 else Align.END)
    for index, (title, letters) in enumerate(zip(TOTALS, (9, 14, 6, 6, 7, 8, 6, 5), strict=True))
]
_GAMES = [ListColumn("Played", 16, Align.START), ListColumn("", 4), ListColumn("Seconds", 8), ListColumn("3BV/s", 6)]
_FORMATS = {"Replay": ".replay", "EVF": ".evf", "Board": ".txt", "MBF": ".mbf"}
_FORMAT_HELP = "A replay holds everything.\nEVF is for other minesweepers.\nBoard and MBF hold only the mines."
_LETTERS = 71


class HistoryWindow(Generic[D]):
    def __init__(
        self,
        kit: WidgetFactory[D],
        desk: DialogHost[Any],
        history: History,
        referee: Referee,
        review: Callable[[Record], None],
        exports: Path | None,
        tell: Callable[[str], None],
    ) -> None:
        """Without a folder for `exports`, it writes nothing at all."""
        self._desk, self._history, self._exports, self._tell = desk, history, exports, tell
        self._game = referee.order.rules.game
        self.kinds, kinds = kit.list_box(_KINDS, 4, self._choose_kind)
        self.games, games = kit.list_box(_GAMES, 8, lambda index: None)
        self.games.stretches = games.stretches = False
        self.summary, self.chart = kit.label("", heading=True, letters=_LETTERS), Chart(kit, games.size.height)
        answers: dict[str, Callback] = {
            "Watch": partial(self._with_record, lambda record: desk.closing(partial(referee.look_back, record))()),
            "Review": partial(self._with_record, lambda record: desk.closing(partial(review, record))()),
            "Play again": partial(
                self._with_record, lambda record: desk.closing(partial(referee.deal_again, record))()
            ),
        }
        if exports:
            answers |= {"Export...": partial(self._with_record, self._ask_for_format), "Clear...": self._ask_to_clear}
        parts = (kinds, self.summary, Row(games, self.chart, gap=kit.gap.width))
        self.dialog = kit.dialog("History", *parts, answers=answers | {"Close": desk.close})
        self._load()

    def _read(self, query: Callable[[], list[T]]) -> list[T]:
        try:
            return query()
        except FormatError as error:
            self._tell(f"{error}.")
            return []

    def _load(self) -> None:
        self._kinds = kinds = [kind for kind in self._read(self._history.kinds) if kind.game == self._game]
        self.kinds.show(len(kinds), lambda indices: [Line(totals_of(kinds[index])) for index in indices], 0)
        if kinds:
            self._choose_kind(0)
        else:
            self.games.show(0, lambda indices: [])
            self.summary.text, self.chart.wins = "Every game that you finish will be here.", ()

    def _choose_kind(self, index: int) -> None:
        kind = self._kinds[index]
        self.games.show(kind.games, lambda indices: [_line(game) for game in self._newest(kind, indices)], 0)
        dots = min(kind.wins, MOST_DOTS)
        evenly = [1 + dot * (kind.wins - 1) // max(1, dots - 1) for dot in range(dots)]
        self.chart.wins = self._read(partial(self._history.games, kind, evenly, wins=True))
        text = f"{100 * kind.wins // max(1, kind.games)}% won, {kind.streak} in a row now. {kind.way.capitalize()}"
        self.summary.text = self.summary.font.shortened(text, self.summary.size.width)

    def _newest(self, kind: GameKind, indices: range) -> list[FiledGame]:
        return self._read(partial(self._history.games, kind, [kind.games - index for index in indices]))[::-1]

    def _with_record(self, use: Callable[[Record], object]) -> None:
        kind, index = self.kinds.selected, self.games.selected
        if self._kinds and kind is not None and index is not None:
            chosen = self._newest(self._kinds[kind], range(index, index + 1))
            for record in self._read(lambda: [self._history.record(game.id) for game in chosen]):
                use(record)

    def _ask_for_format(self, record: Record) -> None:
        def save(suffix: str) -> None:
            if self._exports:
                self._tell(save_as(record, self._exports, f"{self._game}-{{}}{suffix}"))

        desk = self._desk
        answers = {name: desk.closing(partial(save, suffix)) for name, suffix in _FORMATS.items()} | {
            "Cancel": desk.close
        }
        desk.build_and_open(lambda kit: kit.dialog("Export", kit.label(_FORMAT_HELP), answers=answers))

    def _ask_to_clear(self) -> None:
        question = f"Erase every game of {self._game.capitalize()} from the history? The score tables stay."
        self._desk.ask("Clear the history", question, {"Erase": self._clear, "Cancel": nothing})

    def _clear(self) -> None:
        try:
            self._history.clear(self._game)
        except SaveError as error:
            self._tell(str(error))
        self._load()


def _line(game: FiledGame) -> Line:
    cells = (date_text(game.finished), "won" if game.won else "lost", seconds_text(game.milliseconds))
    return Line((*cells, two_places(game.measures.rate)), game.won)

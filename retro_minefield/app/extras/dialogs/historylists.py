"""The two lists of the History window: the kinds of game, and the games of the chosen kind."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from typing import Any

from retro_minefield.field.clock import date_text, seconds_text
from retro_minefield.field.measures import two_places
from retro_minefield.plurals import ordinal
from retro_minefield.records.history import TOP_PLACES, FiledGame
from retro_minefield.records.kindnames import field_names, way_names
from retro_minefield.records.totals import GameKind
from retro_minefield.screen.geometry import clamp
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.layout import Align
from retro_minefield.screen.widgets.listbox import Line, ListBox, ListColumn


class Order(Enum):
    """How the games of a kind are listed. The value is the label of its tab."""

    BY_DATE = "By date"
    """Every game, the newest first."""
    BY_TIME = "By time: top ten"
    """The wins, the fastest first. The top ten fill the list, and the slower wins follow."""


GameReader = Callable[[GameKind, Order, range], list[FiledGame]]
"""Returns the games that stand on some lines of a kind's list."""

_KIND_COLUMNS = [
    ListColumn("Field", 21, Align.START),
    ListColumn("Way of playing", 31, Align.START),
    ListColumn("Wins", 10, Align.START),
    ListColumn("Fastest", 7),
]
_KINDS_IN_VIEW = 4
_FIGURE_COLUMNS = [ListColumn("Seconds", 8), ListColumn("3BV/s", 6), ListColumn(" Played", 17, Align.START)]
_GAME_COLUMNS = {
    Order.BY_DATE: [ListColumn("Result", 6, Align.START), *_FIGURE_COLUMNS],
    Order.BY_TIME: [ListColumn("Place", 6), *_FIGURE_COLUMNS],
}


class KindList:
    """Has a line for each field and way of playing. `widget` is the list with its scroll bar."""

    def __init__(self, widgets: WidgetFactory[Any], kinds: Sequence[GameKind], on_choice: Callable[[], None]) -> None:
        self._kinds = kinds
        self.box, self.widget = widgets.list_box(_KIND_COLUMNS, _KINDS_IN_VIEW, lambda index: on_choice())
        self.box.show(len(kinds), lambda indices: [self._line_of(kinds[index]) for index in indices], selected=0)

    @property
    def chosen(self) -> GameKind | None:
        return None if self.box.selected is None else self._kinds[self.box.selected]

    def select(self, wanted: GameKind, top_line: int) -> bool:
        """Select a kind, and scroll to `top_line` or as near as shows that kind. Return whether the list has it."""
        for index, kind in enumerate(self._kinds):
            if kind.is_same_kind(wanted):
                self.box.selected = index
                self.box.top.move_to(top_line)
                self.box.top.bring_into_view(index)
                return True
        return False

    def _line_of(self, kind: GameKind) -> Line:
        wordings = [
            field_names(kind),
            way_names(kind),
            [f"{kind.wins:,} of {kind.games:,}", f"{kind.wins:,}"],
            ["-"] if kind.best_time is None else _with_fewer_decimals(seconds_text(kind.best_time)),
        ]
        return Line(_cells_that_fit(self.box, wordings))


class GameList:
    """Lists the games of one kind. It reads only the lines in view, so a long history opens at once."""

    def __init__(self, widgets: WidgetFactory[Any], read_games: GameReader, on_choice: Callback) -> None:
        self.chosen: FiledGame | None = None
        self._read_games = read_games
        self._on_choice = on_choice
        self._games_in_view: dict[int, FiledGame] = {}
        self._order = Order.BY_DATE
        self.box, self.widget = widgets.list_box(_GAME_COLUMNS[self._order], TOP_PLACES, self._choose_line)
        self.box.stretches = False
        self.widget.stretches = False

    @property
    def top_line_with_chosen_game(self) -> int:
        """The first line in view, or the nearest to it from which the chosen game is in view too."""
        selected = self.box.selected or 0
        return clamp(self.box.top.value, selected - self.box.top.page + 1, selected)

    def show(self, kind: GameKind, order: Order, wanted: FiledGame | None = None, top_line: int = 0) -> None:
        """List a kind's games from `top_line` on. Choose the wanted game if it is in view, or else the top line."""
        self._order = order
        self.box.columns = _GAME_COLUMNS[order]
        line_count = kind.games if order is Order.BY_DATE else max(kind.wins, TOP_PLACES)
        self.box.show(line_count, partial(self._lines_at, kind))
        if top_line:
            self.box.top.move_to(top_line)
        wanted_lines = [index for index, game in self._games_in_view.items() if wanted and game.id == wanted.id]
        self.box.selected = wanted_lines[0] if wanted_lines else self.box.top.value
        self._choose_line(self.box.selected)

    def _choose_line(self, index: int) -> None:
        self.chosen = self._games_in_view.get(index)
        self._on_choice()

    def _lines_at(self, kind: GameKind, indices: range) -> list[Line]:
        games = self._read_games(kind, self._order, indices)
        self._games_in_view = dict(zip(indices, games, strict=False))
        return [self._line_at(index) for index in indices]

    def _line_at(self, index: int) -> Line:
        """A place of the top ten that no win has taken yet has a line too."""
        game = self._games_in_view.get(index)
        if self._order is Order.BY_TIME:
            standing = [ordinal(index + 1), str(index + 1)]
            stands_out = index == 0
        else:
            standing = [game.outcome_text if game else ""]
            stands_out = game is not None and game.won
        if not game:
            return Line([standing[0], "-", "-", ""])
        seconds = _with_fewer_decimals(seconds_text(game.milliseconds))
        rate = _with_fewer_decimals(two_places(game.measures.rate))
        date = date_text(game.finished)
        day, _time = date.split()
        return Line(_cells_that_fit(self.box, [standing, seconds, rate, [f" {date}", f" {day}"]]), stands_out)


def _with_fewer_decimals(number: str) -> list[str]:
    """Return a number as it is, and then with one decimal less each time.

    >>> _with_fewer_decimals("12.34")
    ['12.34', '12.3', '12']
    """
    whole, _point, decimals = number.partition(".")
    return [f"{whole}.{decimals[:count]}" for count in range(len(decimals), 0, -1)] + [whole]


def _cells_that_fit(box: ListBox, wordings: Sequence[Sequence[str]]) -> list[str]:
    """Return for each column the first of its wordings that fits there."""
    letter_width = box.font.width("0")
    return [
        box.font.first_that_fits(choices, column.letters * letter_width)
        for column, choices in zip(box.columns, wordings, strict=True)
    ]

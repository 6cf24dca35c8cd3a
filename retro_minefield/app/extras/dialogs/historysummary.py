"""What the History window says about the chosen kind of game: a description in sentences, and its totals."""

from collections.abc import Sequence
from typing import Any

from retro_minefield.field.clock import seconds_text
from retro_minefield.field.measures import two_places
from retro_minefield.plurals import ordinal
from retro_minefield.records.filing import LastFiled
from retro_minefield.records.kindnames import field_names
from retro_minefield.records.totals import GameKind
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.layout import Row

_DESCRIPTION_LINES = 2
_DESCRIPTION_LETTERS = 72
_TOTALS_NAMES = ("Games won", "Wins in a row", "Top speed", "Efficiency")
_TOTALS_LETTERS = 14


class Description(Row):
    """Two lines of text, as wide as the window."""

    def __init__(self, widgets: WidgetFactory[Any]) -> None:
        blank_lines = "\n" * (_DESCRIPTION_LINES - 1)
        self._label = widgets.label(blank_lines, letters=_DESCRIPTION_LETTERS)
        self._label.stretches = True
        super().__init__(self._label)

    def show(self, wordings: Sequence[str]) -> None:
        """Show the first of the wordings that fits, or else as much as fits of the last."""
        for text in wordings:
            lines = self._label.font.wrap(text, self._label.size.width)
            self._label.text = "\n".join(lines[:_DESCRIPTION_LINES])
            if len(lines) <= _DESCRIPTION_LINES:
                return


class Totals(Row):
    """A small table of a kind's totals, with their names on the left."""

    def __init__(self, widgets: WidgetFactory[Any]) -> None:
        self._names = widgets.label("\n".join(_TOTALS_NAMES), heading=True)
        self._values = widgets.label("\n".join("-" for _ in _TOTALS_NAMES), letters=_TOTALS_LETTERS)
        super().__init__(self._names, self._values, gap=2 * widgets.gap.width)

    def show(self, kind: GameKind) -> None:
        share_won = f"{100 * kind.wins // max(1, kind.games)}%"
        wordings = [
            [f"{share_won} of {kind.games:,}", share_won],
            [f"{kind.streak:,}, best {kind.longest_streak:,}", f"{kind.streak:,}"],
            [f"{two_places(kind.best_rate)} 3BV/s" if kind.best_rate else "-", two_places(kind.best_rate)],
            [two_places(kind.efficiency)],
        ]
        font = self._values.font
        values = [font.first_that_fits(choices, self._values.size.width) for choices in wordings]
        self._values.text = "\n".join(values)


def congratulation(filed: LastFiled) -> str:
    """Return a line for a win that has just entered the top ten."""
    assert filed.place is not None
    if filed.totals_before.wins == 0:
        praise = "Your first win!"
    elif filed.place == 1:
        praise = "Your best time!"
    else:
        praise = f"{ordinal(filed.place)} place!"
    field = field_names(filed.totals_before)[0]
    return f"{praise} {field} cleared in {seconds_text(filed.game.milliseconds)} seconds."

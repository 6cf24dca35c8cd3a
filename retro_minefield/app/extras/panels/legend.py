"""The panel that explains the signs of Show Odds, when the player turns the odds on."""

from typing import Any

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.panel import Panel
from retro_minefield.app.fieldview import FieldView
from retro_minefield.app.note import Note
from retro_minefield.app.shading import Sign
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import CORNER
from retro_minefield.field.highlights import Highlight
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Align, Column, Row
from retro_minefield.solver.words import percent

_TEXT = "A small number on a covered square is its chance of a mine, in percent."
_SIGNS: dict[str, Sign] = {"safe": Highlight.SAFE, "mine": Highlight.MINE}


class LegendPanel(Panel):
    """Shows the signs of a safe square and of a mine, and gives the chance for the squares that have no sign."""

    def __init__(self, app: AppInterface) -> None:
        super().__init__(app.referee)
        self._app = app
        self.note = Note("Odds", _TEXT + _words_on_far_squares(app), figure=self._samples)

    def _samples(self, widgets: WidgetFactory[Any], width: int) -> Widget:
        pairs = [
            Row(_SampleSquare(self._app.field, sign), widgets.label(meaning), gap=widgets.gap.width // 2)
            for meaning, sign in _SIGNS.items()
        ]
        side_by_side = Row(*pairs, gap=2 * widgets.gap.width)
        return side_by_side if side_by_side.size.width <= width else Column(*pairs, gap=2, align=Align.START)


def _words_on_far_squares(app: AppInterface) -> str:
    """Return a sentence, after a space, on the covered squares that touch no number. Return "" if there are none."""
    coach = app.odds.coach
    if coach is None or app.referee.shown_game.next_is_sure_to_be_safe:
        return ""
    odds = coach.odds
    with_a_sign = odds.safe | odds.mines | {square for clue in odds.clues for square in clue.squares}
    chance = next((chance for square, chance in odds.chances.items() if square not in with_a_sign), None)
    if chance is None:
        return ""
    figure = percent(chance) if odds.exact else f"about {percent(chance)}"
    return f" Each covered square with no sign has a chance of {figure}."


class _SampleSquare(Widget):
    """A covered square with a sign on it, drawn as the game's field draws it."""

    def __init__(self, field: FieldView, sign: Sign) -> None:
        super().__init__(field.tile)
        self._pixels = field.tile_with_sign(CORNER, Tile.COVERED, sign)

    def paint(self, canvas: Canvas) -> None:
        canvas.tiles(self.box.origin, self.size, [[self._pixels]])

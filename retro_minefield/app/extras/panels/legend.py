"""The panel that explains the signs of Show Odds, when the player turns the odds on."""

from typing import Any

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.panel import Panel
from retro_minefield.app.fieldview import FieldView
from retro_minefield.app.note import Note
from retro_minefield.app.shading import Sign, shade_of
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import CORNER
from retro_minefield.field.highlights import Highlight
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Row

_TEXT = "A small figure is the chance of a mine, in percent. Away from the numbers, the denser the likelier."
_SIGNS: dict[str, Sign] = {
    "safe": Highlight.SAFE,
    "mine": Highlight.MINE,
    "33%": shade_of(0.33, written=True),
    "10%": shade_of(0.1),
    "25%": shade_of(0.25),
    "50%": shade_of(0.5),
}


class LegendPanel(Panel):
    """Shows a sample of each sign with its meaning."""

    def __init__(self, app: AppInterface) -> None:
        super().__init__(app.referee)
        self._app = app
        self.note = Note("Odds", _TEXT, figure=self._samples)

    def _samples(self, widgets: WidgetFactory[Any], width: int) -> Widget:
        pairs = [
            Row(_SampleSquare(self._app.field, sign), widgets.label(meaning), gap=widgets.gap.width // 2)
            for meaning, sign in _SIGNS.items()
        ]
        return Row(*pairs, gap=widgets.gap.width, spread=True)


class _SampleSquare(Widget):
    """A covered square with a sign on it, drawn as the game's field draws it."""

    def __init__(self, field: FieldView, sign: Sign) -> None:
        super().__init__(field.tile)
        self._pixels = field.tile_with_sign(CORNER, Tile.COVERED, sign)

    def paint(self, canvas: Canvas) -> None:
        canvas.tiles(self.box.origin, self.size, [[self._pixels]])

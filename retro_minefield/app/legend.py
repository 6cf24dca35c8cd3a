"""What the odds on the field mean."""

from typing import Any

from retro_minefield.app.fieldview import FieldView
from retro_minefield.app.shading import Sign, shade_of
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import CORNER
from retro_minefield.field.highlights import Highlight
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Row

TEXT = "A small figure is the chance of a mine, in percent. Away from the numbers, the denser the likelier."
_SIGNS: dict[str, Sign] = {
    "safe": Highlight.SAFE,
    "mine": Highlight.MINE,
    "33%": shade_of(0.33, written=True),
    **{f"{percent}%": shade_of(percent / 100) for percent in (10, 25, 50)},
}


class _Sample(Widget):
    def __init__(self, field: FieldView, sign: Sign) -> None:
        super().__init__(field.tile)
        self._pixels = field.tile_with_sign(CORNER, Tile.COVERED, sign)

    def paint(self, canvas: Canvas) -> None:
        canvas.tiles(self.box.origin, self.size, [[self._pixels]])


def legend(field: FieldView, kit: WidgetFactory[Any], width: int) -> Widget:
    pairs = (Row(_Sample(field, sign), kit.label(text), gap=kit.gap.width // 2) for text, sign in _SIGNS.items())
    return Row(*pairs, gap=kit.gap.width, spread=True)

"""The sheet of all four figures, which is also the picture `Minefield.pic`."""

from collections.abc import Callable
from functools import partial

from retro_minefield.app.fieldview import FieldViewState
from retro_minefield.looks.amiga.gadgets import label
from retro_minefield.looks.amiga.look import SYSTEM_FONT
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.workbench2 import Workbench2
from retro_minefield.minefield.fieldview import MinefieldView, framed
from retro_minefield.minefield.tiles import GAME_FONT, MinefieldTiles
from retro_minefield.school.figures import FIGURES, Figure
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.program import Frame
from retro_minefield.screen.text import bundled_font
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.layout import Align, Column, MinimumSize, Table


def figure_stage(view: MinefieldView) -> Widget:
    """As tall as the tallest figure, so that what stands below it keeps its place."""
    rows = max(len(figure.picture.split()) for figure in FIGURES)
    return MinimumSize(framed(view), Size(0, rows * view.tile.height + 2 * view.tiles.edge.y))


class Thumbnail(Button):
    def __init__(self, tiles: MinefieldTiles, figure: Figure, caption: str, choose: Callable[[Figure], None]) -> None:
        view = MinefieldView(tiles, FieldViewState(figure.game()))
        self._content = Column(figure_stage(view), label(tiles.look, caption), gap=3)
        super().__init__(self._content.size, partial(choose, figure))
        self.children, self.label = [self._content], figure.caption

    def place(self, box: Box) -> None:
        super().place(box)
        self._content.place(box)


def sheet(tiles: MinefieldTiles, width: int, choose: Callable[[Figure], None] = lambda figure: None) -> Widget:
    """Two by two, with the figures' titles if there is room for them."""
    gap = tiles.squares.zoomed(Size(32, 6))
    roomy = all(2 * tiles.look.font.width(figure.caption) + gap.width <= width for figure in FIGURES)
    one, two, three, four = (
        Thumbnail(tiles, figure, figure.caption if roomy else f"Fig. {figure.number}", choose) for figure in FIGURES
    )
    return Table([(one, two), (three, four)], (Align.CENTRE, Align.CENTRE), gap)


def sheet_picture() -> Frame:
    look = Workbench2(bundled_font(SYSTEM_FONT))
    canvas = Canvas(ScreenMode.HR.size)
    page = Column(
        label(look, "M I N E F I E L D\nFour figures that teach the rules", heading=True, align=Align.CENTRE),
        sheet(MinefieldTiles(look, bundled_font(GAME_FONT), ScreenMode.HR), canvas.box.width),
        gap=16,
    )
    page.place(canvas.box.centred(page.size))
    look.raise_box(canvas, canvas.box)
    look.recess_box(canvas, canvas.box.inset(8, 4))
    page.paint(canvas)
    return Frame(canvas.image, look.palette[:4])

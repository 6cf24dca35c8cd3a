"""The *sheet*: an overview of the tutorial's four *figures*, which are small example fields.

The sheet is a page of the tutorial, where a click chooses a figure. It is also our recreation of `Minefield.pic`.
"""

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

_THUMBNAIL_GAP = Size(32, 6)
_WORKBENCH_PENS = 4
"""The palette starts with the screen's four colours. The rest belong to the mouse pointer."""


def figure_stage(view: MinefieldView) -> Widget:
    """Return a framed figure in a space as tall as the tallest figure, so that what stands below keeps its place."""
    most_rows = max(len(figure.picture.split()) for figure in FIGURES)
    frame_height = 2 * view.tiles.edge.y
    return MinimumSize(framed(view), Size(0, most_rows * view.tile.height + frame_height))


class Thumbnail(Button):
    """A figure above its caption, which together act as a button. A click passes the figure to `choose`."""

    def __init__(self, tiles: MinefieldTiles, figure: Figure, caption: str, choose: Callable[[Figure], None]) -> None:
        view = MinefieldView(tiles, FieldViewState(figure.game()))
        self._content = Column(figure_stage(view), label(tiles.look, caption), gap=3)
        super().__init__(self._content.size, partial(choose, figure))
        self.children = [self._content]
        self.label = figure.caption

    def place(self, box: Box) -> None:
        super().place(box)
        self._content.place(box)


def sheet(tiles: MinefieldTiles, width: int, choose: Callable[[Figure], None] = lambda figure: None) -> Widget:
    """Return the four figures in two rows. If their full captions do not fit in `width`, only numbers are shown."""
    gap = tiles.squares.zoomed(_THUMBNAIL_GAP)
    widest_caption = max(tiles.look.font.width(figure.caption) for figure in FIGURES)
    captions_fit = 2 * widest_caption + gap.width <= width
    thumbnails = []
    for figure in FIGURES:
        caption = figure.caption if captions_fit else f"Fig. {figure.number}"
        thumbnails.append(Thumbnail(tiles, figure, caption, choose))
    return Table([thumbnails[:2], thumbnails[2:]], (Align.CENTRE, Align.CENTRE), gap)


def sheet_picture() -> Frame:
    """Return the sheet under a heading, as a picture that fills a Hi-res screen."""
    look = Workbench2(bundled_font(SYSTEM_FONT))
    tiles = MinefieldTiles(look, bundled_font(GAME_FONT), ScreenMode.HR)
    canvas = Canvas(ScreenMode.HR.size)
    heading = label(look, "M I N E F I E L D\nFour figures that teach the rules", heading=True, align=Align.CENTRE)
    page = Column(heading, sheet(tiles, canvas.box.width), gap=16)
    page.place(canvas.box.centred(page.size))
    look.raise_box(canvas, canvas.box)
    look.recess_box(canvas, canvas.box.inset(8, 4))
    page.paint(canvas)
    return Frame(canvas.image, look.palette[:_WORKBENCH_PENS])

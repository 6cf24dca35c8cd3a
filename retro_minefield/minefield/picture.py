"""Our recreation of `Minefield.pic`: the sheet of the tutorial's four figures, as a picture."""

from retro_minefield.app.extras.school.sheets import figure_sheet
from retro_minefield.app.fieldview import FieldViewState
from retro_minefield.looks.amiga.gadgets import label
from retro_minefield.looks.amiga.look import SYSTEM_FONT
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.widgets import AmigaWidgets
from retro_minefield.looks.amiga.workbench2 import Workbench2
from retro_minefield.minefield.fieldview import MinefieldView, framed
from retro_minefield.minefield.tiles import GAME_FONT, MinefieldTiles
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.program import Frame
from retro_minefield.screen.text import bundled_font
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.layout import Align, Column

_WORKBENCH_PENS = 4
"""The palette starts with the screen's four colours. The rest belong to the mouse pointer."""


def sheet_picture() -> Frame:
    """Return the sheet under a heading, as a picture that fills a Hi-res screen."""
    look = Workbench2(bundled_font(SYSTEM_FONT))
    tiles = MinefieldTiles(look, bundled_font(GAME_FONT), ScreenMode.HR)

    def draw(state: FieldViewState) -> Widget:
        return framed(MinefieldView(tiles, state))

    canvas = Canvas(ScreenMode.HR.size)
    heading = label(look, "M I N E F I E L D\nFour figures that teach the rules", heading=True, align=Align.CENTRE)
    sheet = figure_sheet(AmigaWidgets(look, ScreenMode.HR), draw, choose=lambda figure: None)
    page = Column(heading, sheet, gap=16)
    page.place(canvas.box.centred(page.size))
    look.raise_box(canvas, canvas.box)
    look.recess_box(canvas, canvas.box.inset(8, 4))
    page.paint(canvas)
    return Frame(canvas.image, look.palette[:_WORKBENCH_PENS])

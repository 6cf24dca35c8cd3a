from retro_minefield import __version__
from retro_minefield.looks.amiga.gadgets import button_row, label, well
from retro_minefield.looks.amiga.requesters import dialog
from retro_minefield.looks.amiga.window import Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.screen.sprite import art
from retro_minefield.screen.widgets.label import SpriteView
from retro_minefield.screen.widgets.layout import Align, Column, Row


def about(bench: Workbench) -> Window:
    look = bench.look
    credit = Column(
        label(look, "M I N E F I E L D  V1.0", heading=True),
        label(look, "by Richard Bemrose,\nEngineering Ideas, 1993", align=Align.CENTRE),
        gap=4,
    )
    port = (
        f"This is Retro Minefield {__version__},\n"
        "an unofficial port made from the\n"
        "game's manual. Its fonts and\n"
        "pictures are recreations."
    )
    logo = SpriteView(look.picture(art("minefield/icons")["logo"]))
    return dialog(
        bench,
        "About Minefield",
        well(look, Row(logo, credit, gap=16)),
        well(look, label(look, port, align=Align.CENTRE)),
        button_row(look, {"OK": bench.close}),
        accept=bench.close,
    )

"""The About requester (dialog), which credits the people behind the 1993 game, and says what this port is."""

from retro_minefield import __version__
from retro_minefield.looks.amiga.gadgets import button_row, label, well
from retro_minefield.looks.amiga.requesters import dialog
from retro_minefield.looks.amiga.window import Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.screen.sprite import art
from retro_minefield.screen.widgets.label import SpriteView
from retro_minefield.screen.widgets.layout import Align, Column, Row

_ORIGIN = """\
1993 shareware from Rotherham, by
Richard Bemrose, Engineering Ideas"""
_THANKS = """\
Thanks to its testers: Ian Deaville,
Jean Desplat, Derek Howe,
Dave Schofield and Steve Welsh."""


def about(workbench: Workbench) -> Window:
    """Return the About window, for the caller to open."""
    look = workbench.look
    credit = Column(
        label(look, "M I N E F I E L D  V1.0", heading=True),
        label(look, _ORIGIN, align=Align.CENTRE),
        gap=4,
    )
    about_the_port = (
        f"This is Retro Minefield {__version__}, an\n"
        "unofficial port made from the manual.\n"
        "Its fonts and pictures are recreations."
    )
    logo = SpriteView(look.picture(art("minefield/icons")["logo"]))
    return dialog(
        workbench,
        "About Minefield",
        well(look, Row(logo, credit, gap=16)),
        label(look, _THANKS, align=Align.CENTRE),
        well(look, label(look, about_the_port, align=Align.CENTRE)),
        button_row(look, {"OK": workbench.close}),
        accept=workbench.close,
    )

"""The colour schemes that the player chooses from. Each is a release of Workbench, the Amiga's desktop."""

from enum import Enum

from retro_minefield.looks.amiga.look import Look
from retro_minefield.looks.amiga.workbench2 import Workbench2
from retro_minefield.looks.amiga.workbench13 import Workbench13


class Scheme(Enum):
    """A scheme: its name for the player, and the class that draws it."""

    WB2 = ("WB2+ (grey)", Workbench2)
    WB13 = ("WB1.3 (blue)", Workbench13)

    def __init__(self, title: str, look: type[Look]) -> None:
        self.title = title
        self.look = look

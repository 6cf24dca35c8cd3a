from enum import Enum, auto

from retro_minefield.field.grid import Square


class Highlight(Enum):
    """Why a lesson highlights a square."""

    EVIDENCE = auto()
    SAFE = auto()
    MINE = auto()
    GUESS = auto()


Highlights = dict[Square, Highlight]

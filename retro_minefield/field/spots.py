from enum import Enum, auto

from retro_minefield.field.grid import Square


class Spot(Enum):
    """Why a lesson highlights a square."""

    EVIDENCE = auto()
    SAFE = auto()
    MINE = auto()
    GUESS = auto()


Spots = dict[Square, Spot]

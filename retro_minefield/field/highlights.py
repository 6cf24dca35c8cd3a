from enum import Enum, auto

from retro_minefield.field.grid import Square


class Highlight(Enum):
    """Why a lesson highlights a square."""

    EVIDENCE = auto()
    """A number that is spoken of, or a mark that is taken off one."""
    PART = auto()
    """Dotted: a group of squares that holds so many mines."""
    REST = auto()
    """Striped: what is left beside that."""
    SAFE = auto()
    MINE = auto()
    GUESS = auto()
    WRONG = auto()
    """A mark on a safe square, or a step on a mine."""


Highlights = dict[Square, Highlight]

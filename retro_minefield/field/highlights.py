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
    SUPPOSED = auto()
    """A mine that is not proved: one of a supposition, or of one layout among others."""
    GUESS = auto()
    WRONG = auto()
    """A mark on a safe square, or a step on a mine."""


Highlights = dict[Square, Highlight]

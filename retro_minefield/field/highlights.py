"""The ways in which the coach, a lesson or a replay can point at squares. Each game draws them in its own style."""

from enum import Enum, auto

from retro_minefield.field.grid import Square


class Highlight(Enum):
    """The reason why a square is highlighted."""

    EVIDENCE = auto()
    """A number that the explanation speaks of, or a mark that it subtracts from such a number."""
    PART = auto()
    """A square in a group that is known to hold a certain number of mines. It is drawn dotted."""
    REST = auto()
    """A square that is left over when the `PART` group is set aside. It is drawn striped."""
    SAFE = auto()
    """A square that is proved to be safe."""
    MINE = auto()
    """A square that is proved to have a mine."""
    SUPPOSED = auto()
    """A mine that is not proved: it is assumed for the sake of argument, or belongs to one of several layouts."""
    GUESS = auto()
    """A square to guess, when nothing can be proved."""
    WRONG = auto()
    """A mistake: a mark on a safe square, or a step on a mine."""


Highlights = dict[Square, Highlight]

"""The things that can happen in a game. A game's record is a list of them, each as an `Entry`.

A "chord" is a click on an open number that acts on all its covered neighbours at once.
"""

from enum import Enum, auto
from typing import NamedTuple

from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.squareset import SquareSet


class Action(Enum):
    """The kind of an entry. Saved files hold these names, so they must not change."""

    OPEN = auto()
    """The player opens the square."""
    SAFE_START = auto()
    """The player's first square has a mine. The mine moves to the entry's target, and then the square is opened."""
    OPEN_AROUND = auto()
    """A chord opens the neighbours of the square."""
    MARK = auto()
    """The square's mark moves on by one step: from nothing to a flag, to a `?`, and back to nothing."""
    FLAG = auto()
    """A flag is put on the square, or taken off it."""
    FLAG_AROUND = auto()
    """A chord puts flags on the neighbours of the square."""
    IDLE_CLICK = auto()
    """The player made a click that changed nothing. It still counts as a click."""
    HALF_CHORD = auto()
    """The last idle click turned out to be the first half of a two-button chord, so it does not count after all."""
    HINT = auto()
    """The player asks for Minerva's hint, which adds a penalty to the time and starts a search for a safe square."""
    HINT_FOUND = auto()
    """The hint's search has stopped on the square, which is safe."""
    TELEPORT = auto()
    """The teleport hazard throws the cursor to the square."""
    MOVE_MINE = auto()
    """A mine jumps from the square to the entry's target."""
    TIME_UP = auto()
    """The countdown has run out, and the game is lost."""
    COACH = auto()
    """The player took advice from the coach, or other help of that kind."""
    ODDS = auto()
    """The player was shown the chance of a mine on each square."""
    UNDO = auto()
    """Moves were taken back, and are no longer in the record."""
    RESUME = auto()
    """The game was loaded from a file, to be played on."""


PLAYERS_MOVES = frozenset(
    {Action.OPEN, Action.SAFE_START, Action.OPEN_AROUND, Action.MARK, Action.FLAG, Action.FLAG_AROUND}
)
"""The clicks by which the player changes the field."""

MAY_LAY_MINES = frozenset({Action.OPEN, Action.OPEN_AROUND})
"""The actions whose entry can bring new mines with it."""

MOVES = PLAYERS_MOVES | {Action.HINT, Action.TELEPORT, Action.MOVE_MINE, Action.TIME_UP}
"""The actions that count as moves. The first move starts the clock, and a replay steps from one move to the next."""

HELP = frozenset({Action.COACH, Action.ODDS, Action.UNDO, Action.RESUME})
"""The actions that keep a game off the score tables.

Minerva's hint is not among them: it is part of the game of 1993, and the player pays for it in time.
"""


class Entry(NamedTuple):
    """A single event in a game. A square that the action does not need is left at `CORNER`."""

    time: int
    """The reading of the game's clock, in milliseconds."""
    action: Action
    square: Square = CORNER
    target: Square = CORNER
    """The square to which a mine moves, for `SAFE_START` and `MOVE_MINE`."""
    mines: SquareSet | None = None
    """All the mines, if they are laid again just before the squares are opened.

    That happens to a guess in a Fair game, and to the first click on a field that is dealt around that click.
    """

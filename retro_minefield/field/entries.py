"""All that can happen in a game."""

from enum import Enum, auto
from typing import NamedTuple

from retro_minefield.field.grid import CORNER, Square


class Action(Enum):
    OPEN = auto()
    SAFE_START = auto()
    """The first square is opened, after its mine has moved to the target."""
    OPEN_AROUND = auto()
    MARK = auto()
    """The next of flag, `?` and nothing."""
    FLAG = auto()
    """A flag on or off."""
    FLAG_AROUND = auto()
    IDLE_CLICK = auto()
    """A click that changed nothing."""
    HALF_CHORD = auto()
    """The last idle click was only the first half of a chord, and does not count."""
    HINT = auto()
    HINT_FOUND = auto()
    """Its search has stopped on a safe square."""
    TELEPORT = auto()
    MOVE_MINE = auto()
    TIME_UP = auto()
    COACH = auto()
    ODDS = auto()
    UNDO = auto()
    """Moves were taken back, and are no longer in the record."""
    RESUME = auto()


PLAYERS_MOVES = frozenset(
    {Action.OPEN, Action.SAFE_START, Action.OPEN_AROUND, Action.MARK, Action.FLAG, Action.FLAG_AROUND}
)
MOVES = PLAYERS_MOVES | {Action.HINT, Action.TELEPORT, Action.MOVE_MINE, Action.TIME_UP}
"""The first of these starts the clock, and a replay steps from one to the next."""
HELP = frozenset({Action.COACH, Action.ODDS, Action.UNDO, Action.RESUME})
"""Minerva's hint is not among these: it is part of the game of 1993, and is paid for in time."""


class Entry(NamedTuple):
    time: int
    """On the game's clock."""
    action: Action
    square: Square = CORNER
    target: Square = CORNER

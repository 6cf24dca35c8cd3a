"""All the ways in which one minesweeper differs from another, as a value.

Saved files hold the field names of `Rules` and the member names of `Hazard` and `Chord`, so they must not change.
"""

from dataclasses import dataclass
from enum import Enum, auto


class Hazard(Enum):
    """An optional twist on the game. Its value is the name that the player sees."""

    ROCKS = "Rocks"
    """Some covered squares are rocks, which never have a mine."""
    DETECTOR = "Detector"
    """The mine detector fails on some squares, which show no number when they are opened."""
    TELEPORT = "Teleport"
    """The cursor is thrown to a random square from time to time."""
    JUMPING_MINES = "Jumping mines"
    """A mine moves to another covered square from time to time."""


class Chord(Enum):
    """What a chord may do. A chord is a click on an open number that acts on all its covered neighbours at once."""

    NOTHING = auto()
    OPEN = auto()
    """A chord opens the neighbours if the number already has all its flags."""
    OPEN_OR_FLAG = auto()
    """A chord can also flag the neighbours, if the number needs all of them to be mines."""


@dataclass(frozen=True)
class Rules:
    """The rules under which one game is played."""

    game: str
    """The id of the game that these rules belong to, such as "minefield"."""
    ranked: bool = False
    """True if these are the rules of 1993, on a field that had a score table."""
    won_by_marking: bool = False
    """True if the player wins by flagging exactly the mines, and false if by opening every safe square.

    When it is true, a `?` counts as a mark like a flag, and keeps its square from being opened.
    """
    reveals_all: bool = False
    """True if the end of a game shows every square, and false if it shows only the mines."""
    doubts: bool = False
    """True if marking a flag again turns it into a `?`."""
    chords: Chord = Chord.NOTHING
    click_chords: bool = False
    """True if a plain left click on an open number is a chord."""
    mark_chords: bool = False
    """True if a plain right click on an open number is a chord."""
    classic: bool = False
    """True for the standard rules that other programs play, in which the opening of a blank area stops at a flag."""
    safe_start: bool = False
    """True if a mine under the first square that is opened moves away."""
    countdown: int | None = None
    """The time limit in seconds, or None for no limit."""
    hazards: tuple[Hazard, ...] = ()


def standard_rules(game: str) -> Rules:
    """Return the rules that other minesweeper programs play, for the game with this id."""
    return Rules(game, chords=Chord.OPEN, classic=True)

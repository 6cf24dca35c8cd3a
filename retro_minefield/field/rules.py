"""All the ways in which one minesweeper differs from another, as a value."""

from dataclasses import dataclass
from enum import Enum, auto


class Hazard(Enum):
    ROCKS = "Rocks"
    DETECTOR = "Detector"
    TELEPORT = "Teleport"
    JUMPING_MINES = "Jumping mines"


class Chord(Enum):
    """What can be done to all the neighbours of an open number at once."""

    NOTHING = auto()
    OPEN = auto()
    OPEN_OR_FLAG = auto()


@dataclass(frozen=True)
class Rules:
    game: str
    """Whose they are: `minefield` or `minerva`."""
    won_by_marking: bool = False
    """If so, a `?` is a mark like a flag: it keeps its square shut. If not, every safe square must be opened."""
    reveals_all: bool = False
    """Whether the end of a game shows every square, and not only the mines after a loss."""
    doubts: bool = False
    """Whether marking a flag again turns it into a `?`."""
    chords: Chord = Chord.NOTHING
    safe_start: bool = False
    """Whether a mine under the first square opened moves away."""
    countdown: int | None = None
    """In seconds."""
    hazards: tuple[Hazard, ...] = ()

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
    ranked: bool = False
    """Whether these are the rules of 1993, on a field that had a score table."""
    won_by_marking: bool = False
    """If so, a `?` is a mark like a flag: it keeps its square shut. If not, every safe square must be opened."""
    reveals_all: bool = False
    """Whether the end of a game shows every square, and not only the mines after a loss."""
    doubts: bool = False
    """Whether marking a flag again turns it into a `?`."""
    chords: Chord = Chord.NOTHING
    click_chords: bool = False
    """Whether the left button alone chords, on an open number."""
    classic: bool = False
    """Whether they are those that other programs play, in which a flag stops a flood."""
    safe_start: bool = False
    """Whether a mine under the first square opened moves away."""
    countdown: int | None = None
    """In seconds."""
    hazards: tuple[Hazard, ...] = ()


def standard_rules(game: str) -> Rules:
    return Rules(game, chords=Chord.OPEN, classic=True)

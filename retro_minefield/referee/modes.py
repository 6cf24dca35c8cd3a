"""What the referee is doing. It is always in exactly one of these modes."""

from dataclasses import dataclass, field

from retro_minefield.field.grid import Square
from retro_minefield.field.record import Record
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import Work
from retro_minefield.referee.replay import Replay
from retro_minefield.screen.buttons import Click


@dataclass
class Dealing:
    """A field is being made, a slice at every tick. A covered stand-in is on the screen meanwhile."""

    work: Work[Record]
    no_guess: bool
    share_done: float = 0


@dataclass
class LayingMines:
    """The first click has been made, and a no-guess field is being made around it, a slice at every tick."""

    work: Work[SquareSet]
    start: Square
    since: int
    share_done: float = 0
    waiting_clicks: list[tuple[Click, Square]] = field(default_factory=list)
    """The clicks that have come meanwhile."""


@dataclass(frozen=True)
class Playing:
    """The game takes moves. Its clock runs from the first move on."""


@dataclass(frozen=True)
class Paused:
    """The game takes no moves, and its clock stands still."""


@dataclass(frozen=True)
class Over:
    """The game has been won or lost."""


GameMode = Playing | Paused | Over
"""In these modes the screen shows the player's own game, as it stands."""


@dataclass(frozen=True)
class Replaying:
    """The screen shows a replay, while the player's own game waits."""

    replay: Replay
    return_to: GameMode


@dataclass(frozen=True)
class Studying:
    """The screen shows a pasted position, while the player's own game waits.

    The real mines of a position are not known, so its squares can be marked but not opened.
    """

    position: Record
    return_to: GameMode


@dataclass(frozen=True)
class LookingAtLoss:
    """The screen shows a lost game as the player saw it just before the last click, with the mines hidden."""

    record: Record
    return_to: GameMode


ViewingMode = Replaying | Studying | LookingAtLoss
Mode = Dealing | LayingMines | Playing | Paused | Over | Replaying | Studying | LookingAtLoss

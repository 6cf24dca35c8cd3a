"""What the rules of both games share: a field, a clock, and the moves made so far."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import NamedTuple, Self

from retro_minefield.field.clock import Clock
from retro_minefield.field.field import Field, Tile
from retro_minefield.field.grid import Square


class Action(Enum):
    OPEN = auto()
    OPEN_AROUND = auto()
    MARK = auto()
    """The next of flag, doubt and nothing."""
    FLAG = auto()
    """A flag on or off."""
    FLAG_AROUND = auto()
    HINT = auto()
    TELEPORT = auto()
    MOVE_MINE = auto()
    TIME_UP = auto()


class Move(NamedTuple):
    """Anything that changes a game, whether the player or chance decided it."""

    action: Action
    square: Square = (0, 0)
    target: Square = (0, 0)


class Outcome(Enum):
    WON = auto()
    LOST = auto()


class Game(ABC):
    def __init__(self, field: Field) -> None:
        self.field = field
        self.initial = field.copy()
        self.grid = field.grid
        self.scored = False
        """Whether a win may go on a score table."""
        self.revealing = True
        """Whether the end of the game shows what lay hidden."""
        self.clicks = 0
        self.penalty = 0
        self.clock = Clock()
        self.outcome: Outcome | None = None
        self.fatal: Square | None = None
        self.history: list[tuple[int, Move]] = []
        self._paused = False

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def paused(self) -> bool:
        return self._paused

    def time(self, now: int) -> int:
        return self.clock.elapsed(now) + self.penalty

    @abstractmethod
    def on(self, field: Field) -> Self:
        """A new game by the same rules."""

    def dealt(self) -> Field:
        """The field as someone who plays it again should get it."""
        return self.initial.copy()

    @property
    def next_is_sure_to_be_safe(self) -> bool:
        return False

    def apply(self, move: Move, now: int) -> None:
        """The one way in which a game changes."""
        if self.over or self._paused:
            return
        self.clock.start(now)
        self.history.append((self.clock.elapsed(now), move))
        self._perform(move)
        if not self.over and self._is_won():
            self.outcome = Outcome.WON
        if self.over:
            self.clock.stop(now)

    def pause(self, now: int) -> None:
        self._paused = True
        self.clock.stop(now)

    def resume(self, now: int) -> None:
        self._paused = False
        if self.history and not self.over:
            self.clock.start(now)

    def tiles(self, x: int, rows: range) -> list[int]:
        """What these squares of a column show, with the mines uncovered after a loss."""
        tiles = self.field.tiles(x, rows)
        if self.outcome is not Outcome.LOST or not self.revealing:
            return tiles
        mines = self.field.mines.column(x)
        return [
            Tile.FATAL if (x, y) == self.fatal else _uncovered(tile, mined=bool(mines >> y & 1))
            for y, tile in zip(rows, tiles, strict=True)
        ]

    def tile(self, square: Square) -> int:
        x, y = square
        return self.tiles(x, range(y, y + 1))[0]

    def _open(self, square: Square, *, sparing_doubts: bool = True) -> None:
        if square in self.field.mines:
            self.outcome, self.fatal = Outcome.LOST, square
        else:
            self.field.open(square, sparing_doubts=sparing_doubts)

    def _perform(self, move: Move) -> None:
        match move.action:
            case Action.OPEN:
                self._open(move.square)
            case Action.MARK:
                self.field.cycle_mark(move.square)
            case Action.MOVE_MINE:
                self.field.move_mine(move.square, move.target)
            case Action.TIME_UP:
                self.outcome = Outcome.LOST

    @abstractmethod
    def _is_won(self) -> bool: ...


def _uncovered(tile: int, *, mined: bool) -> int:
    if tile == Tile.FLAG:
        return tile if mined else Tile.WRONG_FLAG
    return Tile.MINE if mined else tile

"""What `minerva.hof` holds: a Top 10 for each size and level."""

from dataclasses import dataclass, replace
from typing import Self

from retro_minefield.minerva.settings import FieldSize, Hazard, Level

FILE_NAME = "minerva.hof"
PLACES = 10
NAME_LENGTH = 24

Board = tuple[FieldSize, Level]


@dataclass(frozen=True)
class Entry:
    size: FieldSize
    level: Level
    seconds: int
    name: str
    hazards: tuple[Hazard, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.seconds < 10**9:
            raise ValueError("an entry needs a possible time")

    @property
    def board(self) -> Board:
        return self.size, self.level


@dataclass(frozen=True)
class Scores:
    entries: tuple[Entry, ...] = ()
    last_name: str = "Jouni Miettunen"

    def top(self, board: Board) -> list[Entry]:
        return sorted((entry for entry in self.entries if entry.board == board), key=lambda entry: entry.seconds)[
            :PLACES
        ]

    def place_for(self, board: Board, seconds: int) -> int | None:
        """A new entry goes above those with the same time."""
        place = 1 + sum(entry.seconds < seconds for entry in self.top(board))
        return place if place <= PLACES else None

    def with_entry(self, entry: Entry) -> Self:
        top = replace(self, entries=(entry, *self.entries)).top(entry.board)
        return replace(self, entries=(*self.without(entry.board).entries, *top), last_name=entry.name)

    def without(self, board: Board) -> Self:
        return replace(self, entries=tuple(entry for entry in self.entries if entry.board != board))

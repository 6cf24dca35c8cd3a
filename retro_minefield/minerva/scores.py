"""What `minerva.hof` holds: a Top 10 for each size and level."""

from dataclasses import dataclass, replace
from typing import Self

from retro_minefield.field.rules import Hazard
from retro_minefield.minerva.settings import FieldSize, MinervaLevel

FILE_NAME = "minerva.hof"
PLACES = 10
NAME_LENGTH = 24

Category = tuple[FieldSize, MinervaLevel]


@dataclass(frozen=True)
class TopTenEntry:
    size: FieldSize
    level: MinervaLevel
    seconds: int
    name: str
    hazards: tuple[Hazard, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.seconds < 10**9:
            raise ValueError("an entry needs a possible time")

    @property
    def category(self) -> Category:
        return self.size, self.level


@dataclass(frozen=True)
class Scores:
    entries: tuple[TopTenEntry, ...] = ()
    last_name: str = "Jouni Miettunen"

    def top(self, category: Category) -> list[TopTenEntry]:
        entries = (entry for entry in self.entries if entry.category == category)
        return sorted(entries, key=lambda entry: entry.seconds)[:PLACES]

    def place_for(self, category: Category, seconds: int) -> int | None:
        """A new entry goes above those with the same time."""
        place = 1 + sum(entry.seconds < seconds for entry in self.top(category))
        return place if place <= PLACES else None

    def with_entry(self, entry: TopTenEntry) -> Self:
        top = replace(self, entries=(entry, *self.entries)).top(entry.category)
        return replace(self, entries=(*self.without(entry.category).entries, *top), last_name=entry.name)

    def with_name(self, entry: TopTenEntry, name: str) -> Self:
        """For the newest entry that is like this one."""
        entries = list(self.entries)
        if entry in entries:
            entries[entries.index(entry)] = replace(entry, name=name)
        return replace(self, entries=tuple(entries), last_name=name)

    def without(self, category: Category) -> Self:
        return replace(self, entries=tuple(entry for entry in self.entries if entry.category != category))

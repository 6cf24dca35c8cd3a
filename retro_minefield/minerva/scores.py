"""Minerva's high scores, which `minerva.hof` holds: a Top 10 for each of the twelve pairs of a size and a level.

The file holds the field names of `Scores` and `TopTenEntry`, so they must not change.
"""

from dataclasses import dataclass, replace
from typing import Self

from retro_minefield.field.rules import Hazard
from retro_minefield.minerva.settings import FieldSize, MinervaLevel

FILE_NAME = "minerva.hof"
PLACES = 10
NAME_LENGTH = 24
_IMPOSSIBLE_SECONDS = 10**9

Category = tuple[FieldSize, MinervaLevel]
"""A size and a level, which together name a Top 10."""


@dataclass(frozen=True)
class TopTenEntry:
    """A win that has earned a place in a Top 10."""

    size: FieldSize
    level: MinervaLevel
    seconds: int
    name: str
    hazards: tuple[Hazard, ...] = ()
    """The hazards that were on. They are shown beside the time, and do not change the place."""

    def __post_init__(self) -> None:
        if not 0 <= self.seconds < _IMPOSSIBLE_SECONDS:
            raise ValueError("an entry needs a possible time")

    @property
    def category(self) -> Category:
        return self.size, self.level


@dataclass(frozen=True)
class Scores:
    """The entries of all twelve tables together. It is immutable, so a change returns a new `Scores`."""

    entries: tuple[TopTenEntry, ...] = ()
    last_name: str = "Jouni Miettunen"
    """The name to offer to the next winner. At first it is the name of the game's author."""

    def top(self, category: Category) -> list[TopTenEntry]:
        """Return the Top 10 of a category, fastest first. Equal times keep their order in `entries`."""
        entries = (entry for entry in self.entries if entry.category == category)
        return sorted(entries, key=lambda entry: entry.seconds)[:PLACES]

    def place_for(self, category: Category, seconds: int) -> int | None:
        """Return the place from 1 to 10 that this time would take, or None. It goes above entries of the same time."""
        faster_entries = [entry for entry in self.top(category) if entry.seconds < seconds]
        place = len(faster_entries) + 1
        return place if place <= PLACES else None

    def with_entry(self, entry: TopTenEntry) -> Self:
        """Return the scores with this entry added, and its table cut back to ten entries."""
        # The new entry comes first, so that it goes above older entries of the same time.
        with_new_entry = replace(self, entries=(entry, *self.entries))
        top_ten = with_new_entry.top(entry.category)
        other_categories = self.without(entry.category).entries
        return replace(self, entries=(*other_categories, *top_ten), last_name=entry.name)

    def with_name(self, entry: TopTenEntry, name: str) -> Self:
        """Return the scores with another name on this entry. Of several equal entries, only the newest is renamed."""
        entries = list(self.entries)
        if entry in entries:
            entries[entries.index(entry)] = replace(entry, name=name)
        return replace(self, entries=tuple(entries), last_name=name)

    def without(self, category: Category) -> Self:
        """Return the scores with the Top 10 of this category erased."""
        return replace(self, entries=tuple(entry for entry in self.entries if entry.category != category))

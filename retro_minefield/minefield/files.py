"""The preferences in use and the Hall of Fame, and when they are written to `minefield.prefs`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.minefield.original import Original
from retro_minefield.minefield.prefs import FILE_NAME, Prefs, SavedPrefs
from retro_minefield.storage.document import Document
from retro_minefield.storage.savequeue import SaveQueue
from retro_minefield.storage.typedjson import differences

_WRITING_TIME = 1200
"""A save is over before it can be seen, so it is shown for this long."""


class MinefieldFiles:
    def __init__(self, home: Path, overrides: Mapping[str, Any], clerk: SaveQueue, *, read_only: bool) -> None:
        """`overrides` are preferences for this run, which only the Save button in Prefs writes."""
        self._clerk = clerk
        self._document = Document(home / FILE_NAME, SavedPrefs(), clerk.tell, read_only=read_only)
        self.prefs = replace(self.saved.prefs, **overrides)
        self.writing_until: int | None = None
        self._now = 0

    @property
    def saved(self) -> SavedPrefs:
        return self._document.value

    @property
    def original(self) -> "Original":
        return Original(self._document.path.parent)

    def recall(self, level: str | None, custom: Setup | None) -> None:
        """The level that was played last, which may be newer than the saved preferences."""
        known = Level.__members__.get((level or "").strip().upper(), self.prefs.level)
        self.prefs = replace(self.prefs, level=known, custom=custom or self.prefs.custom)

    def use_prefs(self, prefs: Prefs) -> None:
        changes = differences(self.prefs, prefs)
        self._document.edit(lambda profile: replace(profile, prefs=replace(profile.prefs, **changes)))
        self.prefs = prefs

    def save_prefs(self) -> None:
        prefs = self.prefs
        self._document.edit(lambda profile: replace(profile, prefs=prefs))
        self.save()

    def change_scores(self, change: Callable[[SavedPrefs], SavedPrefs]) -> None:
        self._document.edit(change)
        if self.prefs.save_enable:
            self._clerk.do(self._write)

    def save(self) -> None:
        self._clerk.do(self._write, asked=True)

    def _write(self) -> None:
        self._document.save()
        self.writing_until = None if self._document.read_only else self._now + _WRITING_TIME

    def tick(self, now: int) -> None:
        self._now = now
        if self.writing_until is not None and now >= self.writing_until:
            self.writing_until = None

"""The preferences in use and the Hall of Fame, and when they are written to `minefield.prefs`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from retro_minefield.field.setup import Setup
from retro_minefield.minefield.levels import Level
from retro_minefield.minefield.original import OriginalFiles
from retro_minefield.minefield.prefs import FILE_NAME, Prefs, SavedPrefs
from retro_minefield.storage.document import Document
from retro_minefield.storage.playerfolder import PlayerFolder
from retro_minefield.storage.typedjson import differences

_WRITING_TIME = 1200
"""A save is over before it can be seen, so the bar says "writing" for this many milliseconds."""


class MinefieldFiles:
    """Holds Minefield's preferences and scores. It also passes the preference Save enable on to the whole folder.

    With Save enable on, a new score is written at once. The Save buttons write even while Save enable is off.
    """

    def __init__(self, folder: PlayerFolder, overrides: Mapping[str, Any]) -> None:
        """`overrides` are preferences for this run. Only the Save button in Prefs writes them."""
        self._folder = folder
        self._document = Document(
            folder.path / FILE_NAME, SavedPrefs(), folder.notices.add, may_write=lambda: not folder.read_only
        )
        self.prefs = replace(self.saved.prefs, **overrides)
        self.original = OriginalFiles(folder.path)
        self.writing_until: int | None = None
        self._now = 0
        folder.save_enabled = self.prefs.save_enable

    @property
    def saved(self) -> SavedPrefs:
        """What the file holds, with the changes that wait to be written."""
        return self._document.value

    @property
    def is_writing(self) -> bool:
        return self.writing_until is not None

    def recall_level(self, level_name: str | None, custom: Setup | None) -> None:
        """Use the level that was played last, which may be newer than the saved preferences."""
        level = Level.__members__.get((level_name or "").strip().upper(), self.prefs.level)
        self.prefs = replace(self.prefs, level=level, custom=custom or self.prefs.custom)

    def use_prefs(self, prefs: Prefs) -> None:
        """Change the preferences in use. What has changed goes into the file with the next save."""
        changes = differences(self.prefs, prefs)
        self._document.edit(lambda saved: replace(saved, prefs=replace(saved.prefs, **changes)))
        self.prefs = prefs
        self._folder.save_enabled = prefs.save_enable

    def save_prefs(self) -> None:
        """Write all the preferences in use, even those that came from the command line."""
        prefs = self.prefs
        self._document.edit(lambda saved: replace(saved, prefs=prefs))
        self.save()

    def read_scores_again(self) -> None:
        """Take in the scores that another window has saved, so that a place is not judged on a stale table."""
        self._document.read_again()

    def change_scores(self, change: Callable[[SavedPrefs], SavedPrefs]) -> None:
        self._document.edit(change)
        if self._folder.writes:
            self._folder.saves.run(self._write)

    def save(self) -> None:
        """Write the file, because the player has asked for that."""
        self._folder.saves.run(self._write, asked=True)

    def tick(self, now: int) -> None:
        self._now = now
        if self.writing_until is not None and now >= self.writing_until:
            self.writing_until = None

    def _write(self) -> None:
        self._document.save()
        if not self._folder.read_only:
            self.writing_until = self._now + _WRITING_TIME

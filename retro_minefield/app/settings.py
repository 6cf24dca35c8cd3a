"""What `extras.json` holds for both games: the Extras that are on, the field that was played last, and the window."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from retro_minefield.field.setup import Setup
from retro_minefield.storage.document import Document
from retro_minefield.storage.savequeue import SaveQueue
from retro_minefield.storage.typedjson import differences

FILE_NAME = "extras.json"
_HARMLESS = {"no_guess", "live_rate", "monitor", "zoom", "asks_before_help"}
"""The switches of both games that cannot cost a game in progress its score."""


@dataclass(frozen=True)
class WindowSize:
    width: int
    height: int

    def __post_init__(self) -> None:
        if min(self.width, self.height) < 1:
            raise ValueError("a window needs a size")


@dataclass(frozen=True)
class SharedSettings:
    odds: bool = False
    no_guess: bool = False
    live_rate: bool = False
    monitor: bool = False
    zoom: bool = False
    asks_before_help: bool = True
    chords: bool = False
    skips_doubts: bool = False
    """This and `chords` are Minefield's. Minerva has had its own since 1993."""
    minefield_level: str | None = None
    minefield_custom: Setup | None = None
    countdown_seconds: int | None = None
    """What Custom offers, even while its countdown is off."""
    minefield_classic: Setup | None = None
    minerva_classic: Setup | None = None
    fullscreen: bool = False
    minefield_window: WindowSize | None = None
    minerva_window: WindowSize | None = None


def split_overrides(overrides: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those that are switches, and those that are the game's own settings."""
    switches = {name: value for name, value in overrides.items() if hasattr(SharedSettings, name)}
    return switches, {name: value for name, value in overrides.items() if name not in switches}


class SharedSettingsFile:
    def __init__(self, home: Path, overrides: Mapping[str, Any], clerk: SaveQueue, *, writes: bool) -> None:
        """`overrides` last for this run, or until they are changed."""
        self._clerk, self.document = (
            clerk,
            Document(home / FILE_NAME, SharedSettings(), clerk.tell, read_only=not writes),
        )
        self.value = replace(self.document.value, **overrides)

    def change(self, **changes: Any) -> None:
        self.value = replace(self.value, **changes)
        if replace(self.document.value, **changes) != self.document.value:
            self.document.edit(lambda stored: replace(stored, **changes))
            self._clerk.do(self.document.save)

    def read_again(self, *, game_at_stake: bool) -> dict[str, Any]:
        """Takes over the switches that the other game has saved meanwhile, and returns them."""
        known = self.document.value
        self.document.read_again()
        shared = _HARMLESS if game_at_stake else {*_HARMLESS, "odds"}
        changes = {name: value for name, value in differences(known, self.document.value).items() if name in shared}
        self.value = replace(self.value, **changes)
        return changes

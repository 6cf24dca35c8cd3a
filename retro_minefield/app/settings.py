"""`extras.json`: the Extras that are turned on, and each game's last field and window."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from retro_minefield.field.setup import Setup
from retro_minefield.registry import GAMES, GameId
from retro_minefield.storage.playerfolder import PlayerFolder
from retro_minefield.storage.typedjson import differences

SETTINGS_FILE = "extras.json"
_TAKEN_FROM_OTHER_WINDOWS = {"odds", "no_guess", "live_rate", "monitor", "zoom", "coloured_numbers", "asks_before_help"}
"""The other settings change the rules or the field, so another window's choice must not reach a game in progress."""


@dataclass(frozen=True)
class WindowSize:
    width: int
    height: int

    def __post_init__(self) -> None:
        if min(self.width, self.height) < 1:
            raise ValueError("a window needs a size")


@dataclass(frozen=True)
class GameMemory:
    """What is remembered for one of the games from run to run."""

    classic: Setup | None = None
    """The classic field, while one is chosen in place of the game's own levels."""
    window: WindowSize | None = None
    level: str | None = None
    """The name of the level that was played last, for a game whose own file does not keep that."""
    custom: Setup | None = None
    """The custom field that was played last."""
    countdown_seconds: int | None = None
    """The time that the custom field offers, even while its countdown is turned off."""


@dataclass(frozen=True)
class SharedSettings:
    """The settings that do not belong to a game of 1993. Every addition is off by default."""

    odds: bool = False
    no_guess: bool = False
    live_rate: bool = False
    """Show 3BV a second and the number of clicks in the bar."""
    monitor: bool = False
    zoom: bool = False
    coloured_numbers: bool = False
    """Give each number a colour of its own, in a game whose numbers were all alike in 1993."""
    fullscreen: bool = False
    asks_before_help: bool = True
    chords: bool = False
    """Allow chords in a game that had none in 1993."""
    skips_doubts: bool = False
    """Leave the `?` out of the marks, in a game that had no such option in 1993."""
    games: dict[GameId, GameMemory] = field(default_factory=dict)

    def of_game(self, game_id: GameId) -> GameMemory:
        return self.games.get(game_id, GameMemory())

    def with_game(self, game_id: GameId, **changes: Any) -> "SharedSettings":
        """Return these settings with changes to what is remembered for one game."""
        return replace(self, games={**self.games, game_id: replace(self.of_game(game_id), **changes)})


class SharedSettingsFile:
    """The shared settings in use, and the file that keeps them.

    `value` is what the file holds, together with the *overrides*: choices, usually from the command line, that last for
    this run only.
    """

    def __init__(self, folder: PlayerFolder, overrides: Mapping[str, Any]) -> None:
        self._saves = folder.saves
        self._document = folder.open_document(SETTINGS_FILE, SharedSettings(), [_group_by_game])
        self.value = replace(self._document.value, **overrides)

    def change(self, **changes: Any) -> None:
        """Change settings, and save them."""
        self._edit(lambda settings: replace(settings, **changes))

    def change_game(self, game_id: GameId, **changes: Any) -> None:
        """Change what is remembered for one game, and save it."""
        if replace(self._document.value.of_game(game_id), **changes) == self._document.value.of_game(game_id):
            self.override_game(game_id, **changes)  # The file says this already, so there is nothing to save.
        else:
            self._edit(lambda settings: settings.with_game(game_id, **changes))

    def override_game(self, game_id: GameId, **changes: Any) -> None:
        """Change what is remembered for one game, for this run only."""
        self.value = self.value.with_game(game_id, **changes)

    def read_again(self) -> None:
        """Take over what another window has saved in the meantime."""
        known = self._document.value
        self._document.read_again()
        changes = differences(known, self._document.value)
        self.value = replace(self.value, **{name: changes[name] for name in changes.keys() & _TAKEN_FROM_OTHER_WINDOWS})

    def _edit(self, change: Callable[[SharedSettings], SharedSettings]) -> None:
        self.value = change(self.value)
        if change(self._document.value) != self._document.value:
            self._document.edit(change)
            self._saves.run(self._document.save)


def _group_by_game(version_1: dict[str, Any]) -> dict[str, Any]:
    """Migrate version 1, whose keys had a game's id in front, such as `minerva_window`."""
    version_2: dict[str, Any] = {"games": {}}
    for key, value in version_1.items():
        if key == "countdown_seconds":
            key = "minefield_countdown_seconds"  # Only Minefield had a countdown.
        game_id, _, name = key.partition("_")
        if game_id in GAMES:
            version_2["games"].setdefault(game_id, {})[name] = value
        else:
            version_2[key] = value
    return version_2

"""`extras.json`: the Extras that are turned on, and each game's last field and window."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from retro_minefield.app.mousestyle import MouseStyle
from retro_minefield.field.luck import Luck
from retro_minefield.field.setup import Setup
from retro_minefield.files.errors import prefix_errors
from retro_minefield.registry import GAMES, GameId
from retro_minefield.storage.playerfolder import PlayerFolder
from retro_minefield.storage.typedjson import differences, from_json, to_json

SETTINGS_FILE = "extras.json"
_TAKEN_FROM_OTHER_WINDOWS = {"odds", "luck", "live_rate", "monitor", "zoom", "coloured_numbers", "asks_before_help"}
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
    mouse: MouseStyle = MouseStyle.AS_IN_1993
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
    luck: Luck = Luck.AS_DEALT
    live_rate: bool = False
    """Show 3BV a second and the number of clicks in the bar."""
    monitor: bool = False
    zoom: bool = False
    coloured_numbers: bool = False
    """Give each number a colour of its own, in a game whose numbers were all alike in 1993."""
    fullscreen: bool = False
    asks_before_help: bool = True
    has_lost_before: bool = False
    """True once the player has lost a game. The bar mentions the coach after the first loss, and never again."""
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
        self._document = folder.open_document(SETTINGS_FILE, SharedSettings(), [_from_version_1])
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


def _from_version_1(version_1: dict[str, Any]) -> dict[str, Any]:
    return _group_by_game(_switches_as_choices(version_1))


def _switches_as_choices(version_1: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had a switch for no-guess fields, and two switches for the mouse that only Minefield used."""
    settings = dict(version_1)

    def take_switch(name: str) -> bool:
        with prefix_errors(name):
            return bool(from_json(bool, settings.pop(name, False)))

    if take_switch("no_guess"):
        settings["luck"] = to_json(Luck.NO_GUESS)
    mouse = MouseStyle.NO_DOUBTS if take_switch("skips_doubts") else MouseStyle.AS_IN_1993
    if take_switch("chords"):
        mouse = mouse.with_chords()
    if mouse is not MouseStyle.AS_IN_1993:
        settings["minefield_mouse"] = to_json(mouse)
    return settings


def _group_by_game(version_1: dict[str, Any]) -> dict[str, Any]:
    """The keys of version 1 had a game's id in front, such as `minerva_window`."""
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

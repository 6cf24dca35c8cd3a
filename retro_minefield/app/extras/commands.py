"""The ids of the Extras' commands, and the layout of the Extras menu."""

from enum import Enum, auto
from typing import NamedTuple

from retro_minefield.registry import GameId, other_games
from retro_minefield.screen.events import KeyDown
from retro_minefield.screen.menus import SEPARATOR, MenuItem, key_name


class ExtrasCommand(Enum):
    """A menu item, its key and any button that does the same all name one of these."""

    WAYS_TO_PLAY = auto()
    TODAYS_FIELD = auto()
    CALENDAR = auto()
    EXPLAIN_MOVE = auto()
    SHOW_ODDS = auto()
    EXPLAIN_LOSS = auto()
    REVIEW = auto()
    SCHOOL = auto()
    NEW_GAME = auto()
    UNDO = auto()
    REDO = auto()
    RESUME = auto()
    LAST_GAME = auto()
    WATCH_REPLAY = auto()
    TOP_TEN = auto()
    HISTORY = auto()
    SHARE = auto()
    DISPLAY = auto()


UNLISTED_KEYS = {
    "f3": ExtrasCommand.NEW_GAME,
    "f6": ExtrasCommand.EXPLAIN_LOSS,
    "shift+f6": ExtrasCommand.REVIEW,
    "f9": ExtrasCommand.WATCH_REPLAY,
    "shift+f12": ExtrasCommand.REDO,
}
"""The function keys that work although the Extras menu has no item for them."""


class SwitchTo(NamedTuple):
    """The id of the command that gives the window to this game."""

    game_id: GameId


def extras_menu(game_id: GameId) -> list[MenuItem]:
    """Return the items of a game's Extras menu. The last items lead to the other games."""
    return [
        MenuItem("Ways to Play...", ExtrasCommand.WAYS_TO_PLAY),
        MenuItem("Today's Field", ExtrasCommand.TODAYS_FIELD),
        MenuItem("Display...", ExtrasCommand.DISPLAY),
        SEPARATOR,
        MenuItem("Explain a Move", ExtrasCommand.EXPLAIN_MOVE, "F4"),
        MenuItem("Show Odds", ExtrasCommand.SHOW_ODDS, "F5", letter="o"),
        MenuItem("Undo", ExtrasCommand.UNDO, "F12"),
        MenuItem("School...", ExtrasCommand.SCHOOL),
        SEPARATOR,
        MenuItem("Last Game", ExtrasCommand.LAST_GAME, "F8"),
        MenuItem("Resume", ExtrasCommand.RESUME),
        MenuItem("History...", ExtrasCommand.HISTORY),
        MenuItem("Share...", ExtrasCommand.SHARE, letter="a"),
        SEPARATOR,
        *(MenuItem(f"Play {game.title}", SwitchTo(game.id)) for game in other_games(game_id)),
    ]


def unlisted_command(event: KeyDown) -> ExtrasCommand | None:
    """Return the command of a key that no menu shows, if the key has one."""
    if event.ctrl and event.key == "z":
        return ExtrasCommand.REDO if event.shift else ExtrasCommand.UNDO
    if event.ctrl and event.key == "y":
        return ExtrasCommand.REDO
    return UNLISTED_KEYS.get(key_name(event, UNLISTED_KEYS))

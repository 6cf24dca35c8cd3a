"""The ids of the Extras' commands, and the layout of the Extras menu."""

from enum import Enum, auto
from typing import NamedTuple

from retro_minefield.registry import GameId, other_games
from retro_minefield.screen.menus import SEPARATOR, MenuItem


class ExtrasCommand(Enum):
    """A menu item, its key and any button that does the same all name one of these."""

    WAYS_TO_PLAY = auto()
    EXPLAIN_MOVE = auto()
    SHOW_ODDS = auto()
    EXPLAIN_LOSS = auto()
    REVIEW = auto()
    SCHOOL = auto()
    NEW_GAME = auto()
    UNDO = auto()
    REDO = auto()
    RESUME = auto()
    RESULTS = auto()
    WATCH_REPLAY = auto()
    HISTORY = auto()
    SHARE = auto()
    DISPLAY = auto()


class SwitchTo(NamedTuple):
    """The id of the command that gives the window to this game."""

    game_id: GameId


def extras_menu(game_id: GameId) -> list[MenuItem]:
    """Return the items of a game's Extras menu. The last items lead to the other games."""
    return [
        MenuItem("Ways to Play...", ExtrasCommand.WAYS_TO_PLAY),
        SEPARATOR,
        MenuItem("Explain a Move", ExtrasCommand.EXPLAIN_MOVE, "F4"),
        MenuItem("Show Odds", ExtrasCommand.SHOW_ODDS, "F5", letter="o"),
        MenuItem("What Went Wrong?", ExtrasCommand.EXPLAIN_LOSS, "F6"),
        MenuItem("Review", ExtrasCommand.REVIEW, "Shift+F6", letter="v"),
        MenuItem("School...", ExtrasCommand.SCHOOL, letter="l"),
        SEPARATOR,
        MenuItem("New Game", ExtrasCommand.NEW_GAME, "F3"),
        MenuItem("Undo", ExtrasCommand.UNDO, "F12"),
        MenuItem("Redo", ExtrasCommand.REDO, "Shift+F12", letter="d"),
        MenuItem("Resume", ExtrasCommand.RESUME),
        SEPARATOR,
        MenuItem("Results", ExtrasCommand.RESULTS, "F8", letter="t"),
        MenuItem("Watch Replay", ExtrasCommand.WATCH_REPLAY, "F9", letter="a"),
        MenuItem("History...", ExtrasCommand.HISTORY),
        SEPARATOR,
        MenuItem("Share...", ExtrasCommand.SHARE, letter="e"),
        MenuItem("Display...", ExtrasCommand.DISPLAY),
        *(MenuItem(f"Play {game.title}", SwitchTo(game.id)) for game in other_games(game_id)),
    ]

"""What Minefield's menus hold."""

from enum import Enum, auto

from retro_minefield.app.extras.commands import ExtrasCommand, extras_menu
from retro_minefield.minefield.levels import Level
from retro_minefield.registry import MINEFIELD
from retro_minefield.screen.menus import SEPARATOR, MenuItem


class MinefieldCommand(Enum):
    """The ids of Minefield's own commands. The id of an item in the Level menu is its `Level`."""

    PREFS = auto()
    HALL_OF_FAME = auto()
    TUTORIAL = auto()
    ABOUT = auto()
    QUIT = auto()


def menu_layout() -> list[MenuItem]:
    project = [
        MenuItem("New Game", ExtrasCommand.NEW_GAME, "N"),
        SEPARATOR,
        MenuItem("Prefs...", MinefieldCommand.PREFS, "P"),
        MenuItem("Hall of Fame...", MinefieldCommand.HALL_OF_FAME, "H"),
        MenuItem("Tutorial...", MinefieldCommand.TUTORIAL, "F1"),
        MenuItem("About...", MinefieldCommand.ABOUT, "A"),
        SEPARATOR,
        MenuItem("QUIT", MinefieldCommand.QUIT, "Q"),
    ]
    # Every item leaves room for a checkmark, so that the labels line up.
    extras = [item if item is SEPARATOR else item._replace(checked=False) for item in extras_menu(MINEFIELD.id)]
    return [
        MenuItem("Project", items=project),
        MenuItem("Level", items=[_level_item(level) for level in Level]),
        MenuItem("Extras", items=extras),
    ]


def _level_item(level: Level) -> MenuItem:
    label = f"{level.value}..." if level is Level.CUSTOM else level.value
    return MenuItem(label, level, shortcut=label[0], checked=False)

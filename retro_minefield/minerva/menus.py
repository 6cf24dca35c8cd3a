"""What Minerva's menus hold. An item's shortcut also works while no menu is open."""

from enum import Enum, auto

from retro_minefield.app.extras.commands import ExtrasCommand, extras_menu
from retro_minefield.field.rules import Hazard
from retro_minefield.minerva.settings import Exterior, FieldSize, MinervaLevel, initial, title
from retro_minefield.registry import MINERVA
from retro_minefield.screen.menus import SEPARATOR, MenuItem


class MinervaCommand(Enum):
    """The ids of Minerva's own commands. A level, a size, an exterior or a hazard is its own id."""

    HINT = auto()
    PAUSE = auto()
    RESET_SCORES = auto()
    QUIT = auto()
    OPTIONS = auto()
    COLOUR_EDITOR = auto()
    HIGH_SCORE = auto()
    STORY = auto()
    CREDITS = auto()
    ICONS = auto()
    KEYS = auto()


def menu_layout() -> list[MenuItem]:
    game = [
        MenuItem("New Game", ExtrasCommand.NEW_GAME, "N"),
        MenuItem("Hint", MinervaCommand.HINT, "F2"),
        MenuItem("Pause", MinervaCommand.PAUSE, "P"),
        SEPARATOR,
        MenuItem("Reset All Scores...", MinervaCommand.RESET_SCORES),
        SEPARATOR,
        MenuItem("Quit", MinervaCommand.QUIT),
    ]
    settings = [
        MenuItem("Level", items=[MenuItem(title(level), level, initial(level).upper()) for level in MinervaLevel]),
        MenuItem("Size", items=[MenuItem(title(size), size, initial(size).upper()) for size in FieldSize]),
        MenuItem("Exterior", items=[MenuItem(title(exterior), exterior) for exterior in Exterior]),
        SEPARATOR,
        MenuItem("Options...", MinervaCommand.OPTIONS),
        MenuItem("Color Editor...", MinervaCommand.COLOUR_EDITOR),
    ]
    info = [
        MenuItem("High Score...", MinervaCommand.HIGH_SCORE, "F7"),
        MenuItem("Story...", MinervaCommand.STORY),
        MenuItem("Credits...", MinervaCommand.CREDITS),
    ]
    help_items = [
        MenuItem("Icons...", MinervaCommand.ICONS),
        MenuItem("Keys...", MinervaCommand.KEYS, "F1"),
        SEPARATOR,
        MenuItem("Learn to Play...", ExtrasCommand.SCHOOL),
    ]
    return [
        MenuItem("Game", items=game),
        MenuItem("Settings", items=settings),
        MenuItem("Hazards", items=[MenuItem(hazard.value, hazard) for hazard in Hazard], letter="z"),
        MenuItem("Info", items=info),
        MenuItem("Extras", items=extras_menu(MINERVA.id)),
        MenuItem("Help", items=help_items),
    ]

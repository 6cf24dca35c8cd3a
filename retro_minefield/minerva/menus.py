"""What Minerva's menus hold. An item's shortcut also works with no menu open."""

from retro_minefield.app import extras
from retro_minefield.field.rules import Hazard
from retro_minefield.minerva.settings import Exterior, FieldSize, MinervaLevel, initial, title
from retro_minefield.screen.menus import SEPARATOR, MenuItem

_GAME = (
    MenuItem("New Game", "N"),
    MenuItem("Hint", "F2"),
    MenuItem("Pause", "P"),
    SEPARATOR,
    MenuItem("Reset All Scores..."),
    SEPARATOR,
    MenuItem("Quit"),
)
_SETTINGS = (
    MenuItem("Level", items=[MenuItem(title(level), initial(level).upper()) for level in MinervaLevel]),
    MenuItem("Size", items=[MenuItem(title(size), initial(size).upper()) for size in FieldSize]),
    MenuItem("Exterior", items=[MenuItem(title(exterior)) for exterior in Exterior]),
    SEPARATOR,
    MenuItem("Options..."),
    MenuItem("Color Editor..."),
)
MENUS = (
    MenuItem("Game", items=_GAME),
    MenuItem("Settings", items=_SETTINGS),
    MenuItem("Hazards", items=[MenuItem(hazard.value) for hazard in Hazard], letter="z"),
    MenuItem("Info", items=(MenuItem("High Score...", "F7"), MenuItem("Credits..."))),
    MenuItem("Extras", items=(*extras.MENU, MenuItem("Play Minefield"))),
    MenuItem("Help", items=(MenuItem("Icons..."), MenuItem("Keys...", "F1"))),
)

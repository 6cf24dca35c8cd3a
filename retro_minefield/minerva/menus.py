"""What Minerva's menus hold. An item's shortcut also works with no menu open."""

from retro_minefield.app import extras
from retro_minefield.field.rules import Hazard
from retro_minefield.minerva.settings import Exterior, FieldSize, Level, initial, title
from retro_minefield.screen.menus import SEPARATOR, Item

_GAME = (
    Item("New Game", "N"),
    Item("Hint", "F2"),
    Item("Pause", "P"),
    SEPARATOR,
    Item("Reset All Scores..."),
    SEPARATOR,
    Item("Quit"),
)
_SETTINGS = (
    Item("Level", items=[Item(title(level), initial(level).upper()) for level in Level]),
    Item("Size", items=[Item(title(size), initial(size).upper()) for size in FieldSize]),
    Item("Exterior", items=[Item(title(exterior)) for exterior in Exterior]),
    SEPARATOR,
    Item("Options..."),
    Item("Color Editor..."),
)
MENUS = (
    Item("Game", items=_GAME),
    Item("Settings", items=_SETTINGS),
    Item("Hazards", items=[Item(hazard.value) for hazard in Hazard], letter="z"),
    Item("Info", items=(Item("High Score...", "F7"), Item("Credits..."))),
    Item("Extras", items=(*extras.MENU, Item("Play Minefield"))),
    Item("Help", items=(Item("Icons..."), Item("Keys...", "F1"))),
)

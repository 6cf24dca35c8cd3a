"""What Minefield's menus hold."""

from retro_minefield.app import extras
from retro_minefield.minefield.levels import Level
from retro_minefield.screen.menus import SEPARATOR, Item

LEVELS = {level.value + "..." * (level is Level.CUSTOM): level for level in Level}
_PROJECT = (
    Item("New Game", "N"),
    SEPARATOR,
    Item("Prefs...", "P"),
    Item("Hall of Fame...", "H"),
    Item("Tutorial...", "F1"),
    Item("About...", "A"),
    SEPARATOR,
    Item("QUIT", "Q"),
)
# Every item leaves room for a checkmark, so that they line up.
_EXTRAS = [item._replace(checked=False) if item.label else item for item in (*extras.MENU, Item("Play Minerva"))]
MENUS = (
    Item("Project", items=_PROJECT),
    Item("Level", items=[Item(label, label[0], checked=False) for label in LEVELS]),
    Item("Extras", items=_EXTRAS),
)

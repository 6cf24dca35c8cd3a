"""What Minefield's menus hold."""

from retro_minefield.app import extras
from retro_minefield.minefield.levels import Level
from retro_minefield.screen.menus import SEPARATOR, MenuItem

LEVELS = {level.value + "..." * (level is Level.CUSTOM): level for level in Level}
_PROJECT = (
    MenuItem("New Game", "N"),
    SEPARATOR,
    MenuItem("Prefs...", "P"),
    MenuItem("Hall of Fame...", "H"),
    MenuItem("Tutorial...", "F1"),
    MenuItem("About...", "A"),
    SEPARATOR,
    MenuItem("QUIT", "Q"),
)
# Every item leaves room for a checkmark, so that they line up.
_EXTRAS = [item._replace(checked=False) if item.label else item for item in (*extras.MENU, MenuItem("Play Minerva"))]
MENUS = (
    MenuItem("Project", items=_PROJECT),
    MenuItem("Level", items=[MenuItem(label, label[0], checked=False) for label in LEVELS]),
    MenuItem("Extras", items=_EXTRAS),
)

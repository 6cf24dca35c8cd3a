"""What Minefield's menus hold."""

from functools import partial
from typing import TYPE_CHECKING

from retro_minefield.minefield.levels import Level
from retro_minefield.screen.menus import SEPARATOR, Item

if TYPE_CHECKING:
    from retro_minefield.minefield.app import Minefield


def menus(app: "Minefield") -> list[Item]:
    current = Level.CUSTOM if app.dealer.board else app.prefs.level
    project = [
        Item("New Game", app.new_game, "N"),
        SEPARATOR,
        Item("Prefs...", app.open_prefs, "P"),
        Item("Hall of Fame...", app.open_hall, "H"),
        Item("Tutorial...", app.open_tutorial, "F1"),
        Item("About...", app.open_about, "A"),
        SEPARATOR,
        Item("QUIT", app.quit, "Q"),
    ]
    levels = [
        Item(
            level.value + "..." * (level is Level.CUSTOM),
            partial(app.choose_level, level),
            level.value[0],
            level is current,
        )
        for level in Level
    ]
    # Every item leaves room for a checkmark, so that they line up.
    extras = [*app.extras.menu(), Item("Play Minerva", app.switch_game)]
    extras = [item._replace(checked=bool(item.checked)) if item.label else item for item in extras]
    return [Item("Project", items=project), Item("Level", items=levels), Item("Extras", items=extras)]

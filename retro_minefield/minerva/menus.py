"""What Minerva's menus hold. An item's shortcut also works with no menu open."""

from collections.abc import Iterable
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING

from retro_minefield.minerva.dialogs import information
from retro_minefield.minerva.dialogs.options import options
from retro_minefield.minerva.settings import Exterior, FieldSize, Hazard, Level, initial, title
from retro_minefield.screen.menus import SEPARATOR, Item

if TYPE_CHECKING:
    from retro_minefield.minerva.app import Minerva


def menus(app: "Minerva") -> list[Item]:
    settings, desktop, play = app.settings, app.desktop, app.play

    def submenu(name: str, choices: Iterable[Enum], *, keys: bool) -> Item:
        items = [
            Item(
                title(choice),
                partial(app.change, **{name: choice}),
                initial(choice).upper() * keys,
                choice is getattr(settings, name),
            )
            for choice in choices
        ]
        return Item(name.capitalize(), items=items)

    def switch(hazard: Hazard) -> Item:
        switched = tuple(other for other in Hazard if (other in settings.hazards) != (other is hazard))
        return Item(hazard.value, partial(app.change, hazards=switched), checked=hazard in settings.hazards)

    game = [
        Item("New Game", app.new_game, "N"),
        Item("Hint", play.ask_for_hint, "F2", enabled=play.can_hint and not app.extras.busy),
        Item(
            "Pause", play.toggle_pause, "P", checked=play.game.paused, enabled=not (play.game.over or app.extras.busy)
        ),
        SEPARATOR,
        Item("Reset All Scores...", app.ask_to_reset_scores),
        SEPARATOR,
        Item("Quit", app.quit),
    ]
    choices = [
        submenu("level", Level, keys=True),
        submenu("size", FieldSize, keys=True),
        submenu("exterior", Exterior, keys=False),
        SEPARATOR,
        Item("Options...", lambda: desktop.open(options(desktop, settings, app.use))),
        Item("Color Editor...", app.open_colour_editor),
    ]
    info = [
        Item("High Score...", app.open_high_score, "F7"),
        Item("Credits...", lambda: desktop.open(information.credits(desktop))),
    ]
    help_items = [
        Item("Icons...", lambda: desktop.open(information.icons(desktop, settings))),
        Item("Keys...", lambda: desktop.open(information.keys(desktop)), "F1"),
    ]
    return [
        Item("Game", items=game),
        Item("Settings", items=choices),
        Item("Hazards", items=[switch(hazard) for hazard in Hazard], letter="z"),
        Item("Info", items=info),
        Item("Extras", items=[*app.extras.menu(), Item("Play Minefield", app.switch_game)]),
        Item("Help", items=help_items),
    ]

"""What Minefield's menus hold."""

from functools import partial
from typing import Protocol

from retro_minefield.minefield.levels import Level
from retro_minefield.screen.menus import SEPARATOR, Item
from retro_minefield.screen.widgets.base import Command


class Commands(Protocol):
    def new_game(self) -> None: ...
    def choose_level(self, level: Level) -> None: ...
    def open_prefs(self) -> None: ...
    def open_hall(self) -> None: ...
    def open_about(self) -> None: ...
    def open_tutorial(self) -> None: ...
    def switch_game(self) -> None: ...
    def quit(self) -> None: ...


def menus(game: Commands, current: Level) -> list[Item]:
    def level_item(level: Level) -> Item:
        command: Command = partial(game.choose_level, level)
        return Item(level.value + "..." * (level is Level.CUSTOM), command, level.value[0], level is current)

    project = [
        Item("New Game", game.new_game, "N"),
        SEPARATOR,
        Item("Prefs...", game.open_prefs, "P"),
        Item("Hall of Fame...", game.open_hall, "H"),
        Item("Tutorial... (F1)", game.open_tutorial),
        Item("About...", game.open_about, "A"),
        SEPARATOR,
        Item("QUIT", game.quit, "Q"),
    ]
    return [
        Item("Project", items=project),
        Item("Level", items=[level_item(level) for level in Level]),
        Item("Extras", items=[Item("Play Minerva", game.switch_game)]),
    ]

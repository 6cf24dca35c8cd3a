"""A monkey for each of the two games.

A monkey sends a game random events. These subclasses tell it where the menus are, how to win, and which dialogs it
must reach.
"""

import time
from pathlib import Path

from retro_minefield.app.profile import Profile
from retro_minefield.field.grid import Square
from retro_minefield.minefield.app import Minefield
from retro_minefield.minerva.app import Minerva
from retro_minefield.referee.dealer import Dealer
from retro_minefield.screen.events import KeyDown, MouseButton, PointerMoved, Typed
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.menus import MenuBar
from tools.monkey.events import Monkey
from tools.monkey.habits import LEFT, RIGHT


class MinefieldMonkey(Monkey[Minefield]):
    """Plays Minefield, the Amiga game, which is won by marking every mine."""

    dialogs = frozenset(
        {
            "About Minefield",
            "Congratulations",
            "Custom minefield",
            "Hall of Fame",
            "Minefield Prefs",
            "Tutorial",
            "Pick an Amiga font",
            "System font",
            "Manual",
        }
    )
    bar_point = Point(20, 4)
    new_game = (PointerMoved(bar_point), KeyDown("b", ctrl=True))

    def start(self, dealer: Dealer) -> Minefield:
        return Minefield(Profile(self.home), dealer)

    @property
    def screen(self) -> Size:
        return self.app.ui.mode.size

    def open_menus(self) -> MenuBar | None:
        return self.app.ui.open_menu

    def double_click_targets(self) -> list[Box]:
        return [icon.box for icon in self.app.ui.icons] or super().double_click_targets()

    def winning_clicks(self) -> tuple[list[Square], MouseButton]:
        return list(self.app.referee.game.field.mines), RIGHT


class MinervaMonkey(Monkey[Minerva]):
    """Plays Minerva, the DOS game, which is won by opening every safe square."""

    dialogs = frozenset(
        {"Color Editor", "Congratulations", "Credits", "High Score", "Icons", "Keys", "Options", "Reset", "Story"}
    )
    bar_point = Point(20, 36)
    new_game = (Typed("s"),)

    def start(self, dealer: Dealer) -> Minerva:
        return Minerva(Profile(self.home), dealer)

    @property
    def screen(self) -> Size:
        return self.app.display_size

    def open_menus(self) -> MenuBar | None:
        return self.app.ui.menus if self.app.ui.menus.path else None

    def winning_clicks(self) -> tuple[list[Square], MouseButton]:
        safe_squares = ~self.app.referee.game.field.mines
        open_button = RIGHT if self.app.settings.left_handed else LEFT
        return list(safe_squares), open_button


def play_game(folder: Path, events: int, seed: int, monkey_class: type[MinefieldMonkey | MinervaMonkey]) -> str:
    """Run a monkey and return its report.

    This function runs in a worker process, which could not import it from `__main__.py`.
    """
    start = time.monotonic()
    monkey = monkey_class(folder / monkey_class.__name__, seed)
    monkey.run(events)
    assert not monkey.missed(), f"never reached: {monkey.missed()}"
    seconds = time.monotonic() - start
    return f"{monkey.app.title}: {monkey.events_sent:,} events in {seconds:.0f} s; every menu item and dialog reached"

"""What the monkey needs to know of each game."""

from collections.abc import Sequence

from retro_minefield.field.dealer import Dealer
from retro_minefield.field.grid import Square
from retro_minefield.minefield.app import Minefield
from retro_minefield.minefield.menus import menus as minefield_menus
from retro_minefield.minerva.app import Minerva
from retro_minefield.minerva.menus import menus as minerva_menus
from retro_minefield.screen.events import KeyDown, MouseButton, PointerMoved, Typed
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.menus import Item, MenuBar
from retro_minefield.screen.widgets.panel import Panel
from retro_minefield.screen.widgets.tilegrid import TileGrid
from tools.monkey.events import LEFT, RIGHT, Monkey


class MinefieldMonkey(Monkey[Minefield]):
    dialogs = frozenset(
        {"About Minefield", "Congratulations", "Custom minefield", "Hall of Fame", "Minefield Prefs"}
        | {"Minefield tutorial", "Pick an Amiga font", "System font"}
    )
    bar_point = Point(20, 4)
    new_game = (PointerMoved(bar_point), KeyDown("b", ctrl=True))

    def start(self, dealer: Dealer) -> Minefield:
        return Minefield(self.home, {}, dealer)

    @property
    def field(self) -> TileGrid:
        return self.app.window.field

    @property
    def screen(self) -> Size:
        return self.app.bench.mode.size

    def panels(self) -> Sequence[Panel]:
        main, *requesters = self.app.bench.windows
        return [window.panel for window in (main, self.app.bench.companion, *requesters) if window]

    def open_menus(self) -> MenuBar | None:
        return self.app.bench.visit

    def menus(self) -> list[Item]:
        return minefield_menus(self.app)

    def title_in_front(self) -> str:
        return self.app.bench.active.title

    def is_won(self) -> bool:
        field = self.app.game.field
        return field.flags == field.mines and not field.doubts

    def winning_clicks(self) -> tuple[list[Square], MouseButton]:
        return list(self.app.game.field.mines), RIGHT


class MinervaMonkey(Monkey[Minerva]):
    dialogs = frozenset(
        {"Color Editor", "Congratulations", "Credits", "High Score", "Icons", "Keys", "Options", "Reset"}
    )
    bar_point = Point(20, 36)
    new_game = (Typed("s"),)

    def start(self, dealer: Dealer) -> Minerva:
        return Minerva(self.home, {}, dealer)

    @property
    def field(self) -> TileGrid:
        return self.app.field

    @property
    def screen(self) -> Size:
        return self.app.display_size

    def panels(self) -> Sequence[Panel]:
        desktop = self.app.desktop
        return [panel for panel in (desktop.main, desktop.companion, *(d.panel for d in desktop.dialogs)) if panel]

    def open_menus(self) -> MenuBar | None:
        return self.app.desktop.menus if self.app.desktop.menus.path else None

    def menus(self) -> list[Item]:
        return minerva_menus(self.app)

    def title_in_front(self) -> str:
        return self.app.desktop.dialogs[-1].title if self.app.desktop.dialogs else ""

    def is_won(self) -> bool:
        return self.app.game.field.opened == ~self.app.game.field.mines

    def winning_clicks(self) -> tuple[list[Square], MouseButton]:
        return list(~self.app.game.field.mines), RIGHT if self.app.settings.left_handed else LEFT

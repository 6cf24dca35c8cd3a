"""The game's disk on the Workbench: its icons, its drawer, and the manual in that."""

from collections.abc import Mapping

from retro_minefield.files.bundled import DATA
from retro_minefield.looks.amiga.gadgets import TextPage
from retro_minefield.looks.amiga.icon import Icon, IconField
from retro_minefield.looks.amiga.window import Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.screen.geometry import Point, Size, margins
from retro_minefield.screen.sprite import art
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.layout import Padded
from retro_minefield.screen.widgets.slider import BoundedValue

_LINE_IN_LETTERS = 64
_GAP = Size(16, 6)


class Disk:
    def __init__(self, bench: Workbench, open_figures: Callback, open_minerva: Callback) -> None:
        self._bench, self._open_figures, self._open_minerva = bench, open_figures, open_minerva
        self._on_screen: dict[str, Point] = {}
        self._in_drawer: dict[str, Point] = {}
        self.lay_out()

    def lay_out(self) -> None:
        room = self._bench.room
        icons = self._icons({"Mines": self._open_drawer, "Figures": self._open_figures})
        widest, step = max(icon.size.width for icon in icons), icons[0].size.height + _GAP.height
        homes = [
            Point(room.width - 6 - (widest + icon.size.width) // 2, 4 + index * step)
            for index, icon in enumerate(icons)
        ]
        self._bench.set_icons(IconField(room.size, icons, homes, self._on_screen))

    def _icons(self, commands: Mapping[str, Callback]) -> list[Icon]:
        pictures = art("minefield/icons")
        return [Icon(self._bench.look, pictures[name.lower()], name, command) for name, command in commands.items()]

    def _open_drawer(self) -> None:
        bench = self._bench
        if bench.drawer:
            bench.bring_to_front(bench.drawer)
            return
        commands = {"Minefield": lambda: bench.bring_to_front(bench.window), "Figures": self._open_figures}
        icons = self._icons(commands | {"Manual": self._open_manual, "Minerva": self._open_minerva})
        step, height = max(icon.size.width for icon in icons) + _GAP.width, max(icon.size.height for icon in icons)
        homes = [Point(index * step + (step - icon.size.width) // 2, _GAP.height) for index, icon in enumerate(icons)]
        field = IconField(
            Size(min(len(icons) * step, bench.room.width - 24), 2 * height), icons, homes, self._in_drawer
        )
        bench.open_drawer(Window(bench.look, "Mines", field, close=bench.close_drawer, always_scrolls=True))

    def _open_manual(self) -> None:
        bench, font = self._bench, self._bench.look.font
        width = min(bench.room.width - 48, font.width("n" * _LINE_IN_LETTERS))
        lines = font.wrap((DATA / "manual.txt").read_text("utf-8").strip(), width)
        shown = min(len(lines), (bench.room.height * 7 // 8 - bench.look.bar_height) // (font.height + 1))
        page = TextPage(bench.look, lines, width, BoundedValue(len(lines) - shown, shown))
        keys = dict.fromkeys(("escape", "return", "q"), bench.close)
        bench.open(
            Window(bench.look, "Manual", Padded(page, margins(8, 3)), close=bench.close, keys=keys, down=page.top)
        )

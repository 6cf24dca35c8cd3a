"""The icons behind the game's window, which imitate the game's floppy disk on an Amiga's desktop, the Workbench.

The disk's icon, "Mines", opens a *drawer*, which is the Amiga's word for a folder. The drawer has icons for the game,
the tutorial ("Figures"), the manual, and the other game, Minerva.
"""

from collections.abc import Mapping
from functools import partial

from retro_minefield.files.bundled import DATA
from retro_minefield.looks.amiga.drawer import Drawer, ScrollingIconField
from retro_minefield.looks.amiga.gadgets import TextPage
from retro_minefield.looks.amiga.icon import Icon, IconField
from retro_minefield.looks.amiga.window import Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.minefield.snapshot import SnapshotFile
from retro_minefield.screen.geometry import Point, Size, margins
from retro_minefield.screen.sprite import art
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.layout import Padded
from retro_minefield.screen.widgets.slider import BoundedValue

_ICON_GAP = Size(16, 6)
_DESKTOP_RIGHT_MARGIN = 6
_DESKTOP_TOP_MARGIN = 4
_MANUAL_LINE_IN_LETTERS = 64

# How much of the screen's width is kept free for each window's frame and margins.
_DRAWER_FRAME_ALLOWANCE = 24
_MANUAL_FRAME_ALLOWANCE = 48


class DesktopIcons:
    """Puts the icons on the desktop, and opens the drawer and the manual when their icons are double-clicked."""

    def __init__(
        self, workbench: Workbench, snapshot: SnapshotFile, open_tutorial: Callback, open_minerva: Callback
    ) -> None:
        self._workbench = workbench
        self._snapshot = snapshot
        self._open_tutorial = open_tutorial
        self._open_minerva = open_minerva
        self.lay_out()

    def lay_out(self) -> None:
        """Put the desktop's icons where the player left them, or else in a column at the upper right.

        Call this again when the look or the mode changes.
        """
        room = self._workbench.room
        mode = self._workbench.mode
        commands = {"Mines": self._open_drawer, "Figures": self._open_tutorial}
        icons = self._make_icons(commands)
        column_width = max(icon.size.width for icon in icons)
        row_height = icons[0].size.height + _ICON_GAP.height
        positions = []
        for row, icon in enumerate(icons):
            x = room.width - _DESKTOP_RIGHT_MARGIN - (column_width + icon.size.width) // 2
            y = _DESKTOP_TOP_MARGIN + row * row_height
            positions.append(Point(x, y))
        places = self._snapshot.desktop_icons(commands, mode)
        self._desktop = IconField(room.size, icons, positions, places, partial(self._snapshot.move_desktop_icon, mode))
        self._workbench.set_icons(self._desktop)

    def bring_into_view(self) -> None:
        """Move any icon that would seem to be lost. Call this after `lay_out`, once the game's window is in place."""
        self._desktop.send_hidden_icons_home()

    def _make_icons(self, commands: Mapping[str, Callback]) -> list[Icon]:
        """Return an icon for each name, with the picture of that name. A double click runs the name's command."""
        look = self._workbench.look
        pictures = art("minefield/icons")
        return [Icon(look, pictures[name.lower()], name, command) for name, command in commands.items()]

    def _open_drawer(self) -> None:
        """Open the drawer with its icons in a row, or bring the drawer to the front if it is already open."""
        workbench = self._workbench
        if workbench.drawer:
            workbench.bring_to_front(workbench.drawer)
            return
        commands = {
            "Minefield": lambda: workbench.bring_to_front(workbench.window),
            "Figures": self._open_tutorial,
            "Manual": self._open_manual,
            "Minerva": self._open_minerva,
        }
        icons = self._make_icons(commands)
        column_width = max(icon.size.width for icon in icons) + _ICON_GAP.width
        positions = []
        for column, icon in enumerate(icons):
            x = column * column_width + (column_width - icon.size.width) // 2
            positions.append(Point(x, _ICON_GAP.height))

        width = min(len(icons) * column_width, workbench.room.width - _DRAWER_FRAME_ALLOWANCE)
        height = 2 * max(icon.size.height for icon in icons)
        snapshot = self._snapshot
        places = snapshot.drawer_icons(commands)
        content = ScrollingIconField(Size(width, height), icons, positions, places, snapshot.move_drawer_icon)
        drawer = Drawer(workbench.look, "Mines", content, close=workbench.close_drawer, on_change=snapshot.move_drawer)
        workbench.open_drawer(drawer, snapshot.drawer_box)

    def _open_manual(self) -> None:
        """Open the bundled manual in a scrolling window, which takes up to seven eighths of the screen's height."""
        workbench = self._workbench
        look = workbench.look
        text = (DATA / "manual.txt").read_text("utf-8").strip()
        width = min(workbench.room.width - _MANUAL_FRAME_ALLOWANCE, look.font.width("n" * _MANUAL_LINE_IN_LETTERS))
        lines = look.font.wrap(text, width)

        max_height = workbench.room.height * 7 // 8 - look.bar_height
        line_height = look.font.height + 1
        visible_lines = min(len(lines), max_height // line_height)
        top_line = BoundedValue(len(lines) - visible_lines, visible_lines)

        content = Padded(TextPage(look, lines, width, top_line), margins(8, 3))
        keys = dict.fromkeys(("escape", "return", "q"), workbench.close)
        workbench.open(Window(look, "Manual", content, close=workbench.close, keys=keys, down=top_line))

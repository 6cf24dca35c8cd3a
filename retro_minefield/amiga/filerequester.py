"""A file requester in the manner of asl.library."""

import os
from collections.abc import Callable
from pathlib import Path

from retro_minefield.amiga.gadgets import ListView, StringGadget, button_row, form
from retro_minefield.amiga.requesters import dialog
from retro_minefield.amiga.workbench import Workbench
from retro_minefield.formats.files import reason
from retro_minefield.screen.widgets.layout import Align
from retro_minefield.screen.widgets.listbox import Line, ListColumn

LONGEST_PATH = 1024
_MOST_LINES = 10


class FileRequester:
    def __init__(self, bench: Workbench, title: str, start: Path, pick: Callable[[Path], None]) -> None:
        look = bench.look
        self._bench, self._pick = bench, pick
        self._entries: list[tuple[bool, str]] = []
        other_rows = look.bar_height + 3 * look.font.height + 44
        line_count = max(4, min(_MOST_LINES, (bench.room.height - other_rows) // (look.font.height + 1)))
        self.list = ListView(look, [ListColumn("", 30, Align.START)], line_count, self._choose)
        self.drawer = StringGadget(look, "", LONGEST_PATH, str.isprintable, shown=24)
        self.file = StringGadget(look, "", LONGEST_PATH, str.isprintable, shown=24)
        self.drawer.stretches = self.file.stretches = True
        fields = form(look, {"Drawer": self.drawer, "File": self.file})
        buttons = button_row(look, {"OK": self._accept, "Parent": self._go_up, "Cancel": bench.close})
        self.window = dialog(bench, title, self.list, fields, buttons, accept=self._accept)
        self.window.panel.set_focus(self.file)
        self._enter(start)

    def _enter(self, drawer: Path) -> None:
        self._drawer = Path(os.path.normpath(drawer.absolute()))
        self.drawer.set_text(str(self._drawer))
        self.file.set_text("")
        try:
            with os.scandir(self._drawer) as entries:
                found = [(entry.is_dir(), entry.name) for entry in entries if not entry.name.startswith(".")]
        except OSError as error:
            self._entries = []
            self._show([Line([f"({reason(error)})"])])
            return
        self._entries = sorted(found, key=lambda entry: (not entry[0], entry[1].casefold()))
        self._show([Line([name + "/" * is_drawer], is_drawer) for is_drawer, name in self._entries])

    def _show(self, lines: list[Line]) -> None:
        self.list.lines.show(len(lines), lambda indices: [lines[index] for index in indices])

    def _choose(self, index: int) -> None:
        if index >= len(self._entries):
            return
        is_drawer, name = self._entries[index]
        if is_drawer:
            self._enter(self._drawer / name)
        elif name == self.file.text:
            self._accept()
        else:
            self.file.set_text(name)

    def _go_up(self) -> None:
        self._enter(self._drawer.parent)

    def _accept(self) -> None:
        path = typed_path(self.drawer.text) / typed_path(self.file.text)
        if not self.file.text or os.path.isdir(path):
            self._enter(path)
        else:
            self._bench.close()
            self._pick(path)


def typed_path(text: str) -> Path:
    """Unlike `Path.expanduser`, this does not raise for `~nobody`."""
    return Path(os.path.expanduser(text))

"""A dialog for choosing a file, in the manner of the Amiga's asl.library.

On the Amiga a dialog is called a *requester*, a folder is a *drawer*, and a widget is a *gadget*.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from retro_minefield.files.errors import describe_os_error
from retro_minefield.looks.amiga.gadgets import ListView, StringGadget, button_row, form
from retro_minefield.looks.amiga.requesters import dialog
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.screen.widgets.layout import Align
from retro_minefield.screen.widgets.listbox import Line, ListColumn

LONGEST_PATH = 1024
"""The most characters that can be typed for a path."""

_MIN_LIST_LINES = 4
_MAX_LIST_LINES = 10
_LIST_LETTERS = 30
_PATH_BOX_LETTERS = 24
_TEXT_ROWS_BELOW_LIST = 3
"""The Drawer box, the File box and the row of buttons."""
_SPACING_HEIGHT = 44
"""The pixels of the requester's height that go to borders, margins and gaps."""


class _DrawerEntry(NamedTuple):
    """A file or a drawer in the list."""

    name: str
    is_drawer: bool

    def as_line(self) -> Line:
        """Return the entry as the list shows it: a drawer stands out, and ends in a slash."""
        text = f"{self.name}/" if self.is_drawer else self.name
        return Line([text], stands_out=self.is_drawer)


class FileRequester:
    """A list of one drawer's contents, above text boxes for the drawer's path and the file's name.

    The caller opens `window` on the Workbench (the desktop). When the player accepts a file, the requester closes and
    calls `pick` with the path. The requester does not check that the file exists.
    """

    def __init__(self, bench: Workbench, title: str, start: Path, pick: Callable[[Path], None]) -> None:
        look = bench.look
        self._bench = bench
        self._pick = pick
        self._entries: list[_DrawerEntry] = []

        columns = [ListColumn("", _LIST_LETTERS, Align.START)]
        self.list = ListView(look, columns, _list_lines_that_fit(bench), self._choose_line)
        self.drawer = StringGadget(look, "", LONGEST_PATH, str.isprintable, shown=_PATH_BOX_LETTERS)
        self.drawer.stretches = True
        self.file = StringGadget(look, "", LONGEST_PATH, str.isprintable, shown=_PATH_BOX_LETTERS)
        self.file.stretches = True

        fields = form(look, {"Drawer": self.drawer, "File": self.file})
        buttons = button_row(look, {"OK": self._accept, "Parent": self._enter_parent, "Cancel": bench.close})
        self.window = dialog(bench, title, self.list, fields, buttons, accept=self._accept)
        self.window.tree.set_focus(self.file)
        self._enter_drawer(start)

    def _enter_drawer(self, path: Path) -> None:
        """List a drawer's contents. If the drawer cannot be read, the list shows the reason instead."""
        self._drawer_path = Path(os.path.normpath(path.absolute()))
        self.drawer.set_text(str(self._drawer_path))
        self.file.set_text("")
        try:
            self._entries = _read_drawer(self._drawer_path)
        except OSError as error:
            self._entries = []
            self._show_lines([Line([f"({describe_os_error(error)})"])])
        else:
            self._show_lines([entry.as_line() for entry in self._entries])

    def _enter_parent(self) -> None:
        self._enter_drawer(self._drawer_path.parent)

    def _show_lines(self, lines: list[Line]) -> None:
        self.list.lines.show(len(lines), lambda indices: [lines[index] for index in indices])

    def _choose_line(self, index: int) -> None:
        """Enter the chosen drawer, or put the chosen file in the File box. Choosing that file again accepts it."""
        if index >= len(self._entries):
            return  # The line is an error message.
        entry = self._entries[index]
        if entry.is_drawer:
            self._enter_drawer(self._drawer_path / entry.name)
        elif entry.name == self.file.text:
            self._accept()
        else:
            self.file.set_text(entry.name)

    def _accept(self) -> None:
        """Pick the file that the two text boxes name. If they name only a drawer, enter the drawer."""
        path = typed_path(self.drawer.text) / typed_path(self.file.text)
        if not self.file.text or os.path.isdir(path):
            self._enter_drawer(path)
        else:
            self._bench.close()
            self._pick(path)


def typed_path(text: str) -> Path:
    """Return the path that the player typed, with a leading `~` expanded.

    Unlike `Path.expanduser`, this function does not raise for an unknown user, as in `~nobody`.
    """
    return Path(os.path.expanduser(text))


def _list_lines_that_fit(bench: Workbench) -> int:
    """Return how many lines the list should have for the whole requester to fit on the screen."""
    look = bench.look
    height_without_list = look.bar_height + _TEXT_ROWS_BELOW_LIST * look.font.height + _SPACING_HEIGHT
    line_height = look.font.height + 1
    line_count = (bench.room.height - height_without_list) // line_height
    return max(_MIN_LIST_LINES, min(line_count, _MAX_LIST_LINES))


def _read_drawer(path: Path) -> list[_DrawerEntry]:
    """Return a drawer's contents without the hidden ones: drawers and then files, each in alphabetical order."""
    with os.scandir(path) as listing:
        entries = [_DrawerEntry(found.name, found.is_dir()) for found in listing if not found.name.startswith(".")]
    return sorted(entries, key=lambda entry: (not entry.is_drawer, entry.name.casefold()))

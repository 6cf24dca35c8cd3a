"""Open File: a list of the replays and boards that the player has exported or saved."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple

from retro_minefield.app.extras.exporting import BOARDS_FOLDER, EXPORTS_FOLDER
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.pasting import open_file
from retro_minefield.field.clock import LATEST_DATE, date_text
from retro_minefield.files.errors import describe_os_error
from retro_minefield.records.exchange import BOARD_SUFFIXES, REPLAY_SUFFIXES
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.geometry import clamp
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback
from retro_minefield.screen.widgets.layout import Align
from retro_minefield.screen.widgets.listbox import Line, ListColumn

_TITLE = "Open File"
_COLUMNS = [
    ListColumn("File", 26, Align.START),
    ListColumn("Holds", 6, Align.START),
    ListColumn("Saved", 16, Align.START),
]
_LINES_IN_VIEW = 8
_HELP = "Open shows a replay, or starts a game on a board.\nTo open any other file, drop it on the window."
_NO_FILES = "The replays and boards that you export will be listed here. To open any other file, drop it on the window."


class _SavedFile(NamedTuple):
    seconds: float
    """When the file was written, in seconds since 1970."""
    path: Path

    def as_line(self) -> Line:
        content = "board" if self.path.suffix.lower() in BOARD_SUFFIXES else "replay"
        return Line([self.path.name, content, date_text(clamp(int(self.seconds), 0, LATEST_DATE))])


def open_saved_files(app: AppInterface) -> None:
    files: list[_SavedFile] = []
    for folder in (app.profile.path / EXPORTS_FOLDER, app.profile.path / BOARDS_FOLDER):
        try:
            files += _files_in(folder)
        except FileNotFoundError:
            continue  # Nothing has been saved there yet.
        except OSError as error:
            app.profile.notices.add(f"Cannot read {folder}: {describe_os_error(error)}.")
    if files:
        newest_first = sorted(files, reverse=True)
        app.ui.build_and_open(lambda widgets: _SavedFilesWindow(app, widgets, newest_first).dialog)
    else:
        app.ui.tell(_TITLE, _NO_FILES)


def _files_in(folder: Path) -> Iterator[_SavedFile]:
    for path in folder.iterdir():
        if path.suffix.lower() in (*BOARD_SUFFIXES, *REPLAY_SUFFIXES):
            with suppress(OSError):  # The file has just gone, or is a link to nothing.
                yield _SavedFile(path.stat().st_mtime, path)


class _SavedFilesWindow(Generic[D]):
    """Lists the files, of which there is at least one, and opens the selected file as if it had been dropped."""

    def __init__(self, app: AppInterface, widgets: WidgetFactory[D], files: list[_SavedFile]) -> None:
        self._app = app
        self._files = files
        self._list, with_scroll_bar = widgets.list_box(_COLUMNS, _LINES_IN_VIEW, lambda index: None)
        self._list.show(len(files), lambda indices: [files[index].as_line() for index in indices], selected=0)
        answers: dict[str, Callback] = {"Open": self._open, "Cancel": app.ui.close}
        self.dialog = widgets.dialog(_TITLE, with_scroll_bar, widgets.label(_HELP), answers=answers)

    def _open(self) -> None:
        assert self._list.selected is not None
        self._app.ui.dismiss_dialogs()  # The History lies under this window.
        open_file(self._app, self._files[self._list.selected].path)

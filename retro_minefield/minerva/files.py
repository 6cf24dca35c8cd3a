"""Minerva's three files. Each is written when what it holds changes."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from retro_minefield.formats.files import FormatError
from retro_minefield.minerva import scores, settings
from retro_minefield.minerva.palette import DEFAULT, Palette, PaletteFile
from retro_minefield.minerva.scores import Scores
from retro_minefield.minerva.settings import Settings
from retro_minefield.storage.document import Document
from retro_minefield.storage.folder import SaveError


class Files:
    def __init__(self, home: Path, tell: Callable[[str], None], *, read_only: bool) -> None:
        self._tell = tell
        self.settings = Document(home / settings.FILE_NAME, Settings(), tell, read_only=read_only)
        self.scores = Document(home / scores.FILE_NAME, Scores(), tell, read_only=read_only)
        self._palette = PaletteFile(home)
        self._settings_failed = False
        self.palette_problem: str | None = None
        try:
            self.palette_at_start = self._palette.load()
        except FormatError as error:
            self.palette_at_start = DEFAULT
            self.palette_problem = f"{error}. The default colours are used."
            tell(self.palette_problem)
        self.palette = self.palette_at_start

    def change_settings(self, changes: dict[str, Any]) -> None:
        """Settings change at a keystroke, so a folder that cannot be written is mentioned only once."""
        self.settings.edit(lambda stored: replace(stored, **changes))
        self._settings_failed = not self._write(self.settings.save, quietly=self._settings_failed)

    def change_scores(self, change: Callable[[Scores], Scores]) -> None:
        self.scores.edit(change)
        self._write(self.scores.save)

    def save_palette(self, palette: Palette) -> None:
        self.palette = palette
        if not self.settings.read_only:
            self._write(lambda: self._palette.save(palette))

    def _write(self, save: Callable[[], None], *, quietly: bool = False) -> bool:
        try:
            save()
        except SaveError as error:
            if not quietly:
                self._tell(f"{error} The change lasts until you quit. With -f, Minerva does not try to write.")
            return False
        return True

"""Minerva's three files. Each is written when what it holds changes."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from retro_minefield.files.errors import FormatError
from retro_minefield.minerva import scores, settings
from retro_minefield.minerva.palette import DEFAULT, Palette, PaletteFile
from retro_minefield.minerva.scores import Scores
from retro_minefield.minerva.settings import Settings
from retro_minefield.storage.document import Document
from retro_minefield.storage.savequeue import SaveQueue


class MinervaFiles:
    def __init__(self, home: Path, clerk: SaveQueue, *, read_only: bool) -> None:
        self._clerk, tell = clerk, clerk.tell
        self.settings = Document(home / settings.FILE_NAME, Settings(), tell, read_only=read_only)
        self.scores = Document(home / scores.FILE_NAME, Scores(), tell, read_only=read_only)
        self._palette = PaletteFile(home)
        self.palette_problem: str | None = None
        try:
            self.palette_at_start = self._palette.load()
        except FormatError as error:
            self.palette_at_start = DEFAULT
            self.palette_problem = f"{error}. The default colours are used."
            tell(self.palette_problem)
        self.palette = self.palette_at_start

    def change_settings(self, changes: dict[str, Any]) -> None:
        self.settings.edit(lambda stored: replace(stored, **changes))
        self._clerk.do(self.settings.save)

    def change_scores(self, change: Callable[[Scores], Scores]) -> None:
        self.scores.edit(change)
        self._clerk.do(self.scores.save)

    def save_palette(self, palette: Palette) -> None:
        self.palette = palette
        if not self.settings.read_only:
            self._clerk.do(self._write_palette, asked=True)

    def _write_palette(self) -> None:
        self._palette.save(self.palette)

"""Minerva's three files: its settings, its scores and its colours."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from retro_minefield.files.errors import FormatError
from retro_minefield.minerva import scores, settings
from retro_minefield.minerva.palette import DEFAULT, Palette, PaletteFile
from retro_minefield.minerva.scores import Scores
from retro_minefield.minerva.settings import Settings
from retro_minefield.storage.playerfolder import PlayerFolder


class MinervaFiles:
    """Holds what the three files say, and writes each file when its content changes."""

    def __init__(self, folder: PlayerFolder) -> None:
        self._folder = folder
        self.settings = folder.open_document(settings.FILE_NAME, Settings())
        self.scores = folder.open_document(scores.FILE_NAME, Scores())
        self._palette_file = PaletteFile(folder.path)
        self.palette_problem: str | None = None
        """Why the palette file could not be used. The command also prints this."""
        try:
            self.palette_at_start = self._palette_file.load()
        except FormatError as error:
            self.palette_at_start = DEFAULT
            self.palette_problem = f"{error}. The default colours are used."
            folder.notices.add(self.palette_problem)
        self.palette = self.palette_at_start

    def change_settings(self, changes: dict[str, Any]) -> None:
        self.settings.edit(lambda stored: replace(stored, **changes))
        self._folder.saves.run(self.settings.save)

    def change_scores(self, change: Callable[[Scores], Scores]) -> None:
        self.scores.edit(change)
        self._folder.saves.run(self.scores.save)

    def save_palette(self, palette: Palette) -> None:
        """Use and write the colours. The player has asked for this, so it is done even with Save enable off."""
        self.palette = palette
        if not self._folder.read_only:
            self._folder.saves.run(self._write_palette, asked=True)

    def _write_palette(self) -> None:
        self._palette_file.save(self.palette)

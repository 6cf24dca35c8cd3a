"""Keeps `convert-font` from writing over a file that it reads a font from.

The converter reads BDF, atlases and PNG pictures, and it writes all three. So an output may get the name of an input,
even of an input that the run has not reached yet.
"""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from retro_minefield.files.errors import FormatError
from retro_minefield.fonts.grid import Grid
from retro_minefield.fonts.search import FontSearch

_SUFFIXES_READ = (".bdf", ".fnt", ".png")


class InputGuard:
    """Knows which files are the inputs of a run. A converted copy that only lies in an input folder is not an input."""

    def __init__(self, inputs: Sequence[Path], grid: Grid | None, output: Path) -> None:
        self._inputs = inputs
        self._grid = grid
        self._output = output
        self._named = {_real_path(path) for path in inputs}
        self._folders_of_named_files = {path.parent for path in self._named if not os.path.isdir(path)}

    def check(self, file_names: Iterable[str]) -> None:
        """Raise `FormatError` if writing one of these files into the output folder would replace an input."""
        for name in file_names:
            path = self._output / name
            if name.endswith(_SUFFIXES_READ) and self._may_be_input(path) and _file_id(path) in self._input_ids:
                raise FormatError(f"it would replace {path}, which is among the inputs; choose another output folder")

    def _may_be_input(self, path: Path) -> bool:
        """Return whether a file exists in an input folder, or where an atlas that the user named may have its page."""
        if not os.path.isfile(path):
            return False
        folders = _real_path(path).parents
        return not (self._named.isdisjoint(folders) and self._folders_of_named_files.isdisjoint(folders))

    @cached_property
    def _input_ids(self) -> set[tuple[int, int]]:
        """The files that the run reads. Finding them takes a whole silent search, so that is put off until needed."""
        search = FontSearch(report=lambda problem: None, grid=self._grid)
        for _ in search.search(*self._inputs):
            pass
        paths = [identity for identity in search.files_read if isinstance(identity, Path)]
        return {_file_id(path) for path in [*paths, *self._named] if os.path.isfile(path)}


def _real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _file_id(path: Path) -> tuple[int, int]:
    """Return what tells a file from all others, even on a disk that ignores the letter case of names."""
    status = path.stat()
    return status.st_dev, status.st_ino

"""Tell a converted copy of a font from a font in its own right.

People convert fonts into the folder that holds them. A later search of that folder must give each font once, from the
file that the others were made from. So the kinds of file have an order, and a file is a copy if the search has already
found the same font in an earlier kind.
"""

import re
from enum import IntEnum
from pathlib import Path

from retro_minefield.files.names import safe_name

_NUMBER_AT_THE_END = re.compile(r"-[0-9]{1,6}$")


class FontKind(IntEnum):
    """The kinds of file that a font is read from. Each is usually made from those before it."""

    AMIGA = 1
    GRID = 2
    BDF = 3
    ATLAS = 4


class Originals:
    """The fonts that a search has found, by the stem that the converter gives their files, such as `topaz-8`."""

    def __init__(self) -> None:
        self._earliest_kinds: dict[str, FontKind] = {}

    def add(self, name: str, height: int, kind: FontKind) -> None:
        stem = _stem(name, height)
        self._earliest_kinds[stem] = min(kind, self._earliest_kinds.get(stem, kind))

    def has_font(self, name: str, height: int, kind: FontKind) -> bool:
        """Return whether a font of this name and height was found in an earlier kind of file."""
        return self._has_stem(_stem(name, height), kind)

    def gave_file_name(self, file_name: str, kind: FontKind) -> bool:
        """Return whether the converter would give this file name to a font that was found in an earlier kind of file.

        This recognises a copy that was scaled, too. The second font of one name has a stem such as `topaz-8-2`.
        """
        stem = Path(file_name).stem.casefold()
        return self._has_stem(stem, kind) or self._has_stem(_NUMBER_AT_THE_END.sub("", stem), kind)

    def _has_stem(self, stem: str, kind: FontKind) -> bool:
        return self._earliest_kinds.get(stem, kind) < kind


def _stem(name: str, height: int) -> str:
    return f"{safe_name(name)}-{height}".casefold()

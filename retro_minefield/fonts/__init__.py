"""Read Amiga bitmap fonts, draw text with them, and save them in modern formats or for the Amiga.

The names in `__all__` are public. The modules inside this package are not.

>>> from retro_minefield import fonts
>>> from retro_minefield.files.bundled import DATA
>>> font = fonts.load(DATA / "fonts" / "System.font")
>>> font.name, font.height, font.measure("Amiga")
('System', 8, (40, 8))
>>> font.scaled(1, 2).render("Amiga", "orange").size
(40, 16)
>>> sorted(font.name for font in fonts.find(DATA / "fonts"))
['Minefield', 'System', 'VGA']
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from retro_minefield.fonts.library import Font, FormatError, Grid, Problem, Severity, find, load

__all__ = ["FORMATS", "Font", "FormatError", "Grid", "Problem", "Severity", "find", "load"]

FORMATS = {"bmfont": ".fnt", "ttf": ".ttf", "woff2": ".woff2", "bdf": ".bdf", "amiga": ".font"}
"""The name of each format that a font can be saved in, and the suffix of its files."""

if not TYPE_CHECKING:

    def __getattr__(name):
        """Import the library on first use, so that the converter can show its help without pillow."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("retro_minefield.fonts.library"), name)

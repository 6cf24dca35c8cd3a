"""Loading the look and the two fonts that the preferences ask for, with the built-in fonts to fall back on.

The *system font* is for menus and windows. The *game font* is for the squares and the counters.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from retro_minefield.files.errors import FormatError
from retro_minefield.looks.amiga.look import SYSTEM_FONT, Look
from retro_minefield.minefield.files import MinefieldFiles
from retro_minefield.minefield.gamefont import load_fitted_font
from retro_minefield.minefield.systemfont import checked_look
from retro_minefield.minefield.tiles import GAME_FONT
from retro_minefield.screen.text import ScreenFont, bundled_font


class Appearance(NamedTuple):
    """What the game is drawn with."""

    look: Look
    """The colours and frames of one Workbench release, together with the system font."""
    game_font: ScreenFont


def load_appearance(files: MinefieldFiles, warn: Callable[[str], None]) -> Appearance:
    """Load the appearance that the preferences ask for.

    A font that cannot be used is replaced by the built-in font, and `warn` is given a message for the player. If that
    font is the imported 1993 font, the preference for it is also turned off.
    """
    prefs = files.prefs
    look = prefs.scheme.look(bundled_font(SYSTEM_FONT), prefs.mode)
    if prefs.system_font is not None:
        look = checked_look(Path(prefs.system_font), prefs, warn) or look
    return Appearance(look, _load_game_font(files, warn))


def _load_game_font(files: MinefieldFiles, warn: Callable[[str], None]) -> ScreenFont:
    """Return the first of these that is wanted and usable: the player's font, the 1993 font, and the built-in font."""
    prefs = files.prefs
    if prefs.game_font is not None:
        try:
            return load_fitted_font(Path(prefs.game_font))
        except FormatError as error:
            warn(f"Cannot use the game font {error}.\nThe usual font is used instead; Prefs can choose another.")
    if prefs.original:
        try:
            return files.original.font()
        except FormatError as error:
            warn(f"Cannot use the font {error}.\nRun with --original again to restore it.")
            files.use_prefs(replace(prefs, original=False))
    return bundled_font(GAME_FONT)

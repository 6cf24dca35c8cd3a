"""The scheme and the two fonts that the preferences ask for, as far as they can be used."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from retro_minefield.files.errors import FormatError
from retro_minefield.looks.amiga.look import SYSTEM_FONT, Look
from retro_minefield.minefield.files import MinefieldFiles
from retro_minefield.minefield.systemfont import checked_look
from retro_minefield.minefield.tiles import GAME_FONT
from retro_minefield.screen.text import ScreenFont, bundled_font


class Appearance(NamedTuple):
    look: Look
    game_font: ScreenFont


def appearance(files: MinefieldFiles, tell: Callable[[str], None]) -> Appearance:
    prefs = files.prefs
    look, game_font = prefs.scheme.look(bundled_font(SYSTEM_FONT)), bundled_font(GAME_FONT)
    if prefs.system_font is not None:
        look = checked_look(Path(prefs.system_font), prefs, tell) or look
    if prefs.original:
        try:
            game_font = files.original.font()
        except FormatError as error:
            tell(f"Cannot use the font {error}.\nRun with --original again to restore it.")
            files.use_prefs(replace(prefs, original=False))
    return Appearance(look, game_font)

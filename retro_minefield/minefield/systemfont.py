"""Checking that the game can be used with the player's choice of system font, the font of menus and windows.

Every menu and requester (dialog) grows with that font. So the check builds them all with their largest contents,
without showing them, and refuses a font with which any of them would not fit on the screen.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from string import ascii_letters

from retro_minefield.app.note import Note
from retro_minefield.files.errors import FormatError
from retro_minefield.fonts.search import load_game_font
from retro_minefield.looks.amiga.filerequester import FileRequester
from retro_minefield.looks.amiga.look import Look
from retro_minefield.looks.amiga.menus import OpenMenu
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.window import Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.minefield.levels import PRESETS, Level
from retro_minefield.minefield.menus import menu_layout
from retro_minefield.minefield.notes import note_window
from retro_minefield.minefield.prefs import NAME_LENGTH, PLACES, Prefs, SavedPrefs, Score
from retro_minefield.minefield.requesters.about import about
from retro_minefield.minefield.requesters.custom import CustomRequester
from retro_minefield.minefield.requesters.hall import NameRequester, hall_of_fame
from retro_minefield.minefield.requesters.preferences import PrefsRequester
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.text import ScreenFont

_LONG_MILLISECONDS = 9_999_999
_LONG_MESSAGE = "Cannot write this file: the folder that it belongs in is on a disk that can only be read."
_PLACE_WITH_LONGEST_NAME = 2
"""The words "second fastest" are longer than the words for the other places."""


def checked_look(font_path: Path, prefs: Prefs, warn: Callable[[str], None]) -> Look | None:
    """Return the preferred scheme's look with this system font.

    If the font cannot be read or does not fit, give `warn` the reason and return None.
    """
    problem: str | None
    try:
        font_name, bitmaps = load_game_font(font_path)
    except FormatError as error:
        problem = f"Cannot use the system font {error}."
    else:
        look = prefs.scheme.look(ScreenFont(bitmaps), prefs.mode)
        problem = _find_problem(font_name, look, prefs)
        if problem is None:
            return look
    warn(f"{problem}\nThe built-in font is used instead; Prefs can choose another.")
    return None


def _find_problem(font_name: str, look: Look, prefs: Prefs) -> str | None:
    """Return a message that says why the look's font cannot be used, or None if it can be used."""
    font = look.font
    if any(font.bitmaps.glyph(letter).advance <= 0 for letter in ascii_letters):
        return f"The font {font_name} does not run from left to right."
    screen = prefs.mode.size
    needed = _screen_size_needed(look, prefs.mode)
    if needed.fits(screen):
        return None
    return (
        f"The font {font_name} is too large: {font.height} pixels high, and up to {font.width(font.widest)} wide."
        f" With it the requesters need a screen of {needed}, and the limit in {prefs.mode.title} is {screen}."
    )


def _screen_size_needed(look: Look, mode: ScreenMode) -> Size:
    """Return the smallest screen that holds every menu, and holds every requester below the screen's title bar."""
    workbench = Workbench(look, mode, menu_layout)
    width, height = OpenMenu(look, mode.size, menu_layout(), held=False).extent()
    for window in largest_requesters(workbench):
        width = max(width, window.size.width)
        height = max(height, look.bar_height + window.size.height)
    return Size(width, height)


def largest_requesters(workbench: Workbench) -> Iterator[Window]:
    """Yield the window of every requester, filled with the most that it can hold. The buttons are not for use."""

    def ignore(*choice: object) -> None:
        pass

    widest_name = workbench.look.font.widest * NAME_LENGTH
    score_for_each_level = tuple(Score(level, _LONG_MILLISECONDS, widest_name) for level in PRESETS)
    full_hall = SavedPrefs(scores=score_for_each_level * PLACES)

    yield about(workbench)
    yield note_window(workbench, Note("What went wrong", _LONG_MESSAGE * 4), close=ignore)
    yield CustomRequester(workbench, Prefs().custom, last_countdown=None, play=ignore).window
    yield PrefsRequester(workbench, Prefs(), use=ignore, save=ignore, owns_original=True).window
    yield FileRequester(workbench, "Pick an Amiga font", Path(), ignore).window
    yield hall_of_fame(workbench, full_hall, newest=None, save=ignore, reset=ignore)
    yield NameRequester(
        workbench, Level.INTERMEDIATE, _LONG_MILLISECONDS, _PLACE_WITH_LONGEST_NAME, widest_name, on_named=ignore
    ).window
    yield workbench.question("Custom minefield", _LONG_MESSAGE, {"Reset": ignore, "Cancel": ignore})

"""The check of the system font's size."""

from collections.abc import Callable, Iterator
from pathlib import Path
from string import ascii_letters

from retro_minefield.app.note import Note
from retro_minefield.files.errors import FormatError
from retro_minefield.fonts.search import load_game_font
from retro_minefield.looks.amiga.filerequester import FileRequester
from retro_minefield.looks.amiga.look import Look
from retro_minefield.looks.amiga.menus import OpenMenu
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
from retro_minefield.minefield.tiles import GAME_FONT, MinefieldTiles
from retro_minefield.minefield.tutorial.window import Tutorial
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.text import ScreenFont, bundled_font

_LONG_TIME = 9_999_999
_LONG_MESSAGE = "Cannot write this file: the folder that it belongs in is on a disk that can only be read."


def checked_look(font: Path, prefs: Prefs, tell: Callable[[str], None]) -> Look | None:
    """The look with this system font; or None, and then the player is told why."""
    try:
        name, bitmaps = load_game_font(font)
    except FormatError as error:
        problem: str | None = f"Cannot use the system font {error}."
    else:
        look = prefs.scheme.look(ScreenFont(bitmaps))
        if not (problem := _misfit(name, look, prefs)):
            return look
    tell(f"{problem}\nThe built-in font is used instead; Prefs can choose another.")
    return None


def _misfit(name: str, look: Look, prefs: Prefs) -> str | None:
    font, screen = look.font, prefs.mode.size
    if any(font.bitmaps.glyph(letter).advance <= 0 for letter in ascii_letters):
        return f"The font {name} does not run from left to right."
    bench = Workbench(look, prefs.mode, menu_layout)
    sizes = [OpenMenu(look, screen, menu_layout(), held=False).extent()]
    sizes += [Size(window.size.width, look.bar_height + window.size.height) for window in largest_requesters(bench)]
    needed = Size(max(size.width for size in sizes), max(size.height for size in sizes))
    if needed.fits(screen):
        return None
    return (
        f"The font {name} is too large: {font.height} pixels high, and up to {font.width(font.widest)} wide."
        f" With it the requesters need a screen of {needed}, and the limit in {prefs.mode.title} is {screen}."
    )


def largest_requesters(bench: Workbench) -> Iterator[Window]:
    """Every requester, holding the most that it can."""

    def ignore(*choice: object) -> None:
        pass

    name = bench.look.font.widest * NAME_LENGTH
    full_hall = SavedPrefs(scores=tuple(Score(level, _LONG_TIME, name) for level in PRESETS) * PLACES)
    yield about(bench)
    yield note_window(bench, Note("What went wrong", _LONG_MESSAGE * 4), ignore)
    yield CustomRequester(bench, Prefs().custom, None, ignore).window
    yield PrefsRequester(bench, Prefs(), ignore, ignore, owns_original=True).window
    yield Tutorial(bench, MinefieldTiles(bench.look, bundled_font(GAME_FONT), bench.mode), ignore, ignore).window
    yield FileRequester(bench, "Pick an Amiga font", Path(), ignore).window
    yield hall_of_fame(bench, full_hall, None, ignore, ignore)
    yield NameRequester(bench, Level.INTERMEDIATE, _LONG_TIME, 2, name, ignore).window
    yield bench.question("Custom minefield", _LONG_MESSAGE, {"Reset": ignore, "Cancel": ignore})

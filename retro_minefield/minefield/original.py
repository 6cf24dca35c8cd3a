"""Importing the font and the picture of the 1993 game, for players who own a copy.

This port comes with recreations of both. The option `--original` names a folder, an archive or a disk image that holds
the 1993 game, and the two files are then stored in the player's folder. The picture is stored as it is. The font is
converted to an *atlas*: a PNG of all the glyphs, with a `.fnt` file that says where each glyph lies.
"""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from PIL import Image

from retro_minefield.archives.explorer import Explorer, Problem, Severity, is_container
from retro_minefield.archives.nodes import FileSystemNode, Node
from retro_minefield.files.disk import read_file, write_files
from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.fonts import hunk
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont, Glyph, require_one_colour
from retro_minefield.fonts.bmfont import load_atlas, write_atlas
from retro_minefield.fonts.diskfont import read_size_file
from retro_minefield.looks.amiga.viewer import picture_screen
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.minefield.gamefont import GAME_CHARACTERS, LARGEST_CHARACTER
from retro_minefield.minefield.tiles import GAME_FONT
from retro_minefield.pictures import ilbm
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.text import ScreenFont, bundled_font
from retro_minefield.storage.folder import locked_for_saving

_FONT_PATH = "Fonts/Minefield/11"
"""Where the font lies in the 1993 game's folder. An Amiga font has a file for each size, named after its height."""
_PICTURE_NAME = "Minefield.pic"


class OriginalFiles:
    """The player's imported copies of the 1993 font and picture. Either may be absent."""

    def __init__(self, home: Path) -> None:
        folder = home / "original"
        self._atlas_path = folder / f"{GAME_FONT}.fnt"
        self._picture_path = folder / _PICTURE_NAME

    @property
    def has_font(self) -> bool:
        return os.path.isfile(self._atlas_path)

    @property
    def has_picture(self) -> bool:
        return os.path.isfile(self._picture_path)

    def font(self) -> ScreenFont:
        """Load the imported font. Raise `FormatError` if it is missing or damaged."""
        return ScreenFont(load_atlas(self._atlas_path))

    def picture(self) -> Image.Image:
        """Load the imported picture. Raise `FormatError` if it is missing or damaged."""
        with prefix_errors(self._picture_path):
            return ilbm.read_ilbm(read_file(self._picture_path, ilbm.MAX_BYTES))

    def show_picture(self, workbench: Workbench) -> None:
        """Show the picture on a screen in front of the game, or tell the player why it cannot be shown."""
        try:
            workbench.front_screen = picture_screen(self.picture())
        except FormatError as error:
            workbench.tell("Minefield", f"Cannot show {error}.")

    def import_from(self, source: Path, warn: Callable[[str], None]) -> None:
        """Import the font and the picture from a folder, an archive or a disk image.

        Without a usable font, this raises `FormatError` and writes nothing. Without a usable picture, it calls `warn`
        and imports only the font.
        """
        game_folder, font_file = _find_game(source)
        with prefix_errors(font_file):
            font = require_one_colour(read_size_file(font_file.read(hunk.MAX_BYTES)))
            font = _fill_missing_glyphs(font)
        description, png = write_atlas(font, "Minefield", f"{GAME_FONT}.png")
        files = {self._atlas_path.with_suffix(".png"): png, self._atlas_path: description}
        try:
            files[self._picture_path] = _read_picture_file(game_folder)
        except FormatError as error:
            warn(f"{game_folder}/{_PICTURE_NAME}: {error}. Only the font is used.")
        with locked_for_saving(self._atlas_path, wait=True):
            write_files(files)


def _find_game(source: Path) -> tuple[Node, Node]:
    """Return the 1993 game's folder, which may lie anywhere inside `source`, and the font file in that folder."""
    root = FileSystemNode(source)
    with prefix_errors(source):
        if not root.is_folder and not is_container(root.head()):
            raise FormatError("not a folder, an archive or a disk image")

    problems: list[Problem] = []
    for file, _ in Explorer(problems.append).files(root):
        if file.name != "11":
            continue
        # If this is the game's font, then the game's folder is three levels up.
        game_folder = file.parent.parent.parent
        font_file = game_folder.find(_FONT_PATH)
        if font_file:
            return game_folder, font_file

    # A part that could not be read may be what hid the game, so that failure is the more useful message.
    for problem in problems:
        if problem.severity is Severity.FAILURE:
            raise FormatError(problem)
    raise FormatError(f"{source}: it has no {_FONT_PATH}, so it is not the Minefield of 1993")


def _read_picture_file(game_folder: Node) -> bytes:
    """Return the bytes of the game's picture. Raise `FormatError` if it is missing or cannot be decoded."""
    picture_file = game_folder.find(_PICTURE_NAME)
    if not picture_file:
        raise FormatError("missing")
    data = picture_file.read(ilbm.MAX_BYTES)
    ilbm.read_ilbm(data)
    return data


def _fill_missing_glyphs(imported: BitmapFont) -> BitmapFont:
    """Return the imported font, with a glyph of the built-in game font for every character that it lacks.

    The two fonts may differ in height. Their baselines are lined up, and the result is tall enough for both.
    """
    built_in = bundled_font(GAME_FONT).bitmaps
    imported_glyphs = _real_glyphs(imported)
    for character in GAME_CHARACTERS:
        glyph = imported_glyphs.get(ord(character), built_in.glyph(character))
        _require_fits_square(character, glyph)

    baseline = max(imported.baseline, built_in.baseline)
    descent = max(imported.height - imported.baseline, built_in.height - built_in.baseline)
    height = baseline + descent
    glyphs = _pad_glyphs(built_in.glyphs, baseline - built_in.baseline, height)
    glyphs.update(_pad_glyphs(imported_glyphs, baseline - imported.baseline, height))
    return BitmapFont(height, baseline, glyphs)


def _real_glyphs(font: BitmapFont) -> dict[int, Glyph]:
    """Return the glyphs that the font really has, by character code.

    An Amiga font has an entry for every code in its range. The entry for a character that it lacks is blank, or only
    repeats the default glyph.
    """
    default_ink = font.glyphs[DEFAULT].ink
    glyphs = {}
    for code, glyph in font.glyphs.items():
        is_blank = glyph.ink.getbbox() is None
        is_placeholder = is_blank or glyph.ink == default_ink
        if code in (DEFAULT, ord(" ")) or not is_placeholder:
            glyphs[code] = glyph
    return glyphs


def _require_fits_square(character: str, glyph: Glyph) -> None:
    """Raise `FormatError` if the glyph's pixels would not fit on a square of the field."""
    left, top, right, bottom = glyph.ink.getbbox() or (0, 0, 0, 0)
    size = Size(right - left, bottom - top)
    if not size.fits(LARGEST_CHARACTER):
        raise FormatError(f"its {character} is {size} pixels, too large for a square of 22x11")


def _pad_glyphs(glyphs: Mapping[int, Glyph], rows_above: int, height: int) -> dict[int, Glyph]:
    """Return the glyphs with `rows_above` blank rows added at the top, and enough at the bottom to reach `height`."""
    padded = {}
    for code, glyph in glyphs.items():
        # Pillow fills the part of a crop that lies outside the image with blank pixels.
        ink = glyph.ink.crop((0, -rows_above, glyph.ink.width, height - rows_above))
        padded[code] = Glyph(ink, glyph.bearing, glyph.advance)
    return padded

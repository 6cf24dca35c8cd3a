"""The font and the picture of the 1993 game, for those who own it."""

import os
from collections.abc import Callable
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
from retro_minefield.minefield.tiles import GAME_FONT
from retro_minefield.pictures import ilbm
from retro_minefield.screen.text import ScreenFont, bundled_font
from retro_minefield.storage.folder import locked_for_saving

_FONT, _PICTURE = "Fonts/Minefield/11", "Minefield.pic"
_SIGNS = "0123456789-X?"
_LARGEST_SIGN = (20, 11)


class Original:
    """The converted copies in the player's folder."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "original"
        self._atlas, self._picture = self._folder / f"{GAME_FONT}.fnt", self._folder / _PICTURE

    @property
    def has_font(self) -> bool:
        return os.path.isfile(self._atlas)

    @property
    def has_picture(self) -> bool:
        return os.path.isfile(self._picture)

    def font(self) -> ScreenFont:
        return ScreenFont(load_atlas(self._atlas))

    def picture(self) -> Image.Image:
        with prefix_errors(self._picture):
            return ilbm.read_ilbm(read_file(self._picture, ilbm.MAX_BYTES))

    def show_picture(self, bench: Workbench) -> None:
        try:
            bench.front_screen = picture_screen(self.picture())
        except FormatError as error:
            bench.tell("Minefield", f"Cannot show {error}.")

    def adopt(self, source: Path, warn: Callable[[str], None]) -> None:
        """A source without a usable font is refused. One without a usable picture is not."""
        game, size_file = _find_game(source)
        with prefix_errors(size_file):
            font = _completed(require_one_colour(read_size_file(size_file.read(hunk.MAX_BYTES))))
        description, page = write_atlas(font, "Minefield", f"{GAME_FONT}.png")
        files = {self._atlas.with_suffix(".png"): page, self._atlas: description}
        try:
            if not (picture := game.find(_PICTURE)):
                raise FormatError("missing")
            ilbm.read_ilbm(data := picture.read(ilbm.MAX_BYTES))
            files[self._picture] = data
        except FormatError as error:
            warn(f"{game}/{_PICTURE}: {error}. Only the font is used.")
        with locked_for_saving(self._atlas, wait=True):
            write_files(files)


def _find_game(source: Path) -> tuple[Node, Node]:
    """Its folder, which may lie anywhere inside the source, and its font."""
    root, problems = FileSystemNode(source), list[Problem]()
    with prefix_errors(source):
        if not root.is_folder and not is_container(root.head()):
            raise FormatError("not a folder, an archive or a disk image")
    for file, _ in Explorer(problems.append).files(root):
        game = file.parent.parent.parent
        if file.name == "11" and (size_file := game.find(_FONT)):
            return game, size_file
    failures = (problem for problem in problems if problem.severity is Severity.FAILURE)
    raise FormatError(next(failures, f"{source}: it has no {_FONT}, so it is not the Minefield of 1993"))


def _completed(theirs: BitmapFont) -> BitmapFont:
    """With our glyphs for those that it lacks, standing on its baseline.

    A code within a font's range may be empty all the same, or only point at the default glyph.
    """
    ours, default = bundled_font(GAME_FONT).bitmaps, theirs.glyphs[DEFAULT].ink
    kept = {
        code: glyph
        for code, glyph in theirs.glyphs.items()
        if code in (DEFAULT, ord(" ")) or (glyph.ink.getbbox() and glyph.ink != default)
    }
    for sign in _SIGNS:
        left, top, right, bottom = kept.get(ord(sign), ours.glyph(sign)).ink.getbbox() or (0, 0, 0, 0)
        if right - left > _LARGEST_SIGN[0] or bottom - top > _LARGEST_SIGN[1]:
            raise FormatError(f"its {sign} is {right - left}x{bottom - top} pixels, too large for a square of 22x11")
    baseline = max(theirs.baseline, ours.baseline)
    height = baseline + max(font.height - font.baseline for font in (theirs, ours))
    glyphs: dict[int, Glyph] = {}
    for font, source in ((ours, ours.glyphs), (theirs, kept)):
        top = font.baseline - baseline
        glyphs |= {
            code: glyph._replace(ink=glyph.ink.crop((0, top, glyph.ink.width, top + height)))
            for code, glyph in source.items()
        }
    return BitmapFont(height, baseline, glyphs)

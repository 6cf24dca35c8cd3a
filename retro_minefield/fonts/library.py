"""The public interface of `retro_minefield.fonts`: `Font`, and the two functions that make fonts, `find` and `load`.

An atlas is a font in the BMFont format: a `.fnt` text file, its description, and a PNG of the glyphs, its page.
"""

from collections.abc import Iterator
from functools import cached_property
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from PIL import Image, ImageColor

from retro_minefield.archives.explorer import Problem, Progress, Report, Severity
from retro_minefield.files.disk import write_files
from retro_minefield.files.errors import FormatError
from retro_minefield.files.names import safe_name
from retro_minefield.files.optional import missing_extra
from retro_minefield.fonts import FORMATS, drawer
from retro_minefield.fonts.bdf import write_bdf
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont
from retro_minefield.fonts.bmfont import write_atlas
from retro_minefield.fonts.encodings import code_points
from retro_minefield.fonts.grid import Grid
from retro_minefield.fonts.search import FontSearch, FoundFont, nearest_font
from retro_minefield.plurals import amount

__all__ = ["Font", "FormatError", "Grid", "Problem", "Severity", "find", "load"]

_PACKAGES_NEEDED = {"ttf": ["fontTools"], "woff2": ["fontTools", "brotli"]}
_FORMAT_BY_SUFFIX = {suffix: name for name, suffix in FORMATS.items()}


def check_installed(format: str) -> None:
    """Raise `FormatError` if a package that writes this format is missing. The message says how to install it."""
    for package in _PACKAGES_NEEDED.get(format, []):
        if not find_spec(package):
            raise missing_extra(format.upper(), "ttf")


class Font:
    """A font at one size, as `load` or `find` gives it.

    `name` is the name of the font's family, and `source` says where the font was found.
    """

    def __init__(self, name: str, source: str, bitmaps: BitmapFont, encoding: str = "latin-1") -> None:
        self.name = name
        self.source = source
        self._bitmaps = bitmaps
        self._encoding = encoding

    def __repr__(self) -> str:
        return f"<Font {self.name!r} of {self.height} rows>"

    @property
    def height(self) -> int:
        """The number of rows of pixels in a line."""
        return self._bitmaps.height

    @property
    def ascent(self) -> int:
        """The number of rows on or above the baseline."""
        return self._bitmaps.ascent

    @cached_property
    def characters(self) -> str:
        """The characters that the font has, in order. Any other character is drawn as the font's default glyph."""
        return "".join(map(chr, sorted(self._bitmaps.glyphs.keys() - {DEFAULT})))

    @property
    def has_colours(self) -> bool:
        """True for a colour font, whose glyphs bring their colours with them."""
        return bool(self._bitmaps.colours)

    @property
    def bold(self) -> bool:
        """True if the font's file says that its glyphs are bold."""
        return self._bitmaps.bold

    @property
    def italic(self) -> bool:
        """True if the font's file says that its glyphs are italic."""
        return self._bitmaps.italic

    @property
    def fixed_width(self) -> bool:
        """True for a font of fixed width, in which every character takes the same room in a line."""
        return self._bitmaps.fixed_width

    @property
    def pixel_aspect(self) -> tuple[int, int]:
        """The width and height of the pixels that the font was drawn for, such as (1, 2) for the Amiga's Hi-res screen.

        `font.scaled(*font.pixel_aspect)` has the font's true shape on a screen with square pixels.
        """
        return self._bitmaps.pixel_aspect

    def measure(self, text: str) -> tuple[int, int]:
        """Return the width and the height of some text, as `render` draws it."""
        return self._bitmaps.lay_out_lines(text).size

    def render(self, text: str, colour: str | tuple[int, ...] = "black") -> Image.Image:
        """Return text as an RGBA image with a clear background. A colour font ignores `colour`.

        Each newline in the text starts another line, `height` rows further down.
        """
        if isinstance(colour, str):
            colour = ImageColor.getrgb(colour)
        return self._bitmaps.render_in_colour(text, colour)

    def scaled(self, x: int, y: int) -> "Font":
        """Return the font with each pixel enlarged to `x` columns and `y` rows."""
        if x < 1 or y < 1:
            raise ValueError("a font can only be enlarged, by whole numbers")
        if x == 1 and y == 1:
            return self
        return Font(self.name, self.source, self._bitmaps.scaled(x, y), self._encoding)

    def save(
        self,
        path: str | PathLike[str],
        format: str | None = None,
        *,
        encoding: str | None = None,
        report: Report | None = None,
    ) -> list[Path]:
        """Write the font in one of the `FORMATS`, and return the paths written. An atlas is two files.

        By default the suffix of `path` chooses the format. An Amiga font is `NAME.font` and `NAME/SIZE`, and is added
        to the sizes that `NAME.font` already lists. `encoding` and `report` are as for `files`.
        """
        path = Path(path)
        if not format:
            # An unknown suffix is passed on as it is, so that the error from `files` quotes it.
            format = _FORMAT_BY_SUFFIX.get(path.suffix.lower(), path.suffix)
        data_by_name = self.files(path.name, format, encoding=encoding, report=report)
        if format == "amiga":
            data_by_name = drawer.FontsDrawer(path.parent).merge(data_by_name)
        files = {path.parent / name: data for name, data in data_by_name.items()}
        for subfolder in {file.parent for file in files} - {path.parent}:
            subfolder.mkdir(exist_ok=True)
        write_files(files)
        return list(files)

    def files(
        self, file_name: str, format: str, *, encoding: str | None = None, report: Report | None = None
    ) -> dict[str, bytes]:
        """Return the bytes of each file that `save` would write into an empty folder, by file name.

        An Amiga font has the codes of `encoding`, which by default is the encoding that the font was loaded with.
        `report` is called with a `Problem` if letters are left out of an Amiga font, or its colours are changed.
        """
        face = safe_name(self.name)
        if format not in FORMATS:
            raise ValueError(f"{format!r} is not one of {', '.join(FORMATS)}")
        if format == "bmfont":
            return self._atlas_files(file_name, face)
        if format == "bdf":
            return {file_name: write_bdf(self._bitmaps, face)}
        if format == "amiga":
            return self._amiga_files(file_name, encoding or self._encoding, report or _ignore_problem)

        check_installed(format)
        # This module needs fontTools, which is optional.
        from retro_minefield.fonts.truetype import write_truetype

        return {file_name: write_truetype(self._bitmaps, face, compressed=format == "woff2")}

    def _amiga_files(self, contents_name: str, encoding: str, report: Report) -> dict[str, bytes]:
        """Return the contents file and the size file of an Amiga font. The contents file's name is the family's."""

        def warn(remark: str) -> None:
            report(Problem(self.source, remark, Severity.REMARK))

        has_suffix = contents_name.lower().endswith(drawer.SUFFIX)
        family = contents_name[: -len(drawer.SUFFIX)] if has_suffix else contents_name
        return drawer.amiga_files(self._bitmaps, family, encoding, warn)

    def _atlas_files(self, description_name: str, face: str) -> dict[str, bytes]:
        """Return the description and the page of an atlas, by file name. The page is named after the description."""
        stem = safe_name(Path(description_name).stem, None)
        page_name = f"{stem}.png"
        if page_name.casefold() == description_name.casefold():
            raise ValueError(f"{description_name!r} is the name of the atlas's page; give that of its description")
        description, page = write_atlas(self._bitmaps, face, page_name)
        return {description_name: description, page_name: page}


def find(
    *paths: str | PathLike[str],
    encoding: str = "latin-1",
    grid: Grid | None = None,
    report: Report | None = None,
    progress: Progress | None = None,
) -> Iterator[Font]:
    """Return an iterator over every font in some files, folders, disk images and archives.

    It takes Amiga fonts, BDF and atlases. With a `grid`, it takes IFF and PNG pictures instead, and cuts them up.
    `encoding` says which letters the fonts' codes stand for. A file that cannot be read is left out, and `report` is
    called with a `Problem`. `progress` is called with the share of the work that is done, from 0 to 1.
    """
    report = report or _ignore_problem
    code_points(encoding)  # An unknown encoding must raise its error now, and not at the first font.
    found_fonts = FontSearch(report, progress, grid=grid).search(*map(Path, paths))
    return (_make_font(found, encoding, report) for found in found_fonts)


def load(path: str | PathLike[str], *, height: int = 8, encoding: str = "latin-1", grid: Grid | None = None) -> Font:
    """Return one font from anything that `find` takes. Raise `FormatError` if there is none.

    Of several sizes, it returns the size that is nearest to `height`.
    """
    found = nearest_font(Path(path), height, grid=grid)
    return _make_font(found, encoding, _ignore_problem)


def _make_font(found: FoundFont, encoding: str, report: Report) -> Font:
    """Make a public `Font`, whose codes are always Unicode and which always has a space."""
    bitmaps = found.font if found.is_unicode else found.font.recoded(code_points(encoding))
    if ord(" ") not in bitmaps.glyphs:
        bitmaps = bitmaps.with_space()
        width = bitmaps.glyph(" ").advance
        remark = f"it has no space, so it is given one {amount(width, 'pixel')} wide"
        report(Problem(found.source, remark, Severity.REMARK))
    return Font(found.name, found.source, bitmaps, encoding)


def _ignore_problem(problem: Problem) -> None:
    pass

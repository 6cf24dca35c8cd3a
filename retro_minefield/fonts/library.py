"""The public interface of the package."""

from collections.abc import Iterator
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from PIL import Image, ImageColor

from retro_minefield.fonts import FORMATS
from retro_minefield.fonts.bdf import write_bdf
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont, in_one_colour
from retro_minefield.fonts.bmfont import write_atlas
from retro_minefield.fonts.encodings import code_points
from retro_minefield.fonts.search import FontSearch, Found, nearest_font
from retro_minefield.formats.explorer import Problem, Progress, Report, Severity
from retro_minefield.formats.files import FormatError, write_files
from retro_minefield.formats.names import safe_name
from retro_minefield.formats.optional import missing_extra
from retro_minefield.formats.plurals import amount

__all__ = ["Font", "FormatError", "Problem", "Severity", "find", "load"]

_PACKAGES_NEEDED = {"ttf": ["fontTools"], "woff2": ["fontTools", "brotli"]}


def check_installed(format: str) -> None:
    """Raise `FormatError`, with the command that helps, if a package that writes this format is missing."""
    if not all(map(find_spec, _PACKAGES_NEEDED.get(format, []))):
        raise missing_extra(format.upper(), "ttf")


class Font:
    """One size of a font. It comes from `load` or `find`."""

    def __init__(self, name: str, source: str, bitmaps: BitmapFont) -> None:
        self.name, self.source, self._bitmaps = name, source, bitmaps

    def __repr__(self) -> str:
        return f"<Font {self.name!r} of {self.height} rows>"

    @property
    def height(self) -> int:
        return self._bitmaps.height

    @property
    def ascent(self) -> int:
        """How many rows stand on or above the baseline."""
        return self._bitmaps.baseline + 1

    @property
    def characters(self) -> str:
        """Any other is drawn as the font's default glyph."""
        return "".join(chr(code) for code in sorted(self._bitmaps.glyphs) if code != DEFAULT)

    @property
    def has_colours(self) -> bool:
        return bool(self._bitmaps.colours)

    def measure(self, text: str) -> tuple[int, int]:
        """The width and the height of one line, as `render` draws it."""
        return self._bitmaps.lay_out(text)[1], self.height

    def render(self, text: str, colour: str | tuple[int, ...] = "black") -> Image.Image:
        """One line, in RGBA on transparency. A colour font keeps its own colours."""
        return self._bitmaps.render_in_colour(text, ImageColor.getrgb(colour) if isinstance(colour, str) else colour)

    def scaled(self, x: int, y: int) -> "Font":
        if min(x, y) < 1:
            raise ValueError("a font can only be enlarged, by whole numbers")
        return self if x == y == 1 else Font(self.name, self.source, self._bitmaps.scaled(x, y))

    def save(self, path: str | PathLike[str], format: str | None = None) -> list[Path]:
        """In one of the `FORMATS`, by default that of the suffix. Returns what it wrote, which for an atlas is two."""
        path = Path(path)
        by_suffix = {suffix: name for name, suffix in FORMATS.items()}
        files = {
            path.with_name(name): data
            for name, data in self.files(path.name, format or by_suffix.get(path.suffix.lower(), path.suffix)).items()
        }
        write_files(files)
        return list(files)

    def files(self, file_name: str, format: str) -> dict[str, bytes]:
        """What `save` would write, by name."""
        face = safe_name(self.name)
        if format not in FORMATS:
            raise ValueError(f"{format!r} is not one of {', '.join(FORMATS)}")
        if format == "bmfont":
            page_name = f"{safe_name(Path(file_name).stem, None)}.png"
            if page_name.casefold() == file_name.casefold():
                raise ValueError(f"{file_name!r} is the name of the atlas's page; give that of its description")
            return dict(zip((file_name, page_name), write_atlas(self._bitmaps, face, page_name), strict=True))
        bitmaps = in_one_colour(self._bitmaps, format.upper())
        if format == "bdf":
            return {file_name: write_bdf(bitmaps, face)}
        check_installed(format)
        from retro_minefield.fonts.truetype import write_truetype  # It needs the optional fontTools.

        return {file_name: write_truetype(bitmaps, face, compressed=format == "woff2")}


def find(
    *paths: str | PathLike[str],
    encoding: str = "latin-1",
    report: Report | None = None,
    progress: Progress | None = None,
) -> Iterator[Font]:
    """Every font in files, folders, disk images and archives. What cannot be read goes to `report`, and is left out."""
    tell, table = report or (lambda problem: None), code_points(encoding)
    search = FontSearch(tell, progress)
    return (_published(found, table, tell) for found in search.search(*map(Path, paths)))


def load(path: str | PathLike[str], *, height: int = 8, encoding: str = "latin-1") -> Font:
    """Whatever `find` takes, or an atlas. Of several sizes, the one nearest to `height`. Raises `FormatError`."""
    return _published(nearest_font(Path(path), height), code_points(encoding), lambda problem: None)


def _published(found: Found, table: dict[int, int], report: Report) -> Font:
    bitmaps = found.font if found.is_unicode else found.font.recoded(table)
    if ord(" ") not in bitmaps.glyphs:
        bitmaps, width = bitmaps.with_space(), bitmaps.glyph(" ").advance
        remark = f"it has no space, so it is given one {amount(width, 'pixel')} wide"
        report(Problem(found.source, remark, Severity.REMARK))
    return Font(found.name, found.source, bitmaps)

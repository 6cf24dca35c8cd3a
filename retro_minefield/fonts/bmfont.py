"""Read and write atlases, which are fonts in the AngelCode BMFont format.

An atlas is two files. The page is a PNG of all the glyphs on transparency. The description is a `.fnt` text file that
says where on the page each glyph is. Each of its lines is a tag and some attributes:

    common lineHeight=8 base=7 ...
    page id=0 file="System-8.png"
    char id=65 x=10 y=19 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 ...
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from retro_minefield.archives.nodes import leaves_its_folder
from retro_minefield.files.disk import read_file
from retro_minefield.files.errors import MEGABYTE, FormatError, check_range, prefix_errors
from retro_minefield.files.png import quick_png_bytes, read_png
from retro_minefield.files.text import decode_text, numbered_lines
from retro_minefield.fonts.bitmapfont import (
    DEFAULT,
    MAX_HEIGHT,
    MAX_PIXELS,
    BitmapFont,
    Glyph,
    advances_alike,
    blank_glyph,
    check_glyph,
    check_pixels,
    ink_of,
)
from retro_minefield.fonts.encodings import MAX_GLYPHS, is_character
from retro_minefield.fonts.glyph import draw_glyphs

MAX_BYTES = 4 * MEGABYTE
_MAX_PAGE_PIXELS = 4 * MAX_PIXELS

# The `common` line says with these numbers what each channel of the page holds.
_CHANNEL_HOLDS_GLYPHS = 0
_CHANNEL_IS_FULL = 4

_WHITE = (255, 255, 255)
_CLEAR_BLACK = (0, 0, 0, 0)
_CLEAR_WHITE = (255, 255, 255, 0)
_GUTTER = 1
"""The gap round each glyph. It keeps an engine that filters its textures from bleeding one glyph into the next."""


class _Char(NamedTuple):
    """A `char` line: a glyph's code, its rectangle on the page, and how it is placed in a line of text."""

    id: int
    x: int
    y: int
    width: int
    height: int
    xoffset: int
    yoffset: int
    xadvance: int


_ATTRIBUTE = re.compile(r'(?<!\w)(\w+)=(?:"([^"]*)"|(\S*))')
"""Matches `key="value"` or `key=value`. The groups are the key, the quoted value and the bare value."""
_START = re.compile(r"\s*(info|common)[ \t]+\w+=", re.IGNORECASE)
_USUAL_CHAR_LINE = re.compile("char " + "".join(rf"{key}=(-?[0-9]{{1,9}}) " for key in _Char._fields))
"""Matches a `char` line as we write it. Every start reads hundreds, and one match is far quicker than one per field."""


class _PageLayout(NamedTuple):
    """The size of a page, and the top left corner of each glyph on it, by code."""

    width: int
    height: int
    corners: dict[int, tuple[int, int]]


@dataclass
class _Description:
    """What the lines of a description have said so far."""

    face: str = ""
    bold: bool = False
    italic: bool = False
    may_have_colours: bool = False
    """True if the red, green and blue channels of the page hold glyphs."""
    line_height: int = 0
    base: int = 0
    """The number of rows on or above the baseline."""
    page_names: list[str] = field(default_factory=list)
    chars: list[_Char] = field(default_factory=list)


class Atlas(NamedTuple):
    """What an atlas holds. `face` is the name of the font's family, which may be empty."""

    face: str
    font: BitmapFont


def write_atlas(font: BitmapFont, face: str, page_name: str) -> tuple[bytes, bytes]:
    """Return the description and the page of a font's atlas. `face` is the name of the font's family."""
    layout = _lay_out_page(font)
    description = _describe(font, layout, face, page_name)
    return description.encode(), quick_png_bytes(_draw_page(font, layout))


def _lay_out_page(font: BitmapFont) -> _PageLayout:
    """Put the glyphs in rows, in order of code, on a page that is roughly square and a power of two wide."""
    cell_widths = {code: font.glyphs[code].width + _GUTTER for code in sorted(font.glyphs)}
    row_height = font.height + _GUTTER
    side_of_square = math.isqrt(sum(cell_widths.values()) * row_height)
    least_width = max(side_of_square, _GUTTER + max(cell_widths.values()))
    page_width = 2 ** (least_width - 1).bit_length()

    corners = {}
    x = _GUTTER
    y = _GUTTER
    for code, width in cell_widths.items():
        if x + width > page_width:
            x = _GUTTER
            y += row_height
        corners[code] = (x, y)
        x += width
    return _PageLayout(page_width, y + row_height, corners)


def _draw_page(font: BitmapFont, layout: _PageLayout) -> Image.Image:
    """Return the page. For a font of one colour the page is all white, and only its alpha channel holds the glyphs."""
    size = (layout.width, layout.height)
    if not font.colours:
        page = Image.new("RGBA", size, _CLEAR_WHITE)
        placed = ((font.glyphs[code], x, y) for code, (x, y) in layout.corners.items())
        page.putalpha(draw_glyphs(size, font.height, placed))
        return page

    page = Image.new("RGBA", size, _CLEAR_BLACK)
    for code, corner in layout.corners.items():
        if font.glyphs[code].width:
            page.paste(font.colours[code], corner, font.glyphs[code].ink)
    return page


def _describe(font: BitmapFont, layout: _PageLayout, face: str, page_name: str) -> str:
    """Return the text of the description."""
    rgb = _CHANNEL_HOLDS_GLYPHS if font.colours else _CHANNEL_IS_FULL
    lines = [
        f'info face="{face}" size={font.height} bold={font.bold:d} italic={font.italic:d} charset="" unicode=1'
        f" stretchH=100 smooth=0 aa=1 padding=0,0,0,0 spacing={_GUTTER},{_GUTTER}",
        f"common lineHeight={font.height} base={font.ascent} scaleW={layout.width} scaleH={layout.height}"
        f" pages=1 packed=0 alphaChnl={_CHANNEL_HOLDS_GLYPHS} redChnl={rgb} greenChnl={rgb} blueChnl={rgb}",
        f'page id=0 file="{page_name}"',
        f"chars count={len(font.glyphs)}",
    ]
    for code, (x, y) in layout.corners.items():
        glyph = font.glyphs[code]
        lines.append(
            f"char id={code} x={x} y={y} width={glyph.width} height={font.height}"
            f" xoffset={glyph.bearing} yoffset=0 xadvance={glyph.advance} page=0 chnl=15"
        )
    return "".join(f"{line}\n" for line in lines)


def is_description(data: bytes) -> bool:
    """Return whether a file starts as the description of an atlas does."""
    return bool(_START.match(decode_text(data[:256])))


def load_atlas(path: Path) -> BitmapFont:
    """Read an atlas, given the path of its description. The page must be in the same folder."""

    def read_page(name: str) -> bytes:
        return read_file(path.parent / name, MAX_BYTES)

    with prefix_errors(path):
        return read_atlas(read_file(path, MAX_BYTES), read_page)


def read_atlas(description: bytes, read_page: Callable[[str], bytes]) -> BitmapFont:
    """Return the font of `read_named_atlas`, without its name."""
    return read_named_atlas(description, read_page).font


def read_named_atlas(description: bytes, read_page: Callable[[str], bytes]) -> Atlas:
    """Build a font from a description. `read_page` is given the path of the page, and returns its bytes.

    If the atlas has no default glyph, its `?` or a blank stands in.
    """
    parsed = _parse_description(decode_text(description))
    height = parsed.line_height
    check_pixels(sum(max(1, char.width) for char in parsed.chars), height)

    page_name = parsed.page_names[0].replace("\\", "/")
    with prefix_errors(f"its page {page_name}"):
        if leaves_its_folder(page_name):
            raise FormatError("it must lie in the same folder, or below that")
        page = read_png(read_page(page_name), _MAX_PAGE_PIXELS)

    colour_page = _page_in_colour(page, parsed)
    ink_page = _page_as_ink(page) if colour_page is None else ink_of(colour_page)
    glyphs = {char.id: Glyph(_cut_out(ink_page, char, height), char.xoffset, char.xadvance) for char in parsed.chars}
    if DEFAULT not in glyphs:
        glyphs[DEFAULT] = glyphs.get(ord("?")) or blank_glyph(height, height // 2)
    colours = None
    if colour_page is not None:
        colours = {char.id: _cut_out(colour_page, char, height) for char in parsed.chars}
        colours.setdefault(DEFAULT, colours.get(ord("?")) or Image.new("RGBA", (0, height)))
    font = BitmapFont(
        height,
        parsed.base - 1,
        glyphs,
        colours,
        bold=parsed.bold,
        italic=parsed.italic,
        fixed_width=advances_alike(glyphs),
    )
    return Atlas(parsed.face, font)


def _parse_description(text: str) -> _Description:
    """Parse a description, and check that it has all that a font needs."""
    description = _Description()
    for number, line in numbered_lines(text):
        try:
            _parse_line(line, description)
        except FormatError as error:
            raise FormatError(f"line {number}: {error}") from None
    if not description.line_height or not description.chars or len(description.page_names) != 1:
        raise FormatError("an atlas needs a common line, exactly one page line, and char lines")
    check_range("the number of char lines", len(description.chars), 1, MAX_GLYPHS)
    return description


def _parse_line(line: str, description: _Description) -> None:
    """Add what one line says to `description`. A line with a tag that we do not need is ignored."""
    if usual := _USUAL_CHAR_LINE.match(line):
        char = _Char._make(map(int, usual.groups()))
        _check_char(char)
        description.chars.append(char)
        return

    attributes = {key.lower(): quoted or bare for key, quoted, bare in _ATTRIBUTE.findall(line)}
    match line.lower().split(maxsplit=1):
        case ["char", *_]:
            char = _Char._make(_whole_number(attributes, key) for key in _Char._fields)
            _check_char(char)
            description.chars.append(char)
        case ["info", *_]:
            description.face = attributes.get("face", "").strip()
            description.bold = attributes.get("bold") == "1"
            description.italic = attributes.get("italic") == "1"
        case ["common", *_]:
            description.may_have_colours = attributes.get("redchnl") == str(_CHANNEL_HOLDS_GLYPHS)
            description.line_height = _whole_number(attributes, "lineHeight")
            description.base = _whole_number(attributes, "base")
            check_range("lineHeight", description.line_height, 1, MAX_HEIGHT)
            check_range("base", description.base, 1, description.line_height)
        case ["page", *_]:
            description.page_names.append(attributes.get("file", ""))


def _check_char(char: _Char) -> None:
    if char.id != DEFAULT and not is_character(char.id):
        raise FormatError(f"id {char.id} is not the code of a character")
    check_glyph(char.id, char.width, char.xoffset, char.xadvance)
    check_range("yoffset", char.yoffset, -MAX_HEIGHT, MAX_HEIGHT)
    if char.x < 0 or char.y < 0 or char.height < 0:
        raise FormatError("x, y and height cannot be negative")
    check_range("height", char.height, 0, MAX_HEIGHT)


def _whole_number(attributes: dict[str, str], key: str) -> int:
    """Return the value of an attribute. Raise `FormatError` if it is missing, or is not a whole number."""
    try:
        return int(attributes[key.lower()])
    except (KeyError, ValueError):
        raise FormatError(f"{key} needs a whole number") from None


def _cut_out(page: Image.Image, char: _Char, line_height: int) -> Image.Image:
    """Cut a glyph's picture out of the page, and make it as tall as the font."""
    right = char.x + char.width
    bottom = char.y + char.height
    if right > page.width or bottom > page.height:
        raise FormatError(f"glyph {char.id} lies outside the page")
    picture = page.crop((char.x, char.y, right, bottom))
    if char.yoffset != 0 or char.height != line_height:
        # Other programs trim their glyphs. Cropping beyond the edges of an image puts the blank rows back.
        picture = picture.crop((0, -char.yoffset, char.width, line_height - char.yoffset))
    return picture


def _page_in_colour(page: Image.Image, description: _Description) -> Image.Image | None:
    """Return the page in RGBA if the atlas is a colour font, and otherwise None.

    Other programs say that all four channels hold glyphs even when the ink is plain white. So white ink counts as a
    colour only in an atlas that has a default glyph, as ours always have.
    """
    if not description.may_have_colours or not page.has_transparency_data:
        return None
    colour_page = page.convert("RGBA")
    if any(char.id == DEFAULT for char in description.chars):
        return colour_page
    on_white = Image.new("RGB", page.size, "white")
    on_white.paste(colour_page, mask=ink_of(colour_page))
    is_all_white = on_white.getcolors(1) == [(page.width * page.height, _WHITE)]
    return None if is_all_white else colour_page


def _page_as_ink(page: Image.Image) -> Image.Image:
    """Return a page as a one-bit image. The ink is what is opaque or, on a page with no transparency, what is light."""
    coverage = page.convert("RGBA").getchannel("A") if page.has_transparency_data else page.convert("L")
    return coverage.convert("1", dither=Image.Dither.NONE)

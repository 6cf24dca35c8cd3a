"""Atlases: a PNG of glyphs on transparency, described by an AngelCode BMFont text file."""

import io
import math
import re
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

from PIL import Image, PngImagePlugin

from retro_minefield.fonts.bitmapfont import (
    DEFAULT,
    MAX_HEIGHT,
    MAX_PIXELS,
    BitmapFont,
    Glyph,
    blank_glyph,
    check_glyph,
    check_pixels,
)
from retro_minefield.formats.files import (
    MEGABYTE,
    FormatError,
    check_range,
    decode_text,
    naming,
    numbered_lines,
    read_file,
)
from retro_minefield.formats.png import png_bytes

MAX_BYTES = 4 * MEGABYTE
_HOLDS_GLYPHS, _IS_FULL = 0, 4
_GUTTER = 1
"""Keeps an engine that filters its textures from bleeding one glyph into the next."""
_ATTRIBUTE = re.compile(r'(?<!\w)(\w+)=(?:"([^"]*)"|(\S*))')
_CHAR_FIELDS = ("id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance")
_USUAL_CHAR = re.compile("char " + "".join(rf"{field}=(-?[0-9]{{1,9}}) " for field in _CHAR_FIELDS))
"""The line as we write it. Every start reads hundreds, and one match is far quicker than field by field."""


def write_atlas(font: BitmapFont, face: str, page_name: str) -> tuple[bytes, bytes]:
    """The description and the page."""
    places, size = _shelve(font)
    page = Image.new("RGBA", size, (0, 0, 0, 0) if font.colours else (255, 255, 255, 0))
    channel = _HOLDS_GLYPHS if font.colours else _IS_FULL
    lines = [
        f'info face="{face}" size={font.height} bold=0 italic=0 charset="" unicode=1 stretchH=100'
        f" smooth=0 aa=1 padding=0,0,0,0 spacing={_GUTTER},{_GUTTER}",
        f"common lineHeight={font.height} base={font.baseline + 1} scaleW={size[0]} scaleH={size[1]} pages=1 packed=0"
        f" alphaChnl={_HOLDS_GLYPHS} redChnl={channel} greenChnl={channel} blueChnl={channel}",
        f'page id=0 file="{page_name}"',
        f"chars count={len(font.glyphs)}",
    ]
    for code, (x, y) in places.items():
        ink, bearing, advance = font.glyphs[code]
        if ink.width:
            page.paste(font.colours[code] if font.colours else "white", (x, y), ink)
        lines.append(
            f"char id={code} x={x} y={y} width={ink.width} height={font.height}"
            f" xoffset={bearing} yoffset=0 xadvance={advance} page=0 chnl=15"
        )
    return "".join(f"{line}\n" for line in lines).encode(), png_bytes(page)


def _shelve(font: BitmapFont) -> tuple[dict[int, tuple[int, int]], tuple[int, int]]:
    """Rows of glyphs on a page that is roughly square."""
    widths = {code: font.glyphs[code].ink.width + _GUTTER for code in sorted(font.glyphs)}
    row_height = font.height + _GUTTER
    least = max(math.isqrt(sum(widths.values()) * row_height), max(widths.values()) + _GUTTER)
    page_width = 1 << (least - 1).bit_length()
    places, x, y = {}, _GUTTER, _GUTTER
    for code, width in widths.items():
        if x + width > page_width:
            x, y = _GUTTER, y + row_height
        places[code] = (x, y)
        x += width
    return places, (page_width, y + row_height)


def is_description(data: bytes) -> bool:
    return decode_text(data[:256]).lstrip().lower().startswith(("info ", "info\t", "common "))


def load_atlas(path: Path) -> BitmapFont:
    with naming(path):
        return read_atlas(read_file(path, MAX_BYTES), lambda name: read_file(path.parent / name, MAX_BYTES))


def read_atlas(description: bytes, read_page: Callable[[str], bytes]) -> BitmapFont:
    height, base, page_names, chars = 0, 0, [], []
    for number, line in numbered_lines(decode_text(description)):
        try:
            if usual := _USUAL_CHAR.match(line):
                chars.append(_checked(list(map(int, usual.groups()))))
                continue
            values = {key.lower(): quoted or bare for key, quoted, bare in _ATTRIBUTE.findall(line)}
            match line.lower().split(maxsplit=1)[:1]:
                case ["char"]:
                    chars.append(_checked(_numbers(values, *_CHAR_FIELDS)))
                case ["common"]:
                    height, base = _numbers(values, "lineHeight", "base")
                    check_range("lineHeight", height, 1, MAX_HEIGHT)
                    check_range("base", base, 1, height)
                case ["page"]:
                    page_names.append(values.get("file", ""))
        except FormatError as error:
            raise FormatError(f"line {number}: {error}") from None
    if not height or not chars or len(page_names) != 1:
        raise FormatError("an atlas needs a common line, exactly one page line, and char lines")
    check_pixels(sum(width for _, _, _, width, *_ in chars), height)
    with naming(f"its page {page_names[0]}"):
        if re.search(r"[/\\:]", page_names[0]):
            raise FormatError("it must lie in the same folder")
        page = _ink_of(read_page(page_names[0]))

    glyphs = {}
    for code, x, y, width, rows, bearing, top, advance in chars:
        if x + width > page.width or y + rows > page.height:
            raise FormatError(f"glyph {code} lies outside the page")
        ink = page.crop((x, y, x + width, y + rows))
        if (top, rows) != (0, height):
            ink = ink.crop((0, -top, width, height - top))
        glyphs[code] = Glyph(ink, bearing, advance)
    glyphs.setdefault(DEFAULT, glyphs.get(ord("?")) or blank_glyph(height, height // 2))
    return BitmapFont(height, base - 1, glyphs)


def _checked(char: list[int]) -> list[int]:
    code, x, y, width, rows, bearing, top, advance = char
    check_glyph(code, width, bearing, advance)
    check_range("yoffset", top, -MAX_HEIGHT, MAX_HEIGHT)
    if min(x, y, rows) < 0:
        raise FormatError("x, y and height cannot be negative")
    return char


def _numbers(values: dict[str, str], *keys: str) -> list[int]:
    numbers = []
    for key in keys:
        try:
            numbers.append(int(values[key.lower()]))
        except (KeyError, ValueError):
            raise FormatError(f"{key} needs a whole number") from None
    return numbers


def _ink_of(png: bytes) -> Image.Image:
    try:
        page = _open_page(png)
        coverage = page.convert("RGBA").getchannel("A") if page.has_transparency_data else page.convert("L")
    except (OSError, SyntaxError, ValueError, IndexError, struct.error, zlib.error):
        raise FormatError("not a whole PNG picture") from None
    return coverage.convert("1", dither=Image.Dither.NONE)


def _open_page(png: bytes) -> Image.Image:
    page = PngImagePlugin.PngImageFile(io.BytesIO(png))
    check_range("the number of pixels", page.width * page.height, 1, 4 * MAX_PIXELS)
    return page

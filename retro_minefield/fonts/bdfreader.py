"""Read a font in BDF, the bitmap format of X11, as this converter and font editors save it.

A BDF file is text. Each line is a keyword and its values. The header and the properties describe the whole font, and
then each glyph has its own lines:

    STARTCHAR A
    ENCODING 65     the code, or -1 for a glyph that stands for no character
    DWIDTH 8 0      the advance
    BBX 6 2 1 0     the box round the pixels: width, height, left edge from the pen, and bottom edge above the baseline
    BITMAP          the rows follow in hexadecimal, from the top
    78
    CC
    ENDCHAR

Editors trim each box to its ink, whereas a glyph of a `BitmapFont` is as tall as the font. So the rows are put back.
"""

import io
import math
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple
from urllib.parse import unquote

from PIL import Image

from retro_minefield.files.errors import MEGABYTE, FormatError, check_range, prefix_errors
from retro_minefield.files.text import decode_text
from retro_minefield.fonts import bdf
from retro_minefield.fonts.bitmapfont import (
    DEFAULT,
    MAX_HEIGHT,
    MAX_PIXELS,
    SQUARE_PIXELS,
    TALL_PIXELS,
    WIDE_PIXELS,
    BitmapFont,
    Glyph,
    advances_alike,
    blank_glyph,
    check_glyph,
    check_pixels,
)
from retro_minefield.fonts.encodings import MAX_GLYPHS, code_points, is_character
from retro_minefield.plurals import amount

MAX_BYTES = 8 * MEGABYTE
_MAX_FIELDS = 1000
"""The most keywords that the header or one glyph may have."""
_LARGEST_BYTE = 255
_FEWEST_LICENCE_LINES = 5
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_DEFAULT_GLYPH_NAMES = ("default", ".notdef", "defaultchar")
_BOLD_WEIGHTS = ("bold", "black", "heavy")
_SLANTED = ("I", "O", "RI", "RO")
_FIXED_SPACINGS = ("M", "C")
_UNICODE_CHARSETS = ("iso10646", "unicode")

_XLFD_PROPERTIES = (
    "FOUNDRY",
    "FAMILY_NAME",
    "WEIGHT_NAME",
    "SLANT",
    "SETWIDTH_NAME",
    "ADD_STYLE_NAME",
    "PIXEL_SIZE",
    "POINT_SIZE",
    "RESOLUTION_X",
    "RESOLUTION_Y",
    "SPACING",
    "AVERAGE_WIDTH",
    "CHARSET_REGISTRY",
    "CHARSET_ENCODING",
)
"""The parts of an X11 font name, in order. A hyphen stands before each part."""

Fields = dict[str, str]
"""The rest of each line, by the line's keyword in capitals."""


class BdfFont(NamedTuple):
    """What a BDF file holds. `family` is empty if the file does not name it."""

    family: str
    font: BitmapFont
    is_unicode: bool
    """False if the codes are bytes that the user may name an encoding for, as in an Amiga font."""


class _Line(NamedTuple):
    number: int
    keyword: str
    values: str


class _BoxedGlyph(NamedTuple):
    """A glyph as the file has it. `top` is the number of its rows on or above the baseline, and may be negative."""

    name: str
    code: int
    ink: Image.Image
    bearing: int
    top: int
    advance: int


def is_bdf(head: bytes) -> bool:
    """Return whether a file that starts with these bytes is BDF."""
    lines = [line.strip().upper() for line in decode_text(head).split("\n") if line.strip()]
    other_lines = [line for line in lines if not line.startswith("COMMENT")]
    if other_lines and other_lines[0].startswith("STARTFONT"):
        return True
    # A licence in comments may fill the whole head, whose last line is then cut off.
    return len(lines) > _FEWEST_LICENCE_LINES and other_lines in ([], lines[-1:])


def read_bdf(data: bytes, warn: Callable[[str], None] = lambda warning: None) -> BdfFont:
    """Return the font in a BDF file. `warn` is told of anything that was changed or left out."""
    lines = _lines(decode_text(data))
    header, last_line = _read_fields(lines, until=("STARTCHAR", "ENDFONT"))
    properties = _properties(header)
    _require_one_bit_pixels(properties)
    boxed_glyphs = _read_glyphs(lines, last_line, header)

    ascent, descent = _line_extent(properties, boxed_glyphs, warn)
    height = ascent + descent
    check_range("the height", height, 1, MAX_HEIGHT)
    check_pixels(sum(max(1, glyph.ink.width) for glyph in boxed_glyphs), height)
    glyphs = _glyphs_by_code(boxed_glyphs, ascent, height, warn)
    _choose_default_glyph(glyphs, properties, height)

    weight = properties.get("WEIGHT_NAME", "").lower()
    font = BitmapFont(
        height,
        ascent - 1,
        glyphs,
        colours=_colours(glyphs, properties),
        bold=any(word in weight for word in _BOLD_WEIGHTS),
        italic=properties.get("SLANT", "").upper() in _SLANTED,
        fixed_width=properties.get("SPACING", "").upper() in _FIXED_SPACINGS and advances_alike(glyphs),
        pixel_aspect=_pixel_aspect(properties),
    )
    unicode_font = _in_unicode(font, properties)
    return BdfFont(_family(properties), unicode_font or font, is_unicode=unicode_font is not None)


def _lines(text: str) -> Iterator[_Line]:
    """Yield the lines that are neither blank nor comments. A reader stops at ENDFONT, so running out is an error."""
    for number, line in enumerate(io.StringIO(text), 1):
        words = line.split(maxsplit=1)
        if not words:
            continue
        keyword = words[0].upper()
        if keyword != "COMMENT":
            yield _Line(number, keyword, "".join(words[1:]).strip())
    raise FormatError("cut short: it has no ENDFONT line")


def _read_fields(lines: Iterator[_Line], until: tuple[str, ...]) -> tuple[Fields, _Line]:
    """Read up to a line with one of the keywords in `until`. Return the fields before that line, and the line."""
    fields = {}
    line = next(lines)
    while line.keyword not in until:
        fields[line.keyword] = line.values
        if len(fields) > _MAX_FIELDS:
            raise FormatError(f"line {line.number}: more than the limit of {_MAX_FIELDS:,} properties")
        line = next(lines)
    return fields, line


def _properties(header: Fields) -> Fields:
    """Return the header's fields without quotes. The font's X11 name supplies any property that has no line."""
    properties = {keyword: _unquoted(value) for keyword, value in header.items()}
    name_parts = properties.get("FONT", "").split("-")[1:]
    if len(name_parts) == len(_XLFD_PROPERTIES):
        return dict(zip(_XLFD_PROPERTIES, name_parts, strict=True)) | properties
    return properties


def _unquoted(value: str) -> str:
    """Return a value without the quotes round it. Inside them, BDF writes a quote twice."""
    if value.startswith('"'):
        return value[1:].removesuffix('"').replace('""', '"')
    return value


def _numbers(fields: Fields, keyword: str, count: int) -> list[int]:
    """Return the first `count` values of a field. Raise `FormatError` unless they are there and are whole numbers."""
    if keyword not in fields:
        raise FormatError(f"it has no {keyword} line")
    words = fields[keyword].split(maxsplit=count)[:count]
    if len(words) < count or not all(_WHOLE_NUMBER.fullmatch(word) for word in words):
        raise FormatError(f"{keyword} needs {amount(count, 'whole number')}")
    return [int(word) for word in words]


def _number(fields: Fields, keyword: str) -> int:
    return _numbers(fields, keyword, 1)[0]


def _require_one_bit_pixels(properties: Fields) -> None:
    """Refuse BDF with shades of grey. Its depth is a fourth value of SIZE, or a property."""
    depths = [*properties.get("SIZE", "").split()[3:4], properties.get("BITS_PER_PIXEL", "1")]
    if any(depth != "1" for depth in depths):
        raise FormatError("a BDF font in shades of grey; save it with one bit for each pixel")


def _read_glyphs(lines: Iterator[_Line], line: _Line, header: Fields) -> list[_BoxedGlyph]:
    """Read every glyph, starting at `line`. The count after CHARS is ignored, since people forget to change it."""
    glyphs = []
    pixel_count = 0
    while line.keyword != "ENDFONT":
        with prefix_errors(f"the glyph at line {line.number}"):
            if line.keyword != "STARTCHAR":
                raise FormatError("it has no STARTCHAR line")
            glyph = _read_glyph(lines, line.values, header)
        glyphs.append(glyph)
        pixel_count += max(1, glyph.ink.width) * glyph.ink.height
        if pixel_count > MAX_PIXELS:
            raise FormatError(f"its glyphs have more than the limit of {MAX_PIXELS:,} pixels")
        if len(glyphs) > MAX_GLYPHS:
            raise FormatError(f"it has more than the limit of {MAX_GLYPHS:,} glyphs")
        line = next(lines)
    if not glyphs:
        raise FormatError("it has no glyphs")
    return glyphs


def _read_glyph(lines: Iterator[_Line], name: str, header: Fields) -> _BoxedGlyph:
    """Read the lines of one glyph, from after its STARTCHAR to its ENDCHAR."""
    fields, last_line = _read_fields(lines, until=("BITMAP", "ENDCHAR", "STARTCHAR", "ENDFONT"))
    if last_line.keyword in ("STARTCHAR", "ENDFONT"):
        raise FormatError("it has no ENDCHAR line")
    code = _number(fields, "ENCODING")
    width, height, bearing, bottom = _numbers(fields, "BBX", 4)
    # Since BDF 2.2, the header may give one advance for all the glyphs.
    advance = _number(fields if "DWIDTH" in fields else header, "DWIDTH")
    check_glyph(code, width, bearing, advance)
    check_range("the height in BBX", height, 0, MAX_HEIGHT)
    check_range("the y offset in BBX", bottom, -MAX_HEIGHT, MAX_HEIGHT)

    rows = _read_rows(lines, width, height) if last_line.keyword == "BITMAP" else []
    if not width or not height:
        ink = Image.new("1", (width, height))
    elif len(rows) == height:
        ink = Image.frombytes("1", (width, height), b"".join(rows))
    else:
        raise FormatError(f"it has {amount(len(rows), 'row')}, where BBX says {height}")
    return _BoxedGlyph(name, code, ink, bearing, bottom + height, advance)


def _read_rows(lines: Iterator[_Line], width: int, height: int) -> list[bytes]:
    """Read the rows of a glyph, up to its ENDCHAR. Some editors pad a row with more bytes than its width needs."""
    digit_count = 2 * math.ceil(width / 8)
    rows: list[bytes] = []
    line = next(lines)
    while line.keyword != "ENDCHAR":
        if line.keyword in ("STARTCHAR", "ENDFONT"):
            raise FormatError("it has no ENDCHAR line")
        if len(rows) >= max(1, height):  # FontForge gives an empty glyph one row.
            raise FormatError(f"it has more rows than the {height} that BBX says")
        digits = line.keyword + "".join(line.values.split())
        try:
            rows.append(bytes.fromhex(digits[:digit_count].ljust(digit_count, "0")))
        except ValueError:
            raise FormatError(f"line {line.number} is not a row of hexadecimal digits") from None
        line = next(lines)
    return rows


def _line_extent(properties: Fields, glyphs: list[_BoxedGlyph], warn: Callable[[str], None]) -> tuple[int, int]:
    """Return the font's ascent and descent. They are those that the file states, unless some ink would be cut off."""
    if "FONT_ASCENT" in properties and "FONT_DESCENT" in properties:
        stated_ascent = _number(properties, "FONT_ASCENT")
        stated_descent = _number(properties, "FONT_DESCENT")
    else:
        _, box_height, _, box_bottom = _numbers(properties, "FONTBOUNDINGBOX", 4)
        stated_ascent = box_height + box_bottom
        stated_descent = -box_bottom

    ascent = max(1, stated_ascent)
    descent = max(0, stated_descent)
    for glyph in glyphs:
        if ink_box := glyph.ink.getbbox():
            _, first_row, _, end_row = ink_box
            ascent = max(ascent, glyph.top - first_row)
            descent = max(descent, end_row - glyph.top)
    stated_height = stated_ascent + stated_descent
    if ascent + descent != stated_height:
        warn(f"its line of {amount(stated_height, 'row')} does not hold every glyph, so it gets {ascent + descent}")
    return ascent, descent


def _glyphs_by_code(
    boxed_glyphs: list[_BoxedGlyph], ascent: int, height: int, warn: Callable[[str], None]
) -> dict[int, Glyph]:
    """Return the glyphs at the font's full height. A glyph with no code is kept only if its name says "default"."""
    glyphs = {}
    for boxed in boxed_glyphs:
        if is_character(boxed.code):
            code = boxed.code
        elif boxed.name.lower() in _DEFAULT_GLYPH_NAMES:
            code = DEFAULT
        else:
            continue
        if code not in glyphs:
            ink = Image.new("1", (boxed.ink.width, height))
            ink.paste(boxed.ink, (0, ascent - boxed.top))
            glyphs[code] = Glyph(ink, boxed.bearing, boxed.advance)
    if not glyphs.keys() - {DEFAULT}:
        raise FormatError("none of its glyphs has a character's code as its ENCODING")
    if left_out := len(boxed_glyphs) - len(glyphs):
        warn(f"left out {amount(left_out, 'glyph')} with no code, or with the code of an earlier glyph")
    return glyphs


def _choose_default_glyph(glyphs: dict[int, Glyph], properties: Fields, height: int) -> None:
    """Give `glyphs` a default glyph: the one that the file names, or else the best stand-in."""
    named_code = _number(properties, "DEFAULT_CHAR") if "DEFAULT_CHAR" in properties else DEFAULT
    for code in (named_code, DEFAULT, bdf.REPLACEMENT_CHARACTER, ord("?")):
        if code in glyphs:
            glyphs[DEFAULT] = glyphs[code]
            if code == bdf.REPLACEMENT_CHARACTER:
                del glyphs[code]  # That code only carried the default glyph, and is not a letter of the font.
            return
    first_glyph = next(iter(glyphs.values()))
    glyphs[DEFAULT] = blank_glyph(height, first_glyph.advance)


def _colours(glyphs: dict[int, Glyph], properties: Fields) -> dict[int, Image.Image] | None:
    """Return the glyphs in colour, if the file was written from a colour font of one colour."""
    colour = properties.get(bdf.INK_COLOUR, "")
    if not re.fullmatch("#[0-9A-Fa-f]{8}", colour):
        return None
    pictures = {}
    for code, glyph in glyphs.items():
        pictures[code] = Image.new("RGBA", glyph.ink.size)
        pictures[code].paste(colour, mask=glyph.ink)
    return pictures


def _pixel_aspect(properties: Fields) -> tuple[int, int]:
    """Return the shape of a pixel, from our own property or else from the two resolutions."""
    if aspect := re.fullmatch("([1-9][0-9]{0,3}):([1-9][0-9]{0,3})", properties.get(bdf.PIXEL_ASPECT, "")):
        return Fraction(int(aspect[1]), int(aspect[2])).as_integer_ratio()
    across = properties.get("RESOLUTION_X", "")
    down = properties.get("RESOLUTION_Y", "")
    if _WHOLE_NUMBER.fullmatch(across) and _WHOLE_NUMBER.fullmatch(down) and int(down):
        if int(across) == 2 * int(down):
            return TALL_PIXELS
        if int(down) == 2 * int(across):
            return WIDE_PIXELS
    return SQUARE_PIXELS


def _family(properties: Fields) -> str:
    """Return the family's name, in its exact spelling unless somebody has renamed the font in an editor."""
    family = properties.get("FAMILY_NAME", "")
    exact_name = unquote(properties.get(bdf.EXACT_NAME, ""))
    if exact_name and bdf.ascii_name(exact_name) == family:
        return exact_name
    return family.strip()


def _in_unicode(font: BitmapFont, properties: Fields) -> BitmapFont | None:
    """Return the font with Unicode for its codes, or None if the codes are bytes of no certain meaning.

    Latin-1 counts as uncertain, because other converters put that label on every Amiga font.
    """
    registry = properties.get("CHARSET_REGISTRY", "").lower()
    encoding = properties.get("CHARSET_ENCODING", "").lower()
    if registry.startswith(_UNICODE_CHARSETS):
        return font
    if max(font.glyphs) > _LARGEST_BYTE:
        if registry in ("", "fontspecific"):
            return font
        raise FormatError(f"its codes are in {registry[:40]!r}; save it with Unicode (ISO10646) as its encoding")

    for name in (f"{registry}-{encoding}", encoding):  # As in "koi8-r" and "microsoft-cp1251".
        try:
            unicode_by_code = code_points(name)
        except ValueError:
            continue
        return None if unicode_by_code == code_points("latin-1") else font.recoded(unicode_by_code)
    return None

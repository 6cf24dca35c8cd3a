"""Write a bitmap font as TrueType or WOFF2, with an outline round each patch of ink.

At a font size equal to the bitmap font's height, the result is the same pixel for pixel. TrueType measures in font
units, with y going up from the baseline. Here the em is the font's height, and a pixel is a whole number of units.

This module needs fontTools, which is optional, so it is imported only when it is needed.
"""

import io
import math
import re
import struct
import unicodedata
import zlib

from fontTools.fontBuilder import FontBuilder
from fontTools.otlLib.builder import buildStatTable
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.O_S_2f_2 import Panose, calcCodePageRanges
from fontTools.ttLib.tables.ttProgram import Program

from retro_minefield.fonts import measures
from retro_minefield.fonts.bdf import ascii_name
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont
from retro_minefield.fonts.outlineglyphs import add_glyphs

_USUAL_UNITS_PER_PIXEL = 64
_LARGEST_EM = 16_384
_LARGEST_COORDINATE = 32_767
_LONGEST_POSTSCRIPT_STEM = 40
_FLOAT_32 = struct.Struct("f")
_ERROR_THAT_ROUNDS_AWAY = 2**-25
"""A whole number that is wrong by less than this share of itself is still that whole number as a 32-bit float."""
_PRINTABLE_ASCII = range(0x20, 0x7F)

_VISIBLE_CATEGORIES = ("L", "M", "N", "P", "S")
"""Unicode's categories of letters, marks, numbers, punctuation and symbols."""
_BLANK_SYMBOL = "\N{BRAILLE PATTERN BLANK}"

# Values of the OS/2 table.
_MAY_BE_EMBEDDED = 0
_NO_VENDOR = "NONE"
_NORMAL_WEIGHT = 400
_BOLD_WEIGHT = 700
_SELECTION_ITALIC = 0x01
_SELECTION_BOLD = 0x20
_SELECTION_REGULAR = 0x40
_PANOSE_LATIN_TEXT = 2
_PANOSE_MONOSPACED = 9
_LATIN_1_CODE_PAGE = 0
_LATIN_2_CODE_PAGE = 1
_CYRILLIC_CODE_PAGE = 2
_ALPHABETS_BY_CODE_PAGE = {_LATIN_2_CODE_PAGE: "ĄĆĘŁŃŚŹŻ", _CYRILLIC_CODE_PAGE: "БГДЖЗИЛПФЦЧШЩЭЮЯ"}
"""Letters that earn a font a code page. fontTools looks for other letters, which a Polish Amiga font lacks."""
_SCRIPT_SIZE = 2 / 3
"""The size of subscripts and superscripts, as a share of the em."""

# Values of the head table.
_MAC_STYLE_BOLD = 0x01
_MAC_STYLE_ITALIC = 0x02
_MADE_IN_1993 = 2_808_691_200
"""The date that every font is given, in seconds since 1904. A fixed date gives the same bytes on every run."""

# Values of the STAT table. A linked value is where the Bold or the Italic button of a program leads.
_LEFT_OUT_OF_NAMES = 0x02
_REGULAR_VALUE = {"name": "Regular", "value": _NORMAL_WEIGHT, "linkedValue": _BOLD_WEIGHT, "flags": _LEFT_OUT_OF_NAMES}
_BOLD_VALUE = {"name": "Bold", "value": _BOLD_WEIGHT}
_UPRIGHT_VALUE = {"name": "Roman", "value": 0, "linkedValue": 1, "flags": _LEFT_OUT_OF_NAMES}
_ITALIC_VALUE = {"name": "Italic", "value": 1}

_PROGRAM_THAT_DOES_NOTHING = b"\xb0\x00\x21"  # PUSHB 0; POP
_PROGRAM_STACK_SIZE = 4


def write_truetype(font: BitmapFont, face: str, *, compressed: bool) -> bytes:
    """Return a font as a TrueType file, or as WOFF2 if `compressed`. `face` is the name of the font's family."""
    font = _without_empty_letters(font)
    units_per_pixel = _units_per_pixel(font)
    builder = FontBuilder(font.height * units_per_pixel, isTTF=True)
    add_glyphs(builder, font, units_per_pixel)
    _add_names(builder, font, face)
    _add_line_metrics(builder, font, units_per_pixel)
    _set_letter_metrics(builder, font, units_per_pixel)
    _set_script_metrics(builder, font, units_per_pixel)
    _set_weight_and_italic(builder, font)
    _add_style_axes(builder, font)
    _set_slant(builder, font)
    _set_pitch(builder, font)
    _set_code_pages(builder, font)
    _turn_off_automatic_hinting(builder)

    builder.updateHead(created=_MADE_IN_1993, modified=_MADE_IN_1993, lowestRecPPEM=font.height)
    builder.font.recalcTimestamp = False
    builder.font.flavor = "woff2" if compressed else None
    stream = io.BytesIO()
    builder.save(stream)
    return stream.getvalue()


def _without_empty_letters(font: BitmapFont) -> BitmapFont:
    """Return a copy without the characters that should be visible and have no ink.

    An Amiga font must have a glyph for every code in its range, so a font of capitals has empty small letters. If they
    were kept, text would vanish. Without them, a program takes those letters from another font.
    """
    kept = {}
    for code, glyph in font.glyphs.items():
        if code == DEFAULT or glyph.ink.getbbox() or not _is_visible(chr(code)):
            kept[code] = code
    return font.recoded(kept)


def _is_visible(character: str) -> bool:
    return unicodedata.category(character).startswith(_VISIBLE_CATEGORIES) and character != _BLANK_SYMBOL


def _units_per_pixel(font: BitmapFont) -> int:
    """Return the size of a pixel in font units. It is smaller in a font so large that it would pass a limit."""
    reach = max(abs(glyph.bearing) + glyph.ink.width + abs(glyph.advance) for glyph in font.glyphs.values())
    largest = min(_USUAL_UNITS_PER_PIXEL, _LARGEST_EM // font.height, _LARGEST_COORDINATE // max(1, reach))
    if font.colours:
        for units_per_pixel in range(largest, largest // 2, -1):
            if _chromium_scales_exactly(font.height, units_per_pixel):
                return units_per_pixel
    return largest


def _chromium_scales_exactly(height: int, units_per_pixel: int) -> bool:
    """Return True if Chromium puts the edges of a colour glyph exactly between the pixels.

    Chromium scales a colour glyph by the font size times the reciprocal of the em, in 32-bit floats. For some ems that
    is a little too small. Each edge then falls just inside a pixel, and tints the pixel with the next colour.

    >>> _chromium_scales_exactly(61, 64), _chromium_scales_exactly(61, 50)
    (False, True)
    """
    reciprocal_of_em = _as_float_32(1 / (height * units_per_pixel))
    scale = _as_float_32(reciprocal_of_em * height)
    return abs(scale * units_per_pixel - 1) < _ERROR_THAT_ROUNDS_AWAY


def _as_float_32(number: float) -> float:
    (rounded,) = _FLOAT_32.unpack(_FLOAT_32.pack(number))
    return float(rounded)


def _add_names(builder: FontBuilder, font: BitmapFont, face: str) -> None:
    """Name the font. Each height is a separate family, such as "topaz 8", which may have a bold and an italic."""
    family = f"{face} {font.height}"
    style_words = []
    if font.bold:
        style_words.append("Bold")
    if font.italic:
        style_words.append("Italic")
    full_name = " ".join([family, *style_words])
    names = {
        "familyName": family,
        "styleName": " ".join(style_words) or "Regular",
        "uniqueFontIdentifier": full_name,
        "fullName": full_name,
        "psName": f"{_postscript_stem(face)}-{font.height}{''.join(style_words)}",
        "version": "Version 1.0",
    }
    builder.setupNameTable(names, mac=False)


def _postscript_stem(face: str) -> str:
    """Return a name in ASCII letters and digits alone, as the PostScript name needs.

    A system installs only one font of each PostScript name. So a name that loses more than its spaces gains a checksum.

    >>> _postscript_stem("Old Town"), _postscript_stem("Шрифт")
    ('OldTown', 'Font708E7FB3')
    """
    stem = re.sub(r"[^A-Za-z0-9]", "", ascii_name(face))[:_LONGEST_POSTSCRIPT_STEM]
    if stem and stem == face.replace(" ", ""):
        return stem
    return f"{stem or 'Font'}{zlib.crc32(face.encode()):08X}"


def _add_line_metrics(builder: FontBuilder, font: BitmapFont, units_per_pixel: int) -> None:
    """Add the hhea, OS/2 and post tables, with the height of a line. The `_set` functions fill in the rest of them."""
    ascent = font.ascent * units_per_pixel
    descent = font.descent * units_per_pixel
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent, lineGap=0)
    builder.setupOS2(
        sTypoAscender=ascent,
        sTypoDescender=-descent,
        sTypoLineGap=0,
        usWinAscent=ascent,
        usWinDescent=descent,
        fsType=_MAY_BE_EMBEDDED,
        achVendID=_NO_VENDOR,
        panose=Panose(),
    )
    builder.setupPost()


def _set_letter_metrics(builder: FontBuilder, font: BitmapFont, units_per_pixel: int) -> None:
    """Set the heights of the letters, and the places of the underline and the strikeout."""
    os2 = builder.font["OS/2"]
    os2.sxHeight = measures.x_height(font) * units_per_pixel
    os2.sCapHeight = measures.cap_height(font) * units_per_pixel

    strikeout = measures.strikeout(font)
    os2.yStrikeoutPosition = strikeout.top * units_per_pixel
    os2.yStrikeoutSize = strikeout.thickness * units_per_pixel

    underline = measures.underline(font)
    post = builder.font["post"]
    post.underlinePosition = underline.top * units_per_pixel
    post.underlineThickness = underline.thickness * units_per_pixel


def _set_script_metrics(builder: FontBuilder, font: BitmapFont, units_per_pixel: int) -> None:
    """Set the size and the offset of subscripts and superscripts. Some programs would draw them at a size of 0."""
    size = round(font.height * units_per_pixel * _SCRIPT_SIZE)
    cap_height = measures.cap_height(font)
    os2 = builder.font["OS/2"]
    os2.ySubscriptXSize = size
    os2.ySubscriptYSize = size
    os2.ySubscriptYOffset = max(1, cap_height // 4) * units_per_pixel
    os2.ySuperscriptXSize = size
    os2.ySuperscriptYSize = size
    os2.ySuperscriptYOffset = max(1, cap_height // 2) * units_per_pixel


def _set_weight_and_italic(builder: FontBuilder, font: BitmapFont) -> None:
    """Say whether the font is bold or italic. Windows reads that from the OS/2 table, and macOS from the head table."""
    selection = 0
    mac_style = 0
    if font.bold:
        selection |= _SELECTION_BOLD
        mac_style |= _MAC_STYLE_BOLD
    if font.italic:
        selection |= _SELECTION_ITALIC
        mac_style |= _MAC_STYLE_ITALIC
    os2 = builder.font["OS/2"]
    os2.usWeightClass = _BOLD_WEIGHT if font.bold else _NORMAL_WEIGHT
    os2.fsSelection = selection or _SELECTION_REGULAR
    builder.updateHead(macStyle=mac_style)


def _add_style_axes(builder: FontBuilder, font: BitmapFont) -> None:
    """Add the STAT table, from which newer programs learn the font's place among the styles of its family."""
    axes = [
        {"tag": "wght", "name": "Weight", "values": [_BOLD_VALUE if font.bold else _REGULAR_VALUE]},
        {"tag": "ital", "name": "Italic", "values": [_ITALIC_VALUE if font.italic else _UPRIGHT_VALUE]},
    ]
    buildStatTable(builder.font, axes, elidedFallbackName="Regular", macNames=False)


def _set_slant(builder: FontBuilder, font: BitmapFont) -> None:
    """Set the angle of an italic font's letters, and tilt the text cursor to match."""
    degrees = measures.slant(font)
    if not degrees:
        return
    builder.font["post"].italicAngle = -degrees  # TrueType counts anticlockwise.
    hhea = builder.font["hhea"]
    hhea.caretSlopeRise = round(_LARGEST_EM * math.cos(math.radians(degrees)))
    hhea.caretSlopeRun = round(_LARGEST_EM * math.sin(math.radians(degrees)))


def _set_pitch(builder: FontBuilder, font: BitmapFont) -> None:
    """Mark a font of fixed width as such, so that terminals and editors offer it."""
    if _has_one_width(font):
        builder.font["post"].isFixedPitch = 1
        panose = builder.font["OS/2"].panose
        panose.bFamilyType = _PANOSE_LATIN_TEXT
        panose.bProportion = _PANOSE_MONOSPACED


def _has_one_width(font: BitmapFont) -> bool:
    """Return True if the printable characters that move the pen all move it equally.

    The glyphs decide, because many fonts of fixed width are stored as proportional fonts. A font that has most of ASCII
    is judged by ASCII alone, since such a font often keeps wide symbols at its other codes.
    """
    codes = [code for code in _PRINTABLE_ASCII if code in font.glyphs]
    if len(codes) < len(_PRINTABLE_ASCII) / 2:
        codes = [code for code in font.glyphs if code != DEFAULT and chr(code).isprintable()]
    advances = {font.glyphs[code].advance for code in codes}
    return len({advance for advance in advances if advance > 0}) <= 1


def _set_code_pages(builder: FontBuilder, font: BitmapFont) -> None:
    """List the Windows code pages that the font serves. Windows hides a font that lists none, so Latin-1 stands in."""
    codes = set(font.glyphs) - {DEFAULT}
    code_pages = calcCodePageRanges(codes)
    for code_page, alphabet in _ALPHABETS_BY_CODE_PAGE.items():
        if codes.issuperset(map(ord, alphabet)):
            code_pages.add(code_page)
    builder.font["OS/2"].setCodePageRanges(code_pages or {_LATIN_1_CODE_PAGE})


def _turn_off_automatic_hinting(builder: FontBuilder) -> None:
    """Add a font program that does nothing. FreeType would reshape the glyphs of a font that had no program."""
    table = newTable("fpgm")
    table.program = Program()
    table.program.fromBytecode(_PROGRAM_THAT_DOES_NOTHING)
    builder.font["fpgm"] = table
    builder.font["maxp"].maxStackElements = _PROGRAM_STACK_SIZE

"""Write a font as BDF, the bitmap format of X11, which terminals and font editors accept.

A BDF file is ASCII text: a header, a list of properties, and then each glyph with its rows of pixels in hexadecimal.
BDF lets a program add properties whose names start with `_`. Ours keep what is needed to make the same font again.
"""

import math
import re
import unicodedata
from urllib.parse import quote

from retro_minefield.fonts.bitmapfont import DEFAULT, SQUARE_PIXELS, BitmapFont, Glyph, require_one_colour

EXACT_NAME = "_EXACT_FAMILY_NAME"
"""The property for a name that X11 would not accept, with its characters escaped as in a web address."""
INK_COLOUR = "_INK_COLOUR"
"""The property for the colour of a colour font, as `#rrggbbaa`."""
PIXEL_ASPECT = "_PIXEL_ASPECT"
"""The property for pixels that are not square, as `width:height`. Unequal resolutions would change the font's size."""

REPLACEMENT_CHARACTER = 0xFFFD
"""The code under which the font's default glyph, the stand-in for missing characters, is written."""
_DPI = 72
"""The resolution that the file states. At this resolution a point is a pixel."""
_SCALABLE_UNITS_PER_EM = 1000
_COMBINING_ACCENTS = "[\u0300-\u036f]"


def ascii_name(face: str) -> str:
    """Return a font's name without accents, and with `_` for each character that is unsafe in an X11 font name.

    >>> ascii_name("Väinö-Bold*")
    'Vaino_Bold_'
    """
    decomposed = unicodedata.normalize("NFD", face)
    unaccented = re.sub(_COMBINING_ACCENTS, "", decomposed)
    return re.sub(r"[^A-Za-z0-9 .+]", "_", unaccented)


def write_bdf(font: BitmapFont, face: str) -> bytes:
    """Return the BDF file of a font whose codes are Unicode. `face` is the name of the font's family.

    Raise `FormatError` if the font has several colours.
    """
    require_one_colour(font, "BDF")
    glyphs = dict(font.glyphs)
    default_code = _code_for_default_glyph(font)
    glyphs[default_code] = glyphs.pop(DEFAULT)
    lines = _header_lines(font, list(glyphs.values()), face, default_code)
    for code in sorted(glyphs):
        lines += _glyph_lines(font, code, glyphs[code])
    lines.append("ENDFONT")
    return "".join(f"{line}\n" for line in lines).encode("ascii")


def _code_for_default_glyph(font: BitmapFont) -> int:
    """Return the replacement character, or if the font has that as a letter, a code whose glyph is the default's."""
    if REPLACEMENT_CHARACTER in font.glyphs:
        for code, glyph in font.glyphs.items():
            if code != DEFAULT and glyph == font.glyphs[DEFAULT]:
                return code
    return REPLACEMENT_CHARACTER


def _header_lines(font: BitmapFont, glyphs: list[Glyph], face: str, default_code: int) -> list[str]:
    """Return every line that comes before the first glyph."""
    family = ascii_name(face)
    weight = "Bold" if font.bold else "Medium"
    slant = "I" if font.italic else "R"
    left = min(glyph.bearing for glyph in glyphs)
    right = max(glyph.bearing + glyph.ink.width for glyph in glyphs)
    advances = [glyph.advance for glyph in glyphs]
    is_monospaced = font.fixed_width or len(set(advances)) == 1
    spacing = "M" if is_monospaced else "P"
    # BDF gives these two sizes in tenths.
    average_width = abs(10 * sum(advances)) // len(advances)
    point_size = 10 * font.height

    properties = {
        "FAMILY_NAME": f'"{family}"',
        "WEIGHT_NAME": f'"{weight}"',
        "SLANT": f'"{slant}"',
        "PIXEL_SIZE": font.height,
        "POINT_SIZE": point_size,
        "RESOLUTION_X": _DPI,
        "RESOLUTION_Y": _DPI,
        "SPACING": f'"{spacing}"',
        "AVERAGE_WIDTH": average_width,
        "CHARSET_REGISTRY": '"ISO10646"',
        "CHARSET_ENCODING": '"1"',
        "FONT_ASCENT": font.ascent,
        "FONT_DESCENT": font.descent,
        "DEFAULT_CHAR": default_code,
        **_private_properties(font, face),
    }
    sizes = f"{font.height}-{point_size}-{_DPI}-{_DPI}"
    return [
        "STARTFONT 2.1",
        f"FONT -misc-{family}-{weight.lower()}-{slant.lower()}-normal--{sizes}-{spacing}-{average_width}-ISO10646-1",
        f"SIZE {font.height} {_DPI} {_DPI}",
        f"FONTBOUNDINGBOX {right - left} {font.height} {left} {-font.descent}",
        f"STARTPROPERTIES {len(properties)}",
        *(f"{name} {value}" for name, value in properties.items()),
        "ENDPROPERTIES",
        f"CHARS {len(glyphs)}",
    ]


def _private_properties(font: BitmapFont, face: str) -> dict[str, str]:
    """Return those of our own properties that the font needs, with their values in quotes."""
    properties = {}
    if ascii_name(face) != face:
        properties[EXACT_NAME] = quote(face)
    if colour := font.only_colour():
        properties[INK_COLOUR] = f"#{bytes(colour).hex()}"
    if font.pixel_aspect != SQUARE_PIXELS:
        pixel_width, pixel_height = font.pixel_aspect
        properties[PIXEL_ASPECT] = f"{pixel_width}:{pixel_height}"
    return {name: f'"{value}"' for name, value in properties.items()}


def _glyph_lines(font: BitmapFont, code: int, glyph: Glyph) -> list[str]:
    """Return the lines of one glyph, from STARTCHAR to ENDCHAR."""
    scalable_width = round(_SCALABLE_UNITS_PER_EM * glyph.advance / font.height)
    lines = [
        f"STARTCHAR uni{code:04X}",
        f"ENCODING {code}",
        f"SWIDTH {scalable_width} 0",
        f"DWIDTH {glyph.advance} 0",
    ]
    if glyph.ink.width:
        bytes_per_row = math.ceil(glyph.ink.width / 8)
        hex_rows = glyph.ink.tobytes().hex("\n", bytes_per_row).upper()
        lines += [f"BBX {glyph.ink.width} {font.height} {glyph.bearing} {-font.descent}", "BITMAP", hex_rows]
    else:
        lines += [f"BBX 0 0 {glyph.bearing} 0", "BITMAP"]
    lines.append("ENDCHAR")
    return lines

"""BDF, the bitmap format of X11, which terminals and font editors take."""

import re
import unicodedata

from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont

_REPLACEMENT = 0xFFFD


def ascii_name(face: str) -> str:
    """
    >>> ascii_name("Väinö-Bold*")
    'Vaino_Bold_'
    """
    return re.sub(r"[^A-Za-z0-9 .+]", "_", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", face)))


def write_bdf(font: BitmapFont, face: str) -> bytes:
    height, descent, family = font.height, font.height - font.baseline - 1, ascii_name(face)
    glyphs = {_REPLACEMENT if code == DEFAULT else code: glyph for code, glyph in font.glyphs.items()}
    advances = [glyph.advance for glyph in glyphs.values()]
    left = min(glyph.bearing for glyph in glyphs.values())
    width = max(glyph.bearing + glyph.ink.width for glyph in glyphs.values()) - left
    spacing, mean = "M" if len(set(advances)) == 1 else "P", abs(10 * sum(advances)) // len(advances)
    properties = {
        "FAMILY_NAME": f'"{family}"',
        "WEIGHT_NAME": '"Medium"',
        "SLANT": '"R"',
        "PIXEL_SIZE": height,
        "POINT_SIZE": 10 * height,
        "RESOLUTION_X": 72,
        "RESOLUTION_Y": 72,
        "SPACING": f'"{spacing}"',
        "AVERAGE_WIDTH": mean,
        "CHARSET_REGISTRY": '"ISO10646"',
        "CHARSET_ENCODING": '"1"',
        "FONT_ASCENT": font.baseline + 1,
        "FONT_DESCENT": descent,
        "DEFAULT_CHAR": _REPLACEMENT,
    }
    lines = [
        "STARTFONT 2.1",
        f"FONT -misc-{family}-medium-r-normal--{height}-{10 * height}-72-72-{spacing}-{mean}-ISO10646-1",
        f"SIZE {height} 72 72",
        f"FONTBOUNDINGBOX {width} {height} {left} {-descent}",
        f"STARTPROPERTIES {len(properties)}",
        *(f"{name} {value}" for name, value in properties.items()),
        "ENDPROPERTIES",
        f"CHARS {len(glyphs)}",
    ]
    for code, (ink, bearing, advance) in sorted(glyphs.items()):
        lines += [
            f"STARTCHAR uni{code:04X}",
            f"ENCODING {code}",
            f"SWIDTH {round(1000 * advance / height)} 0",
            f"DWIDTH {advance} 0",
        ]
        lines += [f"BBX {ink.width} {height} {bearing} {-descent}" if ink.width else "BBX 0 0 0 0", "BITMAP"]
        lines += [ink.tobytes().hex("\n", -(-ink.width // 8)).upper()] if ink.width else []
        lines.append("ENDCHAR")
    return "\n".join([*lines, "ENDFONT", ""]).encode("ascii")

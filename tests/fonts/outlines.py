"""Helpers for the tests of TTF and WOFF2, and of the pages that show fonts."""

import io
import random
import unicodedata

from fontTools.ttLib import TTFont
from PIL import Image

from retro_minefield import fonts
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont, Glyph
from tests.corpus import CORPUS

COLLECTIONS = CORPUS / "more" / "collections"
CLEAR = (0, 0, 0, 0)
SOLID_COLOURS = [(0, 0, 0, 255), (255, 255, 255, 255), (238, 0, 17, 255), (1, 128, 254, 255)]


def read_back(font, format="ttf"):
    """Return a font as fontTools reads it from the file that we write."""
    return TTFont(io.BytesIO(font.files("a", format)["a"]))


def outline_characters(font):
    """Return the characters that a font has as TTF or WOFF2: those with ink, the spaces and the control codes."""
    kept = ""
    for character in font.characters:
        is_invisible = unicodedata.category(character).startswith(("Z", "C"))
        if is_invisible or font._bitmaps.glyph(character).ink.getbbox():
            kept += character
    return kept


def colour_font_of(pictures):
    """Return a colour font with these RGBA pictures, by code. Each glyph overlaps the glyph before it by a pixel."""
    glyphs = {}
    for code, picture in pictures.items():
        ink = picture.getchannel("A").point(lambda alpha: 255 if alpha else 0, "1")
        glyphs[code] = Glyph(ink, bearing=-1, advance=picture.width - 1)
    height = pictures[DEFAULT].height
    return fonts.Font("Confetti", "a test", BitmapFont(height, height - 3, glyphs, pictures).with_space())


def confetti_font(seed=1, colours=SOLID_COLOURS, height=11):
    """Return a colour font of the letters A to F, whose pixels are chosen at random."""
    chance = random.Random(seed)
    pictures = {}
    for code in [DEFAULT, *b"ABCDEF"]:
        picture = Image.new("RGBA", (chance.randint(3, 12), height))
        picture.putdata(chance.choices([CLEAR, *colours], k=picture.width * picture.height))
        pictures[code] = picture
    return colour_font_of(pictures)


def expected_picture(font, text, size, origin, background):
    """Return an RGB picture of a line that starts at `origin`, made by pasting a colour font's own glyphs."""
    picture = Image.new("RGBA", size, background)
    pen, top = origin
    for character in text:
        glyph = font._bitmaps.glyph(character)
        if glyph.ink.width:
            colours = font._bitmaps.colours
            picture.alpha_composite(colours.get(ord(character), colours[DEFAULT]), (pen + glyph.bearing, top))
        pen += max(0, glyph.advance)
    return picture.convert("RGB")

"""Pictures that help a user to choose a font.

A specimen is a picture of some text in one font. A table of characters is a picture of all the glyphs of one font.
"""

import math
from typing import NamedTuple

from PIL import Image, ImageChops

from retro_minefield.files.errors import check_range
from retro_minefield.fonts.bitmapfont import MAX_PIXELS
from retro_minefield.fonts.glyph import draw_glyphs
from retro_minefield.fonts.library import Font

_MARGIN = 8
_WORKBENCH_GREY = "#aaa"

_PANGRAM = "Sphinx of black quartz, judge my vow. MINEFIELD 0123456789"
_MOST_MISSING_CHARACTERS = 3
"""A font may lack this many of the pangram's characters, and still be shown with the pangram."""
_MOST_LISTED_CHARACTERS = 80
_MOST_BEYOND_LATIN_1 = 32
_LAST_OF_LATIN_1 = 255

_CELL_MARGIN = 1
_MOST_TABLE_PIXELS = 4 * MAX_PIXELS
"""Every cell of a table is as wide as the widest glyph, so a table has more pixels than its font."""


class CharacterTable(NamedTuple):
    """A picture of all a font's characters, in order, row by row, in cells of one size."""

    picture: Image.Image
    columns: int


def specimen(font: Font, text: str) -> Image.Image:
    """Return a picture of some lines of text in a font.

    It is black on white, so that it shows in any viewer. A colour font stands on the grey of the Amiga's Workbench.
    """
    lines = text.split("\n")
    text_width = max(font.measure(line)[0] for line in lines)
    width = text_width + 2 * _MARGIN
    height = font.height * len(lines) + 2 * _MARGIN
    check_range("the number of pixels in the preview", width * height, 0, MAX_PIXELS)

    if font.has_colours:
        picture = Image.new("RGB", (width, height), _WORKBENCH_GREY)
    else:
        picture = Image.new("L", (width, height), "white")
    for index, line in enumerate(lines):
        rendered = font.render(line)
        if rendered.width:
            picture.paste(rendered, (_MARGIN, _MARGIN + index * font.height), mask=rendered)
    return picture


def character_table(font: Font) -> CharacterTable:
    """Return a font's table of characters, in the colours of a specimen. Raise `FormatError` if it is too large."""
    # The glyphs are pasted directly, because rendering each character as a line would take ten times as long.
    bitmaps = font._bitmaps
    codes = [ord(character) for character in font.characters]
    columns = math.ceil(math.sqrt(len(codes)))
    rows = math.ceil(len(codes) / columns)
    cell_width = max(bitmaps.glyphs[code].width for code in codes) + 2 * _CELL_MARGIN
    cell_height = font.height + 2 * _CELL_MARGIN
    size = (columns * cell_width, rows * cell_height)
    check_range("the number of pixels in the table", math.prod(size), 0, _MOST_TABLE_PIXELS)

    placed = []
    for index, code in enumerate(codes):
        glyph = bitmaps.glyphs[code]
        row, column = divmod(index, columns)
        left = column * cell_width + (cell_width - glyph.width) // 2
        top = row * cell_height + _CELL_MARGIN
        placed.append((glyph, left, top))
    if not bitmaps.colours:
        return CharacterTable(ImageChops.invert(draw_glyphs(size, font.height, placed)), columns)

    picture = Image.new("RGB", size, _WORKBENCH_GREY)
    for code, (glyph, left, top) in zip(codes, placed, strict=True):
        if glyph.width:
            picture.paste(bitmaps.colours[code], (left, top), mask=bitmaps.colours[code])
    return CharacterTable(picture, columns)


def sample_text(font: Font) -> str:
    """Return text that shows a font well: one line, and a second line if the font has letters beyond Latin-1."""
    beyond_latin_1 = "".join(letter for letter in font.characters if ord(letter) > _LAST_OF_LATIN_1)
    lines = [_first_sample_line(font), beyond_latin_1[:_MOST_BEYOND_LATIN_1]]
    return "\n".join(line for line in lines if line)


def _first_sample_line(font: Font) -> str:
    """Return the pangram, in capitals if the font has no small letters. A font with few letters shows what it has."""
    for text in (_PANGRAM, _PANGRAM.upper(), _PANGRAM.lower()):
        missing = [character for character in set(text) - {" "} if not _has_ink(font, character)]
        if len(missing) <= _MOST_MISSING_CHARACTERS:
            return text
    visible = "".join(character for character in font.characters if _has_ink(font, character))
    return visible.replace("\n", "")[:_MOST_LISTED_CHARACTERS]


def _has_ink(font: Font, character: str) -> bool:
    """Return True if the font has a glyph for the character, and that glyph is not empty."""
    glyph = font._bitmaps.glyphs.get(ord(character))
    return glyph is not None and not glyph.is_blank


def wrap(font: Font, text: str, width: int) -> str:
    """Return the text with line breaks added, so that no line advances more than `width` pixels in the font.

    A line is broken at a space if it has one, and otherwise inside a word.
    """
    lines = []
    for paragraph in text.split("\n"):
        rest = paragraph
        while (fitting := _count_fitting(font, rest, width)) < len(rest):
            last_space = rest.rfind(" ", 1, fitting + 1)
            end = last_space if last_space > 0 else fitting
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return "\n".join(lines)


def _count_fitting(font: Font, text: str, width: int) -> int:
    """Return how many characters from the start of the text fit in a width. The first character always fits."""
    used = 0
    for index, character in enumerate(text):
        used += abs(font._bitmaps.glyph(character).advance)  # A font may run from right to left.
        if used > width and index > 0:
            return index
    return len(text)

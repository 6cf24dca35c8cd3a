"""Measure what a TrueType font must state and an Amiga font does not record: letter heights, lines and slant.

Programs use these measures to underline and strike out text, to match the sizes of two fonts, and to tilt the text
cursor. Each measure is taken from the glyphs, in whole pixels. A height is counted upwards from the line that the
letters stand on. The font's codes must be Unicode.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from retro_minefield.fonts.bitmapfont import BitmapFont, Glyph

# The characters that show each measure, best first. Some fonts have only Cyrillic or Greek letters, or only digits.
_FLAT_CAPITALS = "HEIT\N{CYRILLIC CAPITAL LETTER EN}\N{GREEK CAPITAL LETTER ETA}17"
_FLAT_SMALL_LETTERS = "xzvw\N{CYRILLIC SMALL LETTER HA}\N{GREEK SMALL LETTER KAPPA}"
_STRAIGHT_STEMS = "|HIl"

_ROWS_PER_THICKNESS = 16
"""A line is one pixel thick for this many rows of the font, if the font has no hyphen to show the thickness."""
_FEWEST_ROWS_PER_THICKNESS = 8
"""A heavy hyphen, or a hyphen with a shadow, gives no thicker line than one pixel for this many rows."""
_USUAL_SLANT = 12.0


class Stroke(NamedTuple):
    """An underline, or a line that strikes text out."""

    top: int
    """The height of the line's upper edge."""
    thickness: int


class _InkSpan(NamedTuple):
    """The heights of the upper and lower edges of a glyph's ink."""

    top: int
    bottom: int


def cap_height(font: BitmapFont) -> int:
    """Return the height of a flat capital, such as H. A font of symbols gives its ascent."""
    return _letter_height(font, _FLAT_CAPITALS) or font.ascent


def x_height(font: BitmapFont) -> int:
    """Return the height of a flat small letter, such as x. A font without small letters gives its cap height."""
    return _letter_height(font, _FLAT_SMALL_LETTERS) or cap_height(font)


def underline(font: BitmapFont) -> Stroke:
    """Return the underline. It leaves a gap below the letters if it can do so and stay inside the font's rows."""
    thickness = _line_thickness(font)
    spare_rows = max(0, font.descent - thickness)
    gap = min(thickness, spare_rows)
    return Stroke(-gap, thickness)


def strikeout(font: BitmapFont) -> Stroke:
    """Return the line that strikes text out. It is level with the hyphen, or else with the middle of an x."""
    thickness = _line_thickness(font)
    span = _hyphen(font) or _InkSpan(x_height(font), 0)
    top = math.ceil((span.top + span.bottom + thickness) / 2)
    return Stroke(top, thickness)


def slant(font: BitmapFont) -> float:
    """Return how many degrees the letters lean to the right. Only an italic font leans."""
    if not font.italic:
        return 0.0
    for glyph in _inked_glyphs(font, _STRAIGHT_STEMS):
        left_edges = _left_edges(glyph)
        shift = left_edges[0] - left_edges[-1]
        if shift > 0:
            return round(math.degrees(math.atan2(shift, len(left_edges))), 1)
    return _USUAL_SLANT


def _line_thickness(font: BitmapFont) -> int:
    """Return the thickness of an underline or a strikeout, which follows that of the hyphen."""
    hyphen = _hyphen(font)
    if not hyphen:
        return max(1, font.height // _ROWS_PER_THICKNESS)
    thickest = max(1, font.height // _FEWEST_ROWS_PER_THICKNESS)
    return min(hyphen.top - hyphen.bottom, thickest)


def _hyphen(font: BitmapFont) -> _InkSpan | None:
    """Return where the hyphen's ink lies, or None if the font has no hyphen that stands above the baseline."""
    for span in _ink_spans(font, "-"):
        if span.bottom >= 0:
            return span
    return None


def _letter_height(font: BitmapFont, characters: str) -> int | None:
    """Return the height of the first of these characters that has ink above the baseline, if any has."""
    for span in _ink_spans(font, characters):
        if span.top > 0:
            return span.top
    return None


def _ink_spans(font: BitmapFont, characters: str) -> Iterator[_InkSpan]:
    """Yield where the ink lies in each of these characters that has ink."""
    for glyph in _inked_glyphs(font, characters):
        if box := glyph.ink.getbbox():
            _, top_row, _, row_below = box
            yield _InkSpan(font.ascent - top_row, font.ascent - row_below)


def _inked_glyphs(font: BitmapFont, characters: str) -> Iterator[Glyph]:
    """Yield the glyph of each of these characters that the font has, unless the glyph is empty."""
    for character in characters:
        glyph = font.glyphs.get(ord(character))
        if glyph and glyph.ink.getbbox():
            yield glyph


def _left_edges(glyph: Glyph) -> list[int]:
    """Return the x of the first ink in each row that has ink, from the top down."""
    edges = []
    for y in range(glyph.ink.height):
        row = glyph.ink.crop((0, y, glyph.ink.width, y + 1))
        if box := row.getbbox():
            edges.append(box[0])
    return edges

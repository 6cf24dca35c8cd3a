"""Fitting the player's choice of game font, the font of the squares and the counters, to the squares.

A game font needs only the digits and three signs. So a font is judged by the ink of those characters, and not by its
height, which includes room for accents and descenders. Sizes are in pixels of the Hi-res screen mode. Larger squares
enlarge the font with them, so the limit is the same in every mode.
"""

from pathlib import Path
from string import digits
from typing import NamedTuple

from PIL import Image, ImageChops

from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont, Glyph, blank_glyph
from retro_minefield.fonts.search import nearest_font
from retro_minefield.minefield.tiles import GAME_FONT
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.text import ScreenFont, bundled_font

GAME_CHARACTERS = digits + "-X?"
"""The characters that are drawn on squares and counters."""
LARGEST_CHARACTER = Size(20, 11)

_MOST_FILES = 2000
_SMALL_HEIGHT = 8
_WIDEST_INSIDE_BEVEL = 18
_MOST_CHARACTERS_BLOTTED = 2
_OUTLINE_BRIGHTNESS = 0.25
"""The share of a colour glyph's highest brightness below which a pixel is taken for outline or shadow."""
_INK = 255


class _Shape(NamedTuple):
    """The ink of a character, without the blank space around it."""

    ink: Image.Image
    rise: int
    """The distance from the font's baseline up to the top row of the ink."""


def load_fitted_font(path: Path) -> ScreenFont:
    """Return the font at `path`, made ready for the squares. Raise `FormatError` if it is unreadable or too large.

    Of several sizes, the size that is nearest to the height of a square is tried first, and then a small size.
    """
    preferred = nearest_font(path, LARGEST_CHARACTER.height, _MOST_FILES, one_colour=True)
    try:
        return _fit_to_squares(preferred.font)
    except FormatError:
        smaller = nearest_font(path, _SMALL_HEIGHT, _MOST_FILES, one_colour=True)
    with prefix_errors(smaller.source):
        return _fit_to_squares(smaller.font)


def _fit_to_squares(font: BitmapFont) -> ScreenFont:
    """Return a font of the game's characters, as high as a square. The built-in font supplies any that are missing."""
    own_shapes = _game_shapes(font)
    if own_shapes.keys().isdisjoint(digits):
        raise FormatError("it has no digits")
    inks = [shape.ink for shape in own_shapes.values()]
    needed = Size(max(ink.width for ink in inks), max(ink.height for ink in inks))
    if not needed.fits(LARGEST_CHARACTER):
        raise FormatError(
            f"its numbers and marks need {needed} pixels, and the limit for a square is {LARGEST_CHARACTER}"
        )

    shapes = _game_shapes(bundled_font(GAME_FONT).bitmaps) | own_shapes
    height = LARGEST_CHARACTER.height
    baseline = _centring_baseline([shapes[digit] for digit in digits])
    glyphs = {ord(character): _place(shape, baseline) for character, shape in shapes.items()}
    glyphs[DEFAULT] = blank_glyph(height, advance=0)
    # The squares draw a font in bold unless it is bold already, so that flag also protects a font that bold would harm.
    bold = font.bold or not _survives_bold(inks)
    return ScreenFont(BitmapFont(height, baseline, glyphs, bold=bold))


def _game_shapes(font: BitmapFont) -> dict[str, _Shape]:
    """Return the shape of each of the game's characters that the font really has.

    An Amiga font fills the gaps in its range with blanks, or with its default glyph. But the default glyph is often a
    question mark, and so the question mark may look like it.
    """
    shapes = {}
    for character in GAME_CHARACTERS:
        glyph = font.glyphs.get(ord(character))
        if glyph is None or (character != "?" and _is_default_glyph(font, ord(character))):
            continue
        ink = _without_outline(font.colours[ord(character)]) if font.colours else glyph.ink
        if box := ink.getbbox():
            _, top, _, _ = box
            shapes[character] = _Shape(ink.crop(box), rise=font.baseline - top)
    return shapes


def _is_default_glyph(font: BitmapFont, code: int) -> bool:
    if font.colours:
        return font.colours[code] == font.colours[DEFAULT]
    return font.glyphs[code].ink == font.glyphs[DEFAULT].ink


def _without_outline(picture: Image.Image) -> Image.Image:
    """Return a glyph of a colour font as one-bit ink, since the screen has only one pen for it.

    A dark outline or shadow is left out, because in the colour of the letter it would fill the letter's holes.
    """
    on_black = Image.new("L", picture.size)
    on_black.paste(picture.convert("L"), mask=picture.getchannel("A"))
    is_all_black = on_black.getbbox() is None
    brightness = picture.getchannel("A") if is_all_black else on_black
    threshold = _OUTLINE_BRIGHTNESS * max(brightness.tobytes(), default=0)
    return brightness.point([_INK if level > threshold else 0 for level in range(256)], "1")


def _centring_baseline(shapes: list[_Shape]) -> int:
    """Return the row for the baseline that puts these shapes, taken together, in the middle of a square's height."""
    highest_rise = max(shape.rise for shape in shapes)
    deepest_drop = max(shape.ink.height - shape.rise for shape in shapes)
    spare_rows = LARGEST_CHARACTER.height - highest_rise - deepest_drop
    return highest_rise + spare_rows // 2


def _place(shape: _Shape, baseline: int) -> Glyph:
    """Return a glyph with a blank column on each side. A shape that would stick out is moved up or down."""
    height = LARGEST_CHARACTER.height
    top = max(0, min(baseline - shape.rise, height - shape.ink.height))
    ink = Image.new("1", (shape.ink.width + 2, height))
    ink.paste(shape.ink, (1, top))
    return Glyph(ink, bearing=0, advance=ink.width)


def _survives_bold(inks: list[Image.Image]) -> bool:
    """Return whether these characters can be drawn a second time, one pixel to the right, and stay easy to read."""
    if any(ink.width >= _WIDEST_INSIDE_BEVEL for ink in inks):
        return False
    blotted = [ink for ink in inks if _has_narrow_gap(ink)]
    return len(blotted) <= _MOST_CHARACTERS_BLOTTED


def _has_narrow_gap(ink: Image.Image) -> bool:
    """Return whether any blank pixel has ink on both its left and its right."""
    # Pillow fills the part of a crop that lies outside the image with blank pixels.
    ink_on_left = ink.crop((-1, 0, ink.width - 1, ink.height))
    ink_on_right = ink.crop((1, 0, ink.width + 1, ink.height))
    ink_on_both_sides = ImageChops.logical_and(ink_on_left, ink_on_right)
    return ImageChops.subtract(ink_on_both_sides, ink).getbbox() is not None

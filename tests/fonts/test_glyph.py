"""Tests that ink which is kept as columns of bytes draws what pillow draws from images."""

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from retro_minefield.fonts.glyph import Glyph, draw_glyphs

HEIGHT = 3
WIDEST = 9
PAGE_SIZE = (20, 8)


@st.composite
def glyphs(draw):
    """Generate a glyph from an image, whose width may be zero."""
    ink = Image.new("1", (draw(st.integers(0, WIDEST)), HEIGHT))
    for x in range(ink.width):
        for y in draw(st.sets(st.integers(0, HEIGHT - 1))):
            ink.putpixel((x, y), 1)
    return Glyph(ink, bearing=0, advance=1)


@settings(max_examples=30)
@given(glyphs())
def test_columns_give_the_same_image_back(glyph):
    rebuilt = Glyph.from_columns(glyph.columns, HEIGHT, bearing=0, advance=1)
    assert rebuilt.ink == glyph.ink
    assert rebuilt.is_blank == (glyph.ink.getbbox() is None)


@settings(max_examples=30)
@given(st.lists(st.tuples(glyphs(), st.integers(0, PAGE_SIZE[0] - WIDEST), st.sampled_from([5, 1])), max_size=5))
def test_overlapping_glyphs_are_drawn_as_pillow_pastes_them(placed):
    expected = Image.new("1", PAGE_SIZE)
    for glyph, x, y in placed:
        if glyph.width:
            expected.paste(255, (x, y), glyph.ink)
    assert draw_glyphs(PAGE_SIZE, HEIGHT, placed) == expected

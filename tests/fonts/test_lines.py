"""Tests of drawing several lines of text with the library."""

import pytest

from retro_minefield import fonts
from retro_minefield.fonts.glyph import Glyph
from tests.fonts.builders import rows_of, tiny_font


def drawn(bitmaps, text):
    """Return text as rows of `#` and `.`, after checking that `measure` gives the size of the picture."""
    font = fonts.Font("Tiny", "tiny", bitmaps)
    picture = font.render(text)
    assert font.measure(text) == picture.size
    return rows_of(picture.getchannel("A"))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_line_is_drawn_below_the_last_and_an_empty_line_keeps_its_room(newline):
    text = newline.join(["A", "", "BA"])
    assert drawn(tiny_font(), text) == ["#....", "##...", ".....", ".....", "####.", "#.###"]


def test_lines_start_in_one_column_even_if_a_glyph_reaches_left_of_it():
    font = tiny_font()
    font.glyphs[ord("A")] = Glyph(font.glyph("A").ink, bearing=-1, advance=2)
    assert drawn(font, "A\nB") == ["#...", "##..", ".###", ".#.#"]

"""Tests that a size file, which holds one size of an Amiga font, is refused only if it cannot be drawn."""

import pytest

from retro_minefield import fonts
from retro_minefield.fonts.bitmapfont import DEFAULT
from retro_minefield.fonts.diskfont import Flags, Style, read_header, read_size_file
from tests.corpus import CORPUS, needs_corpus
from tests.fonts.builders import TINY, Offset, patched, rows_of, size_file, tiny_font

HEADER, _ = read_header(TINY)
FLAGS_OFFSET = Offset.STYLE + 1
FAR_OUTSIDE = 60000
COLLECTIONS = CORPUS / "more" / "collections"


def read_with_one_warning(data):
    """Return the font in a size file, and the only warning that reading it gave."""
    warnings = []
    font = read_size_file(data, warnings.append)
    (warning,) = warnings
    return font, warning


@pytest.mark.parametrize(("stated", "row"), [(2, 1), (300, 1), (0xFFFF, 0)])
def test_a_baseline_outside_the_font_moves_to_the_nearest_row(stated, row):
    font, warning = read_with_one_warning(patched(TINY, Offset.BASELINE, ">H", stated))
    assert font.baseline == row
    assert "baseline" in warning


@pytest.mark.parametrize(("table", "value"), [(HEADER.char_loc, FAR_OUTSIDE), (HEADER.char_kern, 30000)])
def test_a_damaged_glyph_costs_only_itself(table, value):
    font, warning = read_with_one_warning(patched(TINY, table, ">H", value))
    assert font.glyphs.keys() == {ord("B"), DEFAULT}
    assert "glyph 65" in warning


def test_a_glyph_that_runs_past_the_bitmap_keeps_the_part_inside():
    font, warning = read_with_one_warning(patched(TINY, HEADER.char_loc, ">HH", 2, 20))
    assert rows_of(font.glyph("A").ink) == ["####..........", "#.##.........."]
    assert "glyph 65 runs past" in warning


@pytest.mark.parametrize(("field", "name"), [(Offset.CHAR_KERN, "CharKern"), (Offset.CHAR_SPACE, "CharSpace")])
def test_a_font_is_drawn_without_a_lost_table_of_distances(field, name):
    font, warning = read_with_one_warning(patched(TINY, field, ">I", FAR_OUTSIDE))
    assert rows_of(font.render("B")) == ["###", "#.#"]
    assert name in warning


def test_a_stray_colour_bit_leaves_a_font_of_one_colour():
    font, warning = read_with_one_warning(patched(TINY, Offset.STYLE, "B", Style.COLORFONT))
    assert font == tiny_font()
    assert "Depth" in warning


def test_greys_stand_in_for_a_lost_table_of_colours():
    plain = tiny_font()
    coloured = plain._replace(colours={code: glyph.ink.convert("RGBA") for code, glyph in plain.glyphs.items()})
    font, warning = read_with_one_warning(patched(size_file(coloured), Offset.COLOUR_TABLE, ">I", FAR_OUTSIDE))
    assert font.colours
    assert "greys" in warning


@pytest.mark.parametrize(("flags", "advance", "is_fixed"), [(0, 3, True), (Flags.PROPORTIONAL, 4, False)])
def test_without_char_space_a_kern_widens_only_a_proportional_font(flags, advance, is_fixed):
    data = patched(TINY, Offset.CHAR_SPACE, ">I", 0)
    data = patched(data, HEADER.char_kern, ">h", 1)
    font = read_size_file(patched(data, FLAGS_OFFSET, "B", flags))
    assert font.glyph("A").bearing == 1
    assert font.glyph("A").advance == advance
    assert font.fixed_width == is_fixed


def test_a_ragged_font_is_not_of_fixed_width_whatever_its_flags_say():
    assert not read_size_file(patched(TINY, FLAGS_OFFSET, "B", 0)).fixed_width


@needs_corpus
def test_every_font_of_the_collections_is_read_and_only_gothic_gets_a_remark_on_its_baseline():
    problems = []
    found = {font.name: font for font in fonts.find(COLLECTIONS, report=problems.append)}
    assert not [problem for problem in problems if problem.severity is fonts.Severity.FAILURE]
    assert [problem.source for problem in problems if "baseline" in problem.cause] == [found["gothic"].source]
    assert found["gothic"].ascent == 8
    assert found["packey"].bold
    assert not found["packey"].italic
    assert found["XCourier"].fixed_width


@needs_corpus
def test_every_letter_of_a_real_fixed_font_with_kerns_advances_by_x_size():
    font = read_size_file((COLLECTIONS / "XCourier" / "15").read_bytes())
    assert {glyph.advance for glyph in font.glyphs.values()} == {9}

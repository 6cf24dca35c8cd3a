"""Tests of what a TTF or WOFF2 file says about its font, as fontTools reads it: measures, style, pitch and names."""

import math
import re

import pytest

from retro_minefield import fonts
from retro_minefield.files.bundled import DATA
from retro_minefield.files.sheet import Sheet
from retro_minefield.fonts.bitmapfont import font_from_sheet
from tests.corpus import each_row, needs_corpus
from tests.fonts.outlines import COLLECTIONS, outline_characters, read_back

PIXEL = 64
"""The size of a pixel in font units."""
LATIN_1, LATIN_2, CYRILLIC = range(3)
PANOSE_MONOSPACED = 9

LETTERS = {
    "H": "... #.# #.# ### #.# #.# ... ... ...",
    "x": "... ... ... #.# .#. #.# ... ... ...",
    "-": "... ... ... ### ... ... ... ... ...",
    " ": "... ... ... ... ... ... ... ... ...",
}
"""Glyphs of nine rows, of which six are above the baseline."""
EMPTY = LETTERS[" "]


def drawn_font(letters=LETTERS, name="Drawn", **style):
    """Return a font whose glyphs are given as rows with spaces between them."""
    pictures = {f"{ord(letter):X}": rows.split() for letter, rows in letters.items()}
    pictures["default"] = ["#"] * 9
    return fonts.Font(name, "a test", font_from_sheet(Sheet({"baseline": "5"}, pictures))._replace(**style))


def assert_tables_agree(ttf):
    """Check what `fontbakery check-opentype` checks, as far as it applies to the tables that we write."""
    os2 = ttf["OS/2"]
    head = ttf["head"]
    hhea = ttf["hhea"]
    post = ttf["post"]
    family, style, full_name, version, postscript_name = map(ttf["name"].getDebugName, (1, 2, 4, 5, 6))
    assert full_name.startswith(family)
    assert re.fullmatch(r"[A-Za-z0-9]+-[A-Za-z0-9]+", postscript_name)
    assert len(postscript_name) <= 63
    assert version == f"Version {head.fontRevision}"

    bold = "Bold" in style
    italic = "Italic" in style
    assert bool(os2.fsSelection & 0x20) == bool(head.macStyle & 1) == bold
    assert bool(os2.fsSelection & 0x01) == bool(head.macStyle & 2) == italic
    assert bool(os2.fsSelection & 0x40) == (style == "Regular")
    assert os2.usWeightClass == (700 if bold else 400)
    stat = ttf["STAT"].table
    assert [axis.AxisTag for axis in stat.DesignAxisRecord.Axis] == ["wght", "ital"]
    assert [entry.Value for entry in stat.AxisValueArray.AxisValue] == [os2.usWeightClass, int(italic)]
    assert (post.italicAngle < 0) == italic
    caret_angle = math.degrees(math.atan2(-hhea.caretSlopeRun, hhea.caretSlopeRise))
    assert caret_angle == pytest.approx(post.italicAngle, abs=0.1)

    advances = [advance for advance, _ in ttf["hmtx"].metrics.values() if advance]
    assert hhea.advanceWidthMax == max(advances)
    assert os2.xAvgCharWidth == pytest.approx(sum(advances) / len(advances), abs=1)
    assert bool(post.isFixedPitch) == (os2.panose.bProportion == PANOSE_MONOSPACED)
    assert 16 <= head.unitsPerEm <= 16_384
    assert post.formatType == 2
    assert os2.getCodePageRanges()

    assert 0 < os2.sxHeight <= hhea.ascent
    assert 0 < os2.sCapHeight <= hhea.ascent
    assert 0 < os2.yStrikeoutPosition <= hhea.ascent
    assert os2.yStrikeoutSize == post.underlineThickness > 0
    assert post.underlinePosition <= 0
    assert os2.ySubscriptYSize > 0
    assert os2.ySuperscriptYOffset > 0


@pytest.mark.parametrize("format", ["ttf", "woff2"])
@pytest.mark.parametrize("scale", [1, 2])
def test_the_heights_and_lines_are_measured_from_the_glyphs(format, scale):
    ttf = read_back(drawn_font().scaled(1, scale), format)
    row = scale * PIXEL
    assert ttf["OS/2"].sCapHeight == 5 * row
    assert ttf["OS/2"].sxHeight == 3 * row
    assert ttf["OS/2"].yStrikeoutPosition == 3 * row
    assert ttf["OS/2"].yStrikeoutSize == row
    assert ttf["post"].underlinePosition == -row
    assert ttf["post"].underlineThickness == row
    assert_tables_agree(ttf)


def test_the_underline_stays_inside_a_font_with_one_row_below_the_baseline():
    ttf = read_back(fonts.load(DATA / "fonts" / "System.font"))
    assert ttf["post"].underlinePosition - ttf["post"].underlineThickness == ttf["hhea"].descent


def test_a_font_of_capitals_is_struck_out_through_their_middle():
    os2 = read_back(drawn_font({"H": LETTERS["H"], "x": EMPTY}))["OS/2"]
    assert os2.sxHeight == 5 * PIXEL
    assert os2.yStrikeoutPosition == 3 * PIXEL


@pytest.mark.parametrize("letters", [{"*": LETTERS["x"]}, {"A": EMPTY}])
def test_a_font_without_letters_still_has_every_measure(letters):
    assert_tables_agree(read_back(drawn_font(letters)))


@pytest.mark.parametrize(
    ("bold", "italic", "style"),
    [(False, False, "Regular"), (True, False, "Bold"), (False, True, "Italic"), (True, True, "Bold Italic")],
)
def test_each_style_belongs_to_the_family_of_its_height(bold, italic, style):
    ttf = read_back(drawn_font(bold=bold, italic=italic))
    assert ttf["name"].getDebugName(1) == "Drawn 9"
    assert ttf["name"].getDebugName(2) == style
    assert_tables_agree(ttf)


def test_the_italic_angle_is_that_of_a_stem():
    one_across_in_six_rows = "..# ..# ..# .#. .#. .#. ... ... ..."
    ttf = read_back(drawn_font({"I": one_across_in_six_rows}, italic=True))
    assert ttf["post"].italicAngle == pytest.approx(-math.degrees(math.atan(1 / 6)), abs=0.1)


def test_a_font_has_a_fixed_pitch_if_its_characters_have_one_width():
    assert read_back(drawn_font())["post"].isFixedPitch
    assert not read_back(drawn_font({**LETTERS, "i": "# . # # # # . . ."}))["post"].isFixedPitch


@pytest.mark.parametrize(
    ("encoding", "code_page"),
    [("latin-1", LATIN_1), ("iso-8859-2", LATIN_2), ("AmigaPL", LATIN_2), ("Amiga-1251", CYRILLIC)],
)
def test_the_code_pages_follow_the_encoding(encoding, code_page):
    code_pages = read_back(fonts.load(DATA / "fonts" / "System.font", encoding=encoding))["OS/2"].getCodePageRanges()
    assert code_page in code_pages
    assert code_pages & {LATIN_2, CYRILLIC} <= {code_page}


def test_different_names_give_different_postscript_names():
    names = ["Шрифт", "Буквы", "a_b", "a-b", "ab", "Väinö", "Vaino", "x" * 100, "x" * 101]
    postscript_names = set()
    for name in names:
        ttf = read_back(drawn_font(name=name, bold=True, italic=True))
        assert ttf["name"].getDebugName(1) == f"{name} 9"
        assert_tables_agree(ttf)
        postscript_names.add(ttf["name"].getDebugName(6))
    assert len(postscript_names) == len(names)


def test_empty_letters_are_left_out_and_spaces_are_kept():
    ttf = read_back(drawn_font({**LETTERS, "a": EMPTY, "#": EMPTY, "\N{NO-BREAK SPACE}": EMPTY}))
    assert set(map(chr, ttf.getBestCmap())) == {*LETTERS, "\N{NO-BREAK SPACE}"}


def test_a_character_beyond_the_first_plane_is_kept():
    assert read_back(drawn_font({"\N{BOMB}": LETTERS["x"]})).getBestCmap() == {0x1F4A3: "u1F4A3"}


@each_row("fonts", quick_step=35)
def test_the_tables_of_a_real_font_agree(row):
    font = fonts.load(row["path"])
    ttf = read_back(font)
    assert_tables_agree(ttf)
    assert sorted(ttf.getBestCmap()) == [ord(character) for character in outline_characters(font)]


@needs_corpus
def test_real_fonts_keep_their_weight_and_pitch_and_lose_their_empty_letters():
    assert read_back(fonts.load(COLLECTIONS / "packey" / "8b"))["OS/2"].usWeightClass == 700
    assert read_back(fonts.load(COLLECTIONS / "XCourier" / "15"))["post"].isFixedPitch
    capitals_only = read_back(fonts.load(COLLECTIONS / "Aldous" / "36")).getBestCmap()
    assert ord("A") in capitals_only
    assert ord("a") not in capitals_only

"""Tests of reading BDF and atlases back, as we write them and as font editors save them."""

from contextlib import suppress

import monobit
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from retro_minefield import fonts
from retro_minefield.files.bundled import DATA
from retro_minefield.fonts import bdfreader
from retro_minefield.fonts.bdf import write_bdf
from retro_minefield.fonts.bdfreader import is_bdf, read_bdf
from retro_minefield.fonts.bitmapfont import DEFAULT, TALL_PIXELS, BitmapFont, Glyph
from retro_minefield.fonts.bmfont import read_atlas, write_atlas
from retro_minefield.fonts.search import load_game_font
from tests.corpus import CORPUS, each_row, needs_corpus
from tests.fonts.builders import mutations, rows_of, tiny_font
from tools.monkey.converters import fuzz_font_readers

TRIMMED = """\
STARTFONT 2.1
COMMENT Saved by an editor that trims each glyph to its ink.
FONT -misc-Trim-Bold-O-Normal--4-40-72-72-P-30-ISO10646-1
SIZE 4 72 72
FONTBOUNDINGBOX 3 4 0 -1
STARTPROPERTIES 2
FONT_ASCENT 3
FONT_DESCENT 1
ENDPROPERTIES
CHARS 2
STARTCHAR space
ENCODING 32
DWIDTH 2 0
BBX 0 0 0 0
BITMAP
ENDCHAR
STARTCHAR agrave
ENCODING 224
DWIDTH 4 0
BBX 3 2 1 0
BITMAP
A0
E0
ENDCHAR
ENDFONT
"""
RED = (255, 0, 0, 255)
WHITE = (255, 255, 255, 255)
HALF_CLEAR_BLUE = (0, 0, 255, 128)


def load_text(folder, text, **options):
    path = folder / "edited.bdf"
    path.write_text(text)
    return fonts.load(path, **options)


def coloured(colour_of_a, other_colour):
    """Return `tiny_font` as a colour font."""
    font = tiny_font().with_space()
    pictures = {}
    for code, glyph in font.glyphs.items():
        pictures[code] = Image.new("RGBA", glyph.ink.size)
        pictures[code].paste(colour_of_a if code == ord("A") else other_colour, mask=glyph.ink)
    return font._replace(colours=pictures)


@st.composite
def any_fonts(draw):
    height = draw(st.integers(1, 6))
    glyphs = {}
    for code in [DEFAULT, *draw(st.sets(st.integers(0, 0x500), min_size=1, max_size=4))]:
        width = draw(st.integers(0, 16))
        ink = Image.frombytes("1", (16, height), draw(st.binary(min_size=2 * height, max_size=2 * height)))
        glyphs[code] = Glyph(ink.crop((0, 0, width, height)), draw(st.integers(-9, 9)), draw(st.integers(-9, 9)))
    return BitmapFont(
        height,
        draw(st.integers(0, height - 1)),
        glyphs,
        bold=draw(st.booleans()),
        italic=draw(st.booleans()),
        pixel_aspect=draw(st.sampled_from([(1, 1), (1, 2), (2, 1), (3, 2)])),
    )


@settings(max_examples=25)
@given(any_fonts(), st.sampled_from(["Plain 1", "Шрифт", 'a-"b"', "100%41"]))
def test_any_font_comes_back_from_bdf(font, name):
    again = read_bdf(write_bdf(font, name))
    assert again.family == name
    assert again.font._replace(fixed_width=False) == font


@each_row("fonts", quick_step=50)
def test_a_real_font_survives_the_trip_to_bdf_and_back_to_the_amiga(row, tmp_path):
    assert_survives_the_trip(row["path"], tmp_path)


@needs_corpus
@pytest.mark.slow
@pytest.mark.parametrize("path", ["gothic/8", "XCourier/15", "packey/8b", "Aldous/36", "Monaco/8", "Monaco/9"])
def test_an_odd_font_survives_the_trip_to_bdf_and_back_to_the_amiga(path, tmp_path):
    assert_survives_the_trip(CORPUS / "more" / "collections" / path, tmp_path)


def assert_survives_the_trip(path, folder):
    original = fonts.load(path)
    (bdf_path,) = original.save(folder / "trip.bdf")
    from_bdf = fonts.load(bdf_path)
    assert from_bdf.name == original.name
    from_bdf.save(folder / "Trip.font")
    before = original._bitmaps
    after = fonts.load(folder / "Trip.font")._bitmaps
    for code, glyph in before.glyphs.items():
        assert after.glyphs[code] == glyph
    for measure in ("height", "baseline", "bold", "italic", "pixel_aspect"):
        assert getattr(after, measure) == getattr(before, measure)
    assert after.fixed_width >= before.fixed_width  # A font whose advances are all alike comes back as fixed.


def test_a_trimmed_glyph_is_put_back_on_its_baseline(tmp_path):
    font = load_text(tmp_path, TRIMMED)
    assert font.name == "Trim"
    assert font.bold
    assert font.italic
    assert not font.fixed_width
    assert rows_of(font._bitmaps.render("à")) == ["....", ".#.#", ".###", "...."]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", " \r\n\r\n"),
        (" ", "\t"),
        ("A0\nE0", "a000\ne"),
        ("CHARS 2", "CHARS 7"),
        ("STARTFONT", "COMMENT A licence stands before the first line.\n" * 40 + "STARTFONT"),
        ("FONT_ASCENT 3\nFONT_DESCENT 1\n", ""),
        ("BITMAP\nENDCHAR", "BITMAP\n00\nENDCHAR"),
        ("BITMAP\nENDCHAR", "ENDCHAR"),
        ("ISO10646-1", "LATIN-1"),
    ],
    ids=lambda text: text[:12],
)
def test_other_spellings_give_the_same_font(old, new, tmp_path):
    assert load_text(tmp_path, TRIMMED.replace(old, new))._bitmaps == load_text(tmp_path, TRIMMED)._bitmaps


@pytest.mark.parametrize(
    ("charset", "encoding", "letter"),
    [
        ("ISO10646-1", "Amiga-1251", "à"),
        ("KOI8-R", "latin-1", "Ю"),
        ("microsoft-cp1250", "latin-1", "ŕ"),
        ("ISO8859-1", "ISO-8859-2", "ŕ"),
        ("FontSpecific-0", "latin-1", "à"),
    ],
)
def test_the_charset_of_the_file_wins_unless_it_is_latin_1_or_unknown(charset, encoding, letter, tmp_path):
    font = load_text(tmp_path, TRIMMED.replace("ISO10646-1", charset), encoding=encoding)
    assert font.characters == " " + letter


def test_ink_above_the_line_makes_the_line_taller():
    remarks = []
    font = read_bdf(TRIMMED.replace("BBX 3 2 1 0", "BBX 3 2 1 2").encode(), remarks.append).font
    assert rows_of(font.glyph("à").ink) == ["#.#", "###", "...", "...", "..."]
    assert remarks == ["its line of 4 rows does not hold every glyph, so it gets 5"]


def test_a_glyph_without_a_code_is_reported():
    remarks = []
    read_bdf(TRIMMED.replace("ENCODING 32", "ENCODING -1").encode(), remarks.append)
    assert remarks == ["left out 1 glyph with no code, or with the code of an earlier glyph"]


def test_unequal_resolutions_give_the_shape_of_the_pixels():
    assert read_bdf(TRIMMED.replace("-72-72-", "-144-72-").encode()).font.pixel_aspect == TALL_PIXELS


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("ENDFONT", "", "cut short"),
        ("A0\n", "", "the glyph at line 17: it has 1 row, where BBX says 2"),
        ("A0\n", "A0\nA0\n", "more rows than the 2"),
        ("A0\n", "XY\n", "line 22 is not a row of hexadecimal"),
        ("BBX 3 2 1 0", "BBX 3 2 1", "BBX needs 4 whole numbers"),
        ("BBX 3 2", "BBX 99999 2", "the width of glyph 224 is 99,999"),
        ("DWIDTH 4 0\n", "", "no DWIDTH line"),
        ("E0\nENDCHAR", "E0", "no ENDCHAR line"),
        ("FONT_ASCENT 3", "FONT_ASCENT 999999", "the height is 1,000,000"),
        ("SIZE 4 72 72", "SIZE 4 72 72 4", "shades of grey"),
    ],
)
def test_a_fault_is_named(old, new, cause):
    with pytest.raises(fonts.FormatError, match=cause):
        read_bdf(TRIMMED.replace(old, new).encode())


def test_codes_of_two_bytes_that_are_not_unicode_are_refused():
    text = TRIMMED.replace("ISO10646-1", "JISX0208.1983-0").replace("224", "9250")
    with pytest.raises(fonts.FormatError, match="save it with Unicode"):
        read_bdf(text.encode())


def test_too_many_glyphs_or_pixels_are_refused(monkeypatch):
    huge_glyph = "STARTCHAR a\nENCODING 97\nDWIDTH 1 0\nBBX 1024 512 0 0\nBITMAP\n" + "0\n" * 512 + "ENDCHAR\n"
    with pytest.raises(fonts.FormatError, match="limit of 8,000,000 pixels"):
        read_bdf(TRIMMED.replace("ENDFONT", huge_glyph * 16).encode())
    monkeypatch.setattr(bdfreader, "MAX_GLYPHS", 1)
    with pytest.raises(fonts.FormatError, match="limit of 1 glyphs"):
        read_bdf(TRIMMED.encode())


@pytest.mark.slow
def test_thousands_of_scattered_characters_are_refused_by_truetype():
    font = tiny_font()
    scattered = dict.fromkeys([DEFAULT, *range(32, 40_000, 4)], font.glyph("A"))
    with pytest.raises(fonts.FormatError, match="too scattered for TrueType"):
        fonts.Font("Many", "test", font._replace(glyphs=scattered)).files("many.ttf", "ttf")


def test_a_text_that_only_starts_with_the_word_comment_is_not_bdf():
    assert not is_bdf(b"Comments are welcome.\nWrite to me.\n")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Image.Image.getdata")
@pytest.mark.parametrize("source", ["Шрифт-11.bdf", "11"])
def test_a_font_that_monobit_has_saved_draws_the_same(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # monobit cannot reach another drive.
    size_file = DATA / "fonts" / "Minefield" / "11"
    ours = fonts.load(size_file)
    ours.name = "Шрифт"
    ours.save("Шрифт-11.bdf")
    (tmp_path / "11").write_bytes(size_file.read_bytes())
    monobit.save(monobit.load(source), "Шрифт-11.bdf", overwrite=True)
    theirs = fonts.load("Шрифт-11.bdf")
    text = ours.characters + "\N{SNOWMAN}"
    assert theirs.render(text) == ours.render(text)
    assert theirs.name == "Шрифт"


def test_bdf_and_the_game_take_a_colour_font_of_one_colour(tmp_path):
    font = coloured(RED, RED)
    path = tmp_path / "red.bdf"
    path.write_bytes(write_bdf(font, "Red"))
    assert fonts.load(path)._bitmaps == font
    assert load_game_font(path) == ("Red 2", font._replace(colours=None))


@pytest.mark.parametrize("colours", [(RED, HALF_CLEAR_BLUE), (WHITE, WHITE)])
def test_a_colour_atlas_keeps_its_colours_and_its_style(colours):
    font = coloured(*colours)._replace(bold=True, italic=True)
    description, page = write_atlas(font, "Tiny", "page.png")
    assert read_atlas(description, lambda name: page) == font


def test_the_white_atlas_of_another_program_is_not_a_colour_font():
    description, page = write_atlas(coloured(WHITE, WHITE), "Tiny", "page.png")
    assert not read_atlas(description.replace(b"id=-1", b"id=63"), lambda name: page).colours


@pytest.mark.parametrize("code", [b"-2", b"55296", b"1114112"])
def test_an_atlas_with_an_id_that_is_no_character_is_refused(code):
    description, page = write_atlas(tiny_font(), "Tiny", "page.png")
    with pytest.raises(fonts.FormatError, match="not the code of a character"):
        read_atlas(description.replace(b"id=65", b"id=" + code), lambda name: page)


@pytest.mark.slow
@settings(max_examples=200)
@given(mutations(TRIMMED.encode()))
def test_mutated_bdf_is_a_font_or_our_own_error(data):
    with suppress(fonts.FormatError):
        assert read_bdf(data).font.render("à ?").height > 0


@pytest.mark.parametrize("count", [40, pytest.param(300, marks=pytest.mark.slow)])
def test_damaged_bdf_atlases_and_grids_are_read_or_refused(tmp_path, count):
    refused = fuzz_font_readers(tmp_path, count, seed=1)
    assert count // 6 < refused < count

"""Tests of the public font library, `retro_minefield.fonts`: loading, encodings, colour fonts and saving.

FreeType (through Pillow) and monobit are independent readers of what the library writes. An atlas is a BMFont
description with a PNG page of glyphs.
"""

import doctest
import io
import struct
import subprocess
import sys
import zlib

import monobit
import pytest
from PIL import Image, ImageDraw, ImageFont

from retro_minefield import fonts
from retro_minefield.files.bundled import DATA
from retro_minefield.fonts.bmfont import load_atlas
from retro_minefield.fonts.search import load_game_font
from retro_minefield.fonts.specimen import sample_text
from tests.corpus import CORPUS, each_row, needs_corpus
from tests.desktop import ROOT
from tests.fonts.builders import PAYLOAD, Offset, lay_out, monobit_rows, patched, rows_of, size_file
from tests.fonts.outlines import outline_characters

MARGIN = 24
COLOURS = [(0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 17, 255)]
CT_ANTIALIAS = 4
"""The flag of a colour font whose pixel values are degrees of coverage."""

PNG_HEADER_BYTES = 33
PNG_END_BYTES = 12


def draw_from_bitmaps(font, lines, size):
    """Return a picture of the lines, made by pasting the font's own glyphs."""
    picture = Image.new("L", size)
    for row, line in enumerate(lines):
        pen = MARGIN
        for letter in line:
            glyph = font._bitmaps.glyph(letter)
            if glyph.ink.width:
                picture.paste(255, (pen + glyph.bearing, row * font.height), glyph.ink)
            pen += max(0, glyph.advance)
    return picture


def draw_with_freetype(path, height, lines, size):
    """Return a picture of the lines, each of two letters, as FreeType draws them from a font file."""
    face = ImageFont.truetype(io.BytesIO(path.read_bytes()), height, layout_engine=ImageFont.Layout.BASIC)
    picture = Image.new("L", size)
    draw = ImageDraw.Draw(picture)
    for row, (first, second) in enumerate(lines):
        advance = max(0, face.getlength(first))
        draw.text((MARGIN, row * height), first, 255, face)
        draw.text((MARGIN + advance, row * height), second, 255, face)
    return picture


def assert_freetype_draws_it_pixel_for_pixel(font, folder):
    """Check every glyph in every format that FreeType reads.

    A second letter after each glyph shows where the glyph leaves the pen. The pictures are grey, so any blur shows.
    """
    for kind in ("ttf", "woff2", "bdf"):
        letters = font.characters if kind == "bdf" else outline_characters(font)
        lines = [f"{letter}{letters[-1]}" for letter in letters if letter != "\n"]
        widest = max(font.measure(line)[0] for line in lines)
        size = (3 * MARGIN + 2 * widest, font.height * len(lines))
        expected = draw_from_bitmaps(font, lines, size)
        (path,) = font.save(folder / f"font.{kind}")
        assert draw_with_freetype(path, font.height, lines, size) == expected, kind


@each_row("fonts", quick_step=17)
def test_freetype_draws_a_real_font_from_every_format(row, tmp_path):
    assert_freetype_draws_it_pixel_for_pixel(fonts.load(row["path"]), tmp_path)


@pytest.mark.parametrize("scale", [(1, 1), (1, 2), pytest.param((3, 3), marks=pytest.mark.slow)])
def test_freetype_draws_our_own_font_from_every_format_at_any_scale(scale, tmp_path):
    font = fonts.load(DATA / "fonts" / "Minefield.font").scaled(*scale)
    assert_freetype_draws_it_pixel_for_pixel(font, tmp_path)
    assert font.files("a", "woff2") == font.files("a", "woff2")


@pytest.mark.filterwarnings("ignore:Image.Image.getdata")
def test_monobit_finds_the_ink_of_an_atlas(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # monobit cannot reach another drive.
    font = fonts.load(DATA / "fonts" / "System.font")
    description, _ = font.save(tmp_path / "a.fnt")
    description.write_text(description.read_text().replace("unicode=1", "unicode=0"))  # It fails on id -1 otherwise.
    (theirs,) = monobit.load(str(description), format="bmfont")
    ours = font._bitmaps.glyph("A").ink
    assert monobit_rows(theirs.get_glyph(codepoint=65).reduce()) == rows_of(ours.crop(ours.getbbox()))


def test_an_atlas_page_with_a_damaged_chunk_is_refused_or_read(tmp_path):
    description, page = fonts.load(DATA / "fonts" / "System.font").save(tmp_path / "a.fnt")
    png = page.read_bytes()
    for content in (b"", b"name", b"name\0", b"name\0\1", b"name\0\0junk"):
        typed_content = b"iCCP" + content
        chunk = len(content).to_bytes(4) + typed_content + zlib.crc32(typed_content).to_bytes(4)
        for offset in (PNG_HEADER_BYTES, len(png) - PNG_END_BYTES):
            page.write_bytes(png[:offset] + chunk + png[offset:])
            try:
                assert load_atlas(description).height == 8
            except fonts.FormatError as error:
                assert "not a whole PNG" in str(error)  # noqa: PT017


@needs_corpus
@pytest.mark.parametrize(
    ("path", "encoding", "letter", "lookalike"),
    [
        ("Amiga-1251/topaz_Amiga-1251", "Amiga-1251", "\u0410", "A"),
        ("AmigaPL/SystemFont", "AmigaPL", "ń", "n"),
        ("AmigaPL/ISO-topazPL", "iso-8859-2", "ń", "n"),
    ],
)
def test_an_encoding_puts_real_letters_on_their_code_points(path, encoding, letter, lookalike):
    font = fonts.load(CORPUS / "fonts" / "aros" / path, encoding=encoding)
    assert letter in font.characters
    lower_part = (0, font.ascent - 3, 8, font.ascent)
    assert font.render(letter).crop(lower_part) == font.render(lookalike).crop(lower_part)


@needs_corpus
def test_amigapl_letters_of_a_real_font_have_the_bodies_of_their_plain_ones():
    font = fonts.load(CORPUS / "fonts" / "aros" / "AmigaPL" / "SystemFontP" / "12", encoding="AmigaPL")
    shapes = {letter: font.render(letter).crop((0, font.ascent - 4, 6, font.ascent - 1)) for letter in font.characters}
    for letter, plain in zip("ĄĆĘŃÓŚŹąćęńóśźż", "ACENOSZacenoszz", strict=True):
        assert shapes[letter] == shapes[plain], letter


def test_the_contact_sheet_shows_the_letters_of_an_encoding_even_in_a_wide_font():
    font = fonts.load(DATA / "fonts" / "System.font", encoding="AmigaPL").scaled(4, 4)
    assert "ł" in sample_text(font)


def test_an_atlas_is_not_saved_over_its_own_page(tmp_path):
    with pytest.raises(ValueError, match="page"):
        fonts.load(DATA / "fonts" / "System.font").save(tmp_path / "a.png", "bmfont")


def test_amiga_1251_is_what_monobit_has():
    mapping = monobit.encodings["amiga-1251"].mapping
    theirs = {code[0]: letter for code, letter in mapping.items() if code[0] >= 0xA0}
    font = fonts.load(DATA / "fonts" / "System.font", encoding="amiga-1251")
    assert font.characters[-len(theirs) :] == "".join(sorted(theirs.values()))


@pytest.fixture
def colour_font(tmp_path, monkeypatch):
    """Return a size file by monobit whose only letter, A, has one pixel of each of the four `COLOURS`."""
    monkeypatch.chdir(tmp_path)
    glyph = monobit.Glyph.from_matrix([[0, 1], [2, 3]], inklevels=range(4), codepoint=65, char="A")
    monobit.save(monobit.Font([glyph], encoding="latin-1", rgb_table=COLOURS), str(tmp_path / "made.x"), format="amiga")
    return (tmp_path / "made.x").read_bytes()


def pixels_of_a(folder, data, **options):
    """Load the size file `data` from a subfolder named `Colour`, and return the RGBA pixels of its letter A."""
    (font,) = fonts.find(lay_out(folder, {"Colour/2": data}) / "Colour", **options)
    return [tuple(pixel) for pixel in struct.iter_unpack("4B", font.render("A").tobytes())]


def test_a_colour_font_by_monobit_gives_a_colour_atlas_and_is_refused_by_bdf(colour_font, tmp_path):
    assert pixels_of_a(tmp_path, colour_font) == [(0, 0, 0, 0), *((*colour, 255) for colour in COLOURS[1:])]
    font = fonts.load(tmp_path / "Colour").scaled(2, 2)
    with Image.open(font.save(tmp_path / "a.fnt")[1]) as page:
        assert {colour[:3] for _, colour in page.getcolors()} == set(COLOURS)
    with pytest.raises(fonts.FormatError, match="a colour font, but BDF can hold only one"):
        font.save(tmp_path / "a.bdf")
    with pytest.raises(fonts.FormatError, match="a colour font"):
        load_game_font(tmp_path / "Colour")


def test_a_plane_without_data_takes_no_pointer(colour_font, tmp_path):
    assert colour_font[PAYLOAD + Offset.DEPTH] == 2
    planes_with_data = 0b10
    planes_always_on = 0b01
    only_second = patched(colour_font, Offset.PLANE_PICK, "BB", planes_with_data, planes_always_on)
    assert [pixel[:3] for pixel in pixels_of_a(tmp_path, only_second)] == [COLOURS[pen] for pen in (1, 3, 1, 3)]


def test_an_anti_aliased_font_has_its_coverage_in_alpha_and_one_without_colours_is_grey(colour_font, tmp_path):
    # The fields after the flags are Depth, FgColor, Low and High.
    anti_aliased = patched(colour_font, Offset.COLOUR_FLAGS, ">HBBBB", CT_ANTIALIAS, 2, 255, 0, 3)
    alphas = [alpha for _, _, _, alpha in pixels_of_a(tmp_path, anti_aliased)]
    assert alphas == [0, 85, 170, 255]

    without_colours = patched(colour_font, Offset.COLOUR_FLAGS, ">H", 0)
    without_colours = patched(without_colours, Offset.COLOUR_TABLE, ">I", 0)
    problems = []
    pixels = pixels_of_a(tmp_path, without_colours, report=problems.append)
    assert pixels[1] == (85, 85, 85, 255)
    assert "greys stand in" in problems[0].cause


def test_load_takes_the_size_nearest_to_a_height_and_raises_on_what_is_no_font(tmp_path):
    assert [fonts.load(DATA / "fonts", height=height).height for height in (1, 12, 99)] == [8, 11, 16]
    with pytest.raises(fonts.FormatError, match="cut short"):
        fonts.load(lay_out(tmp_path, {"a": size_file()[:90]}) / "a")


def test_the_library_imports_no_pyglet_and_no_game():
    script = (
        "import sys; from retro_minefield.fonts import *; from retro_minefield.pictures import *; print(*sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    modules = result.stdout.split()
    our_packages = {name.split(".")[1] for name in modules if name.startswith("retro_minefield.")}
    assert our_packages == {"fonts", "archives", "files", "plurals", "pictures"}
    assert "pyglet" not in modules


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    bundled_files = {str(path.relative_to(ROOT)): path.read_bytes() for path in DATA.rglob("*") if path.is_file()}
    monkeypatch.chdir(lay_out(tmp_path, bundled_files))
    failed, tried = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False)
    assert failed == 0
    assert tried > 5

"""Tests of writing Amiga fonts: a contents file, `Tiny.font`, which lists a size file for each size, `Tiny/2`.

monobit is an independent reader of Amiga fonts.
"""

import struct

import monobit
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from retro_minefield import fonts
from retro_minefield.files.bundled import DATA
from retro_minefield.fonts.bitmapfont import DEFAULT, BitmapFont, Glyph, blank_glyph
from retro_minefield.fonts.diskfont import read_contents_entries, read_contents_file, read_header, read_size_file
from retro_minefield.fonts.diskfont_writer import write_size_file
from tests.corpus import CORPUS, each_row, needs_corpus
from tests.fonts.builders import PAYLOAD, TINY, contents_file, lay_out, monobit_rows, rows_of, tiny_font

A = ord("A")
CLEAR = (0, 0, 0, 0)
COLLECTION_FONTS = ["Aldous/36", "Monaco/8", "Monaco/9", "XCourier/15", "gothic/8", "packey/8b"]


def public_font(bitmaps):
    return fonts.Font("Tiny", "tiny", bitmaps)


def colour_font(pixels):
    """Return a font one row high, whose letter A has these RGBA pixels."""
    picture = Image.frombytes("RGBA", (len(pixels), 1), b"".join(map(bytes, pixels)))
    ink = picture.getchannel("A").point([0] + [255] * 255, "1")
    glyphs = {A: Glyph(ink, 0, len(pixels)), DEFAULT: blank_glyph(1, 1)}
    return BitmapFont(1, 0, glyphs, {A: picture, DEFAULT: Image.new("RGBA", (0, 1))})


def colours_after_writing(pixels, warn=pytest.fail):
    """Return what becomes of some RGBA pixels when they are written as a colour font and read again."""
    picture = read_size_file(write_size_file(colour_font(pixels), "Tiny", warn), pytest.fail).colours[A]
    return [picture.getpixel((x, 0)) for x in range(picture.width)]


def assert_same_letters(written, original):
    """Check the measures, the style and every glyph of the original. The written font may have gained a space."""
    assert written._replace(glyphs={}, colours=None) == original._replace(glyphs={}, colours=None)
    assert {code: written.glyphs[code] for code in original.glyphs} == original.glyphs


def ink_count(rows):
    return "".join(rows).count("#")


def assert_survives_bdf_and_back(path, folder):
    original = read_size_file(path.read_bytes())
    fonts.load(path).save(folder / "edited.bdf")
    contents, size_file = fonts.load(folder / "edited.bdf").save(folder / "Back.font")
    written = read_size_file(size_file.read_bytes(), pytest.fail)
    assert_same_letters(written, original)

    (theirs,) = monobit.load(contents)
    by_code = {int(glyph.codepoint): glyph for glyph in theirs.glyphs if glyph.codepoint}
    for code in original.glyphs.keys() - {DEFAULT}:
        assert ink_count(monobit_rows(by_code[code])) == ink_count(rows_of(original.glyphs[code].ink))


@each_row("fonts", quick_step=60)
def test_a_real_font_survives_the_trip_to_bdf_and_back(row, tmp_path):
    assert_survives_bdf_and_back(row["path"], tmp_path)


@pytest.mark.slow
@needs_corpus
@pytest.mark.parametrize("name", COLLECTION_FONTS)
def test_a_font_with_a_fault_survives_the_trip_to_bdf_and_back(name, tmp_path):
    assert_survives_bdf_and_back(CORPUS / "more" / "collections" / name, tmp_path)


def test_monobit_reads_every_size_of_a_family(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # On Windows, monobit can read only from the current drive.
    font = public_font(tiny_font())
    font.scaled(2, 2).save(tmp_path / "Tiny.font")
    assert font.save(tmp_path / "Tiny.font") == [tmp_path / "Tiny.font", tmp_path / "Tiny" / "2"]
    small, large = monobit.load(tmp_path / "Tiny.font")
    assert monobit_rows(small.get_glyph(codepoint=A)) == ["#.", "##"]
    assert monobit_rows(large.get_glyph(codepoint=A)) == ["##..", "##..", "####", "####"]


@pytest.mark.slow
@needs_corpus
def test_a_real_colour_font_keeps_every_pixel_for_us_and_for_monobit(tmp_path):
    path = CORPUS / "more" / "collections" / "sherbert" / "61"
    original = read_size_file(path.read_bytes())
    _, size_file = fonts.load(path).save(tmp_path / "Back.font", report=pytest.fail)
    assert read_size_file(size_file.read_bytes()) == original

    (theirs,) = monobit.load(size_file, format="amiga")
    for code in range(A, ord("Z") + 1):
        pens = [pen for row in theirs.get_glyph(codepoint=code).as_matrix() for pen in row]
        pixels = [(*theirs.rgb_table[pen], 255) if pen else CLEAR for pen in pens]
        assert b"".join(map(bytes, pixels)) == original.colours[code].tobytes()


amiga_levels = st.sampled_from(range(0, 256, 0x11))


@settings(max_examples=30)
@given(st.lists(st.just(CLEAR) | st.tuples(amiga_levels, amiga_levels, amiga_levels, st.just(255)), min_size=1))
def test_colours_that_an_amiga_has_are_kept_exactly(pixels):
    assert colours_after_writing(pixels) == pixels


def many_colours(count):
    """Return different solid colours, all of which an Amiga has."""
    return [(0x11 * (index % 16), 0x11 * (index // 16 % 16), 0x11 * (index // 256), 255) for index in range(count)]


def test_eight_planes_hold_255_colours_beside_the_clear_pen():
    pixels = [CLEAR, *many_colours(256)[1:]]
    assert colours_after_writing(pixels) == pixels


def test_more_colours_are_merged_with_a_remark():
    remarks = []
    pixels = colours_after_writing(many_colours(300), remarks.append)
    assert {alpha for *_, alpha in pixels} == {255}
    assert remarks == ["an Amiga font has at most 255 colours, so similar colours are merged"]


def test_finer_colours_and_half_clear_pixels_are_rounded_with_remarks():
    remarks = []
    assert colours_after_writing([(250, 3, 20, 200), (9, 9, 9, 20)], remarks.append) == [(255, 0, 17, 255), CLEAR]
    assert len(remarks) == 2


@pytest.mark.parametrize("opacities", [(85, 170, 255), (1, 77, 254)])
def test_a_white_font_keeps_its_steps_of_opacity(opacities):
    pixels = [CLEAR, *((255, 255, 255, alpha) for alpha in opacities)]
    assert colours_after_writing(pixels) == pixels


def test_the_relocation_block_lists_every_pointer_of_a_colour_font():
    data = write_size_file(colour_font(many_colours(3)), "Tiny")
    _, memory = read_header(data)
    block = data[PAYLOAD + len(memory) :]
    _block_type, _count, _hunk, *offsets, _end_of_list, _end_of_hunk = struct.unpack(f">{len(block) // 4}I", block)
    # Two names, four tables, the colour record, two planes, and the table of colours.
    assert sorted(offsets) == [14, 68, 92, 98, 102, 106, 118, 122, 126, 158]


@pytest.mark.parametrize(
    "change", [{"bold": True}, {"italic": True}, {"pixel_aspect": (1, 2)}, {"pixel_aspect": (2, 1)}]
)
def test_the_style_and_the_shape_of_pixel_are_kept(change):
    font = tiny_font()._replace(**change)
    assert read_size_file(write_size_file(font, "Tiny")) == font


def test_a_font_that_is_too_wide_for_the_tables_is_refused():
    wide = Glyph(Image.new("1", (1000, 1)), 0, 1000)
    font = public_font(BitmapFont(1, 0, dict.fromkeys(range(DEFAULT, 70), wide)))
    with pytest.raises(fonts.FormatError, match="holds only 65,535"):
        font.files("Wide.font", "amiga")


def test_letters_that_the_encoding_lacks_are_reported():
    font = public_font(tiny_font().recoded({A: A, ord("B"): ord("ł")}))
    problems = []
    font.files("Tiny.font", "amiga", report=problems.append)
    assert [problem.cause for problem in problems] == [
        "the encoding latin-1 cannot hold 1 letter, which the Amiga font leaves out: ł"
    ]
    polish = read_size_file(font.files("Tiny.font", "amiga", encoding="AmigaPL", report=pytest.fail)["Tiny/2"])
    assert polish.glyphs[0xEE] == tiny_font().glyph("B")


def test_a_font_with_no_letter_in_the_encoding_is_refused():
    font = public_font(tiny_font().recoded({A: ord("Ж")}).with_space())
    with pytest.raises(fonts.FormatError, match="none of its letters"):
        font.files("Tiny.font", "amiga")


def test_a_font_goes_back_in_the_encoding_that_it_was_loaded_with():
    path = DATA / "fonts" / "System" / "8"
    files = fonts.load(path, encoding="Amiga-1251").files("System.font", "amiga", report=pytest.fail)
    assert read_size_file(files["System/8"]) == read_size_file(path.read_bytes())


@pytest.mark.parametrize("name", ["Шрифт.font", "a:b.font", "x" * 26 + ".font"])
def test_a_name_that_an_amiga_does_not_allow_is_a_wrong_argument(name):
    with pytest.raises(ValueError, match="the nearest name is"):
        public_font(tiny_font()).files(name, "amiga")


def test_a_tagged_contents_file_in_another_letter_case_is_added_to(tmp_path):
    before = contents_file("Tiny/9f", file_id=b"\x0f\x02")
    lay_out(tmp_path, {"TINY.font": before, "tiny/9f": TINY})
    written = public_font(tiny_font()).scaled(2, 2).save(tmp_path / "Tiny.font")
    assert written == [tmp_path / "TINY.font", tmp_path / "tiny" / "4"]
    after = written[0].read_bytes()
    assert after.startswith(b"\x0f\x02")
    assert read_contents_file(after) == ["Tiny/9f", "Tiny/4"]
    assert read_contents_entries(after)[0] == read_contents_entries(before)[0]


def test_a_size_replaces_itself_but_not_another_style(tmp_path):
    for is_bold in (False, True, True, False):
        public_font(tiny_font()._replace(bold=is_bold)).save(tmp_path / "Tiny.font")
    entries = read_contents_entries((tmp_path / "Tiny.font").read_bytes())
    assert sorted(entry.path for entry in entries) == ["Tiny/2", "Tiny/2b"]
    assert not fonts.load(tmp_path / "Tiny" / "2").bold
    assert fonts.load(tmp_path / "Tiny" / "2b").bold


@pytest.mark.parametrize("data", [b"my notes", contents_file("Tiny/9")[:99]], ids=["other kind", "cut short"])
def test_an_unusable_contents_file_is_left_alone(tmp_path, data):
    lay_out(tmp_path, {"Tiny.font": data})
    with pytest.raises(fonts.FormatError, match="cannot add to"):
        public_font(tiny_font()).save(tmp_path / "Tiny.font")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]

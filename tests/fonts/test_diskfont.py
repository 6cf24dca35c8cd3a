"""Tests of reading an Amiga size file, which holds one size of a font, and of keeping that font as an atlas.

An atlas is a BMFont description with a PNG page of glyphs. monobit is an independent reader of Amiga fonts.
"""

import struct
from contextlib import suppress

import monobit
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_minefield.files.bundled import DATA
from retro_minefield.files.errors import FormatError
from retro_minefield.fonts.bitmapfont import DEFAULT
from retro_minefield.fonts.bmfont import read_atlas, write_atlas
from retro_minefield.fonts.diskfont import read_header, read_size_file
from tests.corpus import CORPUS, each_row, needs_corpus
from tests.fonts.builders import PAYLOAD, TINY, Offset, monobit_rows, mutations, patched, rows_of, tiny_font

HEADER, _ = read_header(TINY)
CHAR_LOC_ENTRY_BYTES = 4

# A size file is wrapped like a program, in blocks that start with these ids.
HUNK_NAME = 0x3E8
HUNK_CODE = 0x3E9
HUNK_DATA = 0x3EA
HUNK_DEBUG = 0x3F1
HUNK_END = 0x3F2
HUNK_HEADER = 0x3F3

# The top two bits of a hunk's size say what memory it needs.
CHIP_MEMORY = 1 << 30
EXTRA_FLAGS_FOLLOW = 3 << 30

ONE_HUNK = (HUNK_HEADER, 0, 1, 0, 0)
"""A header up to its sizes: the id, no libraries, the number of hunks, the first hunk and the last hunk."""
TWO_HUNKS = (HUNK_HEADER, 0, 2, 0, 1)


def through_atlas(font):
    """Return the font after writing it as an atlas and reading it back."""
    description, page = write_atlas(font, "face", "page.png")
    return read_atlas(description, {"page.png": page}.get)


def trimmed(rows):
    """Return the columns from the first with ink to the last, as monobit pads a glyph of a fixed font to its cell."""
    inked = [x for x, column in enumerate(zip(*rows, strict=True)) if "#" in column]
    return [row[inked[0] : inked[-1] + 1] for row in rows] if inked else []


@each_row("fonts", quick_step=17)
def test_a_real_font_gives_the_expected_values_and_monobits_pixels(row):
    data = row["path"].read_bytes()
    header, _ = read_header(data)
    font = through_atlas(read_size_file(data))
    glyphs = font.glyphs.values()
    codes = sorted(font.glyphs)[1:]  # The default glyph sorts first.
    measured = {
        "ysize": font.height,
        "xsize": header.x_size,
        "baseline": font.baseline,
        "lochar": codes[0],
        "hichar": codes[-1],
        "has_tables": int(bool(header.char_space or header.char_kern)),
        "min_kern": min(glyph.bearing for glyph in glyphs),
        "ink_pixels": sum("".join(rows_of(glyph.ink)).count("#") for glyph in glyphs),
        "advance_sum": sum(glyph.advance for glyph in glyphs),
    }
    assert measured == {name: int(row[name]) for name in measured}
    assert header.style == int(row["style_hex"], 16)
    assert header.flags == int(row["flags_hex"], 16)
    (theirs,) = monobit.load(row["path"], format="amiga")
    by_code = {int(glyph.codepoint): glyph for glyph in theirs.glyphs if glyph.codepoint}
    for code in codes:
        assert trimmed(rows_of(font.glyphs[code].ink)) == trimmed(monobit_rows(by_code[code]))


@needs_corpus
@pytest.mark.parametrize(("name", "width"), [("wbfont/wbfont_prop/8", 94), ("aros/arial/11", 77)])
def test_a_whole_line_advances_by_kern_and_space(name, width):
    font = through_atlas(read_size_file((CORPUS / "fonts" / name).read_bytes()))
    assert sum(font.glyph(character).advance for character in "Minefield 1993") == width


def test_a_negative_kern_overlaps_and_may_start_left_of_the_pen():
    data = patched(TINY, HEADER.char_kern, ">hh", -1, 1)
    data = patched(data, HEADER.char_space, ">hh", 1, 4)
    font = read_size_file(data)
    assert rows_of(through_atlas(font).render("AB")) == ["#.###.", "###.#."]


def test_without_tables_every_glyph_advances_by_x_size():
    data = patched(TINY, Offset.CHAR_SPACE, ">I", 0)
    data = patched(data, Offset.CHAR_KERN, ">I", 0)
    data = patched(data, Offset.X_SIZE, ">H", 4)
    font = read_size_file(data)
    assert rows_of(font.render("AB")) == ["#...###.", "##..#.#."]


def test_a_glyph_of_no_width_keeps_its_advance_wherever_it_points():
    font = through_atlas(read_size_file(patched(TINY, HEADER.char_loc, ">HH", 60000, 0)))
    assert rows_of(font.render("AB")) == ["..###", "..#.#"]


def test_a_missing_space_is_blank_and_other_missing_codes_draw_the_default():
    assert rows_of(read_size_file(TINY).render(" z€")) == [".##", ".##"]


def test_a_bad_default_glyph_is_blanked_with_a_warning():
    warnings = []
    default_entry = HEADER.char_loc + 2 * CHAR_LOC_ENTRY_BYTES
    font = read_size_file(patched(TINY, default_entry, ">HH", 60000, 5), warnings.append)
    assert font.glyphs[DEFAULT].ink.width == 0
    assert len(warnings) == 1


def longs(*values):
    """Return the values as big-endian numbers of four bytes."""
    return struct.pack(f">{len(values)}I", *values)


HUNK_SIZE = int.from_bytes(TINY[PAYLOAD - 4 : PAYLOAD])
"""The size of the tiny font's hunk, in longs of four bytes."""
HUNK_BODY = TINY[PAYLOAD : PAYLOAD + 4 * HUNK_SIZE]


@pytest.mark.parametrize(
    "data",
    [
        longs(*ONE_HUNK, HUNK_SIZE, HUNK_DATA, HUNK_SIZE) + HUNK_BODY,
        longs(*ONE_HUNK, (HUNK_SIZE + 9) | CHIP_MEMORY, HUNK_CODE | CHIP_MEMORY, HUNK_SIZE)
        + HUNK_BODY
        + longs(HUNK_END),
        longs(*ONE_HUNK, HUNK_SIZE | EXTRA_FLAGS_FOLLOW, 2, HUNK_NAME, 1, 0, HUNK_DEBUG, 0, HUNK_CODE, HUNK_SIZE)
        + HUNK_BODY,
    ],
    ids=["data hunk without relocations", "chip memory, more than stored", "extra flags, name and debug blocks"],
)
def test_a_font_is_read_from_other_kinds_of_hunk(data):
    assert read_size_file(data) == tiny_font()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (patched(TINY, Offset.Y_SIZE, ">H", 27000), "YSize is 27,000, outside the range 1 to 512"),
        (patched(TINY, Offset.LO_CHAR, "B", 200), "HiChar is 66"),
        (patched(TINY, Offset.MODULO, ">H", 9000), "CharData lies outside"),
        (patched(TINY, Offset.CHAR_LOC, ">I", 0), "CharLoc lies outside"),
        (patched(TINY, HEADER.char_loc, ">4H", 16, 1, 16, 1), "glyph 65 lies outside"),
        (patched(TINY, HEADER.char_kern, ">2h", 30000, 30000), "kern of glyph 65"),
        (patched(TINY, Offset.FILE_ID, ">H", 0), "program"),
        (TINY[:100], "cut short"),
        (longs(*ONE_HUNK, 2**29, HUNK_CODE, HUNK_SIZE) + HUNK_BODY, "limit of 4 MB"),
        (longs(*TWO_HUNKS, HUNK_SIZE, 1, HUNK_CODE, HUNK_SIZE) + HUNK_BODY, "2 hunks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_font_names_the_field(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_size_file(data)


def assert_read_or_refused(data):
    """Check that `data` either raises `FormatError`, or is a font that an atlas keeps unchanged."""
    with suppress(FormatError):
        font = read_size_file(data)
        assert through_atlas(font).render("Minefield 1993") == font.render("Minefield 1993")


@settings(max_examples=60)
@given(mutations(TINY))
def test_a_few_mutated_fonts_are_fonts_or_our_own_errors(data):
    assert_read_or_refused(data)


@pytest.mark.slow
@settings(max_examples=600)
@given(mutations(TINY) | mutations((DATA / "fonts" / "Minefield" / "11").read_bytes()))
def test_a_mutated_font_is_a_font_or_our_own_error(data):
    assert_read_or_refused(data)


@pytest.mark.slow
@needs_corpus
@settings(max_examples=400)
@given(st.sampled_from(["wbfont/wbfont_prop/8", "aros/XEN/13", "aros/stop/15", "luett/Luett/8"]), st.data())
def test_a_mutated_real_font_is_a_font_or_our_own_error(name, data):
    assert_read_or_refused(data.draw(mutations((CORPUS / "fonts" / name).read_bytes())))


DESCRIPTION, PAGE = write_atlas(tiny_font(), "tiny", "page.png")


@pytest.mark.slow
@settings(max_examples=300)
@given(mutations(DESCRIPTION), mutations(PAGE))
def test_a_mutated_atlas_is_a_font_or_our_own_error(description, page):
    for tried_description, tried_page in ((description, PAGE), (DESCRIPTION, page)):
        with suppress(FormatError):
            font = read_atlas(tried_description, lambda name, page=tried_page: page)
            assert font.render("AB").height > 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_atlas_reads_the_same_after_an_editor_has_saved_it(encoding):
    edited = DESCRIPTION.decode().upper().replace("\n", " \r\n\r\n").encode(encoding)
    assert read_atlas(edited, lambda name: PAGE) == tiny_font()


def test_an_atlas_cannot_name_a_page_outside_its_folder():
    with pytest.raises(FormatError, match="same folder"):
        read_atlas(DESCRIPTION.replace(b"page.png", b"../page.png"), pytest.fail)

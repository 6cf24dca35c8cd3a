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
from tests.fonts.builders import PAYLOAD, monobit_rows, mutations, patched, rows_of, size_file, tiny_font

TINY = size_file()
HEADER = read_header(TINY)[0]


def through_atlas(font):
    description, page = write_atlas(font, "face", "page.png")
    return read_atlas(description, {"page.png": page}.get)


def trimmed(rows):
    """The columns from the first with ink to the last. monobit pads a glyph of a fixed font to its cell."""
    inked = [x for x, column in enumerate(zip(*rows, strict=True)) if "#" in column]
    return [row[inked[0] : inked[-1] + 1] for row in rows] if inked else []


@each_row("fonts", quick_step=17)
def test_a_real_font_gives_the_expected_values_and_monobits_pixels(row):
    data = row["path"].read_bytes()
    header, font = read_header(data)[0], through_atlas(read_size_file(data))
    glyphs, codes = font.glyphs.values(), sorted(font.glyphs)[1:]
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
    assert (header.style, header.flags) == (int(row["style_hex"], 16), int(row["flags_hex"], 16))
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
    font = read_size_file(patched(patched(TINY, HEADER.char_kern, ">hh", -1, 1), HEADER.char_space, ">hh", 1, 4))
    assert rows_of(through_atlas(font).render("AB")) == ["#.###.", "###.#."]


def test_without_tables_every_glyph_advances_by_x_size():
    font = read_size_file(patched(patched(TINY, 102, ">II", 0, 0), 82, ">H", 4))
    assert rows_of(font.render("AB")) == ["#...###.", "##..#.#."]


def test_a_glyph_of_no_width_keeps_its_advance_wherever_it_points():
    font = through_atlas(read_size_file(patched(TINY, HEADER.char_loc, ">HH", 60000, 0)))
    assert rows_of(font.render("AB")) == ["..###", "..#.#"]


def test_a_missing_space_is_blank_and_other_missing_codes_draw_the_default():
    assert rows_of(read_size_file(TINY).render(" z€")) == [".##", ".##"]


def test_a_bad_default_glyph_is_blanked_with_a_warning():
    warnings = []
    font = read_size_file(patched(TINY, HEADER.char_loc + 8, ">HH", 60000, 5), warnings.append)
    assert (font.glyphs[DEFAULT].ink.width, len(warnings)) == (0, 1)


def longs(*values):
    return struct.pack(f">{len(values)}I", *values)


SIZE = int.from_bytes(TINY[28:32])
BODY = TINY[PAYLOAD : PAYLOAD + 4 * SIZE]


@pytest.mark.parametrize(
    "data",
    [
        longs(0x3F3, 0, 1, 0, 0, SIZE, 0x3EA, SIZE) + BODY,
        longs(0x3F3, 0, 1, 0, 0, SIZE + 9 | 1 << 30, 0x3E9 | 1 << 30, SIZE) + BODY + longs(0x3F2),
        longs(0x3F3, 0, 1, 0, 0, SIZE | 3 << 30, 2, 0x3E8, 1, 0, 0x3F1, 0, 0x3E9, SIZE) + BODY,
    ],
    ids=["data hunk without relocations", "chip memory, more than stored", "extra flags, name and debug blocks"],
)
def test_other_wrappers(data):
    assert read_size_file(data) == tiny_font()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (patched(TINY, 78, ">H", 27000), "YSize is 27,000, outside the range 1 to 512"),
        (patched(TINY, 84, ">H", 2), "Baseline is 2"),
        (patched(TINY, 90, "B", 200), "HiChar is 66"),
        (patched(TINY, 96, ">H", 9000), "CharData lies outside"),
        (patched(TINY, 98, ">I", 0), "CharLoc lies outside"),
        (patched(TINY, HEADER.char_loc, ">H", 15), "glyph 65 lies outside"),
        (patched(TINY, HEADER.char_kern, ">h", 30000), "kern of glyph 65"),
        (patched(TINY, 80, "B", 0x40), "Depth"),
        (patched(TINY, 18, ">H", 0), "program"),
        (TINY[:100], "cut short"),
        (longs(0x3F3, 0, 1, 0, 0, 2**29, 0x3E9, SIZE) + BODY, "limit of 4 MB"),
        (longs(0x3F3, 0, 2, 0, 1, SIZE, 1, 0x3E9, SIZE) + BODY, "2 hunks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_font_names_the_field(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_size_file(data)


def survives(data):
    with suppress(FormatError):
        font = read_size_file(data)
        assert through_atlas(font).render("Minefield 1993") == font.render("Minefield 1993")


@settings(max_examples=60)
@given(mutations(TINY))
def test_a_few_mutated_fonts_are_fonts_or_our_own_errors(data):
    survives(data)


@pytest.mark.slow
@settings(max_examples=600)
@given(mutations(TINY) | mutations((DATA / "fonts" / "Minefield" / "11").read_bytes()))
def test_a_mutated_font_is_a_font_or_our_own_error(data):
    survives(data)


@pytest.mark.slow
@needs_corpus
@settings(max_examples=400)
@given(st.sampled_from(["wbfont/wbfont_prop/8", "aros/XEN/13", "aros/stop/15", "luett/Luett/8"]), st.data())
def test_a_mutated_real_font_is_a_font_or_our_own_error(name, data):
    survives(data.draw(mutations((CORPUS / "fonts" / name).read_bytes())))


DESCRIPTION, PAGE = write_atlas(tiny_font(), "tiny", "page.png")


@pytest.mark.slow
@settings(max_examples=300)
@given(mutations(DESCRIPTION), mutations(PAGE))
def test_a_mutated_atlas_is_a_font_or_our_own_error(description, page):
    for pair in ((description, PAGE), (DESCRIPTION, page)):
        with suppress(FormatError):
            assert read_atlas(pair[0], lambda name, page=pair[1]: page).render("AB").height > 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_atlas_reads_the_same_after_an_editor_has_saved_it(encoding):
    edited = DESCRIPTION.decode().upper().replace("\n", " \r\n\r\n").encode(encoding)
    assert read_atlas(edited, lambda name: PAGE) == tiny_font()


def test_an_atlas_cannot_name_a_page_outside_its_folder():
    with pytest.raises(FormatError, match="same folder"):
        read_atlas(DESCRIPTION.replace(b"page.png", b"../page.png"), pytest.fail)

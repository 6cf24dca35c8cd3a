"""Tests of reading and writing ILBM, the Amiga's picture format. netpbm is an independent reader and writer.

A file is made of chunks: CMAP is the palette, CAMG the screen mode, and BODY the pixels. Each row of BODY has one
run of bits for each plane, padded to two bytes, so the bytes 80 00 set the leftmost pixel of a plane.
"""

import hashlib
import io
import subprocess
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from retro_minefield.files.bundled import DATA
from retro_minefield.files.errors import FormatError
from retro_minefield.minefield.picture import sheet_picture
from retro_minefield.pictures.ilbm import read_ilbm, write_ilbm
from tests.corpus import CORPUS, each_row, needs_corpus
from tests.desktop import need_programs
from tests.fonts.builders import mutations
from tests.pictures.builders import iff

PICTURE = DATA / "pics" / "Minefield.pic"
READ_THOUGH_LISTED_AS_REFUSED = {
    "serenity/ham6.iff": "9c83bbf0399bd886",
    "amiblitz/ball16x16": "f380426a6e34251f",
    "amos/Plasma1_pal.IFF": (32, 1),
}
"""The pictures that the corpus lists as refusals but that can be read, each with its digest or its size."""

# The bits of a screen mode.
LACE = 0x4
HALF_BRITE = 0x80
HAM = 0x800
HIRES = 0x8000

# The kinds of masking.
NO_MASK = 0
MASK_PLANE = 1
TRANSPARENT_COLOUR = 2
LASSO = 3


def digest(data):
    """Return the short form of a SHA-256 that the corpus uses."""
    return hashlib.sha256(data).hexdigest()[:16]


def top_bits(picture, count):
    """Return the highest `count` bits of every red, green and blue value of a picture."""
    return bytes(channel >> (8 - count) for channel in picture.convert("RGB").tobytes())


def first_colour(data):
    """Return the RGB colour of the upper left pixel of an IFF file."""
    return read_ilbm(data).convert("RGB").getpixel((0, 0))


@each_row("ilbm")
def test_a_real_picture_matches_or_is_refused_by_name(row):
    if row["file"] in READ_THOUGH_LISTED_AS_REFUSED:
        picture = read_ilbm(row["path"].read_bytes()).convert("RGB")
        assert READ_THOUGH_LISTED_AS_REFUSED[row["file"]] in (digest(picture.tobytes()), picture.size)
        return
    if row["refusal"]:
        with pytest.raises(FormatError, match=row["refusal"]):
            read_ilbm(row["path"].read_bytes())
        return
    picture = read_ilbm(row["path"].read_bytes())
    assert picture.size == (int(row["width"]), int(row["height"]))
    assert digest(top_bits(picture, 4)) == row["nibble_sha256"]


def test_netpbm_reads_the_bundled_picture_as_the_sheet_of_figures():
    need_programs("ilbmtoppm")
    ppm = subprocess.run(["ilbmtoppm", PICTURE], capture_output=True, check=True).stdout
    assert Image.open(io.BytesIO(ppm)).tobytes() == sheet_picture().picture().convert("RGB").tobytes()


@given(st.integers(1, 8), st.sampled_from([1, 15, 16, 17, 1100]), st.integers())
def test_every_depth_and_width_is_read_as_written(planes, width, seed):
    rng = Random(seed)
    pixels = bytearray()
    for _ in range(3 * width):
        pen = rng.randrange(2**planes)
        run_length = rng.choice([1, 1, 40])
        pixels += bytes([pen]) * run_length
    pens = Image.frombytes("L", (width, 3), bytes(pixels[: 3 * width]))
    palette = [(pen, 255 - pen, 1) for pen in range(2**planes)]
    assert read_ilbm(write_ilbm(pens, palette, 0, (1, 1))).tobytes() == pens.tobytes()


def test_old_four_bit_colours_are_widened():
    assert first_colour(iff(CMAP=b"\0\0\0\xf0\x80\x00", BODY=b"\x80\0")) == (255, 136, 0)


def test_a_short_palette_is_padded_and_a_missing_one_is_grey():
    assert first_colour(iff(CMAP=b"\1\2\3", BODY=b"\x80\0")) == (0, 0, 0)
    assert first_colour(iff(planes=2, BODY=b"\x80\0\0\0")) == (85, 85, 85)


def test_half_brite_halves_the_first_32_colours():
    data = iff(planes=6, CMAP=b"\xc8\x64\x02" * 64, CAMG=HALF_BRITE.to_bytes(4), BODY=bytes(10) + b"\x80\0")
    assert first_colour(data) == (100, 50, 1)


def test_a_mask_plane_is_passed_over():
    assert read_ilbm(iff(height=2, masking=MASK_PLANE, BODY=b"\0\0\x80\0\x80\0\0\0")).tobytes() == b"\0\1"


def test_palette_changes_that_cannot_be_read_are_pointed_out():
    warnings = []
    read_ilbm(iff(PCHG=b"", BODY=b"\0\0"), warnings.append)
    assert "PCHG" in warnings[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"GIF89a" * 4, "not an IFF"),
        (b"PP20....", "PowerPacker"),
        (iff(b"DEEP"), "DEEP"),
        (iff(CMYK=bytes(8), BODY=b"\0\0"), "CMYK"),
        (iff(b"RGB8"), "RGB8"),
        (iff(b"8SVX"), "8SVX"),
        (iff(planes=48, BODY=b""), "48 planes"),
        (iff(compression=3, BODY=b""), "method 3"),
        (iff(width=65535, height=65535, BODY=b""), "50,000,000"),
        (iff(height=9, BODY=b"ab"), "end early"),
        (PICTURE.read_bytes()[:3000], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_are_refused_by_name(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_ilbm(data)


@settings(max_examples=300)
@given(mutations(write_ilbm(Image.linear_gradient("L").resize((40, 9)), [(1, 2, 3)] * 8, 0, (1, 1))))
def test_a_mutated_picture_is_a_picture_or_our_own_error(data):
    with suppress(FormatError):
        assert read_ilbm(data).convert("RGB").width > 0


def by_netpbm(picture, *options):
    """Return the ILBM file that netpbm makes of a picture, and the picture that netpbm reads back from that file."""
    need_programs("ppmtoilbm", "ilbmtoppm")
    stream = io.BytesIO()
    picture.save(stream, "PPM")
    ilbm = subprocess.run(["ppmtoilbm", *options], input=stream.getvalue(), capture_output=True, check=True).stdout
    ppm = subprocess.run(["ilbmtoppm"], input=ilbm, capture_output=True, check=True).stdout
    return ilbm, Image.open(io.BytesIO(ppm))


@pytest.mark.parametrize(("option", "bits"), [("-ham6", 4), ("-ham8", 6), ("-24force", 8), ("-cmaponly", 8)])
def test_deep_pictures_and_palettes_are_read_as_netpbm_reads_them(option, bits):
    width, height = (5, 3) if option == "-cmaponly" else (37, 20)
    noise = Image.frombytes("RGB", (width, height), Random(1).randbytes(3 * width * height))
    data, theirs = by_netpbm(noise, option)
    assert top_bits(read_ilbm(data), bits) == top_bits(theirs, bits)


def test_a_ham_row_starts_from_colour_0():
    data = iff(width=2, planes=6, CMAP=b"\x11\x22\x33", CAMG=HAM.to_bytes(4), BODY=b"\xc0\0" * 4 + b"\x80\0\x40\0")
    assert read_ilbm(data).tobytes().hex(" ", 3) == "1122ff ff22ff"


def test_a_palette_without_a_header_is_no_damage():
    assert read_ilbm(b"FORM\0\0\0\x1cILBMANNO\0\0\0\2hiCMAP\0\0\0\6abcdef").convert("RGB").tobytes() == b"abcdef"


@pytest.mark.parametrize(("compression", "body"), [(0, b"\0\1\2.\2\1\0."), (1, b"\3\0\1\2.\3\2\1\0.")])
def test_a_pbm_of_odd_width_is_read_without_its_padding(compression, body):
    assert (
        read_ilbm(iff(b"PBM ", width=3, height=2, planes=8, compression=compression, BODY=body)).tobytes()
        == b"\0\1\2\2\1\0"
    )


def test_the_fourth_byte_of_32_planes_is_transparency_if_that_is_asked_for():
    data = iff(planes=32, BODY=b"\x80\0" * 8 + bytes(2 * 23) + b"\x80\0")
    assert first_colour(data) == (255, 0, 0)
    assert read_ilbm(data, transparent=True).getpixel((0, 0)) == (255, 0, 0, 128)


@pytest.mark.parametrize(("masking", "clear_pixels"), [(NO_MASK, 0), (TRANSPARENT_COLOUR, 17), (LASSO, 16)])
def test_a_lasso_leaves_a_hole_in_a_brush_opaque(masking, clear_pixels):
    ring = iff(width=5, height=5, masking=masking, BODY=b"\0\0\x70\0\x50\0\x70\0\0\0")
    assert read_ilbm(ring, transparent=True).convert("RGBA").getchannel("A").histogram()[0] == clear_pixels


@needs_corpus
@pytest.mark.parametrize(
    ("name", "clear_pixels"),
    [
        ("ilbm/serenity/test-stencil.iff", 62_580),
        ("ilbm/serenity/brush-transparent-color.iff", 48_074),
        ("ilbm/amiblitz/ball", 68),
        ("ilbm/amiblitz/stop.bsh", 1845),
        ("more/faery-tale/fta.br", 435),
    ],
)
def test_real_brushes_keep_their_transparency(name, clear_pixels):
    assert read_ilbm((CORPUS / name).read_bytes(), transparent=True).getchannel("A").histogram()[0] == clear_pixels


@needs_corpus
def test_each_row_may_have_its_own_palette():
    picture = read_ilbm((CORPUS / "more/dpaint-js/sham-16x4-ham6.ilbm").read_bytes())
    assert [picture.getpixel((9, y)) for y in range(4)] == [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]


@pytest.mark.parametrize(
    ("aspect", "mode", "size"),
    [
        ((22, 44), 0, (1, 2)),
        ((44, 22), 0, (2, 1)),
        ((10, 11), 0, (1, 1)),
        ((1, 1), HIRES, (1, 2)),
        ((0, 0), HIRES | LACE, (1, 1)),
    ],
)
def test_pixels_get_their_shape_only_when_that_is_asked_for(aspect, mode, size):
    data = write_ilbm(Image.new("L", (1, 1)), [(0, 0, 0)] * 2, mode, aspect)
    assert read_ilbm(data).size == (1, 1)
    assert read_ilbm(data, aspect=True).size == size

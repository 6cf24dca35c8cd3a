import hashlib
import io
import struct
import subprocess
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from retro_minefield.files.bundled import DATA
from retro_minefield.files.errors import FormatError
from retro_minefield.minefield.tutorial.sheet import sheet_picture
from retro_minefield.pictures.ilbm import read_ilbm, write_ilbm
from tests.corpus import CORPUS, each_row, needs_corpus
from tests.desktop import need_programs
from tests.fonts.builders import mutations

PICTURE = DATA / "pics" / "Minefield.pic"
NOW_READ = {
    "serenity/ham6.iff": "9c83bbf0399bd886",
    "amiblitz/ball16x16": "f380426a6e34251f",
    "amos/Plasma1_pal.IFF": (32, 1),
}
"""The corpus lists these as refusals."""


def iff(form=b"ILBM", width=1, height=1, planes=1, masking=0, compression=0, **chunks):
    header = struct.pack(">HH4xBBB9x", width, height, planes, masking, compression)
    body = b"".join(
        name.encode() + len(data).to_bytes(4) + data + bytes(len(data) % 2)
        for name, data in {"ANNO": b"odd", "BMHD": header, **chunks}.items()
    )
    return b"FORM" + (len(body) + 4).to_bytes(4) + form + body


def colour(data):
    return read_ilbm(data).convert("RGB").getpixel((0, 0))


@each_row("ilbm")
def test_a_real_picture_matches_or_is_refused_by_name(row):
    if row["file"] in NOW_READ:
        picture = read_ilbm(row["path"].read_bytes()).convert("RGB")
        assert NOW_READ[row["file"]] in (hashlib.sha256(picture.tobytes()).hexdigest()[:16], picture.size)
        return
    if row["refusal"]:
        with pytest.raises(FormatError, match=row["refusal"]):
            read_ilbm(row["path"].read_bytes())
        return
    picture = read_ilbm(row["path"].read_bytes())
    nibbles = bytes(channel >> 4 for channel in picture.convert("RGB").tobytes())
    assert picture.size == (int(row["width"]), int(row["height"]))
    assert hashlib.sha256(nibbles).hexdigest()[:16] == row["nibble_sha256"]


def test_netpbm_reads_the_bundled_picture_as_the_sheet_of_figures():
    need_programs("ilbmtoppm")
    ppm = subprocess.run(["ilbmtoppm", PICTURE], capture_output=True, check=True).stdout
    assert Image.open(io.BytesIO(ppm)).tobytes() == sheet_picture().picture().convert("RGB").tobytes()


@given(st.integers(1, 8), st.sampled_from([1, 15, 16, 17, 1100]), st.integers())
def test_every_depth_and_width_is_read_as_written(planes, width, seed):
    rng = Random(seed)
    pixels = b"".join(bytes([rng.randrange(2**planes)]) * rng.choice([1, 1, 40]) for _ in range(3 * width))
    pens = Image.frombytes("L", (width, 3), pixels[: 3 * width])
    palette = [(pen, 255 - pen, 1) for pen in range(2**planes)]
    assert read_ilbm(write_ilbm(pens, palette, 0, (1, 1))).tobytes() == pens.tobytes()


def test_old_four_bit_colours_are_widened():
    assert colour(iff(CMAP=b"\0\0\0\xf0\x80\x00", BODY=b"\x80\0")) == (255, 136, 0)


def test_a_short_palette_is_padded_and_a_missing_one_is_grey():
    assert colour(iff(CMAP=b"\1\2\3", BODY=b"\x80\0")) == (0, 0, 0)
    assert colour(iff(planes=2, BODY=b"\x80\0\0\0")) == (85, 85, 85)


def test_half_brite_halves_the_first_32_colours():
    data = iff(planes=6, CMAP=b"\xc8\x64\x02" * 64, CAMG=(0x80).to_bytes(4), BODY=bytes(10) + b"\x80\0")
    assert colour(data) == (100, 50, 1)


def test_a_mask_plane_is_passed_over():
    assert read_ilbm(iff(height=2, masking=1, BODY=b"\0\0\x80\0\x80\0\0\0")).tobytes() == b"\0\1"


def test_a_palette_that_changes_by_row_is_pointed_out():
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
        (iff(b"ACBM"), "ACBM"),
        (iff(b"8SVX"), "8SVX"),
        (iff(planes=48, BODY=b""), "48 planes"),
        (iff(compression=2, BODY=b""), "method 2"),
        (iff(width=65535, height=65535, BODY=b""), "16,000,000"),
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
    need_programs("ppmtoilbm", "ilbmtoppm")
    picture.save(stream := io.BytesIO(), "PPM")
    data = subprocess.run(["ppmtoilbm", *options], input=stream.getvalue(), capture_output=True, check=True).stdout
    return data, Image.open(
        io.BytesIO(subprocess.run(["ilbmtoppm"], input=data, capture_output=True, check=True).stdout)
    )


@pytest.mark.parametrize(("option", "bits"), [("-ham6", 4), ("-ham8", 6), ("-24force", 8), ("-cmaponly", 8)])
def test_deep_pictures_and_palettes_are_read_as_netpbm_reads_them(option, bits):
    size = (5, 3) if option == "-cmaponly" else (37, 20)
    data, theirs = by_netpbm(Image.frombytes("RGB", size, Random(1).randbytes(3 * size[0] * size[1])), option)
    top_bits = [[channel >> 8 - bits for channel in one.convert("RGB").tobytes()] for one in (read_ilbm(data), theirs)]
    assert top_bits[0] == top_bits[1]


def test_a_ham_row_starts_from_colour_0():
    data = iff(width=2, planes=6, CMAP=b"\x11\x22\x33", CAMG=(0x800).to_bytes(4), BODY=b"\xc0\0" * 4 + b"\x80\0\x40\0")
    assert read_ilbm(data).tobytes().hex(" ", 3) == "1122ff ff22ff"


def test_a_palette_without_a_header_is_no_damage():
    assert read_ilbm(b"FORM\0\0\0\x1cILBMANNO\0\0\0\2hiCMAP\0\0\0\6abcdef").convert("RGB").tobytes() == b"abcdef"


@pytest.mark.parametrize(("compression", "body"), [(0, b"\0\1\2.\2\1\0."), (1, b"\3\0\1\2.\3\2\1\0.")])
def test_a_pbm_of_odd_width(compression, body):
    assert read_ilbm(iff(b"PBM ", 3, 2, 8, compression=compression, BODY=body)).tobytes() == b"\0\1\2\2\1\0"


def test_the_fourth_byte_of_32_planes_is_transparency_if_that_is_asked_for():
    data = iff(planes=32, BODY=b"\x80\0" * 8 + bytes(2 * 23) + b"\x80\0")
    assert (colour(data), read_ilbm(data, transparent=True).getpixel((0, 0))) == ((255, 0, 0), (255, 0, 0, 128))


@pytest.mark.parametrize(("masking", "clear"), [(0, 0), (2, 17), (3, 16)])
def test_a_lasso_leaves_a_hole_in_a_brush_opaque(masking, clear):
    ring = iff(width=5, height=5, masking=masking, BODY=b"\0\0\x70\0\x50\0\x70\0\0\0")
    assert read_ilbm(ring, transparent=True).convert("RGBA").getchannel("A").histogram()[0] == clear


@needs_corpus
@pytest.mark.parametrize(
    ("name", "clear"),
    [
        ("ilbm/serenity/test-stencil.iff", 62_580),
        ("ilbm/serenity/brush-transparent-color.iff", 48_074),
        ("ilbm/amiblitz/ball", 68),
        ("ilbm/amiblitz/stop.bsh", 1845),
        ("more/faery-tale/fta.br", 435),
    ],
)
def test_real_brushes_keep_their_transparency(name, clear):
    assert read_ilbm((CORPUS / name).read_bytes(), transparent=True).getchannel("A").histogram()[0] == clear


@needs_corpus
def test_a_palette_for_each_row():
    picture = read_ilbm((CORPUS / "more/dpaint-js/sham-16x4-ham6.ilbm").read_bytes())
    assert [picture.getpixel((9, y)) for y in range(4)] == [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]


@pytest.mark.parametrize(
    ("aspect", "mode", "size"),
    [
        ((22, 44), 0, (1, 2)),
        ((44, 22), 0, (2, 1)),
        ((10, 11), 0, (1, 1)),
        ((1, 1), 0x8000, (1, 2)),
        ((0, 0), 0x8004, (1, 1)),
    ],
)
def test_pixels_get_their_shape_only_when_that_is_asked_for(aspect, mode, size):
    data = write_ilbm(Image.new("L", (1, 1)), [(0, 0, 0)] * 2, mode, aspect)
    assert (read_ilbm(data).size, read_ilbm(data, aspect=True).size) == ((1, 1), size)

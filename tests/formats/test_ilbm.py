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

from retro_minefield.formats.bundled import DATA
from retro_minefield.formats.files import FormatError
from retro_minefield.formats.ilbm import read_ilbm, write_ilbm
from retro_minefield.minefield.tutorial.sheet import sheet_picture
from tests.corpus import each_row
from tests.desktop import need_programs
from tests.fonts import mutations

PICTURE = DATA / "pics" / "Minefield.pic"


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
    read_ilbm(iff(SHAM=b"", BODY=b"\0\0"), warnings.append)
    assert "SHAM" in warnings[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"GIF89a" * 4, "not an IFF"),
        (b"PP20....", "PowerPacker"),
        (iff(b"PBM "), "PBM"),
        (iff(b"ACBM"), "ACBM"),
        (iff(b"8SVX"), "8SVX"),
        (iff(planes=24, BODY=b""), "24 planes"),
        (iff(planes=6, CAMG=(0x800).to_bytes(4), BODY=b""), "HAM"),
        (iff(compression=2, BODY=b""), "method 2"),
        (iff(width=65535, height=65535, BODY=b""), "16,000,000"),
        (iff(CMAP=b"abc"), "a palette, no picture"),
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

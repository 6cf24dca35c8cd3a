"""Tests of the less common kinds of IFF picture: other layouts and packings, palettes for each row, and large sizes.

Each picture in `samples` lies beside a PNG of what netpbm or ffmpeg makes of it.
"""

import io
import struct
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from retro_minefield import pictures
from retro_minefield.files.errors import FormatError
from retro_minefield.pictures.ilbm import CAMG_HALF_BRITE, CAMG_HAM, read_ilbm, write_ilbm
from tests.desktop import need_programs
from tests.fonts.builders import mutations
from tests.pictures.builders import chunk, iff

SAMPLES = Path(__file__).with_name("samples")
READ_AS_BY_OTHERS = [
    "atari-vertical-packing.iff",
    "form-inside-a-form.iff",
    "half-brite-without-camg.iff",
    "palette-per-row.iff",
    "planes-one-after-another.acbm",
]
PEN_32 = bytes(10) + b"\x80\0"
"""The six planes of one pixel."""
MASK_PLANE = 1

# The values in the header of a PCHG chunk.
HUFFMAN = 1
SMALL_CHANGES = 1
BIG_CHANGES = 2


def read(data, **options):
    """Return a picture in RGB, and the remarks about it."""
    remarks = []
    return read_ilbm(data, remarks.append, **options).convert("RGB"), remarks


def words(*values):
    return struct.pack(f">{len(values)}H", *values)


def pchg(flags, start_line, line_mask, changes, *, huffman=False):
    """Return a PCHG chunk for 8 lines and up to 3 changes. The top bit of the byte `line_mask` is the first line."""
    data = bytes([line_mask, 0, 0, 0]) + changes
    compression = HUFFMAN if huffman else 0
    header = struct.pack(">HHh5HI", compression, flags, start_line, 8, line_mask.bit_count(), 0, 31, 2, 3)
    return header + (huffman_coded(data) if huffman else data)


def huffman_coded(data):
    """Code data with a lopsided tree, in which the nth byte value is n zeros and a one, and the last has no one."""
    values = sorted(set(data))
    tree = words(0x100 | values[-1], *reversed(values[:-1]))
    codes = {value: "0" * index + "1" for index, value in enumerate(values[:-1])}
    codes[values[-1]] = "0" * (len(values) - 1)
    # A new root leads to that tree by a 1 bit, which jumps back over one unused word.
    tree += words(0x100) + struct.pack(">h", -4)
    bits = "".join("1" + codes[value] for value in data)
    bits += "0" * (-len(bits) % 32)
    return struct.pack(">II", len(tree), len(data)) + tree + int(bits, 2).to_bytes(len(bits) // 8)


@pytest.mark.parametrize("name", READ_AS_BY_OTHERS)
def test_a_sample_is_read_as_other_programs_read_it(name):
    problems = []
    (picture,) = pictures.find(SAMPLES / name, report=problems.append)
    with Image.open((SAMPLES / name).with_suffix(".right.png")) as right:
        assert picture.image.size == right.size
        assert picture.image.convert("RGB").tobytes() == right.convert("RGB").tobytes()
    assert problems == []


def test_half_brite_says_so_if_it_replaces_other_stored_colours():
    picture, (remark,) = read((SAMPLES / "half-brite-flag-64-colours.iff").read_bytes())
    assert "colours 32 to 63 are replaced" in remark
    assert picture.getpixel((0, 0)) == (0x77, 0x99, 0x33)
    assert picture.getpixel((16, 1)) == (0x77 // 2, 0x99 // 2, 0x33 // 2)


@pytest.mark.parametrize("stored_half", [b"", b"\x7f\x44\x08", b"\x77\x44\x00", b"\x70\x40\x00"])
@pytest.mark.parametrize("mode", [CAMG_HALF_BRITE, 0])
def test_half_brite_needs_no_remark_if_nothing_is_lost(stored_half, mode):
    cmap = b"\xff\x88\x11" * 32 + stored_half * 32
    picture, remarks = read(iff(planes=6, CMAP=cmap, CAMG=mode.to_bytes(4), BODY=PEN_32))
    is_plain_palette = stored_half and not mode
    assert picture.tobytes() == (stored_half if is_plain_palette else b"\x7f\x44\x08")
    assert remarks == []


def test_pixels_that_the_palette_has_no_colour_for_get_a_remark():
    _, (remark,) = read(iff(planes=2, CMAP=b"abcdef", BODY=b"\0\0\x80\0"))
    assert "from number 2 on" in remark


@pytest.mark.parametrize("huffman", [False, True])
@pytest.mark.parametrize("mode", [0, CAMG_HAM])
@pytest.mark.parametrize(
    ("flags", "changes"),
    [
        (SMALL_CHANGES, b"\1\0" + words(0x1F00) + b"\1\1" + words(0x200F, 0x10F0)),
        (BIG_CHANGES, b"\0\1\0\1\0\xff\0\0" + b"\0\2\0\2\0\0\xff\0\0\x11\0\0\0\xff"),
    ],
    ids=["small", "big"],
)
@pytest.mark.parametrize("start_line", [0, 1])
def test_palette_changes_are_applied_as_netpbm_applies_them(flags, changes, start_line, mode, huffman):
    need_programs("ilbmtoppm")
    pens = [1, 2] if mode else [1, 2, 17]
    row = Image.frombytes("L", (len(pens), 1), bytes(pens))
    plain = write_ilbm(row.resize((len(pens), 5), Image.Resampling.NEAREST), [(17, 34, 51)] * 64, mode, (1, 1))
    changes_chunk = chunk("PCHG", pchg(flags, start_line, 0b1010_0000, changes, huffman=huffman))
    content = plain[8:].replace(b"BODY", changes_chunk + b"BODY")
    data = chunk("FORM", content)
    ppm = subprocess.run(["ilbmtoppm"], input=data, capture_output=True, check=True).stdout
    picture, remarks = read(data)
    assert picture.tobytes() == Image.open(io.BytesIO(ppm)).tobytes()
    assert picture.getpixel((1, 4)) == (0, 0, 255)
    assert remarks == []


def test_a_palette_change_above_the_picture_holds_from_its_first_row():
    changes = pchg(SMALL_CHANGES, -2, 0b1001_0000, b"\1\0" + words(0x0F00) + b"\1\0" + words(0x000F))
    picture, _ = read(iff(height=2, PCHG=changes, BODY=bytes(4)))
    assert picture.tobytes().hex(" ", 3) == "ff0000 0000ff"


def test_the_dark_colours_of_half_brite_follow_a_palette_change():
    changes = pchg(SMALL_CHANGES, 0, 0b1000_0000, b"\1\0" + words(0x0F00))
    picture, _ = read(iff(planes=6, CMAP=bytes(96), PCHG=changes, BODY=PEN_32))
    assert picture.getpixel((0, 0)) == (127, 0, 0)


def test_a_colour_table_gives_each_row_its_palette():
    table = words(0xF00) * 16 + words(0x0F0) * 16 + words(0x00F) * 16
    picture, remarks = read(iff(height=3, CMAP=bytes(6), CTBL=table, BODY=bytes(6)))
    assert picture.tobytes().hex(" ", 3) == "ff0000 00ff00 0000ff"
    assert remarks == []


def test_all_four_kinds_of_vertical_run_go_down_the_columns():
    commands = struct.pack("4b", -1, 2, 0, 1)
    vdat = words(2 + len(commands)) + commands + words(0xA, 0xB, 2, 0xC, 0xD, 3, 0xE)
    packed = iff(width=32, height=4, compression=2, BODY=chunk("VDAT", vdat))
    assert read(packed) == read(iff(width=32, height=4, BODY=words(0xA, 0xD, 0xB, 0xE, 0xB, 0xE, 0xC, 0xE)))


@pytest.mark.parametrize(("mask", "alphas"), [(b"", b"\xff\xff"), (words(0, 0x8000), b"\0\xff")])
def test_acbm_is_never_packed_and_may_lack_its_mask(mask, alphas):
    data = iff(b"ACBM", height=2, masking=MASK_PLANE, compression=1, ABIT=words(0x8000, 0) + mask)
    picture = read_ilbm(data, transparent=True).convert("RGBA")
    assert picture.getchannel("R").tobytes() == b"\xff\0"
    assert picture.getchannel("A").tobytes() == alphas


def test_a_wrapped_picture_keeps_its_own_kind_but_a_thumbnail_is_passed_over():
    chunky = iff(b"PBM ", planes=8, BODY=b"\7\0")
    assert read_ilbm(chunk("FORM", b"ILBM" + chunk("FORM", b"ILBM" + chunky))).tobytes() == b"\7"
    assert read_ilbm(iff(FORM=chunky[8:], BODY=b"\x80\0")).tobytes() == b"\1"


def test_a_picture_of_several_strips_is_joined_without_a_seam():
    size = (2001, 300)
    row_bytes = 252
    plane = Random(1).randbytes(row_bytes * size[1])
    picture = read_ilbm(iff(width=size[0], height=size[1], BODY=plane)).convert("L")
    assert picture == Image.frombytes("1", size, plane, "raw", "1", row_bytes).convert("L")


@pytest.mark.slow
def test_a_picture_from_a_camera_is_read():
    width, height = 3840, 5760
    colour = (0xCC, 0x66, 0x33)
    row = b""
    for channel in colour:
        for bit in range(8):
            byte = b"\xff" if channel & (1 << bit) else b"\0"
            row += (b"\x81" + byte) * 3 + b"\xa1" + byte  # Three runs of 128 bytes, and one of 96.
    picture = read_ilbm(iff(width=width, height=height, planes=24, compression=1, BODY=row * height))
    assert picture.getcolors() == [(width * height, colour)]


def test_the_limit_counts_the_pixels_of_the_picture_and_not_the_padding():
    with pytest.raises(FormatError, match="end early"):
        read_ilbm(iff(width=7071, height=7071, BODY=b""))
    with pytest.raises(FormatError, match="7072x7071, which is more than the limit of 50,000,000 pixels"):
        read_ilbm(iff(width=7072, height=7071, BODY=b""))


def test_a_picture_is_not_stretched_past_twice_the_limit():
    header = struct.pack(">HH4xB5xBB4x", 7000, 7000, 1, 1, 4)
    with pytest.raises(FormatError, match="7000x28000, which is more than the limit of 100,000,000"):
        read_ilbm(iff(BMHD=header, BODY=b""), aspect=True)


def test_endless_chunks_are_refused():
    with pytest.raises(FormatError, match="limit of 100,000 chunks"):
        read_ilbm(iff() + bytes(1_000_000))


HUFFMAN_SAMPLE = iff(PCHG=pchg(SMALL_CHANGES, 0, 0x80, b"\1\0\x0f\x12", huffman=True), BODY=b"\0\0")
SOUND_FILES = [HUFFMAN_SAMPLE] + [(SAMPLES / name).read_bytes() for name in READ_AS_BY_OTHERS]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(SOUND_FILES).flatmap(mutations))
def test_a_mutated_sample_is_a_picture_or_our_own_error(data):
    with suppress(FormatError):
        assert read_ilbm(data, transparent=True).width > 0

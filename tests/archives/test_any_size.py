"""A container is judged by what can be read from it: short floppy images, hard disks, and archives with odd entries."""

import gzip
import os
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path
from random import Random

import pytest

from retro_minefield import fonts
from retro_minefield.archives.explorer import Severity
from tests.fonts.builders import FAMILY, TINY, disk_image, lay_out, lha, zipped

SAMPLES = Path(__file__).with_name("samples")
BLOCK_BYTES = 512
CYLINDER_BYTES = 22 * BLOCK_BYTES
FLOPPY_ROOT = 880

# Where the fields of a partition block lie.
NEXT_PARTITION = 16
SECTORS_PER_BLOCK = 144
LOW_CYLINDER = 164
DOS_TYPE = 192


def amitools(tool, image, steps):
    """Run one of amitools' programs on an image, in the image's folder."""
    command = [sys.executable, "-m", f"amitools.tools.{tool}", image.name, *steps.split()]
    subprocess.run(command, cwd=image.parent, check=True, capture_output=True)


@pytest.fixture(scope="module")
def floppy(tmp_path_factory):
    return disk_image(tmp_path_factory.mktemp("floppy"), FAMILY)


@pytest.fixture(scope="module")
def volume(tmp_path_factory):
    """Return a hard disk without partitions."""
    folder = lay_out(tmp_path_factory.mktemp("volume"), FAMILY)
    amitools("xdftool", folder / "a.hdf", "create size=3Mi + format Work ffs + write Fonts")
    return (folder / "a.hdf").read_bytes()


@pytest.fixture(scope="module")
def partitioned(tmp_path_factory):
    """Return a hard disk with the font One on DH0, and the font Two on DH1."""
    folder = lay_out(tmp_path_factory.mktemp("partitioned"), {"One/2": TINY, "Two/2": TINY})
    amitools("rdbtool", folder / "a.hdf", "create size=1Mi + init + add size=40% + fill")
    amitools("xdftool", folder / "a.hdf", "open part=0 + format System ofs + write One")
    amitools("xdftool", folder / "a.hdf", "open part=1 + format Work ffs + write Two")
    return (folder / "a.hdf").read_bytes()


def search_path(path):
    """Return the names of the fonts in a file, and its problems, but for the remark that `TINY` has no space."""
    problems = []
    names = [font.name for font in fonts.find(path, report=problems.append)]
    return names, [problem for problem in problems if "has no space" not in problem.cause]


def search(folder, data):
    return search_path(lay_out(folder, {"thing": data}) / "thing")


@pytest.mark.parametrize("missing", [CYLINDER_BYTES, 30 * CYLINDER_BYTES + 7])
def test_a_floppy_that_lacks_only_unused_blocks_is_read_with_a_remark(tmp_path, floppy, missing):
    names, (problem,) = search(tmp_path, floppy[:-missing])
    assert names == ["Tiny"]
    assert problem.severity is Severity.REMARK
    assert f"only {len(floppy) - missing:,} of the disk's 901,120 bytes" in problem.cause


def test_a_file_that_lay_in_the_missing_part_costs_only_itself(tmp_path):
    disk = disk_image(tmp_path, {**FAMILY, "A/large": bytes(440_000)})
    names, (_, failure) = search(tmp_path, disk[: (FLOPPY_ROOT + 1) * BLOCK_BYTES])
    assert names == ["Tiny"]
    assert failure.severity is Severity.FAILURE
    assert "the image is cut short before block" in failure.cause


@pytest.mark.parametrize("extra", [1, 4 * CYLINDER_BYTES, 500_000, 3_000_000])
def test_a_floppy_may_be_followed_by_anything(tmp_path, floppy, extra):
    assert search(tmp_path, floppy + bytes(extra)) == (["Tiny"], [])


@pytest.mark.parametrize("wrap", [bytes, gzip.compress, lambda image: zipped({"a": image})])
def test_a_hard_disk_is_read_with_or_without_partitions(tmp_path, volume, partitioned, wrap):
    assert search(tmp_path, wrap(volume)) == (["Tiny"], [])
    assert search(tmp_path, wrap(partitioned)) == (["One", "Two"], [])


def test_the_root_of_a_short_hard_disk_is_found_behind_the_root_of_an_image_on_it(tmp_path, volume, floppy):
    image = bytearray(volume[:-100_000])
    image[100 * BLOCK_BYTES : 1000 * BLOCK_BYTES] = floppy[: 900 * BLOCK_BYTES]
    names, (problem,) = search(tmp_path, image)
    assert names == ["Tiny"]
    assert problem.severity is Severity.REMARK


@pytest.mark.skipif(sys.platform == "win32", reason="the file would not be sparse")
def test_a_hard_disk_may_be_larger_than_any_archive(tmp_path, partitioned):
    path = lay_out(tmp_path, {"large": partitioned}) / "large"
    os.truncate(path, 2**33)
    assert [Path(font.source).relative_to(path).parts[0] for font in fonts.find(path)] == ["DH0", "DH1"]


@pytest.mark.parametrize(
    ("offset", "value", "names", "cause"),
    [
        (DOS_TYPE, b"PFS\3", ["Two"], "partition DH0 was not read: its file system is PFS"),
        (SECTORS_PER_BLOCK, (2).to_bytes(4), ["Two"], "its blocks have 1,024 bytes"),
        (LOW_CYLINDER, (10**6).to_bytes(4), ["Two"], "past the end of the image"),
        (NEXT_PARTITION, (1).to_bytes(4), ["One"], "partition table is damaged"),
        (NEXT_PARTITION, (10**6).to_bytes(4), ["One"], "partition table is damaged"),
    ],
)
def test_a_partition_that_cannot_be_read_costs_only_itself(tmp_path, partitioned, offset, value, names, cause):
    image = bytearray(partitioned)
    start = image.index(b"PART") + offset
    image[start : start + len(value)] = value
    found, (problem,) = search(tmp_path, image)
    assert found == names
    assert cause in problem.cause


def test_a_mutated_partition_table_is_read_or_refused(tmp_path, partitioned):
    rng = Random(1)
    for _ in range(60):
        image = bytearray(partitioned)
        for _ in range(8):
            image[rng.randrange(3) * BLOCK_BYTES + rng.randrange(4, 200)] = rng.choice([0, 1, 255])
        names, problems = search(tmp_path, image[: rng.choice([20, 700, 500_000, None, None])])
        assert names or problems


def test_damaged_gzip_files_do_not_use_up_the_budget_of_a_sound_one(tmp_path, floppy):
    packed = gzip.compress(floppy)
    names, problems = search(tmp_path, zipped({"a": packed[:-20], "b": packed[:-20], "c": packed[:-20], "d": packed}))
    assert names == ["Tiny"]
    assert len(problems) == 3


@pytest.mark.lha
def test_folders_that_lha_stores_as_empty_files_are_no_trouble(tmp_path):
    assert search_path(SAMPLES / "folders-as-entries.lha") == (["Own"], [])
    assert search(tmp_path, lha({"Empty/": b"", "Tiny/2": TINY})) == (["Tiny"], [])


@pytest.mark.parametrize("order", [list, reversed])
def test_a_folder_may_be_stored_as_an_empty_file_without_a_separator(tmp_path, order):
    files = dict(order([("Fonts", b""), ("Fonts/Tiny/2", TINY)]))
    assert search(tmp_path, zipped(files)) == (["Tiny"], [])


def test_names_come_from_the_unicode_path_fields_of_a_zip():
    assert search_path(SAMPLES / "unicode-names.zip") == (["Буквы", "Шрифт"], [])


@pytest.mark.parametrize(
    ("checked_name", "unicode_name", "family"),
    [(b"Plain/2", "Żółw/2", "Żółw"), (b"Renamed/2", "Żółw/2", "Plain"), (b"Plain/2", "", "Plain")],
)
def test_a_unicode_path_counts_only_for_the_name_that_it_was_made_for(tmp_path, checked_name, unicode_name, family):
    field = struct.pack("<BI", 1, zlib.crc32(checked_name)) + unicode_name.encode()
    entry = zipfile.ZipInfo("Plain/2")
    entry.extra = b"xx\2\0ab" + b"up" + struct.pack("<H", len(field)) + field
    assert search(tmp_path, zipped({entry: TINY})) == ([family], [])

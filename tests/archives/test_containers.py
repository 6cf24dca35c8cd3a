"""Tests of finding fonts in containers: Amiga disk images, and LhA, zip and gzip archives, sound or damaged.

A disk image is a row of blocks. Every file and folder has a header block, and entries whose names have the same hash
are linked in a chain. A long file lists the rest of its data blocks in a chain of extension blocks.
"""

import gzip
import os
import struct
import sys
import unicodedata
import zipfile
from random import Random
from typing import NamedTuple

import pytest

from retro_minefield import fonts
from retro_minefield.archives.explorer import Explorer, Severity
from retro_minefield.archives.nodes import FileSystemNode
from retro_minefield.commands.arguments import Parser
from retro_minefield.commands.converting import ConversionRun
from retro_minefield.files.names import safe_name
from retro_minefield.minefield.original import OriginalFiles
from tests.fonts.builders import FAMILY, ONLY_1_AND_3, TINY, contents_file, disk_image, lay_out, lha, size_file, zipped
from tools.monkey.converters import fuzz_converters, mend_checksum

BIG = Random(1).randbytes(100_000)
ON_DISK = {**FAMILY, "big": BIG, "empty": b""}
READ_LIMIT = 10**6

BLOCK_BYTES = 512

# Where the fields of a header block or an extension block lie.
BLOCK_COUNT = 8
CHECKSUM = 20
FIFTH_HASH_SLOT = 40
FIRST_DATA_BLOCK = 308
BYTE_SIZE = 324
HASH_CHAIN = 496
EXTENSION = 504

ZIP_DIRECTORY_ENTRY = b"PK\1\2"
ZIP_UNPACKED_SIZE_OFFSET = 24


class Findings(NamedTuple):
    """The names of the fonts that a search found, and the text of all its failures."""

    names: list[str]
    problems: str


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    """Return a sound disk image that holds the files of `ON_DISK`."""
    return disk_image(tmp_path_factory.mktemp("disk"), ON_DISK)


def search(folder, data):
    """Write `data` to a file whose name gives no hint of its kind, and search that file for fonts."""
    path = lay_out(folder, {"thing": data}) / "thing"
    problems = []
    names = [font.name for font in fonts.find(path, report=problems.append)]
    failures = [str(problem) for problem in problems if problem.severity is Severity.FAILURE]
    return Findings(names, " ".join(failures))


def header_of(disk, name):
    """Return the number of the header block of a file or folder, found by the name with its length in front."""
    return disk.index(bytes([len(name)]) + name) // BLOCK_BYTES


def read_long(disk, block, offset):
    """Return the number of four bytes at an offset of a block."""
    (value,) = struct.unpack_from(">I", disk, BLOCK_BYTES * block + offset)
    return value


def with_long(disk, block, offset, value):
    """Return a copy of a disk with a number of four bytes changed, and the block's checksum made right again."""
    changed = bytearray(disk)
    struct.pack_into(">I", changed, BLOCK_BYTES * block + offset, value)
    mend_checksum(changed, block)
    return bytes(changed)


@pytest.mark.parametrize(("file_system", "high_density"), [("ofs", False), ("ffs", True), ("ffs+intl+dircache", False)])
def test_every_file_of_a_disk_that_amitools_made_is_read(tmp_path, file_system, high_density):
    disk_image(tmp_path, ON_DISK, file_system, high_density)
    files = Explorer(pytest.fail).files(FileSystemNode(tmp_path / "made.adf"))
    assert {str(node).partition("made.adf/")[2]: node.read(READ_LIMIT) for node, _ in files} == ON_DISK


@pytest.mark.lha
def test_disks_and_archives_are_found_inside_one_another_whatever_their_names(tmp_path, disk):
    nested = zipped({"one": gzip.compress(disk), "more/two": lha({"x": zipped({"Other/2": TINY}), "y": disk})})
    names, problems = search(tmp_path, nested)
    assert names == ["Other", "Tiny", "Tiny"]
    assert problems == ""
    assert [font.name for font in fonts.find(tmp_path)] == ["Other", "Tiny", "Tiny"]


def test_the_original_and_a_system_font_can_lie_on_a_disk_in_a_zip(tmp_path, home, minefield):
    game = {"Games/Minefield/Fonts/Minefield/11": size_file(ONLY_1_AND_3)}
    source = lay_out(tmp_path, {"a.zip": zipped({"a.adf": disk_image(tmp_path, game)})}) / "a.zip"
    OriginalFiles(home).import_from(source, lambda warning: None)
    assert OriginalFiles(home).has_font
    assert minefield(system_font=str(source)).workbench.look.font.height == ONLY_1_AND_3.height


@pytest.mark.parametrize(
    ("name", "offset", "value", "cause"),
    [
        (b"big", HASH_CHAIN, None, "go round in a circle"),
        (b"big", HASH_CHAIN, 2**31, "lies outside the disk"),
        (b"big", BYTE_SIZE, 2**32 - 1, "claims to be larger"),
        (b"big", FIRST_DATA_BLOCK, 1, "lies outside the disk"),
        (b"Fonts", FIFTH_HASH_SLOT, None, "go round in a circle"),
    ],
)
def test_a_loop_or_a_lie_on_a_disk_costs_only_itself(tmp_path, disk, name, offset, value, cause):
    block = header_of(disk, name)
    if value is None:
        value = block  # The block points at itself.
    names, problems = search(tmp_path, with_long(disk, block, offset, value))
    assert names == ["Tiny"]
    assert cause in problems


def test_the_entries_behind_a_header_with_a_wrong_checksum_are_still_read(tmp_path):
    disk = disk_image(tmp_path, {"Aa.2": TINY, "Dz.2": TINY})
    # The two names have the same hash, so their headers form a chain, in either order.
    leader = header_of(disk, b"Aa.2")
    follower = header_of(disk, b"Dz.2")
    if read_long(disk, leader, HASH_CHAIN) != follower:
        leader, follower = follower, leader
    assert read_long(disk, leader, HASH_CHAIN) == follower
    changed = bytearray(disk)
    changed[BLOCK_BYTES * leader + CHECKSUM] ^= 1
    names, problems = search(tmp_path, changed)
    assert len(names) == 1
    assert problems.count("is damaged") == 1


@pytest.mark.lha
@pytest.mark.parametrize(
    "raw", ["Väinö".encode("latin-1"), "Väinö".encode(), unicodedata.normalize("NFD", "Väinö").encode()]
)
def test_an_accented_name_is_found_however_it_was_packed_or_unpacked(tmp_path, raw):
    stand_in = "Q" * len(raw)  # zipfile would encode the name itself, so the raw bytes are put in afterwards.
    listing = contents_file("Väinö/2")
    lay_out(tmp_path, {"a": zipped({"a.font": listing, f"{stand_in}/2": TINY}).replace(stand_in.encode(), raw)})
    lay_out(tmp_path, {"b": lha({"a.font": listing, f"{raw.decode('latin-1')}/2": TINY})})
    copies = 2
    if sys.platform == "linux":  # Only there may a file name be any bytes.
        copies += 1
        lay_out(tmp_path, {"c/a.font": listing, f"c/{os.fsdecode(raw)}/2": TINY})
    problems = []
    names = [unicodedata.normalize("NFC", font.name) for font in fonts.find(tmp_path, report=problems.append)]
    assert names == ["Väinö"] * copies
    assert not [problem for problem in problems if "missing" in problem.cause]


@pytest.mark.parametrize("paths", [("A/2", "./A/2"), ("A/2", "A/2/2"), ("A/2", "A")])
def test_an_entry_that_an_earlier_one_hides_is_not_lost_in_silence(tmp_path, paths):
    names, problems = search(tmp_path, zipped(dict.fromkeys(paths, TINY)))
    assert names == ["A"]
    assert "has the name of an earlier entry" in problems


def test_no_name_becomes_a_device_of_windows():
    names = ["aux", "COM1", "Con.x", "nul .a", "Console", "Com10"]
    assert list(map(safe_name, names)) == ["_aux", "_COM1", "_Con.x", "_nul .a", "Console", "Com10"]


def test_many_contents_files_of_one_folder_list_it_once(tmp_path, monkeypatch):
    for name in "abc":
        lay_out(tmp_path, {f"{name}.font": contents_file(f"{name}/2"), f"{name}/2": TINY})
    listed = []
    list_children = FileSystemNode._list_children

    def note_and_list_children(node):
        listed.append(node.path)
        return list_children(node)

    monkeypatch.setattr(FileSystemNode, "_list_children", note_and_list_children)
    assert [font.name for font in fonts.find(*sorted(tmp_path.glob("*.font")))] == ["a", "b", "c"]
    assert listed.count(tmp_path) == 1


@pytest.mark.parametrize("inputs", [".", "*.font"])
def test_the_progress_keeps_step_with_the_fonts(tmp_path, inputs):
    for name in "abcd":
        lay_out(tmp_path, {f"{name}.font": contents_file(f"{name}/2"), f"{name}/2": TINY})
    paths = [tmp_path] if inputs == "." else sorted(tmp_path.glob(inputs))
    shares = []
    share_at_each_font = [shares[-1] for _ in fonts.find(*paths, progress=shares.append)]
    assert share_at_each_font == [0, 0.25, 0.5, 0.75]


def test_the_bar_comes_back_under_each_line_of_output(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("retro_minefield.commands.progress._SECONDS_BEFORE_FIRST_DRAW", 0)
    run = ConversionRun(Parser("convert", "", ""))
    run.show(0.5)
    run.say("a font")
    assert capsys.readouterr().err.endswith("50%")


def test_an_extension_chain_that_loops_ends(tmp_path, disk):
    extension = read_long(disk, header_of(disk, b"big"), EXTENSION)
    looping = with_long(disk, extension, EXTENSION, extension)
    looping = with_long(looping, extension, BLOCK_COUNT, 0)
    (tmp_path / "a").write_bytes(looping)
    files = Explorer(pytest.fail).files(FileSystemNode(tmp_path / "a"))
    (big,) = [node for node, _ in files if node.name == "big"]
    with pytest.raises(fonts.FormatError, match="its blocks end early"):
        big.read(READ_LIMIT)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda disk: disk[:400_000], "cut short"),
        (lambda disk: disk[:4] + bytes(len(disk) - 4), "no AmigaDOS file system"),
        (lambda disk: b"DOS\7" + disk[4:], "long file names"),
        (lambda disk: gzip.compress(disk)[:-900], "cut short"),
        (lambda disk: gzip.compress(disk + bytes(2**27), compresslevel=1), "larger than the limit"),
        (lambda disk: zipped({"a": disk})[:-30], "a damaged zip"),
        (lambda disk: zipped({"a": disk}, zipfile.ZIP_BZIP2), "only stored and deflated"),
        (lambda disk: zipped({"../a": disk}), "leads outside"),
        (
            lambda disk: zipped({"a": zipped({"b": zipped({"c": zipped({"d": zipped({"e": disk})})})})}),
            "limit of 4 other",
        ),
        (lambda disk: zipped({"a/" * 40 + "b": disk}), "lies too deep"),
    ],
)
def test_what_cannot_be_opened_names_the_cause(tmp_path, disk, damage, cause):
    names, problems = search(tmp_path, damage(disk))
    assert names == []
    assert cause in problems


@pytest.mark.lha
def test_a_bomb_is_refused_by_what_it_claims_and_costs_only_itself(tmp_path):
    bomb = bytearray(zipped(dict.fromkeys("abc", b"x")))
    claimed_size = 100 * 2**20
    for offset in range(len(bomb)):
        if bomb.startswith(ZIP_DIRECTORY_ENTRY, offset):
            struct.pack_into("<I", bomb, offset + ZIP_UNPACKED_SIZE_OFFSET, claimed_size)
    names, problems = search(tmp_path, zipped({"a bomb": bytes(bomb), "sound": lha(FAMILY)}))
    assert names == ["Tiny"]
    assert "a bomb: it would unpack to more than the limit" in problems


@pytest.mark.parametrize("count", [60, pytest.param(600, marks=pytest.mark.slow)])
def test_damaged_disks_archives_fonts_and_pictures_are_read_or_refused(tmp_path, count):
    refused = fuzz_converters(tmp_path, count, seed=1)
    assert count // 6 < refused < count

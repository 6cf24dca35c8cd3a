import gzip
import os
import struct
import sys
import unicodedata
import zipfile
from random import Random

import pytest

from retro_minefield import fonts
from retro_minefield.archives.explorer import Explorer, Severity
from retro_minefield.archives.nodes import FileSystemNode
from retro_minefield.commands.arguments import Parser
from retro_minefield.commands.converting import ConversionRun
from retro_minefield.files.names import safe_name
from retro_minefield.minefield.original import Original
from tests.commands.test_converters import FAMILY, TINY
from tests.commands.test_original import ONLY_1_AND_3
from tests.fonts.builders import contents_file, disk_image, lay_out, lha, size_file, zipped
from tools.monkey.converters import fuzz_converters, mend_checksum

BIG = Random(1).randbytes(100_000)
ON_DISK = {**FAMILY, "big": BIG, "empty": b""}


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    return disk_image(tmp_path_factory.mktemp("disk"), ON_DISK)


def search(folder, data):
    problems = []
    names = [font.name for font in fonts.find(lay_out(folder, {"thing": data}) / "thing", report=problems.append)]
    return names, " ".join(str(problem) for problem in problems if problem.severity is Severity.FAILURE)


def header_of(disk, name):
    return disk.index(bytes([len(name)]) + name) // 512


def with_long(disk, block, offset, value):
    changed = bytearray(disk)
    struct.pack_into(">I", changed, 512 * block + offset, value)
    mend_checksum(changed, block)
    return bytes(changed)


@pytest.mark.parametrize(("file_system", "high_density"), [("ofs", False), ("ffs", True), ("ffs+intl+dircache", False)])
def test_every_file_of_a_disk_that_amitools_made_is_read(tmp_path, file_system, high_density):
    disk_image(tmp_path, ON_DISK, file_system, high_density)
    files = Explorer(pytest.fail).files(FileSystemNode(tmp_path / "made.adf"))
    assert {str(node).partition("made.adf/")[2]: node.read(10**6) for node, _ in files} == ON_DISK


@pytest.mark.lha
def test_disks_and_archives_are_found_inside_one_another_whatever_their_names(tmp_path, disk):
    nested = zipped({"one": gzip.compress(disk), "more/two": lha({"x": zipped({"Other/2": TINY}), "y": disk})})
    assert search(tmp_path, nested) == (["Other", "Tiny", "Tiny"], "")
    assert [font.name for font in fonts.find(tmp_path)] == ["Other", "Tiny", "Tiny"]


def test_the_original_and_a_system_font_can_lie_on_a_disk_in_a_zip(tmp_path, home, minefield):
    game = {"Games/Minefield/Fonts/Minefield/11": size_file(ONLY_1_AND_3)}
    source = lay_out(tmp_path, {"a.zip": zipped({"a.adf": disk_image(tmp_path, game)})}) / "a.zip"
    Original(home).adopt(source, lambda warning: None)
    assert Original(home).has_font
    assert minefield(system_font=str(source)).bench.look.font.height == ONLY_1_AND_3.height


@pytest.mark.parametrize(
    ("name", "offset", "value", "cause"),
    [
        (b"big", 496, None, "go round in a circle"),
        (b"big", 496, 2**31, "lies outside the disk"),
        (b"big", 324, 2**32 - 1, "claims to be larger"),
        (b"big", 308, 1, "lies outside the disk"),
        (b"Fonts", 40, None, "go round in a circle"),
    ],
)
def test_a_loop_or_a_lie_on_a_disk_costs_only_itself(tmp_path, disk, name, offset, value, cause):
    block = header_of(disk, name)
    names, problems = search(tmp_path, with_long(disk, block, offset, value or block))
    assert (names, cause in problems) == (["Tiny"], True)


def test_the_entries_behind_a_header_with_a_wrong_checksum_are_still_read(tmp_path):
    disk = disk_image(tmp_path, {"Aa.2": TINY, "Dz.2": TINY})
    first, second = (header_of(disk, name) for name in (b"Aa.2", b"Dz.2"))
    leader = first if struct.unpack_from(">I", disk, 512 * first + 496) == (second,) else second
    assert struct.unpack_from(">I", disk, 512 * leader + 496) == (first + second - leader,)
    changed = bytearray(disk)
    changed[512 * leader + 20] ^= 1
    names, problems = search(tmp_path, changed)
    assert (len(names), problems.count("is damaged")) == (1, 1)


@pytest.mark.lha
@pytest.mark.parametrize(
    "raw", ["Väinö".encode("latin-1"), "Väinö".encode(), unicodedata.normalize("NFD", "Väinö").encode()]
)
def test_an_accented_name_is_found_however_it_was_packed_or_unpacked(tmp_path, raw):
    stand_in, listing = "Q" * len(raw), contents_file("Väinö/2")
    lay_out(tmp_path, {"a": zipped({"a.font": listing, f"{stand_in}/2": TINY}).replace(stand_in.encode(), raw)})
    lay_out(tmp_path, {"b": lha({"a.font": listing, f"{raw.decode('latin-1')}/2": TINY})})
    if takes_any_bytes := sys.platform == "linux":
        lay_out(tmp_path, {"c/a.font": listing, f"c/{os.fsdecode(raw)}/2": TINY})
    problems = []
    names = [unicodedata.normalize("NFC", font.name) for font in fonts.find(tmp_path, report=problems.append)]
    assert names == ["Väinö"] * (2 + takes_any_bytes)
    assert not [problem for problem in problems if "missing" in problem.cause]


@pytest.mark.parametrize("paths", [("A/2", "./A/2"), ("A/2", "A/2/2"), ("A/2", "A")])
def test_an_entry_that_an_earlier_one_hides_is_not_lost_in_silence(tmp_path, paths):
    names, problems = search(tmp_path, zipped(dict.fromkeys(paths, TINY)))
    assert (names, "has the name of an earlier entry" in problems) == (["A"], True)


def test_no_name_becomes_a_device_of_windows():
    names = ["aux", "COM1", "Con.x", "nul .a", "Console", "Com10"]
    assert list(map(safe_name, names)) == ["_aux", "_COM1", "_Con.x", "_nul .a", "Console", "Com10"]


def test_many_contents_files_of_one_folder_list_it_once(tmp_path, monkeypatch):
    for name in "abc":
        lay_out(tmp_path, {f"{name}.font": contents_file(f"{name}/2"), f"{name}/2": TINY})
    listed, list_folder = [], FileSystemNode._list_children
    monkeypatch.setattr(FileSystemNode, "_list_children", lambda node: listed.append(node.path) or list_folder(node))
    assert [font.name for font in fonts.find(*sorted(tmp_path.glob("*.font")))] == ["a", "b", "c"]
    assert listed.count(tmp_path) == 1


@pytest.mark.parametrize("inputs", [".", "*.font"])
def test_the_progress_keeps_step_with_the_fonts(tmp_path, inputs):
    for name in "abcd":
        lay_out(tmp_path, {f"{name}.font": contents_file(f"{name}/2"), f"{name}/2": TINY})
    shares, paths = [], [tmp_path] if inputs == "." else sorted(tmp_path.glob(inputs))
    assert [shares[-1] for _ in fonts.find(*paths, progress=shares.append)] == [0, 0.25, 0.5, 0.75]


def test_the_bar_comes_back_under_each_line_of_output(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("retro_minefield.commands.progress._SECONDS_BEFORE_FIRST_DRAW", 0)
    run = ConversionRun(Parser("convert", "", ""))
    run.show(0.5)
    run.say("a font")
    assert capsys.readouterr().err.endswith("50%")


def test_an_extension_chain_that_loops_ends(tmp_path, disk):
    (extension,) = struct.unpack_from(">I", disk, 512 * header_of(disk, b"big") + 504)
    (tmp_path / "a").write_bytes(with_long(with_long(disk, extension, 504, extension), extension, 8, 0))
    (big,) = (node for node, _ in Explorer(pytest.fail).files(FileSystemNode(tmp_path / "a")) if node.name == "big")
    with pytest.raises(fonts.FormatError, match="its blocks end early"):
        big.read(10**6)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda disk: disk[:400_000], "cut short"),
        (lambda disk: disk[:4] + bytes(len(disk) - 4), "no AmigaDOS file system"),
        (lambda disk: b"DOS\7" + disk[4:], "long file names"),
        (lambda disk: gzip.compress(disk)[:-900], "cut short"),
        (lambda disk: gzip.compress(disk + bytes(50_000_000)), "larger than the limit"),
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
    assert (names, cause in problems) == ([], True)


@pytest.mark.lha
def test_a_bomb_is_refused_by_what_it_claims_and_costs_only_itself(tmp_path):
    bomb = bytearray(zipped(dict.fromkeys("abc", b"x")))
    for at in (index for index in range(len(bomb)) if bomb.startswith(b"PK\1\2", index)):
        struct.pack_into("<I", bomb, at + 24, 100 * 2**20)
    names, problems = search(tmp_path, zipped({"a bomb": bytes(bomb), "sound": lha(FAMILY)}))
    assert (names, "a bomb: it would unpack to more than the limit" in problems) == (["Tiny"], True)


@pytest.mark.parametrize("count", [60, pytest.param(600, marks=pytest.mark.slow)])
def test_damaged_disks_archives_fonts_and_pictures_are_read_or_refused(tmp_path, count):
    refused = fuzz_converters(tmp_path, count, seed=1)
    assert count // 6 < refused < count

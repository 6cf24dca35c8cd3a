"""Tests of `convert-font` with `--aspect`, `--name`, `--list` and `--format amiga`, and of its messages."""

from pathlib import Path

import pytest

from retro_minefield import fonts
from retro_minefield.files.bundled import DATA
from retro_minefield.fonts.diskfont import read_contents_file
from tests.fonts.builders import lay_out, size_file, tiny_font

PREFIX = "retro-minefield convert-font: "
SPACED = tiny_font().with_space()
"""A font that converts without any remark."""
PLAIN = size_file(SPACED)
TALL = size_file(SPACED._replace(pixel_aspect=(1, 2)))
WIDE = size_file(SPACED._replace(pixel_aspect=(2, 1)))


@pytest.fixture
def convert(run):
    """Return a function that writes some files into the folder `in`, and converts that folder into `out`."""

    def convert_files(files, *arguments):
        return run("convert-font", lay_out(Path("in"), files), "-o", "out", *arguments)

    return convert_files


def test_aspect_gives_each_font_the_shape_that_its_flags_say(convert):
    status, _, err = convert({"Plain/2": PLAIN, "Tall/2": TALL, "Wide/2": WIDE}, "--aspect", "--scale", "3x3")
    assert status == 0
    assert "--aspect" not in err
    assert fonts.load("out/Plain-2.fnt").measure("A") == (6, 6)
    assert fonts.load("out/Tall-2.fnt").measure("A") == (6, 12)
    assert fonts.load("out/Wide-2.fnt").measure("A") == (12, 6)


@pytest.mark.parametrize(
    ("data", "arguments", "hint_count"),
    [
        (TALL, [], 1),
        (TALL, ["--scale", "2x2"], 1),
        (TALL, ["--scale", "1x2"], 0),
        (TALL, ["--format", "amiga"], 0),
        (PLAIN, [], 0),
    ],
    ids=["tall", "enlarged", "stretched by hand", "back to the Amiga", "square"],
)
def test_a_run_gets_one_hint_if_fonts_come_out_in_the_wrong_shape(convert, data, arguments, hint_count):
    assert convert({"One/2": data, "Two/2": data}, *arguments).err.count("--aspect") == hint_count


def test_name_renames_the_font_and_its_files(convert):
    assert convert({"Tiny/2": PLAIN}, "--name", "My Font", "--format", "bmfont,amiga").status == 0
    assert 'face="My Font"' in Path("out/My Font-2.fnt").read_text()
    assert fonts.load("out/My Font.font").name == "My Font"


def test_a_suffix_stands_alone_only_after_a_file_of_the_same_stem(convert):
    out = convert({"Tiny/2": PLAIN}, "--format", "bmfont,amiga,bdf").out
    assert f"Tiny-2.fnt and .png and Tiny.font and {Path('Tiny/2')} and Tiny-2.bdf (" in out


@pytest.mark.parametrize("head", [b"\x00\x01\x00\x00\x00\x0b", b"OTTO", b"wOF2"], ids=["ttf", "otf", "woff2"])
def test_a_modern_font_is_refused_with_the_kinds_that_can_be_read(run, head):
    Path("modern").write_bytes(head + bytes(100))
    status, _, err = run("convert-font", "modern", "-o", "out")
    assert status == 1
    assert "a TrueType, OpenType or web font; only Amiga fonts, BDF and atlases can be read" in err


def test_the_help_gives_the_defaults_and_examples_under_the_name_of_the_command(run):
    words = " ".join(run("convert-font", "--help").out.split())
    assert "bmfont by default" in words
    assert "Latin-1 by default" in words
    assert "retro-minefield convert-font edited.bdf -o Fonts --format amiga" in words


def test_a_name_never_leads_out_of_the_output_folder(convert):
    assert convert({"Tiny/2": PLAIN}, "--name", "../up", "--format", "bdf,amiga").status == 0
    assert sorted(path.name for path in Path().iterdir()) == ["in", "out"]


def test_an_empty_name_is_a_wrong_argument(convert):
    assert convert({"Tiny/2": PLAIN}, "--name", " ").status == 2


def test_list_describes_each_font_and_writes_nothing(run):
    status, out, err = run("convert-font", "--list", DATA / "fonts" / "System.font", "-o", "out")
    assert status == 0
    assert out == f"{DATA / 'fonts/System/8'}: System (8 rows, codes 32 to 255, fixed width, tall pixels)\n"
    assert not err
    assert not list(Path().iterdir())


def test_only_list_works_without_an_output_folder(run):
    path = DATA / "fonts" / "System.font"
    assert run("convert-font", path, "--list").status == 0
    status, _, err = run("convert-font", path)
    assert status == 2
    assert "-o DIR" in err


def test_remarks_differ_from_failures_and_a_long_run_ends_with_totals(convert):
    status, _, err = convert({"Cut/2": PLAIN[:90], "Good/2": PLAIN, "Tight/2": size_file(), "readme": b"hello"})
    failure, *remarks, totals = (line.removeprefix(PREFIX) for line in err.splitlines())
    assert status == 1
    assert failure.startswith(f"{Path('in/Cut/2')}: cut short")
    assert len(remarks) == 3
    assert all(remark.startswith("note: ") for remark in remarks)
    assert totals == "converted 2 fonts, with 1 failure and 1 note on single files"


def test_a_failed_write_names_the_file(convert):
    Path("out/Tiny-2.png").mkdir(parents=True)
    assert f"cannot write to {Path('out/Tiny-2.png')}: is a directory" in convert({"Tiny/2": PLAIN}).err


def test_a_failed_save_names_the_real_file_and_not_the_temporary_file(tmp_path):
    path = tmp_path / "missing" / "System.bdf"
    with pytest.raises(FileNotFoundError) as raised:
        fonts.load(DATA / "fonts" / "System.font").save(path)
    assert str(raised.value).endswith(f": {str(path)!r}")


def test_the_sizes_of_a_family_share_a_contents_file_across_runs(convert):
    files = {"Tiny/2": PLAIN, "Tiny/4": size_file(SPACED.scaled(2, 2))}
    assert convert(files, "--format", "amiga", "--scale", "3x3").status == 0
    assert f"-> {Path('out/Tiny.font')} and {Path('Tiny/2')} (" in convert(files, "--format", "amiga").out
    assert read_contents_file(Path("out/Tiny.font").read_bytes()) == ["Tiny/2", "Tiny/4", "Tiny/6", "Tiny/12"]
    assert [font.height for font in fonts.find("out/Tiny.font")] == [2, 4, 6, 12]


def test_two_amiga_fonts_of_one_name_height_and_style_both_survive(convert):
    assert convert({"a/Tiny/2": PLAIN, "b/tiny/2": TALL}, "--format", "amiga").status == 0
    assert sorted(font.pixel_aspect for font in fonts.find("out")) == [(1, 1), (1, 2)]


def test_a_name_that_an_amiga_does_not_allow_is_changed_with_a_remark(convert):
    assert "so it is named Shrift" in convert({"Шрифт/2": PLAIN}, "--format", "amiga").err
    assert fonts.load("out/Shrift.font").height == 2


def test_an_amiga_font_never_replaces_an_input(run):
    lay_out(Path("in"), {"Tiny/2": PLAIN, "Tiny/4": TALL})
    status, _, err = run("convert-font", "in", "-o", "in", "--format", "amiga", "--scale", "2x2")
    assert status == 1
    assert "among the inputs" in err
    assert Path("in/Tiny/4").read_bytes() == TALL

"""Tests of the `convert-font` and `convert-picture` commands.

An Amiga font is a contents file, such as `Tiny.font`, which lists a size file for each size, such as `Tiny/2`.
"""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from PIL import Image

from retro_minefield.files.bundled import DATA
from retro_minefield.files.errors import FormatError
from retro_minefield.fonts.bmfont import load_atlas
from retro_minefield.fonts.search import load_game_font
from tests.corpus import CORPUS, needs_corpus
from tests.desktop import ROOT
from tests.fonts.builders import (
    FAMILY,
    TINY,
    Offset,
    contents_file,
    lay_out,
    lha,
    mutations,
    patched,
    rows_of,
    size_file,
    tiny_font,
)

OTHER = size_file(tiny_font(("..", ".#")))
"""A size file that differs from `TINY` in its letter A."""

TAGGED_FILE_ID = b"\x0f\x02"


def written_names():
    """Return the sorted names of the files in the output folder."""
    return sorted(path.name for path in Path("out").glob("*"))


@pytest.fixture
def convert(run):
    """Return a function that writes the given files and then runs `convert-font`, with `out` as the output folder."""

    def convert_files(files, *arguments):
        lay_out(Path(), files)
        return run("convert-font", *arguments, "-o", "out")

    return convert_files


def test_the_tool_writes_white_ink_and_a_bmfont_description(tmp_path):
    command = [sys.executable, ROOT / "tools" / "convert_font.py", DATA / "fonts" / "Minefield.font", "-o", "out"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert len(result.stdout.splitlines()) == 1
    lines = (tmp_path / "out" / "Minefield-11.fnt").read_text().splitlines()
    assert lines[1].startswith("common lineHeight=11 base=9 ")
    assert lines[2:4] == ['page id=0 file="Minefield-11.png"', "chars count=225"]
    assert [line.split()[1] for line in lines[4:]] == [f"id={code}" for code in (-1, *range(32, 256))]
    with Image.open(tmp_path / "out" / "Minefield-11.png") as page:
        assert {colour for _, colour in page.getcolors()} == {(255, 255, 255, 0), (255, 255, 255, 255)}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("Fonts", "Tiny"),
        ("Fonts/Tiny.font", "Tiny"),
        ("Fonts/TINY/2F", "TINY"),
        pytest.param("a.bin", "Tiny", marks=pytest.mark.lha),
    ],
)
def test_every_kind_of_input_is_told_by_content(convert, source, name):
    status, out, err = convert({**FAMILY, "a.bin": lha(FAMILY)}, source)
    assert status == 0
    assert len(out.splitlines()) == 1
    assert err.endswith(": it has no space, so it is given one 1 pixel wide\n")
    assert load_atlas(Path(f"out/{name}-2.fnt")) == tiny_font().with_space()


def test_misleading_names_do_not_mislead(convert):
    assert convert({"Tiny/x.font": TINY, "11": contents_file("Tiny/x.font")}, "11").status == 0
    assert written_names() == ["Tiny-2.fnt", "Tiny-2.png"]


def test_dead_and_repeated_entries_of_a_tagged_contents_file_do_not_stop_its_font(convert):
    listing = contents_file("a/9", "a/2", "A/2", "a/2", file_id=TAGGED_FILE_ID) + bytes(12)
    status, out, err = convert({"a.font": listing, "a/2": TINY}, "a.font")
    assert status == 0
    assert len(out.splitlines()) == 1
    assert "a.font: lists a/9, which is missing" in err


def test_two_inputs_never_overwrite_each_other_and_one_is_not_written_twice(convert):
    assert convert({"x/Tiny/2": TINY, "y/tiny/2": OTHER}, "x", "y", "x/Tiny/2").status == 0
    assert written_names() == ["Tiny-2.fnt", "Tiny-2.png", "contact-sheet.html", "tiny-2-2.fnt", "tiny-2-2.png"]
    assert load_atlas(Path("out/tiny-2-2.fnt")) != load_atlas(Path("out/Tiny-2.fnt"))


def test_one_bad_font_is_reported_and_the_rest_are_converted(convert):
    status, _, err = convert(
        {
            **FAMILY,
            "Fonts/Cut/8": TINY[:90],
            "Fonts/readme": b"hello",
            "Fonts/a.info": b"\xe3\x10",
            "Fonts/more": b"hi",
        },
        "Fonts",
    )
    assert status == 1
    assert written_names() == ["Tiny-2.fnt", "Tiny-2.png"]
    assert f"{Path('Fonts/Cut/8')}: cut short" in err
    assert err.endswith("skipped 3 files: not an Amiga font (2), a Workbench icon (1)\n")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x0f\x03\0\0", "an outline font"),
        (b"DMS!", "a DiskMasher archive"),
        (patched(TINY, Offset.FILE_ID, ">H", 1), "an Amiga program"),
        (b"\xe3\x10\0\1", "a Workbench icon"),
        (TINY[:-60], "cut short"),
        (contents_file("a/1")[:99], "cut short"),
        (contents_file("a/1"), "lists a/1, which is missing"),
        (b"", "an empty file"),
        pytest.param(lha({"readme": b"hi"}), "holds no Amiga font", marks=pytest.mark.lha),
        pytest.param(lha(FAMILY)[:12], "a damaged or empty .lha", marks=pytest.mark.lha),
        (TINY + bytes(5_000_000), "larger than the limit of 4 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_converted_gets_a_line_and_no_output(convert, data, cause):
    status, out, err = convert({"thing": data}, "thing")
    assert status == 1
    assert out == ""
    assert written_names() == []
    assert f"thing: {cause}" in err


@pytest.mark.parametrize("path", ["../secret/2", "/secret/2", "a//secret/2", "SYS:secret/2", "..\\secret\\2"])
def test_a_listed_path_never_leaves_its_folder(convert, path):
    status, _, err = convert({"Fonts/a.font": contents_file(path), "secret/2": TINY}, "Fonts/a.font")
    assert status == 1
    assert written_names() == []
    assert "leads outside" in err


def test_a_link_never_leaves_its_folder_or_loops(convert):
    lay_out(Path(), {"Fonts/a.font": contents_file("a/2"), "secret/2": TINY})
    Path("Fonts/a").symlink_to("../secret")
    Path("Fonts/loop").symlink_to(".")
    assert convert({}, "Fonts").status == 1
    assert written_names() == []


@pytest.mark.lha
def test_a_path_in_an_archive_never_leaves_it(convert, tmp_path):
    status, _, err = convert({"a.lha": lha({"SYS:c/2": TINY, '../../q"t/2': OTHER})}, "a.lha")
    assert status == 1
    assert "SYS:c/2 leads outside" in err.replace("sys:", "SYS:")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.lha", "out", "q_t-2.fnt", "q_t-2.png"]
    assert not list(tmp_path.parent.glob("q*"))


@pytest.mark.lha
def test_a_changed_byte_in_an_archive_is_noticed(convert):
    archive = bytearray(lha({"a/2": TINY}))
    inside_the_font = -70
    archive[inside_the_font] ^= 1
    assert "a.lha/a/2: damaged in the archive" in convert({"a.lha": archive}, "a.lha").err


def test_without_the_lha_extra_it_says_how_to_install_it(convert, monkeypatch):
    monkeypatch.setitem(sys.modules, "pylhasa", None)
    status, _, err = convert({"a.lha": lha(FAMILY)}, "a.lha")
    assert status == 1
    assert "-m pip install" in err
    assert "pylhasa" in err


@pytest.mark.slow
@pytest.mark.lha
@settings(max_examples=300)
@given(mutations(lha(FAMILY)))
def test_a_mutated_archive_is_a_font_or_our_own_error(tmp_path, data):
    (tmp_path / "a.lha").write_bytes(data)
    with suppress(FormatError):
        assert load_game_font(tmp_path / "a.lha")[1] == tiny_font()


def test_the_scale_applies_to_the_font_and_to_its_preview(convert):
    assert convert(FAMILY, "Fonts", "--scale", "1x2", "--preview", "AB").status == 0
    font = load_atlas(Path("out/Tiny-2.fnt"))
    assert font.height == 4
    assert font.baseline == 1
    with Image.open("out/Tiny-2-preview.png") as preview:
        ink = preview.point(lambda grey: 255 - grey)
    expected = ["#.###", "#.###", "###.#", "###.#"]
    assert rows_of(ink.crop(ink.getbbox())) == expected
    assert rows_of(font.render("AB")) == expected


def test_a_font_is_written_whole_or_not_at_all(convert):
    Path("out/Tiny-2.fnt").mkdir(parents=True)
    status, _, err = convert(FAMILY, "Fonts")
    assert status == 1
    assert written_names() == ["Tiny-2.fnt"]
    assert "cannot write" in err


@pytest.mark.slow
@needs_corpus
def test_the_whole_corpus_converts_except_its_outline_fonts(convert):
    status, out, err = convert({}, CORPUS / "fonts")
    assert status == 1
    assert len(out.splitlines()) == 103
    assert len(written_names()) == 207
    assert err.count("an outline font") == 2
    assert "WebBold-14.fnt" in written_names()


@pytest.mark.lha
@needs_corpus
def test_a_real_archive_converts_to_the_same_font_as_its_unpacked_file(convert):
    assert convert({}, CORPUS / "lha" / "wbfont.lha").status == 0
    assert load_atlas(Path("out/wbfont_prop-8.fnt")) == load_game_font(CORPUS / "fonts/wbfont/wbfont_prop/8")[1]


def test_convert_picture_keeps_the_files_own_size(run):
    assert run("convert-picture", DATA / "pics" / "Minefield.pic", "-o", "a.png").status == 0
    with Image.open("a.png") as picture:
        assert picture.size == (640, 256)


def test_convert_picture_names_the_file_and_the_cause_and_writes_nothing(run):
    Path("thing").write_bytes(TINY)
    status, out, err = run("convert-picture", "thing", "-o", "a.png")
    assert status == 1
    assert out == ""
    assert err == "retro-minefield convert-picture: thing: not an IFF picture\n"
    assert not Path("a.png").exists()


def test_a_file_that_lies_flat_keeps_its_name(convert):
    convert({"dump/Diamond.12": TINY, "dump/opal2": TINY, "dump/Ruby/8b": TINY}, "dump")
    assert [name for name in written_names() if name.endswith("fnt")] == ["Diamond-2.fnt", "Ruby-2.fnt", "opal-2.fnt"]


def test_each_format_is_written_under_one_name_at_the_scale(convert):
    assert convert(FAMILY, "Fonts", "--format", "bdf,woff2,TTF", "--scale", "1x2").status == 0
    assert written_names() == ["Tiny-2.bdf", "Tiny-2.ttf", "Tiny-2.woff2"]
    assert "SIZE 4 72 72" in Path("out/Tiny-2.bdf").read_text()


@pytest.mark.parametrize(("option", "value"), [("--format", "otf"), ("--encoding", "utf-8"), ("--encoding", "rot13")])
def test_an_unknown_format_or_encoding_is_a_wrong_argument(convert, option, value):
    status, _, err = convert(FAMILY, "Fonts", option, value)
    assert status == 2
    assert value in err
    assert written_names() == []


def test_without_the_ttf_extra_it_says_once_how_to_get_it(convert, monkeypatch):
    monkeypatch.setattr("retro_minefield.fonts.library.find_spec", lambda name: None)
    status, _, err = convert(FAMILY, "Fonts", "--format", "ttf")
    assert status == 1
    assert len(err.splitlines()) == 1
    assert " fonttools brotli`" in err


@pytest.mark.lha
def test_a_name_stays_text_in_every_file_page_and_line(convert):
    name = '<script>&"\x1b[2J\nENDFONT\x85\xe4'
    status, out, err = convert({"a.lha": lha({f"{name}/2": TINY, "b/2": TINY})}, "a.lha", "--format", "bmfont,bdf,ttf")
    assert status == 0
    assert "\x1b" not in out + err
    assert len(out.splitlines()) == 2
    page = Path("out/contact-sheet.html").read_text("utf-8")
    bdf, _ = sorted(Path("out").glob("*.bdf"))
    description, _ = sorted(Path("out").glob("*.fnt"))
    assert "&lt;script&gt;&amp;&quot;" in page
    assert page.count("<script") == 1  # The page's own script, which filters the fonts.
    assert page.count("<article") == 2
    assert bdf.read_text("ascii").splitlines().count("ENDFONT") == 1
    assert load_atlas(description) == tiny_font().with_space()


def test_the_script_shows_its_help_without_pillow_and_says_how_to_get_that(tmp_path):
    for folder in ("retro_minefield", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    # With -S and -I, Python sees no installed package, and so no Pillow.
    command = [sys._base_executable, "-S", "-I", tmp_path / "tools" / "convert_font.py"]

    def run_script(*arguments):
        return subprocess.run([*command, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False)

    helped = run_script("--help")
    tried = run_script(DATA / "fonts", "-o", "out")
    assert helped.returncode == 0
    assert "--format" in helped.stdout
    assert tried.returncode == 1
    assert f"-m venv {tmp_path / '.venv'} && " in tried.stderr


@pytest.mark.lha
def test_pictures_in_folders_and_archives_go_to_a_folder_and_overwrite_no_original(run):
    picture = (DATA / "pics" / "Minefield.pic").read_bytes()
    lay_out(Path(), {"in/a.png": picture, "in/b.lha": lha({"a.iff": picture, "cut": picture[:999], "readme": b"hi"})})
    status, out, err = run("convert-picture", "in", "-o", "in", "--aspect")
    assert status == 1
    assert out.count("(640x512)") == 2
    assert "b.lha/cut: damaged" in err
    assert "skipped 1 file" in err
    assert sorted(path.name for path in Path("in").glob("*.png")) == ["a-2.png", "a-3.png", "a.png"]
    assert Path("in/a.png").read_bytes() == picture
    assert run("convert-picture", "in", "-o", "one.png").status == 2

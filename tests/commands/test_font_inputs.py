"""Tests of what `convert-font` takes besides Amiga fonts, and of how it treats the copies that it made itself."""

from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from retro_minefield import fonts
from tests.corpus import CORPUS, needs_corpus
from tests.fonts.builders import TINY, lay_out, size_file, tiny_font, zipped

OTHER = size_file(tiny_font(("..", ".#")))


@pytest.fixture
def convert(run):
    """Return a function that runs `convert-font`, in a folder that holds the size file `in/Tiny/2`."""
    lay_out(Path(), {"in/Tiny/2": TINY})
    return lambda arguments: run("convert-font", *arguments.split())


def contents_of(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def save_sheet(name):
    picture = Image.new("1", (4, 2))
    picture.putpixel((2, 1), 1)
    picture.save(name)


@pytest.mark.parametrize("source", ["made/Tiny-2.bdf", "made/Tiny-2.fnt", "made/Tiny-2.png", "made", "made.zip"])
def test_a_converted_font_converts_to_the_same_files(convert, source):
    convert("in -o made --format bdf,bmfont")
    Path("made.zip").write_bytes(zipped(contents_of("made")))
    assert convert(f"{source} -o again --format bdf,bmfont").status == 0
    assert contents_of("again") == contents_of("made")


@pytest.mark.parametrize("options", ["-o in", "-o in/Atlases", "-o in --scale 2x2"])
def test_a_second_run_into_the_input_folder_gives_the_same_fonts(convert, options):
    lay_out(Path(), {"in/Tiny/2b": OTHER})
    first = convert(f"in {options} --format bdf,bmfont")
    second = convert(f"in {options} --format bdf,bmfont")
    assert second.status == 0
    assert second.out == first.out
    assert "skipped" in second.err
    assert "a converted copy (4)" in second.err


def test_a_renamed_copy_is_skipped_unless_it_is_named_but_another_font_is_found(convert):
    font = fonts.load("in")
    font.save("in/copy.bdf")
    font.name = "Else"
    font.save("in/else.fnt")
    assert [font.name for font in fonts.find("in")] == ["Tiny", "Else"]
    assert [font.name for font in fonts.find("in", "in/copy.bdf")] == ["Tiny", "Tiny", "Else"]


@pytest.mark.parametrize(
    "arguments",
    [
        "made/Tiny-2.bdf --format bdf",
        "made/Tiny-2.fnt",
        "made/Tiny-2.png",
        "made --format bdf",
        "made/renamed.fnt",
    ],
)
def test_an_input_is_never_replaced(convert, arguments):
    convert("in -o made --format bdf,bmfont")
    Path("made/renamed.fnt").write_bytes(Path("made/Tiny-2.fnt").read_bytes())
    before = contents_of("made")
    status, _, err = convert(f"{arguments} -o made --scale 2x1")
    assert status == 1
    assert "which is among the inputs" in err
    assert contents_of("made") == before


def test_an_input_that_the_run_has_not_reached_is_not_replaced(convert):
    convert("in -o made --format bdf --scale 2x1")
    before = Path("made/Tiny-2.bdf").read_bytes()
    assert convert("in made/Tiny-2.bdf -o made --format bdf").status == 1
    assert Path("made/Tiny-2.bdf").read_bytes() == before


def test_the_atlas_of_an_edited_bdf_is_made_again_in_its_folder(convert):
    convert("in -o made --format bdf")
    convert("made -o made")
    fonts.load("in").scaled(2, 1).save("made/Tiny-2.bdf")
    assert convert("made -o made").status == 0
    assert fonts.load("made/Tiny-2.fnt").measure("A") == (4, 2)


def test_a_picture_needs_a_grid(convert):
    save_sheet("demo.png")
    status, _, err = convert("demo.png -o out")
    assert status == 1
    assert "--grid" in err
    assert convert("demo.png -o out --grid 1x2+0+0 --chars AB --gap 1 --columns 2 --format bdf").status == 0
    assert fonts.load("out/demo-2.bdf").render("AB").getbbox() == (1, 1, 2, 2)


def test_a_grid_needs_a_picture(convert):
    status, _, err = convert("in/Tiny/2 -o out --grid 2x2 --chars A")
    assert status == 1
    assert "not an IFF or PNG picture" in err


@pytest.mark.parametrize(
    "options",
    [
        "--grid 8x8",
        "--chars A",
        "--gap 0",
        "--grid 8 --chars A",
        "--grid 0x8 --chars A",
    ],
)
def test_a_wrong_grid_is_a_wrong_argument(convert, options):
    assert convert(f"in -o out {options}").status == 2


def installed_names(path):
    """Return the family's name and the PostScript name of a TrueType font."""
    with TTFont(path) as font:
        return font["name"].getDebugName(1), font["name"].getDebugName(6)


def test_two_fonts_of_one_name_and_height_get_two_names_inside(convert):
    lay_out(Path(), {"in/Tiny/3": OTHER})
    assert "named Tiny-2" in convert("in -o out --format ttf,bdf").err
    first_family, first_postscript_name = installed_names("out/Tiny-2.ttf")
    second_family, second_postscript_name = installed_names("out/Tiny-2-2.ttf")
    assert first_family == "Tiny 2"
    assert second_family == "Tiny-2 2"
    assert first_postscript_name != second_postscript_name
    assert fonts.load("out/Tiny-2-2.bdf").name == "Tiny-2"


@needs_corpus
@pytest.mark.slow
def test_both_sizes_of_monaco_can_be_installed(run):
    run("convert-font", str(CORPUS / "more/collections/Monaco"), "-o", "out", "--format", "ttf")
    assert installed_names("out/Monaco-11.ttf")[0] == "Monaco 11"
    assert installed_names("out/Monaco-11-2.ttf")[0] == "Monaco-2 11"

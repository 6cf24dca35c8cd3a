"""A path may lead into an archive, so that one file of it can be converted."""

from pathlib import Path

import pytest

from retro_minefield import fonts
from tests.fonts.builders import TINY, zipped

INNER = {"Fonts/Ann/2": TINY, "Fonts/Bob/2": TINY, "Other/Cy/2": TINY}


@pytest.fixture(autouse=True)
def archive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("all.zip").write_bytes(zipped({**INNER, "more.zip": zipped({"Di/2": TINY})}))


def names_in(path):
    return sorted(font.name for font in fonts.find(path))


def test_every_source_that_a_search_gives_can_be_loaded_alone():
    found = {font.source: font.name for font in fonts.find("all.zip")}
    assert len(found) == 4
    assert {source: fonts.load(source).name for source in found} == found


@pytest.mark.parametrize(
    ("path", "names"), [("all.zip/Fonts", ["Ann", "Bob"]), ("all.zip/FONTS/bob", ["Bob"]), ("all.zip/more.zip", ["Di"])]
)
def test_a_folder_or_an_archive_inside_gives_only_its_own_fonts(path, names):
    assert names_in(path) == names


def test_only_the_named_font_is_written(run):
    assert run("convert-font", "all.zip/Fonts/Bob/2", "-o", "out").status == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["Bob-2.fnt", "Bob-2.png"]


def test_naming_one_font_does_not_hide_the_rest_of_its_archive(run):
    assert run("convert-font", "all.zip/Fonts/Bob/2", "all.zip", "-o", "out").status == 0
    assert sorted(path.stem for path in Path("out").glob("*.fnt")) == ["Ann-2", "Bob-2", "Cy-2", "Di-2"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [("all.zip/Fonts/Eve/2", "Fonts does not hold Eve"), ("all.zip/Fonts/Ann/2/3", "2 does not hold 3")],
)
def test_a_wrong_path_names_the_part_that_is_missing(path, cause):
    with pytest.raises(fonts.FormatError, match=cause):
        fonts.load(path)

"""Tests of `--original`, which takes the font and the picture from a player's copy of the 1993 game.

There is no copy of that game to test with, so other files stand in under its names.
"""

from pathlib import Path

import pytest
from PIL import Image

from retro_minefield.pictures.ilbm import read_ilbm, write_ilbm
from retro_minefield.screen.text import bundled_font
from tests.commands.results import SILENT_SUCCESS
from tests.corpus import CORPUS, needs_corpus
from tests.fonts.builders import ONLY_1_AND_3, lay_out, lha, rows_of, size_file

PICTURE_COLOUR = (9, 99, 199)
GAME_FILES = {
    "MINEFIELD/fonts/minefield/11": size_file(ONLY_1_AND_3),
    "MINEFIELD/minefield.PIC": write_ilbm(Image.new("L", (640, 200), 1), [(0, 0, 0), PICTURE_COLOUR], 0, (1, 2)),
}


def adopt(run, source):
    """Run the game with `--original`, taking a screenshot so that no window opens."""
    return run("--original", source, "--screenshot", "a.png")


@pytest.mark.parametrize("source", ["old", "old/MINEFIELD", pytest.param("old.lha", marks=pytest.mark.lha)])
def test_its_font_is_remembered_with_our_glyphs_for_those_it_lacks(run, minefield, source):
    lay_out(Path("old"), GAME_FILES)
    Path("old.lha").write_bytes(lha(GAME_FILES))
    assert adopt(run, source) == SILENT_SUCCESS
    font = minefield().field.tiles.font
    ours = bundled_font("Minefield-11")
    assert rows_of(font.render("13"))[7:9] == ["#.##", "#..#"]
    assert font.render("2X") == ours.render("2X")


def test_the_tutorial_shows_its_picture_and_prefs_switches_back(run, minefield):
    adopt(run, lay_out(Path("old"), GAME_FILES))
    play = minefield()
    play.key("f1")
    play.click("Picture")
    assert play.frame().picture().convert("RGB").getpixel((320, 128)) == PICTURE_COLOUR
    play.click()
    play.key("escape")
    play.shortcut("p")
    play.click("From 1993")
    play.click("Save")
    assert minefield().field.tiles.font is bundled_font("Minefield-11")


@needs_corpus
def test_real_amiga_files_under_its_names_are_adopted(run, minefield):
    picture = (CORPUS / "ilbm/amos/editor.AMOS4c.iff").read_bytes()
    files = {"Fonts/Minefield/11": (CORPUS / "fonts/aros/XEN/11").read_bytes(), "Minefield.pic": picture}
    assert adopt(run, lay_out(Path("old"), files)) == SILENT_SUCCESS
    play = minefield()
    assert play.field.tiles.font.width("8") == 7
    play.key("f1")
    play.click("Picture")
    assert play.frame().picture().convert("RGB") == read_ilbm(picture).convert("RGB")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"readme": b""}, "has no Fonts/Minefield/11"),
        ({"Fonts/Minefield/11": size_file()[:99]}, "cut short"),
        ({"Fonts/Minefield/11": size_file(ONLY_1_AND_3.scaled(1, 9))}, "too large for a square"),
    ],
)
def test_without_a_usable_font_nothing_changes(run, home, files, cause):
    status, _, err = adopt(run, lay_out(Path("old"), files))
    assert status == 1
    assert not home.exists()
    assert cause in err


def test_without_a_usable_picture_the_font_is_still_used(run, minefield):
    status, _, err = adopt(run, lay_out(Path("old"), {**GAME_FILES, "MINEFIELD/minefield.PIC": b"PP20"}))
    assert status == 0
    assert minefield().app.prefs.original
    assert "PowerPacker" in err


def test_a_deleted_copy_falls_back_with_a_requester(run, minefield, home):
    adopt(run, lay_out(Path("old"), GAME_FILES))
    (home / "original" / "Minefield-11.png").unlink()
    assert "--original again" in minefield().words

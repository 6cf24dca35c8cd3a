"""The player's own font for Minefield's squares and counters, from `--game-font` or from Prefs."""

from pathlib import Path

import pytest
from PIL import Image

from retro_minefield import fonts
from retro_minefield.files.bundled import DATA
from retro_minefield.files.errors import FormatError
from retro_minefield.files.sheet import Sheet
from retro_minefield.fonts.bitmapfont import font_from_sheet
from retro_minefield.fonts.bmfont import write_atlas
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.minefield.gamefont import GAME_CHARACTERS, load_fitted_font
from retro_minefield.minefield.levels import Level
from retro_minefield.screen.text import bundled_font
from tests.corpus import each_row
from tests.fonts.builders import ONLY_1_AND_3, lay_out, rows_of, size_file
from tests.layout import inside

FONTS = DATA / "fonts"
NARROW_RING = ["###", "#.#", "###"]
WIDE_RING = ["####", "#..#", "####"]


def font_of(rows, characters=GAME_CHARACTERS):
    """Return a font in which all these characters have the same rows of ink."""
    glyphs = {f"{ord(character):X}": rows for character in characters}
    return font_from_sheet(Sheet({"baseline": "0"}, {**glyphs, "default": ["."] * len(rows)}))


def block(width, height):
    return font_of(["#" * width] * height)


def saved(folder, font, name="Mine/1"):
    """Write a font as an Amiga size file, and return its path as text."""
    return str(lay_out(folder, {name: size_file(font)}) / name)


def drawn(play, character):
    """Return the rows of a character as the squares and counters draw it, without the blank space around it."""
    lettering = play.field.tiles.lettering(character)
    return rows_of(lettering.crop(lettering.getbbox()))


def choose(play, path, button):
    """Type a path into the box for the game font in Prefs, and press a button."""
    play.shortcut("p")
    play.key("tab", "tab", "ctrl+x")
    play.type(path)
    play.click(button)


@pytest.mark.parametrize("suffix", [".fnt", ".bdf", ".font"])
def test_the_games_own_font_looks_the_same_after_a_conversion(minefield, tmp_path, suffix):
    path = tmp_path / f"Copy{suffix}"
    fonts.load(FONTS / "Minefield.font").save(path)
    play = minefield(game_font=str(path))
    assert play.field.tiles.font is not bundled_font("Minefield-11")
    assert play.field.tiles.pixels == minefield().field.tiles.pixels


def test_the_option_changes_the_picture_and_saves_nothing(run, home):
    assert run("--seed", "1", "--screenshot", "usual.png")[0] == 0
    assert run("--seed", "1", "--game-font", FONTS / "VGA.font", "--screenshot", "vga.png")[0] == 0
    assert Path("usual.png").read_bytes() != Path("vga.png").read_bytes()
    assert not home.exists()


@pytest.mark.parametrize(
    ("font", "cause"),
    [
        (block(21, 11), "need 21x11 pixels, and the limit for a square is 20x11"),
        (block(20, 12), "need 20x12 pixels, and the limit for a square is 20x11"),
        (font_of(WIDE_RING, "X"), "it has no digits"),
    ],
)
def test_a_font_that_does_not_fit_is_refused_on_the_command_line_and_in_prefs(run, minefield, tmp_path, font, cause):
    path = saved(tmp_path, font)
    status, _, err = run("--game-font", path, "--screenshot", "a.png")
    assert status == 1
    assert err.endswith(f"{cause}\n")
    play = minefield()
    choose(play, path, "Use")
    assert cause in play.words
    play.key("return")
    assert play.top.title == "Minefield Prefs"


@pytest.mark.parametrize("mode", ScreenMode)
def test_the_largest_font_in_tall_cells_leaves_the_largest_field_on_the_screen(minefield, tmp_path, mode):
    blank = ["." * 20] * 15
    font = font_of([*blank, *["#" * 20] * 11, *blank])
    play = minefield(game_font=saved(tmp_path, font), mode=mode, level=Level.SUICIDAL)
    assert play.workbench.idle
    assert inside(play.top.box, play.workbench.room)
    assert play.top.box == minefield(mode=mode, level=Level.SUICIDAL).top.box


@pytest.mark.parametrize(
    ("font", "rows"),
    [
        (font_of(WIDE_RING), ["#####", "##.##", "#####"]),
        (font_of(WIDE_RING)._replace(bold=True), WIDE_RING),
        (font_of(NARROW_RING), NARROW_RING),
    ],
)
def test_a_font_is_made_bold_only_if_that_does_no_harm(minefield, tmp_path, font, rows):
    assert drawn(minefield(game_font=saved(tmp_path, font)), "0") == rows


def test_the_built_in_font_supplies_missing_characters(minefield, tmp_path):
    play = minefield(game_font=saved(tmp_path, ONLY_1_AND_3))
    assert drawn(play, "1") == ["##", "##"]
    assert drawn(play, "2") == drawn(minefield(), "2")
    assert drawn(play, "X") == drawn(minefield(), "X")


@pytest.mark.parametrize(("letter", "outline"), [("yellow", "#101010"), ("black", "#00000000")])
def test_a_colour_font_is_drawn_without_its_outline(minefield, tmp_path, letter, outline):
    font = block(3, 3)
    colours = {}
    for code, glyph in font_of(NARROW_RING).glyphs.items():
        colours[code] = Image.new("RGBA", glyph.ink.size, outline)
        colours[code].paste(letter, mask=glyph.ink)
    description, page = write_atlas(font._replace(colours=colours), "Colour", "a.png")
    lay_out(tmp_path, {"a.fnt": description, "a.png": page})
    assert drawn(minefield(game_font=str(tmp_path / "a.fnt")), "8") == NARROW_RING


def test_of_several_sizes_one_that_fits_is_taken(minefield, tmp_path):
    saved(tmp_path, block(5, 12), "Mine/12")
    saved(tmp_path, block(5, 7), "Mine/7")
    assert len(drawn(minefield(game_font=str(tmp_path / "Mine")), "1")) == 7


def test_prefs_saves_the_font_and_reads_an_edited_file_again(minefield, tmp_path):
    play = minefield()
    choose(play, saved(tmp_path, block(2, 2)), "Save")
    assert drawn(minefield(), "1") == ["###", "###"]
    saved(tmp_path, block(1, 1))
    play.shortcut("p")
    play.click("Use")
    assert drawn(play, "1") == ["##"]


def test_a_saved_font_that_has_gone_gives_way_to_the_usual_font(minefield):
    play = minefield(game_font="/gone")
    assert "Cannot use the game font" in play.words
    assert play.field.tiles.font is bundled_font("Minefield-11")


def test_the_original_keeps_its_own_place(run, minefield, tmp_path):
    saved(Path("old"), ONLY_1_AND_3, "Fonts/Minefield/11")
    mine = saved(tmp_path, block(1, 1))
    run("--original", "old", "--game-font", mine, "--screenshot", "a.png")
    play = minefield()
    original_one = drawn(play, "1")
    assert original_one == ["##", "##"]

    choose(play, mine, "Save")
    assert drawn(minefield(), "1") == ["##"]
    choose(play, "", "Use")
    assert drawn(play, "1") == original_one

    run("--original", "old", "--screenshot", "a.png")
    assert drawn(minefield(), "1") == original_one


@each_row("fonts", quick_step=17)
def test_a_real_font_fits_unless_it_is_tall(row):
    try:
        font = load_fitted_font(row["path"])
    except FormatError as error:
        message = str(error)
    else:
        assert all(font.render(character).getbbox() for character in GAME_CHARACTERS)
        return
    assert "the limit for a square is 20x11" in message
    assert int(row["ysize"]) > 11

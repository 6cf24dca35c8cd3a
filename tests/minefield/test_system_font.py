"""Every window and menu fits the screen with the chosen system font, or else the built-in font is used."""

from datetime import date
from itertools import pairwise

import pytest

from retro_minefield import fonts
from retro_minefield.files.bundled import DATA
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import Level
from retro_minefield.school.figures import FIGURES
from retro_minefield.screen.geometry import Box
from retro_minefield.screen.text import bundled_font
from tests.corpus import each_row
from tests.driver import RIGHT, set_date
from tests.layout import assert_tidy, inside
from tests.minefield.driver import ON_BAR

FONTS = DATA / "fonts"


def tour(play):
    """Open every requester by playing, and yield while each is in front."""
    yield
    play.shortcut("c")
    yield
    play.key("ctrl+x", "return")
    yield
    play.key("escape", "escape")
    play.shortcut("p")
    yield
    play.pick_font("system")
    yield
    play.key("escape", "escape")
    play.shortcut("a")
    yield
    play.key("escape")
    play.win()
    play.type(play.workbench.look.font.widest * 20)
    yield
    play.key("return")
    yield
    play.click("Reset")
    yield
    play.key("escape", "escape", "f1")
    yield
    for key in ("r", "right", "s", "2", "right", "t", "s"):
        play.key(key)
        yield
    play.click("Lessons")
    yield
    play.click("Patterns")
    yield
    play.workbench.dismiss_dialogs()
    play.menu("Extras", "History...")
    play.click("Calendar...")
    yield
    play.key("escape", "escape")


def assert_everything_fits(play):
    """Check that every requester and every menu lies on the screen, with room for its contents."""
    screen = play.workbench.mode.size
    look = play.workbench.look
    for _ in tour(play):
        window = play.top
        assert inside(window.box, play.workbench.room), window.title
        assert window.box.width >= look.narrowest_window(window.title, closable=False)
        assert_tidy(window.content, screen)
    set_date(play, date(2027, 1, 4))
    play.menu("Extras", "Today's Field")
    first_mine = play.game.field.mines.nth(0)
    play.field.centre_on(first_mine)
    play.click(first_mine)
    assert inside(play.note.box, play.workbench.room)
    play.press(ON_BAR, RIGHT)
    for title in play.workbench.open_menu.titles:
        play.point_at_item(title.label)
        bar, (items, box, rows) = play.workbench.open_menu.lists()
        assert inside(box, Box(0, 0, *screen))
        assert all(left.right <= right.x for left, right in pairwise(bar.rows))
        for item, row in zip(items, rows, strict=True):
            if item.label:
                assert look.font.size(item.label).fits(row.size)


@each_row("fonts", quick_step=17)
@pytest.mark.parametrize("mode", [ScreenMode.HR, ScreenMode.HRL])
def test_a_real_font_fits_every_requester_or_falls_back_saying_why(minefield, row, mode):
    # This only spreads the fonts over both schemes, in a way that is the same on every run.
    scheme = Scheme.WB13 if int(row["ink_pixels"]) % 2 else Scheme.WB2
    play = minefield(mode=mode, scheme=scheme, system_font=str(row["path"]))
    if play.workbench.idle:
        assert play.workbench.look.font.height == int(row["ysize"])
        assert_everything_fits(play)
    else:
        assert f"{row['ysize']} pixels high" in play.words
        assert f"the limit in {mode.title} is {mode.size}" in play.words
        assert play.workbench.look.font is bundled_font("System-8")
        assert int(row["ysize"]) > 9 or int(row["xsize"]) > 10, "an ordinary font must fit"


@pytest.mark.parametrize("mode", ScreenMode)
@pytest.mark.parametrize("scheme", Scheme)
def test_the_bundled_font_fits_everywhere(minefield, mode, scheme):
    assert_everything_fits(minefield(mode=mode, scheme=scheme))


@pytest.mark.parametrize(
    "path", ["Minefield.font", "Minefield/11", "atlases/Minefield-11.fnt", "atlases/Minefield-11.png"]
)
def test_bars_follow_a_proportional_font_in_any_form(minefield, path):
    play = minefield(system_font=str(FONTS / path), level=Level.INTERMEDIATE)
    assert play.workbench.room.y == 14
    assert play.top.content.box.y - play.top.box.y == 14
    assert_everything_fits(play)


def test_a_font_of_sixteen_rows_fits_in_hires(minefield):
    play = minefield(system_font=str(FONTS / "VGA.font"))
    assert play.workbench.look.font.height == 16
    assert play.workbench.idle


def test_a_font_too_tall_for_hires_still_suits_a_laced_screen(minefield, tmp_path):
    tall, _ = fonts.load(FONTS / "System" / "8").scaled(1, 3).save(tmp_path / "Tall.fnt")
    play = minefield(system_font=str(tall))
    assert "24 pixels high" in play.words
    assert "the limit in Hi-res is 640x256" in play.words
    play.key("return")
    play.shortcut("p")
    play.click("Hi-res")
    play.click("Use")
    assert play.workbench.look.font.height == 24


def test_a_font_that_has_gone_falls_back_and_even_a_huge_path_fits(minefield):
    play = minefield(system_font="/gone" * 600)
    assert "built-in font is used" in play.words
    assert inside(play.top.box, play.workbench.room)


def test_the_tutorial_keeps_its_size_on_every_page(minefield):
    play = minefield(system_font=str(FONTS / "Minefield.font"))
    play.key("f1", "r")
    box = play.top.box
    for _ in range(4 + sum(len(figure.texts) for figure in FIGURES)):
        play.key("right")
        assert play.top.box == box


def test_under_a_tall_font_the_sheet_still_says_what_to_do(minefield):
    play = minefield(system_font=str(DATA / "fonts" / "Minefield.font"))
    play.key("f1")
    assert play.workbench.look.font.height == 11
    assert "Click a figure" in play.words


def test_a_bdf_font_can_be_the_system_font(minefield, tmp_path):
    (path,) = fonts.load(FONTS / "Minefield.font").save(tmp_path / "edited.bdf")
    play = minefield(system_font=str(path), level=Level.INTERMEDIATE)
    assert play.workbench.room.y == 14
    assert_everything_fits(play)

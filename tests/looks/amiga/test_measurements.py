"""Whole frames are compared with measurements of real Workbench screens.

A pen is an index into the palette. A pen map is a picture as rows of text, with a digit for each pixel's pen and a dot
for pen 0. The numbers in these tests are the measurements, in pixels.
"""

from pathlib import Path

import pytest

from retro_minefield.files.sheet import read_sheet
from retro_minefield.looks.amiga.gadgets import Checkbox, ListView, StringGadget
from retro_minefield.looks.amiga.look import BLUE
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Point
from retro_minefield.screen.widgets.base import nothing
from retro_minefield.screen.widgets.listbox import ListColumn
from tests.driver import RIGHT, pen_map
from tests.minefield.driver import ON_BAR

MEASURED = read_sheet(Path(__file__).with_name("measured.txt").read_text()).pictures


def pens(play, x, y, width, height):
    """Return the pen map of a part of the screen."""
    return pen_map(play.frame().pens, Box(x, y, width, height))


def shows(play, name, x, y):
    """Return whether the screen shows the named measured picture with its upper left corner at this point."""
    expected = MEASURED[name]
    return pens(play, x, y, width=len(expected[0]), height=len(expected)) == expected


def writes(play, text, x, y, ink, paper):
    """Return whether the screen shows the text at this point, in the pen `ink` on the pen `paper`."""
    canvas = Canvas(play.workbench.look.font.size(text), paper)
    canvas.text(play.workbench.look.font, text, Point(0, 0), ink)
    return pens(play, x, y, *canvas.box.size) == pen_map(canvas.image, canvas.box)


def pens_of_widget(widget):
    """Return the pen map of a widget that is painted on an empty canvas."""
    canvas = Canvas(widget.size)
    widget.place(canvas.box)
    widget.paint(canvas)
    return pen_map(canvas.image, canvas.box)


@pytest.mark.parametrize(
    ("scheme", "colours"),
    [
        (Scheme.WB2, "AAAAAA 000000 FFFFFF 6688BB EE4444 000000 EEEECC"),
        (Scheme.WB13, "0055AA FFFFFF 000022 FF8800 DD2222 000000 FFCCAA"),
    ],
)
def test_the_palette_has_the_measured_colours(minefield, scheme, colours):
    workbench_and_pointer = minefield(scheme=scheme).frame().palette[:BLUE]
    assert [bytes(colour).hex().upper() for colour in workbench_and_pointer] == colours.split()


def test_the_screen_bar_of_2_0_is_drawn_as_measured(minefield):
    play = minefield()
    assert pens(play, 0, 0, 5, 12) == ["11111"] * 11 + ["....."]
    assert writes(play, "Minefield", 5, 1, 0, 1)
    assert shows(play, "2.0 screen depth", 640 - 23, 0)


def test_the_screen_bar_of_1_3_is_drawn_as_measured(minefield):
    play = minefield(scheme=Scheme.WB13)
    assert pens(play, 0, 0, 5, 11) == ["11111"] * 10 + ["....."]
    assert writes(play, "Minefield", 5, 1, 0, 1)
    assert shows(play, "1.3 back and front", 640 - 53, 0)


def test_the_window_frame_of_2_0_is_drawn_as_measured(minefield):
    play = minefield()
    x, y, right, bottom = play.top.box.edges
    assert shows(play, "2.0 close", x, y)
    assert shows(play, "2.0 depth", right - 24, y)
    assert writes(play, "Minefield", x + 30, y + 1, 1, 3)
    assert "".join(pens(play, x + 150, y, 1, 12)) == "23333333331."
    assert pens(play, x, bottom - 3, 6, 3) == ["2331..", "233122", "211111"]
    assert pens(play, right - 6, bottom - 3, 6, 3) == ["..2331", "222331", "111111"]


def test_an_inactive_2_0_window_loses_its_blue(minefield):
    play = minefield()
    x, y, *_ = play.top.box
    play.shortcut("c")
    assert pens(play, x, y, 20, 11) == [row.replace("1222", "1...").replace("3", ".") for row in MEASURED["2.0 close"]]


def test_the_window_frame_of_1_3_is_drawn_as_measured(minefield):
    play = minefield(scheme=Scheme.WB13)
    x, y, right, bottom = play.top.box.edges
    assert shows(play, "1.3 close", x + 4, y)
    assert shows(play, "1.3 back and front", right - 53, y)
    assert writes(play, "Minefield", x + 30, y + 1, 0, 1)
    stripes = x + 30 + 9 * 8 + 3
    assert "".join(pens(play, stripes, y, 1, 11)) == "11..11..11."
    assert pens(play, stripes - 1, y + 2, right - 54 - stripes, 1) == ["1" + "." * (right - 56 - stripes) + "1"]
    assert pens(play, x, bottom - 2, 4, 2) == ["11..", "1111"]
    assert pens(play, right - 4, bottom - 2, 4, 2) == ["..11", "1111"]
    assert play.top.content.box.origin == (x + 4, y + 11)


def test_the_drawers_zoom_and_sizing_gadgets_of_2_0_are_drawn_as_measured(minefield):
    play = minefield()
    play.open_icon("Mines")
    _, y, right, bottom = play.workbench.drawer.box.edges
    assert shows(play, "2.0 zoom and depth", right - 47, y)
    assert shows(play, "2.0 size", right - 18, bottom - 10)


def test_the_drawers_sizing_gadget_of_1_3_is_drawn_as_measured(minefield):
    play = minefield(scheme=Scheme.WB13)
    play.open_icon("Mines")
    _, _, right, bottom = play.workbench.drawer.box.edges
    assert shows(play, "1.3 size", right - 16, bottom - 9)


def test_an_inactive_1_3_title_is_ghosted(minefield):
    play = minefield(scheme=Scheme.WB13)
    x, y, *_ = play.top.box
    play.shortcut("c")
    assert pens(play, x + 112, y + 2, 8, 2) == [".1...1..", "...1...1"]


@pytest.mark.parametrize(("scheme", "indent"), [(Scheme.WB2, 2), (Scheme.WB13, 0)])
def test_an_open_menu_is_drawn_as_measured(minefield, scheme, indent):
    play = minefield(scheme=scheme)
    play.press(ON_BAR, RIGHT)
    play.point_at_item("Project")
    play.move(Point(500, 200))
    assert pens(play, 0, 0, 7, 11) == ["1112222"] * 9 + ["111....", "111..11" if indent else ".....11"]
    assert pens(play, 66, 0, 2, 1) == ["21"]
    assert writes(play, "Project", 7, 1, 3, 2)
    assert pens(play, 590, 0, 50, 10) == ["1" * 50] * 10
    _, box, (first, *_) = play.workbench.open_menu.lists()[1]
    assert first.x == 7
    assert first.y == 11
    assert first.height == 9
    assert pens(play, box.right - 4, box.bottom - 2, 4, 2) == ["11..", "...."]
    assert writes(play, "New Game", 7 + indent, 12, 0, 1)
    assert shows(play, "amiga key", first.right - 35, 12)
    assert writes(play, "N", first.right - 10, 12, 0, 1)
    play.move(Point(first.right - 1, first.y))
    assert writes(play, "New Game", 7 + indent, 12, 3, 2)


@pytest.mark.parametrize(("scheme", "name"), [(Scheme.WB2, "2.0 pointer"), (Scheme.WB13, "1.3 pointer")])
@pytest.mark.parametrize("mode", ScreenMode)
def test_the_pointer_is_drawn_as_measured_in_every_mode(minefield, scheme, name, mode):
    play = minefield(scheme=scheme, mode=mode)
    play.move(Point(20, 100))
    hot = play.workbench.look.hot_spot
    pixel_width = 2 * mode.zoom_x
    pixel_height = mode.zoom_y
    drawn = pens(play, 20 - hot.x * mode.zoom_x, 100 - hot.y * pixel_height, 11 * pixel_width, 11 * pixel_height)
    as_pens = str.maketrans("-RKC", ".456")
    expected = []
    for row in MEASURED[name]:
        widened = "".join(pixel * pixel_width for pixel in row)
        expected += [widened.translate(as_pens)] * pixel_height
    assert drawn == expected


def test_the_system_requester_of_2_0_is_drawn_as_measured(minefield):
    play = minefield()
    window = play.workbench.question("Workbench", "a" * 18 + "\nb", {"OK": nothing, "CANCEL": nothing})
    play.workbench.open(window)
    x, y, width, height = window.box
    assert (width, height) == (210, 65)
    assert writes(play, "aaa", x + 33, y + 21, 1, 0)
    assert writes(play, "b", x + 33, y + 30, 1, 0)
    assert pens(play, x, y + 10, 10, 5) == ["2331111111", "2331.2.2.2", "23312.2.2.", "2331.2.211", "23312.2.1."]
    assert play.button("OK").box == (x + 8, y + 47, 40, 14)
    assert play.button("CANCEL").box.right == x + 202


def test_the_checkbox_the_scroll_arrow_and_the_string_gadget_are_drawn_as_measured(minefield):
    look = minefield().workbench.look
    assert [row[:26] for row in pens_of_widget(Checkbox(look, "", True))] == MEASURED["checkbox"]
    assert [row[-16:] for row in pens_of_widget(ListView(look, [ListColumn("", 6)], 6, print))[-20:-10]] == MEASURED[
        "scroll up"
    ]
    string = StringGadget(look, "", 10)
    string.focused = True
    assert [row[:16] for row in pens_of_widget(string)] == MEASURED["string left"]
    assert [row[-8:] for row in pens_of_widget(string)] == MEASURED["string right"]

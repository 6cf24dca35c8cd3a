"""The drawer's window changes its size as on an Amiga, and it and the icons are found again where they were left."""

import json

import pytest
from PIL import ImageChops

from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.screen.events import WindowEvent
from retro_minefield.screen.geometry import Box, Point
from tests.layout import inside

each_scheme = pytest.mark.parametrize("scheme", Scheme)
each_mode = pytest.mark.parametrize("mode", ScreenMode)


def open_drawer(play):
    play.open_icon("Mines")
    return play.workbench.drawer


def size_by(play, x, y):
    gadget = play.workbench.drawer.sizing_gadget.box
    play.drag(gadget, gadget.moved(x, y))


def scroll_to(play, icon):
    """Click the arrows of the drawer's scrollers until the middle of the icon is in view."""
    drawer = play.workbench.drawer
    view = drawer.content.box
    for _ in range(400):
        x, y = icon.box.centre
        if not view.x <= x < view.right:
            scroller = drawer.scrollers[False]
            play.click(scroller.less if x < view.x else scroller.more)
        elif not view.y <= y < view.bottom:
            scroller = drawer.scrollers[True]
            play.click(scroller.less if y < view.y else scroller.more)


def change_mode(play, mode):
    play.shortcut("p")
    shown = play.workbench.mode
    modes = list(ScreenMode)
    gadget = play.button(shown.title)
    for _ in range((modes.index(mode) - modes.index(shown)) % len(modes)):
        play.click(gadget)
    play.click("Use")


@each_scheme
@each_mode
def test_an_outline_follows_the_sizing_gadget_and_the_window_changes_on_release(minefield, scheme, mode):
    play = minefield(scheme=scheme, mode=mode)
    drawer = open_drawer(play)
    before = drawer.box
    wanted = before._replace(width=before.width + 40, height=before.height + 30)
    on_the_outline = Point(wanted.x, wanted.bottom - 1)
    pen_before = play.frame().pens.getpixel(on_the_outline)
    play.press(drawer.sizing_gadget)
    play.move(drawer.sizing_gadget.box.moved(40, 30))
    assert drawer.box == before
    assert play.frame().pens.getpixel(on_the_outline) == 3 - pen_before
    play.release()
    assert drawer.box == wanted
    assert drawer.outline is None


def test_sizing_is_called_off_when_the_window_loses_the_focus(minefield):
    play = minefield()
    drawer = open_drawer(play)
    before = drawer.box
    play.press(drawer.sizing_gadget)
    play.move(Point(500, 200))
    play.send(WindowEvent.FOCUS_LOST)
    assert (drawer.box, drawer.outline) == (before, None)


@each_scheme
@each_mode
def test_the_size_stops_at_the_screens_edge_and_where_the_gadgets_would_meet(minefield, scheme, mode):
    play = minefield(scheme=scheme, mode=mode)
    drawer = open_drawer(play)
    corner = drawer.box.origin
    size_by(play, 2000, 2000)
    assert (drawer.box.right, drawer.box.bottom) == mode.size
    size_by(play, -2000, -2000)
    assert drawer.box == (*corner, *drawer.least_size)
    scroller_parts = [part for scroller in drawer.scrollers.values() for part in scroller.parts]
    for part in (*scroller_parts, *drawer.gadgets.values(), drawer.sizing_gadget):
        assert inside(part.box, drawer.box)
        assert min(part.box.size) >= 5


@each_scheme
def test_a_small_drawer_cuts_its_icons_off_and_scrolls_to_each(minefield, scheme):
    play = minefield(scheme=scheme)
    drawer = open_drawer(play)
    size_by(play, -2000, -2000)
    play.move(Point(600, 250))
    before = play.frame().pens
    manual = play.icon("Manual")
    assert not manual.box.overlap(drawer.box)
    scroll_to(play, manual)
    play.move(Point(600, 250))
    left, top, right, bottom = ImageChops.difference(before, play.frame().pens).getbbox()
    assert inside(Box(left, top, right - left, bottom - top), drawer.box)
    play.open_icon("Manual")
    assert play.top.title == "Manual"


def test_the_part_of_an_icon_that_is_under_the_frame_takes_no_click(minefield):
    play = minefield()
    drawer = open_drawer(play)
    size_by(play, -2000, 0)
    for _ in range(4):
        play.click(drawer.scrollers[False].more)
    icon = play.icon("Minefield")
    on_the_frame = Point(drawer.box.x + 1, icon.box.centre.y)
    assert icon.box.holds(on_the_frame)
    play.click(on_the_frame)
    assert not icon.selected


@each_mode
def test_the_zoom_gadget_switches_between_two_boxes_and_remembers_both(minefield, mode):
    play = minefield(mode=mode)
    drawer = open_drawer(play)
    first = drawer.box
    play.click(drawer.zoom_gadget)
    assert drawer.box == play.workbench.room
    size_by(play, -50, -20)
    second = drawer.box
    for expected in (first, second, first):
        play.click(drawer.zoom_gadget)
        assert drawer.box == expected


def test_a_drawer_that_was_closed_while_zoomed_can_still_zoom_back(minefield):
    play = minefield()
    first = open_drawer(play).box
    play.click(play.workbench.drawer.zoom_gadget)
    play.key("escape")
    drawer = open_drawer(play)
    assert drawer.box == play.workbench.room
    play.click(drawer.zoom_gadget)
    assert drawer.box == first


def test_workbench_1_3_has_no_zoom_gadget(minefield):
    play = minefield(scheme=Scheme.WB13)
    drawer = open_drawer(play)
    assert drawer.zoom_gadget not in drawer.tree.controls()


def arrange(play):
    """Move an icon on the desktop, enlarge the drawer, and move an icon in it. Return the boxes of all three."""
    play.drag(play.icon("Mines"), Point(60, 200))
    drawer = open_drawer(play)
    size_by(play, 30, 40)
    play.drag(play.icon("Manual"), play.icon("Manual").box.moved(5, 60))
    return play.icon("Mines").box, drawer.box, play.icon("Manual").box


@each_scheme
@each_mode
def test_the_icons_and_the_drawer_keep_their_places_from_run_to_run(minefield, scheme, mode):
    arranged = arrange(minefield(scheme=scheme, mode=mode))
    later = minefield(scheme=scheme, mode=mode)
    drawer = open_drawer(later)
    assert (later.icon("Mines").box, drawer.box, later.icon("Manual").box) == arranged


def test_with_save_enable_off_the_places_last_only_for_the_run(minefield, home):
    play = minefield(save_enable=False)
    _, drawer_box, _ = arrange(play)
    play.key("escape")
    assert open_drawer(play).box == drawer_box
    play.send(WindowEvent.CLOSED)
    assert list(home.glob("*")) == []


def test_moving_an_icon_saves_no_preference_that_was_only_used(minefield):
    play = minefield()
    change_mode(play, ScreenMode.HRL)
    arrange(play)
    assert minefield().workbench.mode is ScreenMode.HR


def test_an_icon_keeps_its_place_in_the_picture_when_the_mode_changes(minefield):
    play = minefield()
    play.drag(play.icon("Mines"), Point(60, 200))
    in_hires = play.icon("Mines").box
    change_mode(play, ScreenMode.SHR)
    assert play.icon("Mines").box.origin == (2 * in_hires.x, in_hires.y)
    change_mode(play, ScreenMode.HR)
    assert play.icon("Mines").box == in_hires


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("disk", "figures"),
    [
        pytest.param(Point(1250, 495), Point(1200, 470), id="pushed together in the corner"),
        pytest.param(Point(380, 260), Point(900, 260), id="beside a window that grows"),
    ],
)
def test_on_a_coarser_screen_every_icon_can_still_be_clicked(minefield, disk, figures, restarts):
    play = minefield(mode=ScreenMode.SHRL)
    play.drag(play.icon("Mines"), disk)
    play.drag(play.icon("Figures"), figures)
    if restarts:
        play = minefield(mode=ScreenMode.HR)
    else:
        change_mode(play, ScreenMode.HR)
    for icon in play.workbench.icons:
        assert inside(icon.box, play.workbench.room)
        play.click(icon)
        assert icon.selected


def test_an_icon_in_the_corner_of_a_huge_drawer_can_be_reached_on_a_coarser_screen(minefield):
    play = minefield(mode=ScreenMode.SHRL)
    play.click(open_drawer(play).zoom_gadget)
    play.drag(play.icon("Manual"), Point(1200, 470))
    change_mode(play, ScreenMode.HR)
    assert open_drawer(play).box == play.workbench.room
    scroll_to(play, play.icon("Manual"))
    play.open_icon("Manual")
    assert play.top.title == "Manual"


@pytest.mark.parametrize("number", [-(10**30), 0, 10**30])
def test_impossible_places_in_an_edited_file_are_brought_onto_the_screen(minefield, home, number):
    place = {"x": number, "y": number}
    window = place | {"width": number, "height": number}
    snapshot = {"version": 1, "desktop_icons": {"MINES": place}, "drawer_icons": {"manual": place}, "drawer": window}
    home.mkdir(exist_ok=True)
    (home / "workbench.json").write_text(json.dumps(snapshot))
    play = minefield()
    drawer = open_drawer(play)
    play.frame()
    assert inside(drawer.box, play.workbench.room)
    scroll_to(play, play.icon("Manual"))
    assert drawer.content.box.holds(play.icon("Manual").box.centre)


def test_a_damaged_file_of_places_is_kept_aside_and_named(minefield, home):
    home.mkdir(exist_ok=True)
    (home / "workbench.json").write_text('{"version": 1, "drawer": {"x": "left"}}')
    play = minefield()
    assert "workbench.json cannot be used" in play.words
    assert (home / "workbench.json.kept-1").exists()

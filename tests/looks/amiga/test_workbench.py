"""The Workbench, the Amiga's desktop, in use: dragging the screen, icons, the drawer, and overlapping windows."""

import pytest

from retro_minefield.app.switcher import GameSwitcher
from retro_minefield.field.setup import CLASSIC, Setup
from retro_minefield.files.bundled import DATA
from retro_minefield.looks.amiga.look import TitleGadget
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.looks.amiga.schemes import Scheme
from retro_minefield.minefield.levels import Level
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.program import SEE_THROUGH
from tests.driver import pen_map
from tests.layout import inside
from tests.minefield.driver import ON_BAR

each_scheme = pytest.mark.parametrize("scheme", Scheme)


@pytest.fixture
def play(minefield, home, scheme):
    """A driver whose events go through a `GameSwitcher`, so that Minerva's screen lies behind Minefield's."""
    driver = minefield(scheme=scheme)
    driver.window = GameSwitcher(driver.app)

    def send(*events):
        for event in events:
            driver.window.handle(event, driver.now)

    driver.send = send
    return driver


def depth_gadget(owner, *, to_back):
    """Return the button that moves a window or screen back or forward. Workbench 2.0 has one button for both."""
    return owner.gadgets.get(TitleGadget.DEPTH) or owner.gadgets[TitleGadget.BACK if to_back else TitleGadget.FRONT]


@each_scheme
def test_the_screen_drags_down_over_minervas_and_is_still_played(play):
    play.press(ON_BAR)
    play.release(Point(300, 64))
    frame = play.window.frame()
    assert frame.pens.getpixel((5, 59)) == SEE_THROUGH
    assert frame.behind.pens.size == (640, 480)
    assert play.workbench.idle
    play.click(play.field.box_of((2, 2)).moved(0, 60))
    assert (2, 2) in play.game.field.opened
    play.press(Point(300, 64))
    play.release(Point(300, 0))
    assert play.window.frame().behind is None


@each_scheme
def test_a_click_on_the_screen_behind_brings_it_to_the_front(play):
    play.press(ON_BAR)
    play.release(Point(300, 64))
    play.click(Point(300, 30))
    assert play.window.title == "Minerva"
    assert play.workbench.screen_offset == 0


@each_scheme
def test_the_screens_depth_gadget_sends_it_behind_minervas(play):
    play.click(depth_gadget(play.workbench.bar, to_back=True))
    assert play.window.title == "Minerva"
    assert play.workbench.open_menu is None


@each_scheme
def test_an_icon_selects_drags_and_stays_put_but_not_under_a_window(play):
    play.press(play.icon("Mines"))
    play.release(Point(60, 200))
    play.press(play.icon("Figures"))
    play.release(play.field)
    play.shortcut("p")
    play.click("Use")
    assert play.icon("Mines").box.centre == (60, 200)
    assert play.icon("Figures").box.x > 500


def test_workbench_2_frames_an_icon_and_sinks_the_frame_when_it_is_selected(minefield):
    play = minefield()
    disk = play.icon("Mines")
    corners = []
    for point in (Point(5, 200), disk.box.centre, Point(5, 200)):
        play.click(point)
        corners.append(pen_map(play.frame().pens, disk.box)[1][:5])
    assert corners == ["2....", "1....", "2...."]


@each_scheme
def test_the_drawer_holds_the_game_the_figures_a_manual_and_minerva(play):
    play.open_icon("Mines")
    for name, title in [("Figures", "Tutorial"), ("Manual", "Manual")]:
        play.open_icon(name)
        assert play.top.title == title
        play.key("escape")
    play.open_icon("Minefield")
    assert play.top.active
    assert not play.workbench.drawer.active
    play.click(depth_gadget(play.top, to_back=True))
    play.open_icon("Minerva")
    assert play.window.title == "Minerva"


@each_scheme
def test_depth_gadgets_decide_which_window_is_seen_and_clicked(play):
    play.open_icon("Mines")
    under = play.field.box_of((0, 0))
    play.press(Point(play.workbench.drawer.box.x + 150, play.workbench.drawer.box.y + 4))
    play.release(Point(play.point.x, play.point.y + 30))
    play.click(under)
    play.key("space")
    assert not play.moves
    play.click(depth_gadget(play.top, to_back=False))
    play.click(under)
    assert play.moves


def test_the_whole_manual_can_be_read(minefield):
    play = minefield()
    for name in ("Mines", "Manual"):
        play.open_icon(name)
    page = play.top.tree.focus
    play.key("end")
    assert " ".join(page.lines).split() == (DATA / "manual.txt").read_text().split()
    assert page.top.value + page.top.page == len(page.lines)


@each_scheme
def test_a_countdown_burns_down_and_its_last_ten_seconds_look_like_no_other(minefield, scheme):
    play = minefield(scheme=scheme, level=Level.CUSTOM, custom=Setup(12, 9, 20, 40))
    assert "Countdown: 40" in play.caption
    play.mark((0, 0))
    play.move(Point(5, 200))
    box = play.field.box
    fuse_lengths = []
    edges = []
    for _ in range(39):
        pens = play.frame().pens
        fuse_lengths.append(pen_map(pens, play.app.window.fuse.box)[0].count("3"))
        edges.append(pens.crop((box.x - 6, box.y, box.x, box.bottom)).tobytes())
        play.wait(1000)
    assert fuse_lengths[0] > fuse_lengths[10] > fuse_lengths[29] > 0
    assert [edge != edges[0] for edge in edges] == [False] * 30 + [True] * 9
    assert play.caption == "The mines go off in 1 second!"


@pytest.mark.parametrize("seed", range(4))
def test_on_expert_a_note_leaves_the_counters_and_the_face_uncovered(minefield, seed):
    play = minefield(seed=seed, level=Level.EXPERT, no_guess=True)
    play.wait(200)
    for key in ("f4", "escape", "f8", "f6"):
        play.key(key)
        if play.note:
            assert not any(map(play.note.box.overlap, play.app.window.header))
        elif not play.game.over:
            play.lose()


@pytest.mark.parametrize("mode", ScreenMode)
@pytest.mark.parametrize("scheme", Scheme)
def test_a_classic_field_hides_each_icon_wholly_or_not_at_all(minefield, scheme, mode):
    play = minefield(scheme=scheme, mode=mode)
    for setup in [*CLASSIC.values(), Setup(24, 16, 50), Setup(27, 12, 50), Setup(30, 5, 20)]:
        play.app.play_field(setup)
        play.frame()
        for icon in play.workbench.icons:
            assert inside(icon.box, play.app.window.box) or not icon.box.overlap(play.app.window.box), setup


def test_the_zoom_puts_the_icons_away(minefield):
    play = minefield()
    disk = play.workbench.icons[0].box
    play.app.profile.settings.change(zoom=True)
    assert set(play.frame().pens.crop(disk.edges).tobytes()) == {0}
    play.click(disk)
    play.click(disk)
    assert play.workbench.drawer is None

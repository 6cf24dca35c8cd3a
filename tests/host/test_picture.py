"""What the real window makes of a frame."""

import json

import pytest
from PIL import ImageStat

from retro_minefield.looks.amiga.modes import ScreenMode
from tests.desktop import need_programs, until
from tests.eyes import light
from tests.host.helpers import MINERVA, RUN_MINEFIELD, STATUS_AFTER_SIGTERM, python, write_extras

pytestmark = pytest.mark.window
COLOURS = [
    (0, 0, 0),
    (34, 34, 34),
    (85, 85, 85),
    (170, 170, 170),
    (102, 136, 187),
    (0, 85, 170),
    (255, 136, 0),
    (255, 255, 255),
]
GREY = (170, 170, 170)
# A flat band of each colour, and then a band of thin white strokes.
TEST_CARD = f"""
import sys
from PIL import Image
from retro_minefield.host.launch import play
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import Frame
from tests.host.helpers import STATUS_AFTER_SIGTERM
from tests.host.spy import Spy

lines, monitor = map(int, sys.argv[1:])
pens = Image.new("L", (640, lines))
for pen in range(8):
    pens.paste(pen, (64 * pen, 0, 64 * pen + 64, lines))
for x in range(513, 640, 2):
    pens.paste(7, (x, 0, x + 1, lines))

class Card(Spy):
    display_size = Size(640, 480 if lines == 480 else 512)
    def frame(self):
        return Frame(pens, {COLOURS}, bool(monitor))
play(Card(), None, True)
"""


def bands(desktop, lines, height, *, monitor):
    """Shows the test card on the full screen, and returns the middle of each band."""
    width = height * 4 // 3
    screen = desktop(f"{width}x{height}")
    screen.launch(*python(TEST_CARD), lines, int(monitor))
    screen.wait_for_frame("Spy", (width, height))
    picture = screen.grab()
    right = picture.getbbox()[2]
    scale = (2 * right - picture.width) / 640
    middles = [round(right - scale * (640 - x)) for x in (*range(32, 512, 64), 576)]
    return [picture.crop((x - 40, height // 4, x + 40, height * 3 // 4)) for x in middles]


def mean_light(band):
    return [
        sum(count * light(level) for level, count in enumerate(channel.histogram())) / (band.width * band.height)
        for channel in band.split()
    ]


def rows_of(band):
    return {round(ImageStat.Stat(band.crop((0, y, band.width, y + 1))).mean[1]) for y in range(20)}


@pytest.mark.parametrize(
    ("lines", "height", "has_lines"),
    [
        (256, 1080, True),
        pytest.param(480, 1080, True, marks=pytest.mark.slow),
        pytest.param(480, 1440, True, marks=pytest.mark.slow),
        pytest.param(512, 1080, False, marks=pytest.mark.slow),
    ],
)
def test_the_monitor_has_scan_lines_and_keeps_every_colours_brightness(desktop, lines, height, has_lines):
    *flat, _ = bands(desktop, lines, height, monitor=True)
    for band, colour in zip(flat, COLOURS, strict=True):
        assert mean_light(band) == pytest.approx([light(level) for level in colour], abs=0.006)
    grey_rows = rows_of(flat[3])
    shows_lines = max(grey_rows) - min(grey_rows) > 15
    assert shows_lines == has_lines
    assert rows_of(flat[7]) == {255}


# A black picture with a white block, whose left edge is in the middle.
WHITE_BLOCK = """
import sys
from PIL import Image
from retro_minefield.host.launch import play
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import Frame
from tests.host.spy import Spy

columns, lines = map(int, sys.argv[1:])
pens = Image.new("L", (columns, lines))
pens.paste(1, (columns // 2, lines // 4, columns, lines // 2))

class Card(Spy):
    display_size = Size(640, 480 if lines == 480 else 512)
    def frame(self):
        return Frame(pens, [(0, 0, 0), (255, 255, 255)], True)
play(Card(), None, True)
"""


@pytest.mark.parametrize(
    ("columns", "lines", "size"),
    [
        (640, 256, (1280, 1024)),
        pytest.param(640, 256, (640, 512), marks=pytest.mark.slow),
        pytest.param(1280, 512, (960, 768), marks=pytest.mark.slow),
        pytest.param(640, 480, (1280, 960), marks=pytest.mark.slow),
        pytest.param(640, 480, (1920, 1440), marks=pytest.mark.slow),
    ],
)
def test_the_monitor_softens_edges_sideways_and_glows_faintly_around_what_is_bright(desktop, columns, lines, size):
    width, height = size
    screen = desktop(f"{width}x{height}")
    screen.launch(*python(WHITE_BLOCK), columns, lines)
    screen.wait_for_frame("Spy", size)
    picture = screen.grab().convert("L")
    pixel = width / 640
    edge = width // 2
    beside = [picture.getpixel((x, height * 3 // 8)) for x in range(width)]
    below = [picture.getpixel((width * 3 // 4, y)) for y in range(height // 2, height)]

    assert 60 < beside[edge - 1] < beside[edge] < 250
    assert beside[edge + round(2 * pixel)] == 255
    for glow in (beside[edge - round(3 * pixel)], below[round(3 * pixel)]):
        assert 10 < glow < 45
    assert beside[edge - round(20 * pixel)] == 0
    assert screen.grab().convert("L") == picture


def test_at_a_fractional_scale_colours_are_exact_and_thin_strokes_keep_their_light(desktop):
    *flat, strokes = bands(desktop, 256, 768, monitor=False)
    assert [band.getcolors()[0][1] for band in flat] == COLOURS
    assert mean_light(strokes) == pytest.approx([0.5] * 3, abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("monitor", ["sharp", "crt"])
def test_in_super_hires_laced_at_the_first_size_a_greyed_item_is_clearly_paler(desktop, minefield, monitor):
    twin = minefield(mode=ScreenMode.SHRL, save_enable=False)
    twin.key("f10", "left")
    items, _, rows = twin.workbench.open_menu.lists()[1]
    undo = rows[[item.label for item in items].index("Undo")]
    screen = desktop("1440x900")
    screen.start("--mode", "shrl", "--monitor", monitor)
    assert screen.geometry.size == (960, 768)
    left, top, right, bottom = undo.edges
    in_window = (left * 3 // 4, top * 3 // 2 + 1, right * 3 // 4, bottom * 3 // 2 - 1)

    def light_of_undo():
        screen.key("F10", "Left")
        until(lambda: mean_light(screen.grab().crop(in_window))[1] < 0.2, "the black menu")
        green = mean_light(screen.grab().crop(in_window))[1]
        screen.key("Escape")
        until(lambda: mean_light(screen.grab().crop(in_window))[1] > 0.2, "the menu to close")
        return green

    screen.move(480, 400)
    while_greyed = light_of_undo()
    screen.xdotool("click", "--delay", 0, 3)
    assert while_greyed < 0.6 * light_of_undo()


def test_a_monitor_that_does_not_compile_is_told_once_and_the_picture_is_sharp(desktop, home):
    break_the_shader = "from retro_minefield.host import shaders; shaders.MONITOR += 'oops'"
    write_extras(home, monitor=True)
    screen = desktop()
    screen.start(command=python(break_the_shader, RUN_MINEFIELD))
    until(lambda: not json.loads((home / "extras.json").read_text())["monitor"], "the switch")
    until(lambda: len(screen.grab().crop((120, 200, 180, 300)).getcolors()) > 1, "the requester")
    screen.move(300, 4)
    screen.key("Return", "ctrl+q")
    screen.wait_for_exit()


def test_the_window_fills_nine_tenths_and_remembers_its_size_and_the_full_screen(desktop):
    def restart(screen, *options):
        screen.program.terminate()
        screen.wait_for_exit(STATUS_AFTER_SIGTERM)
        screen.start(*options)
        return screen.geometry.size

    screen = desktop("1440x900")
    screen.start()
    assert screen.geometry.size == (960, 768)
    screen.xdotool("windowsize", "--sync", screen.window, 1200, 700)
    until(lambda: screen.grab().getpixel((50, 300)) == (0, 0, 0), "the new size")
    assert restart(screen, "--scale", 1) == (640, 512)
    assert restart(screen) == (1200, 700)
    screen.move(200, 600)
    screen.key("F11")
    screen.wait_for_frame("Minefield", (1440, 900))
    assert restart(screen) == (1440, 900)


def test_a_remembered_size_is_brought_back_into_the_desktop(desktop, home):
    write_extras(home, minerva_window={"width": 3000, "height": 2000})
    screen = desktop()
    screen.start("-q", command=MINERVA, title="Minerva")
    assert screen.geometry.size == (800, 520)


def test_the_window_keeps_out_of_the_desktops_panels_and_carries_the_icon(desktop):
    need_programs("xprop")
    screen = desktop("1440x900")
    screen.run("xprop", "-root", "-f", "_NET_WORKAREA", "32c", "-set", "_NET_WORKAREA", "0,0,1440,700")
    screen.start()
    assert screen.geometry.height == 630
    until(lambda: "32 x 32" in screen.run("xprop", "-id", screen.window, "_NET_WM_ICON"), "the icon")


def test_zoomed_to_the_field_clicks_land_and_a_menu_steps_back(desktop, minefield, home):
    write_extras(home, zoom=True)
    screen = desktop()
    screen.start()

    def window_is_wide():
        return screen.grab().getpixel((180, 40)) != GREY

    assert window_is_wide()
    screen.click(165, 150, button=3)
    screen.click(480, 485, button=3)
    screen.key("F10")
    until(lambda: screen.grab().getpixel((500, 40)) == GREY, "the whole screen")
    screen.program.terminate()
    screen.wait_for_exit(STATUS_AFTER_SIGTERM)
    twin = minefield()
    twin.app.resume()
    assert set(twin.game.field.flags) == {(0, 0), (9, 9)}


def test_the_pointer_stays_on_its_square_when_the_zoom_steps_back(desktop, minefield, home):
    write_extras(home, zoom=True)
    screen = desktop()
    screen.start("--seed", 1)
    screen.move(480, 150)
    before_the_step = screen.xdotool("getmouselocation")
    screen.key("F4")
    until(lambda: screen.grab().getpixel((480, 150)) == GREY, "the whole screen")
    until(lambda: screen.xdotool("getmouselocation") != before_the_step, "the pointer to follow its square")
    screen.xdotool("click", "--delay", 0, 3)
    until(lambda: screen.grab().getpixel((480, 150)) != GREY, "the mark to close the note, and the zoom to return")
    screen.program.terminate()
    screen.wait_for_exit(STATUS_AFTER_SIGTERM)
    twin = minefield()
    twin.app.resume()
    assert list(twin.game.field.flags) == [(9, 0)]


def test_after_a_switch_of_game_on_the_full_screen_the_window_has_that_games_shape(desktop):
    screen = desktop("1440x900")
    screen.start("--fullscreen")
    screen.wait_for_frame("Minefield", (1440, 900))
    screen.click(1270, 10)
    screen.find_window("Minerva")
    screen.key("F11")
    screen.wait_for_frame("Minerva", (960, 720))

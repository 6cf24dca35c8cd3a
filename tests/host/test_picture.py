"""What the real window makes of a frame."""

import json
import subprocess
import sys

import pytest
from PIL import ImageStat

from tests.desktop import need_programs, until
from tests.eyes import light
from tests.host.test_minerva_window import MINERVA

pytestmark = pytest.mark.window
TEST_CARD = """
import sys
from PIL import Image
from retro_minefield.host.launch import play
from retro_minefield.screen.events import WindowShape
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import Frame

lines, height, monitor = map(int, sys.argv[1:])
pens = Image.new("L", (640, lines))
for pen in range(8):
    pens.paste(pen, (64 * pen, 0, 64 * pen + 64, lines))
for x in range(512, 640):
    pens.paste(7 * (x % 2), (x, 0, x + 1, lines))
palette = [(0, 0, 0), (34, 34, 34), (85, 85, 85), (170, 170, 170), (102, 136, 187), (0, 85, 170), (255, 136, 0)]
palette += [(255, 255, 255)]

class Card:
    title, display_size, finished, requests = "Card", Size(640, 480 if lines == 480 else 512), False, []
    window_shape, icon = WindowShape(None, False), lambda self: Image.new("RGBA", (32, 32))
    tick = wake_at = handle = lambda *_: None
    frame = lambda self: Frame(pens, palette, bool(monitor))
play(Card(), None, True)
"""
COLOURS = [
    (0, 0, 0),
    (34, 34, 34),
    (85, 85, 85),
    (170, 170, 170),
    (102, 136, 187),
    (0, 85, 170),
    (255, 136, 0),
    (255,) * 3,
]


def bands(desktop, lines, height, *, monitor):
    """The middle of each flat band, and then of the band of thin white strokes."""
    screen = desktop(f"{height * 4 // 3}x{height}")
    screen.start(lines, height, int(monitor), command=(sys.executable, "-c", TEST_CARD), title="Card")
    picture = until(lambda: (grabbed := screen.grab()).height == height and grabbed, "the full screen")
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
    ("lines", "height", "has_lines"), [(256, 1080, True), (480, 1080, True), (480, 1440, True), (512, 1080, False)]
)
def test_the_monitor_has_scan_lines_and_keeps_every_colours_brightness(desktop, lines, height, has_lines):
    *flat, _ = bands(desktop, lines, height, monitor=True)
    for band, colour in zip(flat, COLOURS, strict=True):
        assert mean_light(band) == pytest.approx([light(level) for level in colour], abs=0.006)
    grey, white = rows_of(flat[3]), rows_of(flat[7])
    assert (max(grey) - min(grey) > 15, white) == (has_lines, {255})


def test_at_a_fractional_scale_colours_are_exact_and_thin_strokes_keep_their_light(desktop):
    *flat, strokes = bands(desktop, 256, 768, monitor=False)
    assert [band.getcolors()[0][1] for band in flat] == COLOURS
    assert mean_light(strokes) == pytest.approx([0.5] * 3, abs=0.02)


def test_a_monitor_that_does_not_compile_is_told_once_and_the_picture_is_sharp(desktop, home):
    broken = (
        "from retro_minefield.host import shaders; shaders.MONITOR += 'oops'\n"
        "from retro_minefield.commands.main import main; raise SystemExit(main())"
    )
    home.mkdir()
    (home / "extras.json").write_text('{"version": 1, "monitor": true}')
    screen = desktop()
    screen.start(command=(sys.executable, "-c", broken))
    until(lambda: not json.loads((home / "extras.json").read_text())["monitor"], "the switch")
    until(lambda: len(screen.grab().crop((120, 200, 180, 300)).getcolors()) > 1, "the requester")
    screen.move(300, 4)
    screen.key("Return", "ctrl+q")
    screen.wait_for_exit()


def test_the_window_fills_nine_tenths_and_remembers_its_size_and_the_full_screen(desktop):
    def restart(screen, *options):
        screen.program.terminate()
        screen.wait_for_exit((143, ""))
        screen.start(*options)
        return screen.geometry[2:]

    screen = desktop("1440x900")
    screen.start()
    assert screen.geometry[2:] == (960, 768)
    screen.xdotool("windowsize", "--sync", screen.window, 1200, 700)
    until(lambda: screen.grab().getpixel((50, 300)) == (0, 0, 0), "the new size")
    assert restart(screen, "--scale", 1) == (640, 512)
    assert restart(screen) == (1200, 700)
    screen.move(200, 600)
    screen.key("F11")
    until(lambda: screen.find_window("Minefield") or screen.geometry[2:] == (1440, 900), "the full screen")
    assert restart(screen) == (1440, 900)


def test_a_remembered_size_is_brought_back_into_the_desktop(desktop, home):
    home.mkdir()
    (home / "extras.json").write_text('{"version": 1, "minerva_window": {"width": 3000, "height": 2000}}')
    screen = desktop()
    screen.start("-q", command=MINERVA, title="Minerva")
    assert screen.geometry[2:] == (800, 520)


def test_the_window_keeps_out_of_the_desktops_panels_and_carries_the_icon(desktop):
    need_programs("xprop")
    screen = desktop("1440x900")
    panels = ["xprop", "-root", "-f", "_NET_WORKAREA", "32c", "-set", "_NET_WORKAREA", "0,0,1440,700"]
    subprocess.run(panels, env=screen.environment, check=True)
    screen.start()
    assert screen.geometry[3] == 630
    ask = ["xprop", "-id", screen.window, "_NET_WM_ICON"]
    until(
        lambda: b"32 x 32" in subprocess.run(ask, env=screen.environment, capture_output=True, check=True).stdout,
        "the icon",
    )


def test_zoomed_to_the_field_clicks_land_and_a_menu_steps_back(desktop, minefield, home):
    home.mkdir()
    (home / "extras.json").write_text('{"version": 1, "zoom": true}')
    screen = desktop()
    screen.start()

    def window_is_wide():
        return screen.grab().getpixel((180, 40)) != (170, 170, 170)

    assert window_is_wide()
    screen.click(165, 150, button=3)
    screen.click(480, 485, button=3)
    screen.key("F10")
    until(lambda: screen.grab().getpixel((500, 40)) == (170, 170, 170), "the whole screen")
    screen.program.terminate()
    screen.wait_for_exit((143, ""))
    twin = minefield()
    twin.app.resume()
    assert set(twin.game.field.flags) == {(0, 0), (9, 9)}


def test_the_pointer_stays_on_its_square_when_the_zoom_steps_back(desktop, minefield, home):
    home.mkdir()
    (home / "extras.json").write_text('{"version": 1, "zoom": true}')
    screen = desktop()
    screen.start("--seed", 1)
    screen.move(480, 150)
    screen.key("F4")
    until(lambda: screen.grab().getpixel((480, 150)) == (170, 170, 170), "the whole screen")
    screen.xdotool("sleep", 0.2, "click", 3, "sleep", 0.2)
    screen.program.terminate()
    screen.wait_for_exit((143, ""))
    twin = minefield()
    twin.app.resume()
    assert list(twin.game.field.flags) == [(9, 0)]


def test_after_a_switch_of_game_on_the_full_screen_the_window_has_that_games_shape(desktop):
    screen = desktop("1440x900")
    screen.start("--fullscreen")
    until(lambda: screen.find_window("Minefield") or screen.geometry[2:] == (1440, 900), "the full screen")
    screen.click(1270, 10)
    screen.find_window("Minerva")
    screen.key("F11")
    until(lambda: screen.find_window("Minerva") or screen.geometry[2:] == (960, 720), "Minerva's shape")

"""Each test keeps a twin of the game without a window, which says where things are and how they must look."""

import json
import subprocess
import sys
import time

import pytest
from PIL import Image, ImageGrab

from retro_minefield.amiga.modes import Mode
from retro_minefield.field.field import Tile
from retro_minefield.minefield.tiles import Face
from retro_minefield.screen.events import WindowEvent
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.program import Frame
from tests.desktop import as_shown, until
from tests.minefield.driver import ON_BAR

pytestmark = pytest.mark.window

BOARD = "*... .... .... ...*"
ASIDE = Point(20, 200)


def tall(box):
    return box.x, 2 * box.y, box.right, 2 * box.bottom


def middle(thing):
    x, y = getattr(getattr(thing, "box", thing), "centre", thing)
    return x, 2 * y


@pytest.fixture
def board_game(desktop, minefield, tmp_path):
    (tmp_path / "board").write_text(BOARD.replace(" ", "\n"))
    screen, twin = desktop(), minefield(BOARD)
    screen.start("--board", "board")
    return screen, twin


class Eyes:
    """Reads the field and the face off the real screen, as a player would."""

    def __init__(self, screen, twin):
        self.screen, self.twin = screen, twin
        tiles, look = twin.field.tiles, twin.bench.look
        self._tiles = {self._seen(tiles.draw(tile).image, look): tile for tile in range(Tile.WRONG_FLAG + 1)}
        self._parked = False

    @staticmethod
    def _seen(pens, look):
        picture = Frame(pens, look.palette).picture().convert("RGB")
        return picture.resize((pens.width, 2 * pens.height), Image.Resampling.NEAREST).tobytes()

    def settle(self):
        """Once the pointer shows in a new place, all earlier input has been drawn too."""
        self._parked = not self._parked
        self.twin.move(Point(ASIDE.x + 30 * self._parked, ASIDE.y))
        self.screen.move(*middle(self.twin.point))
        self.screen.wait_for_picture(as_shown(self.twin), (0, 380, 100, 440))
        return self.screen.grab()

    def field(self):
        picture, view = self.settle(), self.twin.field
        squares = self.twin.game.grid.squares()
        return {square: self._tiles.get(picture.crop(tall(view.box_of(square))).tobytes()) for square in squares}


def play_until_won(screen, twin):
    """Plays by the plain rules of thumb, guesses when they fail, and starts again after a loss."""
    eyes, grid = Eyes(screen, twin), twin.game.grid
    for _ in range(400):
        shown = eyes.field()
        if None in shown.values():
            return  # A requester covers the field.
        if Tile.FATAL in shown.values():
            screen.click(*middle(twin.app.window.face))
            continue
        covered = [square for square, tile in shown.items() if tile == Tile.COVERED]
        mines = {square for square, tile in shown.items() if tile == Tile.FLAG}
        found, safe = set(covered if len(covered) + len(mines) == 10 else ()), set()
        for square, number in shown.items():
            around = set(grid.neighbours(square))
            unknown, left = around.intersection(covered), number - len(around & mines)
            if number <= 8 and left in (0, len(unknown)):
                (found if left else safe).update(unknown)
        for square in found or safe or covered[:1]:
            screen.click(*middle(twin.field.box_of(square)), button=3 if found else 1)
    pytest.fail("no game was won")


def test_a_win_brings_sunglasses_and_a_name_that_survives_a_restart(desktop, minefield, home):
    screen, twin = desktop(), minefield()
    screen.start()
    play_until_won(screen, twin)
    screen.xdotool("type", "Ada 93")
    screen.key("Return", "Return")
    twin.win()
    twin.key("escape", "escape")
    assert twin.app.window.face.face is Face.SUNGLASSES
    screen.wait_for_picture(as_shown(twin), tall(twin.app.window.face.box))
    screen.key("ctrl+q")
    screen.wait_for_exit()
    assert "Ada 93" in [score["name"] for score in json.loads((home / "minefield.prefs").read_text())["scores"]]

    twin = minefield()
    twin.shortcut("h")
    assert "Ada 93" in twin.words
    screen.start()
    screen.move(*middle(ON_BAR))
    screen.key("ctrl+h")
    screen.wait_for_picture(as_shown(twin))


def test_a_loss_flashes_the_screen_once(board_game):
    screen, twin = board_game
    x, y, *_ = screen.geometry

    def backdrop():
        return ImageGrab.grab((x + 5, y + 400, x + 6, y + 401), xdisplay=screen.display).getpixel((0, 0))[:3]

    def flash_is_seen():
        screen.click(*middle(twin.app.window.face))
        screen.click(*middle(twin.field.box_of((0, 0))))
        deadline = time.monotonic() + 1
        while time.monotonic() < deadline:
            if backdrop() == (0x55, 0x55, 0x55):
                return True
        return False

    until(flash_is_seen, "the flash")
    twin.click((0, 0))
    twin.wait(1000)
    screen.wait_for_picture(as_shown(twin))


def test_quit_shortcut_is_dead_over_the_field_and_alive_over_the_bar(board_game):
    screen, twin = board_game
    screen.move(*middle(twin.field))
    screen.key("ctrl+q")
    screen.click(*middle(twin.field.box_of((1, 1))))
    assert Eyes(screen, twin).field()[1, 1] == 1
    screen.move(*middle(ON_BAR))
    screen.key("ctrl+q")
    screen.wait_for_exit()


def test_quit_shortcut_works_over_the_field_after_the_game(board_game):
    screen, twin = board_game
    screen.click(*middle(twin.field.box_of((0, 0))))
    screen.key("ctrl+q")
    screen.wait_for_exit()


def test_ctrl_click_and_space_mark_and_escape_does_not_close(board_game):
    screen, twin = board_game
    screen.xdotool("keydown", "ctrl")
    screen.click(*middle(twin.field.box_of((0, 0))))
    screen.xdotool("keyup", "ctrl")
    screen.move(*middle(twin.field.box_of((2, 1))))
    screen.key("space", "Escape")
    shown = Eyes(screen, twin).field()
    assert [square for square, tile in shown.items() if tile != Tile.COVERED] == [(0, 0), (2, 1)]
    assert shown[0, 0] == shown[2, 1] == Tile.FLAG


@pytest.mark.parametrize("mode", Mode)
def test_a_whole_scale_gives_exact_pixels(desktop, minefield, mode):
    screen, twin = desktop("1920x1080"), minefield(mode=mode)
    screen.xdotool("mousemove", 1900, 1070)
    screen.start("--mode", mode.name, "--scale", 2)
    assert screen.geometry[2:] == (1280, 1024)
    screen.wait_for_picture(as_shown(twin, (1280, 1024)))


def test_a_resized_window_keeps_the_shape_and_clicks_land(board_game):
    screen, twin = board_game
    screen.xdotool("windowsize", screen.window, 780, 384)
    until(lambda: screen.grab().convert("L").point(lambda v: v > 100 and 255).getbbox() == (150, 0, 630, 384), "bars")
    x, y = middle(twin.field.box_of((0, 0)))
    screen.click(150 + x * 3 // 4, y * 3 // 4)
    screen.xdotool("windowsize", screen.window, 640, 512)
    twin.click((0, 0))
    twin.wait(1000)
    twin.send(WindowEvent.POINTER_LEFT)
    screen.wait_for_picture(as_shown(twin), tall(twin.app.window.face.box))


@pytest.mark.parametrize("keys", ["F11", "alt+Return"])
def test_full_screen_and_back(desktop, minefield, keys):
    screen, twin = desktop("1400x1024"), minefield()
    screen.start("--scale", 1)
    assert screen.geometry[2:] == (640, 512)

    def size():
        screen.find_window("Minefield")
        return screen.geometry[2:]

    screen.move(5, 500)
    screen.key(keys)
    until(lambda: size() == (1400, 1024), "the full screen")
    wanted = Image.new("RGB", (1400, 1024))
    wanted.paste(as_shown(twin, (1280, 1024)), (60, 0))
    screen.wait_for_picture(wanted, (200, 0, 1400, 1024))
    screen.key(keys)
    until(lambda: size() == (640, 512), "the window")


def test_a_still_picture_is_not_drawn_again(desktop):
    counting = (
        "import sys, pyglet; pyglet.options['shadow_window'] = False\n"
        "from retro_minefield.host.presenter import Presenter\n"
        "from retro_minefield.commands.main import main\n"
        "draw = Presenter.draw\n"
        "Presenter.draw = lambda *a: (open('draws', 'a').write('x'), draw(*a))\n"
        "main([])"
    )
    screen = desktop()
    screen.start(command=(sys.executable, "-c", counting))
    screen.move(20, 400)
    time.sleep(1)
    draws = (screen.folder / "draws").read_text()
    screen.key("z", "Escape")
    time.sleep(1)
    assert (screen.folder / "draws").read_text() == draws


@pytest.mark.parametrize(
    ("change", "cause"), [({"DISPLAY": ""}, "no display"), ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "OpenGL 3.3")]
)
def test_an_unusable_display_gets_one_line_that_points_to_screenshot(desktop, change, cause):
    environment = {**desktop().environment, **change}
    command = [sys.executable, "-m", "retro_minefield"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60, check=False)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert cause in line
    assert "--screenshot" in line


def test_the_tutorial_answers_to_real_keys(desktop, minefield):
    screen, twin = desktop(), minefield()
    screen.start()
    twin.move(ASIDE)
    screen.move(*middle(ASIDE))
    twin.key("f1", "3", "right", "pagedown", "left")
    screen.key("F1", "3", "Right", "Next", "Left")
    screen.wait_for_picture(as_shown(twin))


def test_setting_the_systems_time_does_not_touch_the_clock(desktop, minefield):
    racing = (
        "import itertools, time; days = itertools.count(0, 86400)\n"
        "time.time = lambda: float(next(days)); time.time_ns = lambda: next(days) * 10**9\n"
        "from retro_minefield.commands.main import main; main([])"
    )
    screen, twin = desktop(), minefield()
    screen.start(command=(sys.executable, "-c", racing))
    screen.click(*middle(twin.field), button=3)
    twin.mark((0, 0))
    box, early_seconds = tall(twin.app.window.timer.box), []
    for _ in range(30):
        twin.wait(1000)
        early_seconds.append(as_shown(twin).crop(box))
    until(lambda: screen.grab().crop(box) in early_seconds, "the timer")

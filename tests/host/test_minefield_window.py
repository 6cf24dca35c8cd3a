"""Minefield in a real window."""

import json
import os

import pytest
from PIL import Image

from retro_minefield.field.field import Tile
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.minefield.tiles import Face
from retro_minefield.screen.events import WindowEvent
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.program import Frame
from tests.desktop import PATIENCE, as_shown, until
from tests.host.helpers import BEFORE_IMPORTING_THE_HOST, BOARD, RUN_MINEFIELD, middle, python, tall, write_board
from tests.minefield.driver import ON_BAR

pytestmark = pytest.mark.window

ASIDE = Point(20, 200)
BACKDROP = (5, 400)
FLASH_COLOUR = (0x55, 0x55, 0x55)

# The game's time is the size of the file "clock", in milliseconds.
CLOCK_SET_BY_THE_TEST = """
import os, time
time.monotonic_ns = lambda: os.path.getsize("clock") * 1_000_000
"""
# The file "log" gets a line for each key, each frame that is compared with the last, and each frame that is drawn.
LOG_OF_DRAWING = """
from retro_minefield.host.keyboard import KeyboardInput
from retro_minefield.host.presenter import Presenter
from retro_minefield.screen.program import Frame
def logging(method, word):
    def logged(*arguments):
        with open("log", "a") as log:
            print(word, file=log)
        return method(*arguments)
    return logged
KeyboardInput.on_key_press = logging(KeyboardInput.on_key_press, "key")
Frame.same_as = logging(Frame.same_as, "compare")
Presenter.draw = logging(Presenter.draw, "draw")
"""
RACING_CALENDAR = """
import itertools, time
days = itertools.count(0, 86400)
time.time = lambda: float(next(days))
time.time_ns = lambda: next(days) * 10**9
"""


@pytest.fixture
def board_game(desktop, minefield, tmp_path):
    write_board(tmp_path)
    screen = desktop()
    screen.start("--board", "board")
    return screen, minefield(BOARD)


class Eyes:
    """Reads the field and the face off the real screen, as a player would."""

    def __init__(self, screen, twin):
        self.screen = screen
        self.twin = twin
        tiles = twin.field.tiles
        look = twin.workbench.look
        self._tiles = {self._seen(tiles.draw(tile).image, look): tile for tile in range(Tile.WRONG_FLAG + 1)}
        self._parked = False

    @staticmethod
    def _seen(pens, look):
        picture = Frame(pens, look.palette).picture().convert("RGB")
        return picture.resize((pens.width, 2 * pens.height), Image.Resampling.NEAREST).tobytes()

    def settle(self):
        """Returns a picture that shows all the input so far, by waiting for the pointer in a new place."""
        self._parked = not self._parked
        self.twin.move(Point(ASIDE.x + 30, ASIDE.y) if self._parked else ASIDE)
        self.screen.move(*middle(self.twin.point))
        self.screen.wait_for_picture(as_shown(self.twin), (0, 380, 100, 440))
        return self.screen.grab()

    def field(self):
        picture = self.settle()
        view = self.twin.field
        squares = self.twin.game.grid.squares()
        return {square: self._tiles.get(picture.crop(tall(view.box_of(square))).tobytes()) for square in squares}


def play_until_won(screen, twin):
    """Plays by the plain rules of thumb, guesses when they fail, and starts again after a loss."""
    eyes = Eyes(screen, twin)
    grid = twin.game.grid
    for _ in range(400):
        shown = eyes.field()
        unreadable = list(shown.values()).count(None)
        if unreadable > 9:
            return  # A requester covers the field.
        if unreadable:  # The ring around a fatal square reaches into its eight neighbours.
            screen.click(*middle(twin.app.window.face))
            continue
        covered = [square for square, tile in shown.items() if tile == Tile.COVERED]
        mines = {square for square, tile in shown.items() if tile == Tile.FLAG}
        found = set(covered) if len(covered) + len(mines) == 10 else set()
        safe = set()
        for square, number in shown.items():
            around = set(grid.neighbours(square))
            unknown = around.intersection(covered)
            left = number - len(around & mines)
            if number <= 8 and left in (0, len(unknown)):
                (found if left else safe).update(unknown)
        for square in found or safe or covered[:1]:
            screen.click(*middle(twin.field.box_of(square)), button=3 if found else 1)
    pytest.fail("no game was won")


@pytest.mark.slow
def test_a_win_brings_sunglasses_and_a_name_that_survives_a_restart(desktop, minefield, home):
    screen = desktop()
    twin = minefield()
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


def test_a_loss_flashes_the_screen_once(desktop, minefield, tmp_path):
    write_board(tmp_path)
    clock = tmp_path / "clock"
    clock.touch()
    screen = desktop()
    twin = minefield(BOARD, read_only=True)
    screen.start("--board", "board", command=python(CLOCK_SET_BY_THE_TEST, RUN_MINEFIELD))
    assert screen.grab().getpixel(BACKDROP) != FLASH_COLOUR

    screen.click(*middle(twin.field.box_of((0, 0))))
    until(lambda: screen.grab().getpixel(BACKDROP) == FLASH_COLOUR, "the flash")

    os.truncate(clock, 1000)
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


@pytest.mark.parametrize(
    "mode", [mode if mode is ScreenMode.HR else pytest.param(mode, marks=pytest.mark.slow) for mode in ScreenMode]
)
def test_a_whole_scale_gives_exact_pixels(desktop, minefield, mode):
    screen = desktop("1920x1080")
    twin = minefield(mode=mode)
    screen.xdotool("mousemove", 1900, 1070)
    screen.start("--mode", mode.name, "--scale", 2)
    assert screen.geometry.size == (1280, 1024)
    screen.wait_for_picture(as_shown(twin, (1280, 1024)))


def test_a_resized_window_keeps_the_shape_and_clicks_land(board_game):
    screen, twin = board_game
    screen.xdotool("windowsize", screen.window, 780, 384)

    def bright_area():
        return screen.grab().convert("L").point(lambda level: 255 if level > 100 else 0).getbbox()

    until(lambda: bright_area() == (150, 0, 630, 384), "the bars")
    x, y = middle(twin.field.box_of((0, 0)))
    screen.click(150 + x * 3 // 4, y * 3 // 4)
    screen.xdotool("windowsize", screen.window, 640, 512)
    twin.click((0, 0))
    twin.wait(1000)
    twin.send(WindowEvent.POINTER_LEFT)
    screen.wait_for_picture(as_shown(twin), tall(twin.app.window.face.box))


@pytest.mark.parametrize("keys", ["F11", "alt+Return"])
def test_full_screen_and_back(desktop, minefield, keys):
    screen = desktop("1400x1024")
    twin = minefield()
    screen.start("--scale", 1)
    assert screen.geometry.size == (640, 512)
    screen.move(5, 500)
    screen.key(keys)
    screen.wait_for_frame("Minefield", (1400, 1024))
    wanted = Image.new("RGB", (1400, 1024))
    wanted.paste(as_shown(twin, (1280, 1024)), (60, 0))
    screen.wait_for_picture(wanted, (200, 0, 1400, 1024))
    screen.key(keys)
    screen.wait_for_frame("Minefield", (640, 512))


def test_a_still_picture_is_not_drawn_again(desktop, minefield):
    screen = desktop()
    screen.start(command=python(BEFORE_IMPORTING_THE_HOST, LOG_OF_DRAWING, RUN_MINEFIELD))
    Eyes(screen, minefield()).settle()
    log = screen.folder / "log"
    log.write_text("")
    # The last key only shows that the refresh after the key before it is over.
    for count, key in enumerate(["z", "Escape", "z"], start=1):
        screen.key(key)
        until(lambda count=count: log.read_text().count("key\ncompare") == count, "the refresh after the key")
    assert "draw" not in log.read_text()


def test_the_tutorial_answers_to_real_keys(desktop, minefield):
    screen = desktop()
    twin = minefield()
    screen.start()
    twin.move(ASIDE)
    screen.move(*middle(ASIDE))
    twin.key("f1", "3", "right", "pagedown", "left")
    screen.key("F1", "3", "Right", "Next", "Left")
    screen.wait_for_picture(as_shown(twin))


def test_setting_the_systems_time_does_not_touch_the_clock(desktop, minefield):
    screen = desktop()
    twin = minefield()
    screen.start(command=python(RACING_CALENDAR, RUN_MINEFIELD))
    screen.click(*middle(twin.field), button=3)
    twin.mark((0, 0))
    box = tall(twin.app.window.timer.box)
    early_seconds = []
    for _ in range(PATIENCE):
        twin.wait(1000)
        early_seconds.append(as_shown(twin).crop(box))
    until(lambda: screen.grab().crop(box) in early_seconds, "the timer")

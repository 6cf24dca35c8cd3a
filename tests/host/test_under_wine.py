"""pyglet's Windows back end, clicked from outside. `make test-windows` sets Wine up and runs this."""

import os
import signal
import subprocess

import pytest
from PIL import Image

from retro_minefield.records.history import History
from tests.desktop import as_shown, until
from tests.host.helpers import BOARD, middle, tall, write_board

pytestmark = pytest.mark.skipif("WINELOADER" not in os.environ or os.name == "nt", reason="run by make test-windows")
# Wine shows OpenGL black on a virtual display, so each frame is read back before it is flipped.
GAME_THAT_SAVES_ITS_FRAMES = """
import ctypes, os, sys, pyglet
pyglet.options["shadow_window"] = False
from PIL import Image
from pyglet import gl, window
flip = window.Window.flip
def save_and_flip(self):
    width, height = self.get_framebuffer_size()
    pixels = ctypes.create_string_buffer(4 * width * height)
    gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
    Image.frombytes("RGBA", (width, height), pixels.raw, "raw", "RGBA", 0, -1).save("next.png", compress_level=1)
    os.replace("next.png", "frame.png")
    flip(self)
window.Window.flip = save_and_flip
from retro_minefield.commands.main import main
status = main()
open("status", "w").write(str(status))
"""


@pytest.fixture
def screen(desktop, tmp_path):
    write_board(tmp_path)
    (tmp_path / "game.py").write_text(GAME_THAT_SAVES_ITS_FRAMES)
    screen = desktop("1280x1024")
    with screen.running("openbox"):
        command = [os.environ["WINELOADER"], os.environ["WINDOWS_PYTHON"], "game.py"]
        screen.program = subprocess.Popen(
            [*command, "--board", "board", "--scale", "1"],
            env=screen.environment,
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        until((tmp_path / "frame.png").exists, "the first frame", 120)
        screen.find_window("Minefield")
        yield screen
        subprocess.run([os.environ["WINESERVER"], "-k"], check=False)


def click(screen, twin, square):
    twin.click(square)
    twin.wait(1000)
    screen.click(*middle(twin.field.box_of(square)))
    box = tall(twin.field.box)
    wanted = as_shown(twin).crop(box).tobytes()
    until(lambda: Image.open(screen.folder / "frame.png").convert("RGB").crop(box).tobytes() == wanted, "the click")


def status(screen):
    screen.wait_for_exit()
    return int((screen.folder / "status").read_text())


def test_a_game_is_played_drawn_and_saved(screen, minefield, home):
    twin = minefield(BOARD, read_only=True)
    click(screen, twin, (1, 1))
    click(screen, twin, (0, 0))
    screen.key("alt+F4")
    assert status(screen) == 0
    assert [game.won for game in History(home).all_games()] == [False]


def test_ctrl_c_ends_it_in_good_order(screen, minefield):
    click(screen, minefield(BOARD, read_only=True), (1, 1))
    screen.program.send_signal(signal.SIGINT)
    assert status(screen) == 130
    (again := minefield()).app.resume()
    assert (1, 1) in again.game.field.opened

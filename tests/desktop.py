"""Plays the real window, on a virtual display, with xdotool."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image, ImageGrab

from retro_minefield.screen.geometry import Box

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 60
"""The seconds after which a wait counts as a hang. No passing test comes near it."""
_POLL_SECONDS = 0.02


def lacking(reason):
    """Skip the test on a developer's machine, and fail it in CI, which must have everything."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def need_programs(*names):
    """Skip the test, or fail it in CI, unless all these programs are installed."""
    missing = [name for name in names if not shutil.which(name)]
    if missing:
        lacking(f"needs {' and '.join(missing)}")


def until(condition, what, patience=PATIENCE):
    """Wait for the condition to return something true, and return that value."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(_POLL_SECONDS)
    return result


def as_shown(driver, size=None):
    """Return the picture that a real window of that size would show of a game that has no window."""
    picture = driver.frame().picture().convert("RGB")
    return picture.resize(size or driver.app.display_size, Image.Resampling.NEAREST)


class Desktop:
    """A virtual display with one program on it. Points and boxes are in the pixels of that program's window."""

    button_pause = 0
    """The seconds to wait after a mouse button goes down or up."""

    def __init__(self, folder, display):
        self.folder = folder
        self.display = display
        self.program = None
        self.window = None
        self.environment = {**os.environ, "DISPLAY": self.display, "PYTHONPATH": str(ROOT), "LC_ALL": "C.UTF-8"}

    def close(self):
        if self.program:
            self.program.kill()
            self.program.communicate()

    def start(self, *arguments, command=(sys.executable, "-m", "retro_minefield"), title="Minefield"):
        """Start a program, and wait for its first frame."""
        self.launch(*command, *arguments)
        self.wait_for_frame(title)

    def launch(self, *command):
        """Start a program without waiting for its window."""
        self.program = subprocess.Popen(
            [str(word) for word in command],
            env=self.environment,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,  # Under Wine, Python cannot start if this is an ordinary file.
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=_restore_default_signals if _ignores_signals() else None,
        )

    @contextmanager
    def running(self, *command):
        """Run another program on this display for the length of a `with` block."""
        environment = self.environment | {"HOME": str(self.folder)}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            try:
                yield
            finally:
                process.kill()

    def run(self, *command, text=None):
        """Run a tool on this display, with that text as its input, and return its output."""
        words = [str(word) for word in command]
        result = subprocess.run(
            words, env=self.environment, input=text, capture_output=True, encoding="utf-8", errors="replace"
        )
        return result.stdout

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def find_window(self, title):
        """Wait for a window with that title, and make it the window that the other methods use."""

        def search():
            assert self.program.poll() is None, self.program.stderr.read()
            return self.xdotool("search", "--onlyvisible", "--name", f"^{title}$").split()

        self.window = until(search, "the window")[0]

    def wait_for_frame(self, title, size=None):
        """Wait until the window shows something, at that size if one is given.

        The window is looked up again each time, because the full screen gets a new one.
        """

        def is_drawn():
            self.find_window(title)
            picture = self.grab()
            return size in (None, picture.size) and picture.getbbox()

        until(is_drawn, f"a frame of size {size}" if size else "the first frame")

    def wait_for_exit(self, status=0, errors=""):
        """Wait for the program to end, and check its exit status and its standard error."""
        _, printed = self.program.communicate(timeout=PATIENCE)
        program = self.program
        self.program = None
        assert printed == errors
        assert program.returncode == status

    @property
    def geometry(self):
        """The window's box on the display. It is empty if the window has gone."""
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
        values = dict(line.split("=") for line in lines)
        return Box(*(int(values.get(name, 0)) for name in ("X", "Y", "WIDTH", "HEIGHT")))

    def grab(self):
        return ImageGrab.grab(self.geometry.edges, xdisplay=self.display).convert("RGB")

    def move(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", "--window", self.window, x, y, "click", "--delay", 0, button)

    def key(self, *keys):
        self.xdotool("key", "--delay", 1, *keys)

    def focus(self):
        self.xdotool("windowfocus", "--sync", self.window)

    def wait_for_picture(self, picture, box=None):
        """Wait until the window matches the picture, inside the box if a box is given."""
        wanted = picture.crop(box).tobytes()
        until(lambda: self.grab().crop(box).tobytes() == wanted, "the expected picture")


def _ignores_signals():
    """Return True if the tests run in the background or under nohup, where a child would inherit ignored signals."""
    return signal.SIG_IGN in (signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGHUP))


def _restore_default_signals():
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)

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

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 30


def lacking(reason):
    """What a developer's machine may lack, CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def need_programs(*names):
    if missing := [name for name in names if not shutil.which(name)]:
        lacking(f"needs {' and '.join(missing)}")


def until(condition, what, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result


def as_shown(driver, size=None):
    picture = driver.frame().picture().convert("RGB")
    return picture.resize(size or driver.app.display_size, Image.Resampling.NEAREST)


class Desktop:
    def __init__(self, folder, display):
        self.folder, self.display, self.program = folder, display, None
        self.environment = {**os.environ, "DISPLAY": self.display, "PYTHONPATH": str(ROOT), "LC_ALL": "C.UTF-8"}

    def close(self):
        if self.program:
            self.program.kill()
            self.program.communicate()

    def start(self, *arguments, command=(sys.executable, "-m", "retro_minefield"), title="Minefield"):
        self.program = subprocess.Popen(
            [*command, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=_hear_signals,
        )
        until(lambda: self.find_window(title) or self.grab().getbbox(), "the first frame")

    @contextmanager
    def running(self, *command):
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            command, env=self.environment | {"HOME": str(self.folder)}, stdout=quiet, stderr=quiet
        ) as other:
            try:
                yield
            finally:
                other.kill()

    def find_window(self, title):
        def search():
            assert self.program.poll() is None, self.program.stderr.read()
            return self.xdotool("search", "--onlyvisible", "--name", f"^{title}$").split()

        self.window = until(search, "the window")[0]

    def wait_for_exit(self, expected=(0, "")):
        _, errors = self.program.communicate(timeout=PATIENCE)
        status, self.program = self.program.returncode, None
        assert (status, errors) == expected

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False).stdout

    @property
    def geometry(self):
        shell = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.window).split())
        return tuple(int(shell.get(key, 0)) for key in ("X", "Y", "WIDTH", "HEIGHT"))

    def grab(self):
        x, y, width, height = self.geometry
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display).convert("RGB")

    def move(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", "--window", self.window, x, y, "click", "--delay", 0, button)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def wait_for_picture(self, picture, box=None):
        wanted = picture.crop(box).tobytes()
        until(lambda: self.grab().crop(box).tobytes() == wanted, "the expected picture")


def _hear_signals():
    """A test run in the background, or under nohup, would hand down its deafness to these."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)

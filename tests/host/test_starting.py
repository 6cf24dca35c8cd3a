"""Opening the window on all kinds of desktop, and saying why when it cannot be opened."""

import os
import subprocess
import sys

import pytest

from tests.desktop import PATIENCE, ROOT, need_programs
from tests.host.helpers import BEFORE_IMPORTING_THE_HOST, RUN_MINEFIELD, python
from tests.host.spying import start_spy, toggle_fullscreen

pytestmark = pytest.mark.window
x11_only = pytest.mark.skipif(sys.platform != "linux", reason="takes away a part of X11")

WITHOUT_LIBRARY = """
import ctypes
load = ctypes.cdll.LoadLibrary
ctypes.cdll.LoadLibrary = lambda name: load("no such library" if "{name}" in name else name)
"""
# Xvfb has only one monitor, so pyglet is told that each half of it is one.
TWO_MONITORS = """
from pyglet.display.xlib import XlibDisplay, XlibScreen
def halves(display):
    return [XlibScreen(display, 0, 0, 800, 600), XlibScreen(display, 800, 0, 700, 500)]
XlibDisplay.get_screens = halves
XlibDisplay.get_default_screen = lambda display: halves(display)[0]
"""


def failed_start(environment, *prelude):
    """Starts Minefield where it cannot open a window, and returns the one line that it prints."""
    command = python(*prelude, RUN_MINEFIELD)
    result = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert "--screenshot" in line
    return line


@x11_only
def test_without_a_display_one_line_says_so():
    assert "no display" in failed_start(os.environ | {"DISPLAY": ""})


@pytest.mark.parametrize(
    "driver",
    [
        pytest.param({"MESA_GL_VERSION_OVERRIDE": "2.1"}, id="the context is refused"),
        pytest.param({"MESA_GLSL_VERSION_OVERRIDE": "120", "MESA_GL_VERSION_OVERRIDE": "3.3"}, id="shaders fail"),
    ],
)
def test_a_driver_below_opengl_3_3_gets_one_line(desktop, driver):
    """Windows gives a context whatever the driver, so there the first sign is a shader that does not compile."""
    environment = desktop().environment | driver | {"MESA_SHADER_CACHE_DISABLE": "true"}
    assert "does not offer OpenGL 3.3" in failed_start(environment)


@x11_only
def test_a_missing_opengl_library_is_named():
    line = failed_start(os.environ, WITHOUT_LIBRARY.format(name="GL"))
    assert "OpenGL 3.3" in line
    assert "libGL" in line


@x11_only
def test_another_missing_library_is_named_and_not_blamed_on_opengl():
    line = failed_start(os.environ, WITHOUT_LIBRARY.format(name="X11"))
    assert "libX11" in line
    assert "OpenGL" not in line


@pytest.mark.parametrize("module", ["pyglet.window", "retro_minefield.host.presenter"])
def test_a_missing_python_module_is_not_reported_as_a_fault_of_the_display(module):
    command = python(f"import sys; sys.modules[{module!r}] = None", "from tests.host import spy; spy.main()")
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert result.stderr.splitlines()[-1].startswith("ModuleNotFoundError")


@pytest.mark.parametrize(
    "dpi", ["115.2", *(pytest.param(dpi, marks=pytest.mark.slow) for dpi in ("96.0", "192", "0", "-1", "large"))]
)
def test_any_font_resolution_gives_a_window_of_the_size_asked_for(desktop, dpi):
    need_programs("xprop")
    screen = desktop()
    screen.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", f"Xft.dpi:\t{dpi}\n")
    assert dpi in screen.run("xprop", "-root", "RESOURCE_MANAGER")
    start_spy(screen)
    assert screen.geometry.size == (640, 480)
    toggle_fullscreen(screen, (800, 600))


def test_the_full_screen_fills_the_monitor_that_shows_most_of_the_window(desktop):
    screen = desktop("1500x600")
    start_spy(screen, python(BEFORE_IMPORTING_THE_HOST, TWO_MONITORS, "from tests.host import spy; spy.main()"))
    screen.xdotool("windowmove", "--sync", screen.window, 700, 10)
    toggle_fullscreen(screen, (700, 500))
    assert screen.geometry.origin == (800, 0)

    toggle_fullscreen(screen, (640, 480))
    assert screen.geometry.origin == (700, 10)
    screen.xdotool("windowmove", "--sync", screen.window, 300, 10)
    toggle_fullscreen(screen, (800, 600))
    assert screen.geometry.origin == (0, 0)

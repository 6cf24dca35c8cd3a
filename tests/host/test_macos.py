"""The host against stand-ins that do what the Cocoa code of pyglet 2.1.19 does. No Mac runs these."""

import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest
from PIL import Image

from retro_minefield.host import beeper
from retro_minefield.screen.events import Wheel, WindowEvent, WindowShape
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.program import Frame

pytestmark = pytest.mark.window


class Terminated(BaseException):
    pass


class RetinaWindow(pyglet.event.EventDispatcher):
    """It is told points, and answers in pixels."""

    event_types = ("on_key_press", "on_mouse_scroll")
    scale, fullscreen, screen = 2.0, False, SimpleNamespace(width=1440, height=900)
    set_minimum_size = set_mouse_visible = set_mouse_position = set_icon = switch_to = flip = close = Mock()

    def __init__(self, width, height, *arguments, **options):
        self.points = (width, height)

    def get_size(self):
        return (2 * self.points[0], 2 * self.points[1])

    get_framebuffer_size = get_size

    def set_fullscreen(self, fullscreen, width=None, height=None):
        if fullscreen:
            self.saved, self.points = self.get_size(), (1440, 900)
        else:
            self.points = (width or self.saved[0], height or self.saved[1])
        self.fullscreen = fullscreen

    def scroll(self, delta_x, delta_y):
        """Cocoa's deltas are positive to the left and upwards."""
        self.dispatch_event("on_mouse_scroll", 0, 0, delta_x, -delta_y)


class Menu:
    def __init__(self, *items):
        self.items = items
        self.numberOfItems, self.itemAtIndex_, self.submenu = items.__len__, items.__getitem__, lambda: self
        self.itemWithTitle_ = {getattr(item, "title", ""): item for item in items}.get


class MenuItem:
    def __init__(self, title, key):
        self.title, self.key = title, key
        self.setKeyEquivalent_ = lambda key: setattr(self, "key", key)


class Loop:
    def __init__(self):
        self.menu = Menu(MenuItem("Hide!", "h"), MenuItem("Quit!", "q"))
        self.NSApp = SimpleNamespace(mainMenu=lambda: Menu(self.menu))


class Program:
    title, display_size, finished = "Program", Size(640, 480), False
    window_shape = WindowShape(None, False)
    tick = wake_at = Mock(return_value=None)

    def __init__(self):
        self.events, self.requests = [], []

    def frame(self):
        return Frame(Image.new("L", (640, 480)), [(9, 9, 9)])

    def handle(self, event, now):
        self.events.append(event)


@pytest.fixture
def mac(monkeypatch):
    pyglet.options["shadow_window"] = False
    from retro_minefield.host import input, window

    app, clock = SimpleNamespace(platform_event_loop=Loop()), pyglet.clock.Clock()
    display = SimpleNamespace(get_default_screen=lambda: RetinaWindow.screen)
    for name in ("schedule_once", "unschedule"):
        monkeypatch.setattr(pyglet.clock, name, getattr(clock, name))
    for module in (input, window):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(pyglet, "app", app)
    monkeypatch.setattr(pyglet.window, "Window", RetinaWindow)
    monkeypatch.setattr(pyglet.display, "get_display", lambda: display)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", SimpleNamespace(cocoapy=SimpleNamespace(CFSTR=str)))
    monkeypatch.setattr(window, "Presenter", Mock)
    monkeypatch.setattr(window, "_ENDING_SIGNALS", ())
    host = window.Host(program := Program(), 1, False)
    return SimpleNamespace(host=host, window=host._window, events=program.events, app=app, clock=clock)


def test_leaving_the_full_screen_gives_the_window_its_old_size(mac):
    sizes = []
    for _ in range(4):
        mac.window.dispatch_event("on_key_press", pyglet.window.key.F11, 0)
        mac.clock.tick()
        sizes.append(mac.window.points)
    assert sizes == [(1440, 900), (640, 480)] * 2


def test_the_wheel_scrolls_the_way_it_is_turned(mac):
    mac.window.scroll(0, 1)
    mac.window.scroll(1, 0)
    assert mac.events == [Wheel(0, -1), Wheel(-1, 0)]


def test_the_program_is_closed_before_cocoa_ends_the_process(mac):
    def terminate(interval):
        loop = mac.app.platform_event_loop
        loop.is_running, loop.has_exit = False, True
        raise Terminated(*mac.events)

    mac.app.run = terminate
    with pytest.raises(Terminated) as end:
        mac.host.run()
    assert end.value.args == (WindowEvent.CLOSED,)


def test_the_menu_leaves_command_h_to_the_game(mac):
    mac.app.run = Mock()
    mac.host.run()
    assert [item.key for item in mac.app.platform_event_loop.menu.items] == ["", "q"]


def test_the_speaker_never_imports_what_would_put_it_in_the_dock():
    script = f"""
import runpy, sys, pyglet
pyglet.options["shadow_window"], pyglet.options["audio"] = False, ("silent",)
from pyglet.media.drivers.silent.adaptation import SilentDriver
SilentDriver.__name__ = "Audible"
class Dock:
    def __getattr__(self, name):
        sys.exit("a second icon")
pyglet.app = Dock()
runpy.run_path({beeper.__file__!r}, run_name="__main__")
from pyglet.media.drivers.base import MediaEvent
MediaEvent("on_eos").sync_dispatch_to_player(None)
print("played")
"""
    result = subprocess.run([sys.executable, "-c", script], input="440 880\n" * 6, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("played\n", "")

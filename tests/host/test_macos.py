"""The host against stand-ins that do what the Cocoa code of pyglet 2.1.19 does. No Mac runs these."""

import ctypes
import subprocess
import sys
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest

from retro_minefield.host import beeper
from retro_minefield.screen.events import KeyDown, Typed, Wheel, WindowEvent
from tests.host.spy import Spy

pytestmark = pytest.mark.window

MAIN_SCREEN = SimpleNamespace(x=0, y=0, width=1440, height=900)
SCREEN_ABOVE = SimpleNamespace(x=0, y=-1080, width=1920, height=1080)
KEY_DOWN_EVENT, MOUSE_UP_EVENT = 10, 2
CODE_OF_N, CODE_OF_Q, CODE_OF_SEMICOLON, CODE_OF_F3, CODE_OF_F11 = 45, 12, 41, 99, 103


class CocoaWindow:
    """An NSWindow. Its origin is its lower left corner, counted upwards from the foot of the main screen."""

    def __init__(self, size):
        self.origin = (100, 100)
        self.size = size

    def frame(self):
        x, y = self.origin
        return SimpleNamespace(origin=SimpleNamespace(x=x, y=y), size=SimpleNamespace(height=self.size[1]))

    def setFrameOrigin_(self, origin):  # noqa: N802
        self.origin = origin


class RetinaWindow(pyglet.event.EventDispatcher):
    """pyglet's window on macOS, which is told points and answers in pixels."""

    event_types = ("on_key_press", "on_key_release", "on_text", "on_mouse_scroll")
    scale = 2.0
    fullscreen = False
    set_minimum_size = set_mouse_visible = set_mouse_position = set_icon = switch_to = flip = Mock()

    def __init__(self, width, height, *arguments, **options):
        self._nswindow = CocoaWindow((width, height))

    def get_size(self):
        width, height = self._nswindow.size
        return 2 * width, 2 * height

    get_framebuffer_size = get_size

    def set_fullscreen(self, fullscreen, screen=MAIN_SCREEN, width=None, height=None):
        if fullscreen:
            self._size_before = self.get_size()
            self._nswindow.size = (screen.width, screen.height)
            self._nswindow.origin = (screen.x, screen.y)
        else:
            self._nswindow.size = (width, height) if width else self._size_before
        self.fullscreen = fullscreen


class Menu:
    def __init__(self, *items):
        self.numberOfItems = items.__len__
        self.itemAtIndex_ = items.__getitem__
        self.submenu = lambda: self
        self.itemWithTitle_ = {getattr(item, "title", ""): item for item in items}.get


class MenuItem:
    def __init__(self, title, key):
        self.title = title
        self.key = key

    def setKeyEquivalent_(self, key):  # noqa: N802
        self.key = key


class PlatformLoop:
    def __init__(self):
        self.hide = MenuItem("Hide!", "h")
        self.quit = MenuItem("Quit!", "q")
        self.current_event = None
        self.NSApp = SimpleNamespace(
            mainMenu=lambda: Menu(Menu(self.hide, self.quit)), currentEvent=lambda: self.current_event
        )


class Mac:
    """A host that runs a spy, and the ways in which Cocoa sends it input."""

    def __init__(self, host, spy, window, clock):
        self.host = host
        self.spy = spy
        self.window = window
        self.cocoa_window = window._nswindow
        self.clock = clock
        self.loop = pyglet.app.platform_event_loop

    def press(self, code, symbol, text="", modifiers=0, *, is_repeat=False):
        """Sends the text first, and then the key unless it only repeats."""
        self.loop.current_event = SimpleNamespace(
            type=lambda: KEY_DOWN_EVENT, keyCode=lambda: code, isARepeat=lambda: is_repeat
        )
        if text:
            self.window.dispatch_event("on_text", text)
        if not is_repeat:
            self.window.dispatch_event("on_key_press", symbol, modifiers)

    def tap(self, code, symbol, text="", modifiers=0):
        self.press(code, symbol, text, modifiers)
        self.window.dispatch_event("on_key_release", symbol, modifiers)
        self.clock.tick()

    def scroll(self, *, left=0, up=0):
        self.window.dispatch_event("on_mouse_scroll", 0, 0, left, -up)

    def shortcuts(self):
        return [event.shortcut for event in self.spy.events if isinstance(event, Typed)]


@pytest.fixture
def key():
    pyglet.options["shadow_window"] = False
    return import_module("pyglet.window.key")


@pytest.fixture
def mac(monkeypatch, key):
    cocoapy = SimpleNamespace(CFSTR=str, NSPoint=lambda x, y: (x, y))
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", SimpleNamespace(cocoapy=cocoapy))
    # These imports are late because they need the option and the stand-in above.
    from retro_minefield.host import loop, pyglet_fixes_macos, runner, window

    clock = pyglet.clock.Clock()
    monkeypatch.setattr(pyglet.clock, "schedule_once", clock.schedule_once)
    monkeypatch.setattr(pyglet.clock, "unschedule", clock.unschedule)
    display = SimpleNamespace(get_default_screen=lambda: MAIN_SCREEN, get_screens=lambda: [MAIN_SCREEN, SCREEN_ABOVE])
    monkeypatch.setattr(pyglet.display, "get_display", lambda: display)
    monkeypatch.setattr(window, "get_display", lambda: display)
    monkeypatch.setattr(pyglet, "app", SimpleNamespace(platform_event_loop=PlatformLoop(), run=Mock(), exit=Mock()))
    monkeypatch.setattr(runner, "Presenter", Mock)
    monkeypatch.setattr(loop, "_ENDING_SIGNALS", ())

    spy = Spy()
    fixes = pyglet_fixes_macos.MacFixes()
    fixes.window_class = RetinaWindow
    host_window = window.HostWindow(spy, fixes, 1)
    return Mac(runner.Host(spy, host_window, fixes), spy, host_window.pyglet_window, clock)


def test_leaving_the_full_screen_gives_the_window_its_old_size(mac, key):
    for _ in range(2):
        mac.tap(CODE_OF_F11, key.F11)
        assert mac.cocoa_window.size == (1440, 900)
        mac.tap(CODE_OF_F11, key.F11)
        assert mac.cocoa_window.size == (640, 480)


def test_the_full_screen_covers_the_monitor_that_the_window_is_on(mac, key):
    mac.cocoa_window.origin = (100, MAIN_SCREEN.height + 100)
    mac.tap(CODE_OF_F11, key.F11)
    assert mac.cocoa_window.size == (SCREEN_ABOVE.width, SCREEN_ABOVE.height)
    assert mac.cocoa_window.origin == (0, MAIN_SCREEN.height)


def test_the_wheel_scrolls_the_way_it_is_turned(mac):
    mac.scroll(up=1)
    mac.scroll(left=1)
    assert mac.spy.events == [Wheel(0, -1), Wheel(-1, 0)]


def test_a_key_arrives_before_its_text(mac, key):
    mac.tap(CODE_OF_N, key.N, "n")
    assert mac.spy.events == [KeyDown("n"), Typed("n")]


def test_a_semicolon_does_not_repeat_the_shortcut_of_the_letter_before(mac, key):
    mac.press(CODE_OF_N, key.N, "n")
    mac.tap(CODE_OF_SEMICOLON, key.SEMICOLON, ";")
    assert mac.shortcuts() == ["n", ";"]


def test_without_latin_letters_a_shortcut_goes_by_the_keys_place(mac, key):
    mac.tap(CODE_OF_N, None, "т")
    mac.tap(CODE_OF_Q, key.SEMICOLON, ";")  # The Greek layout has that sign there.
    mac.tap(CODE_OF_N, None, modifiers=key.MOD_COMMAND)
    assert mac.shortcuts() == ["n", "q"]
    assert mac.spy.events[-1] == KeyDown("n", ctrl=True)


def test_a_key_with_no_name_and_no_letter_only_types(mac):
    mac.tap(CODE_OF_SEMICOLON, None, "ж")
    assert mac.spy.events == [Typed("ж")]


def test_a_held_key_repeats_its_text(mac, key):
    mac.press(CODE_OF_N, key.N, "n")
    mac.press(CODE_OF_N, key.N, "n", is_repeat=True)
    assert mac.spy.events[-1] == Typed("n", repeated=True)


def test_text_that_is_picked_with_the_mouse_arrives_at_once(mac):
    mac.loop.current_event = SimpleNamespace(type=lambda: MOUSE_UP_EVENT)
    mac.window.dispatch_event("on_text", "ж")
    assert mac.spy.events == [Typed("ж")]


def test_the_program_is_closed_before_cocoa_ends_the_process(mac):
    events_at_the_end = []

    def terminate(interval):
        mac.loop.has_exit = True
        events_at_the_end.extend(mac.spy.events)

    pyglet.app.run = terminate
    mac.host.run()
    assert events_at_the_end == [WindowEvent.CLOSED]


def test_an_exception_inside_a_ctypes_callback_leaves_the_loop_and_nothing_follows_it(mac, key):
    @ctypes.CFUNCTYPE(None)
    def called_by_the_system():
        mac.tap(CODE_OF_F3, key.F3)
        mac.tap(CODE_OF_N, key.N, "n")
        mac.loop.has_exit = True

    pyglet.app.run = lambda interval: called_by_the_system()
    with pytest.raises(ImportError) as raised:
        mac.host.run()
    assert raised.value is mac.spy.error
    assert pyglet.app.exit.called
    assert mac.spy.events == [KeyDown("f3")]


def test_the_menu_leaves_command_h_to_the_game(mac):
    mac.host.run()
    assert mac.loop.hide.key == ""
    assert mac.loop.quit.key == "q"


def test_the_speaker_never_imports_what_would_put_it_in_the_dock():
    script = f"""
import runpy, sys, pyglet
pyglet.options["shadow_window"] = False
pyglet.options["audio"] = ("silent",)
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
    assert result.stderr == ""
    assert result.stdout == "played\n"

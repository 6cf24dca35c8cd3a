"""The parts of pyglet that are not its public interface, and that the host's fixes rely on.

pyglet's source is read and not imported, so that every platform is checked on any machine.
"""

import ast
import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.desktop import ROOT

PYGLET = Path(find_spec("pyglet").origin).parent
HOST = ROOT / "retro_minefield" / "host"

INTERNALS = {
    "pyglet_fixes_x11.py": {
        "display/xlib.py": [
            "class NoSuchDisplayException",
            "class XlibScreen(",
            "def get_dpi(self)",
            "self._display =",
        ],
        "gl/glx_info.py": ["class GLXInfoException"],
        "window/xlib/__init__.py": [
            "def _recreate(self, changes",
            "def _event_drag_enter(self, ev",
            "self._event_drag_enter(ev)",
            "def _event_drag_drop(self, ev",
            "self._event_drag_drop(ev)",
            "def _event_text_symbol(self, ev",
            "text, symbol = self._event_text_symbol(ev)",
            "def get_single_property(self, window",
            "locale.getlocale()",
            "not self._x_ic",
            "self._clipboard_atom =",
            "self._clipboard_str =",
            "self._utf8_atom =",
            "self._window =",
            "self._x_display =",
            "self._xdnd_atoms =",
            "self._xdnd_format =",
            "self._xdnd_source =",
            "self._xdnd_version =",
            "self.pressed_keys =",
        ],
    },
    "pyglet_fixes_macos.py": {
        "app/cocoa.py": ["self.NSApp =", "self._pyglet_loop.has_exit = True", "Hide!"],
        "libs/darwin/cocoapy/cocoalibs.py": ["def CFSTR(", "NSKeyDown = 10"],
        "libs/darwin/cocoapy/cocoatypes.py": ["class NSPoint("],
        "window/cocoa/__init__.py": ["self._nswindow =", "def set_mouse_position("],
        "window/cocoa/pyglet_textview.py": ["self.interpretKeyEvents_(", "self.nextResponder().keyDown_("],
        "window/cocoa/pyglet_view.py": ["if not nsevent.isARepeat():"],
    },
    "pyglet_fixes.py": {"app/base.py": ["window.draw(dt)"]},
    "window.py": {"window/win32/__init__.py": ["def set_mouse_position("]},
    "beeper.py": {"media/drivers/base.py": ["pyglet.app.platform_event_loop.post_event("]},
    "launch.py": {"lib.py": ['Library "{names[0]}" not found.']},
}
"""For each module of the host, the files of pyglet that it relies on, and the text that each must hold."""


@pytest.mark.parametrize("module", INTERNALS)
def test_pyglet_still_has_the_internals_that_a_module_relies_on(module):
    gone = []
    for file, fragments in INTERNALS[module].items():
        path = PYGLET / file
        source = path.read_text("utf-8") if path.exists() else ""
        source = re.sub(r" +", " ", source)
        gone += [f"pyglet/{file} no longer has `{fragment}`" for fragment in fragments if fragment not in source]
    assert not gone, f"host/{module} must be adapted to this version of pyglet:\n" + "\n".join(gone)


def borrowed_private_names(source):
    """Returns the private attributes that a module reads, but neither defines nor assigns."""
    read = set()
    defined = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            defined.add(node.name)
        elif isinstance(node, ast.Attribute):
            names = defined if isinstance(node.ctx, ast.Store) else read
            names.add(node.attr)
    private = {name for name in read - defined if re.match("_[a-z]", name)}
    return private - {"_exit", "_replace"}  # These are public names of the standard library.


def test_every_private_name_that_the_host_borrows_is_listed_here():
    for path in HOST.glob("*.py"):
        listed = str(INTERNALS.get(path.name, ""))
        unlisted = [name for name in borrowed_private_names(path.read_text("utf-8")) if name not in listed]
        assert not unlisted, f"host/{path.name} uses internals that this test does not watch: {unlisted}"

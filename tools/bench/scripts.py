"""The Python source that the benchmark's timed processes run with `python -c`.

A script is joined from these pieces: perhaps a prelude that hooks into pyglet, and then a game or a bare pyglet window
as its baseline. The pieces are text, so that a timed process imports nothing of the benchmark. To flip is to show a
frame that has been drawn; `glFinish` waits until OpenGL has really done that.
"""

# The games

MINEFIELD = """
from retro_minefield.commands.main import main
main()
"""
MINERVA = """
from retro_minefield.commands.main import minerva
minerva()
"""
GAMES = {"Minefield": MINEFIELD, "Minerva": MINERVA}

# Preludes

PYGLET_OPTIONS = """
import pyglet
pyglet.options["shadow_window"] = False
pyglet.options["debug_gl"] = False
"""
"""Set the options that the games set. This must come before pyglet's window module is imported."""

_EXIT_AT_FIRST_FRAME = """
import os
import pyglet.window

real_flip = pyglet.window.Window.flip

def flip_and_exit(window):
    real_flip(window)
    pyglet.gl.glFinish()
    os._exit(0)

pyglet.window.Window.flip = flip_and_exit
"""

EXIT_AT_GAMES_FIRST_FRAME = f"""
import sys

class ImportHook:
    def find_spec(name, *_):
        if name == "retro_minefield.host.window":
            exec({_EXIT_AT_FIRST_FRAME!r}, {{}})

sys.meta_path.insert(0, ImportHook)
"""
"""Exit when a game has shown its first frame.

pyglet is patched only when the game imports its window, so that the steps of the start keep their real order.
"""

TIME_EACH_PRESS = """
import time
import pyglet.window

X_BUTTON_PRESS = 4
Window = pyglet.window.Window
real_dispatch = Window.dispatch_platform_event_view
real_flip = Window.flip
log = open({log!r}, "w", buffering=1)
press_times = []

def timed_dispatch(window, event):
    if event.type == X_BUTTON_PRESS:
        press_times.append(time.perf_counter())
    real_dispatch(window, event)

def timed_flip(window):
    real_flip(window)
    pyglet.gl.glFinish()
    while press_times:
        print(time.perf_counter() - press_times.pop(), file=log)

Window.dispatch_platform_event_view = timed_dispatch
Window.flip = timed_flip
"""
"""Log the seconds from each press of a mouse button to the next frame. Give the log's path with `format(log=...)`."""

# Bare windows

_OPEN_WINDOW = """
window = pyglet.window.Window(640, 512)
"""
_DRAW_ONCE = """
window.clear()
window.flip()
"""
_DRAW_ALL_THE_TIME = """
window.on_draw = window.clear
pyglet.app.run()
"""
_DRAW_AT_EACH_PRESS = """
def draw(*_):
    window.clear()
    window.flip()
    return pyglet.event.EVENT_HANDLED

window.on_mouse_press = draw
pyglet.app.run(None)
"""

BARE_FIRST_FRAME = PYGLET_OPTIONS + _EXIT_AT_FIRST_FRAME + _OPEN_WINDOW + _DRAW_ONCE
BARE_EVENT_LOOP = PYGLET_OPTIONS + _OPEN_WINDOW + _DRAW_ALL_THE_TIME
BARE_FLIP_AT_EACH_PRESS = _OPEN_WINDOW + _DRAW_AT_EACH_PRESS
"""This script needs `PYGLET_OPTIONS` and `TIME_EACH_PRESS` before it."""

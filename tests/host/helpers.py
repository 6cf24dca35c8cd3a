"""What the tests of the real window share.

Many of them keep a twin: the same game without a window, which says where things are and how they must look.
"""

import ctypes.util
import json
import sys

from retro_minefield.records.history import History
from retro_minefield.screen.events import ButtonDown, ButtonUp, MouseButton, PointerMoved
from tests.desktop import as_shown, lacking, until

BOARD = "*... .... .... ...*"
MINERVA = (sys.executable, "-m", "retro_minefield.commands.minerva")
RUN_MINEFIELD = "from retro_minefield.commands.main import main; raise SystemExit(main())"
BEFORE_IMPORTING_THE_HOST = "import pyglet; pyglet.options['shadow_window'] = pyglet.options['debug_gl'] = False"
STATUS_AFTER_SIGTERM = 143
_BUTTON_NUMBERS = {MouseButton.LEFT: 1, MouseButton.MIDDLE: 2, MouseButton.RIGHT: 3}


def python(*lines):
    """Returns the command that runs those lines of Python."""
    return (sys.executable, "-c", "\n".join(lines))


def write_board(folder):
    (folder / "board").write_text(BOARD.replace(" ", "\n"))


def write_extras(home, **settings):
    home.mkdir(exist_ok=True)
    (home / "extras.json").write_text(json.dumps({"version": 1, **settings}))


def tall(box):
    """Returns the edges of one of Minefield's boxes in the window, where each line is two pixels high."""
    return box.x, 2 * box.y, box.right, 2 * box.bottom


def middle(thing):
    """Returns the pixel of Minefield's window at a point, or at the centre of a box or a widget."""
    box = getattr(thing, "box", thing)
    x, y = getattr(box, "centre", box)
    return x, 2 * y


def wait_for_games(home, count=1):
    """Waits until the history holds that many games."""
    until(lambda: len(History(home, timeout=5).all_games()) >= count, f"{count} in the history")


class Mirror:
    """Notes what is done to a twin with the mouse, and does the same in the real window."""

    def __init__(self, twin):
        self._pixels_per_line = twin.app.display_size.height // twin.frame().pens.height
        self._events = []
        send = twin.send

        def note_and_send(*events):
            self._events += events
            send(*events)

        twin.send = note_and_send

    def replay(self, screen, seconds_between_buttons=0):
        """Repeats the events that have been noted since the last call."""
        commands = []
        for event in self._events:
            if isinstance(event, PointerMoved):
                x, y = event.point
                commands.append(f"mousemove --window {screen.window} {x} {self._pixels_per_line * y}")
            elif isinstance(event, ButtonDown | ButtonUp):
                verb = "mousedown" if isinstance(event, ButtonDown) else "mouseup"
                commands.append(f"{verb} {_BUTTON_NUMBERS[event.button]}")
                commands.append(f"sleep {max(seconds_between_buttons, screen.button_pause)}")
        self._events = []
        screen.run("xdotool", "-", text="\n".join(commands) + "\n")


def win_and_then_lose(screen, twin, home, new_game):
    mirror = Mirror(twin)
    twin.win()
    mirror.replay(screen)
    wait_for_games(home, 1)
    new_game()
    twin.lose()
    mirror.replay(screen)
    wait_for_games(home, 2)


def assert_history_shows_both_games(screen, twin, home):
    games = History(home).all_games()
    assert sorted(game.won for game in games) == [False, True]
    mirror = Mirror(twin)
    twin.menu("Extras", "History...")
    mirror.replay(screen)
    screen.wait_for_picture(as_shown(twin))


def record_sound(recording):
    """Returns the environment variables that send sound to OpenAL's writer of wave files, as if it were a device."""
    if not ctypes.util.find_library("openal"):
        lacking("needs OpenAL")
    settings = recording.with_name("openal.ini")
    settings.write_text(f"[general]\ndrivers=wave\nsample-type=int16\n[wave]\nfile={recording}\n")
    return {"ALSOFT_CONF": str(settings), "PYGLET_AUDIO": "openal"}


def loud_samples(recording):
    data = recording.read_bytes()[200:] if recording.exists() else b""
    return sum(abs(sample) > 500 for sample in memoryview(data[: len(data) // 2 * 2]).cast("h"))

"""Whole processes, with real windows on a virtual display. Reading `/proc` makes this part Linux only."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from retro_minefield.app.profile import Profile
from retro_minefield.field.setup import Setup
from retro_minefield.minefield.app import Minefield
from retro_minefield.minefield.levels import Level
from retro_minefield.referee.dealer import Dealer
from tools.bench.report import Figure, ms, percentile, seconds
from tools.display import virtual_display

_RUNS = 61
_IDLE_SECONDS = 20
_START_TARGET = 1.7
"""How many times as long as a bare window a game may take to show its first frame."""
_OPTIONS = "import pyglet; pyglet.options['shadow_window'] = pyglet.options['debug_gl'] = False\n"
_EXIT_AT_FIRST_FRAME = (
    "import os, pyglet.window; flip = pyglet.window.Window.flip\n"
    "pyglet.window.Window.flip = lambda window: (flip(window), pyglet.gl.glFinish(), os._exit(0))\n"
)
_WHEN_THE_GAME_WANTS_PYGLET = f"""
import sys
class Hook:
    def find_spec(name, *_):
        if name == "retro_minefield.host.window":
            exec({_EXIT_AT_FIRST_FRAME!r}, {{}})
sys.meta_path.insert(0, Hook)
"""
"""A prelude that installs the exit only when the game loads its window, so that the start keeps its real order."""
_PRESSES = 200
_TIME_EACH_PRESS = """
import time, pyglet.window
Window, log, pressed = pyglet.window.Window, open({log!r}, "w", 1), []
dispatch, flip = Window.dispatch_platform_event_view, Window.flip
def on_x_event(window, event):
    if event.type == 4:  # ButtonPress
        pressed.append(time.perf_counter())
    dispatch(window, event)
def timed_flip(window):
    flip(window), pyglet.gl.glFinish()
    while pressed:
        print(time.perf_counter() - pressed.pop(), file=log)
Window.dispatch_platform_event_view, Window.flip = on_x_event, timed_flip
"""
_BARE = "window = pyglet.window.Window(640, 512)\n"
_GAMES = {
    "Minefield": "from retro_minefield.commands.main import main; main()",
    "Minerva": "from retro_minefield.commands.main import minerva; minerva()",
}


def _run(*command: object) -> None:
    subprocess.run(list(map(str, command)), capture_output=True, check=True)


@contextmanager
def _display(size: str = "800x600") -> Iterator[None]:
    with virtual_display(size) as display:
        os.environ["DISPLAY"] = display
        # An installed game has bytecode, as pyglet does. Without it, every start would time the compiler.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        yield


@contextmanager
def _window(script: str, *arguments: object) -> Iterator[int]:
    with subprocess.Popen([sys.executable, "-c", script, *map(str, arguments)]) as process:
        try:
            time.sleep(3)
            assert process.poll() is None
            yield process.pid
        finally:
            process.kill()


def start_times(homes: Sequence[Path]) -> list[float]:
    """Returns the median time that Minefield takes to start, with each of these as the player's folder."""
    command = [sys.executable, "-c", _WHEN_THE_GAME_WANTS_PYGLET + _GAMES["Minefield"]]
    with _display():
        runs = [
            [seconds(partial(_run, "env", f"RETRO_MINEFIELD_HOME={home}", *command)) for home in homes]
            for _ in range(_RUNS // 2)
        ]
    return [median(times) for times in zip(*runs, strict=True)]


def _times_to_flip(log: Path, script: str, *arguments: object) -> list[float]:
    with _window(_OPTIONS + _TIME_EACH_PRESS.format(log=str(log)) + script, *arguments):
        _run("xdotool", "mousemove", 400, 350, "click", "--repeat", _PRESSES, "--delay", 60, 3)
    return [float(line) for line in log.read_text().split()]


def event_to_flip(folder: Path) -> Iterator[Figure]:
    def spread(times: list[float]) -> str:
        return f"{ms(median(times))} and {ms(percentile(times, 0.99))}"

    bare = _BARE + "window.on_mouse_press = lambda *_: (window.clear(), window.flip()); pyglet.app.run(None)"
    with _display():
        baseline = f"a bare window that clears, {spread(_times_to_flip(folder / 'log', bare))}"
        for name, arguments in (("Minefield", ["--level", "suicidal"]), ("Minerva", ["-lq"])):
            ours = spread(_times_to_flip(folder / "log", _GAMES[name], *arguments))
            yield Figure(f"X event to flipped frame, {name}: median and 99th percentile", ours, baseline, "", None)


def monitor(folder: Path) -> Iterator[Figure]:
    with _display("1366x768"):
        crt, sharp = (
            median(
                _times_to_flip(
                    folder / "log", _GAMES["Minefield"], "--level", "suicidal", "--fullscreen", "--monitor", look
                )
            )
            for look in ("crt", "sharp")
        )
    yield Figure("A frame with the monitor, on 768 lines in software OpenGL", ms(crt), f"sharp {ms(sharp)}", "", None)


def start(folder: Path) -> Iterator[Figure]:
    scripts = [_OPTIONS + _EXIT_AT_FIRST_FRAME + _BARE + "window.clear(); window.flip()"]
    scripts += [_WHEN_THE_GAME_WANTS_PYGLET + game for game in _GAMES.values()]
    with _display():
        runs = [[seconds(partial(_run, sys.executable, "-c", script)) for script in scripts] for _ in range(_RUNS)]
    bare, *games = (median(times) for times in zip(*runs, strict=True))
    for name, ours in zip(_GAMES, games, strict=True):
        figure = f"{ms(ours)}, {ours / bare:.2f} times"
        baseline = f"bare pyglet window {ms(bare)}"
        target = f"{_START_TARGET} times"
        yield Figure(f"Start to first frame, {name}", figure, baseline, target, ours <= _START_TARGET * bare)


def _cpu_seconds(pid: int) -> float:
    """Returns the processor time of a process and its children, since Minerva's speaker is a child."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children = (
        int(child) for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
    )
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK") + sum(map(_cpu_seconds, children))


def _share_of_a_core(pid: int) -> float:
    before = _cpu_seconds(pid)
    time.sleep(_IDLE_SECONDS)
    return (_cpu_seconds(pid) - before) / _IDLE_SECONDS


def idle(folder: Path) -> Iterator[Figure]:
    with _display():
        with _window(_OPTIONS + _BARE + "window.on_draw = window.clear; pyglet.app.run()") as pid:
            baseline = f"pyglet's own loop {_share_of_a_core(pid):.1%}"
        with _window(_GAMES["Minefield"], "--monitor", "crt") as pid:
            share = _share_of_a_core(pid)
            yield Figure("Idle, with the monitor", f"{share:.2%} of a core", baseline, "under 1%", share < 0.01)
        for name, script in _GAMES.items():
            with _window(script, "--seed", 1) as pid:
                share = _share_of_a_core(pid)
                yield Figure(f"Idle, {name}", f"{share:.2%} of a core", baseline, "under 1%", share < 0.01)
                _run("xdotool", "mousemove", 400, 350, "click", 3)
                share = _share_of_a_core(pid)
                assert share > 0, "the click did not start the clock"
                yield Figure(f"Clock running, {name}", f"{share:.2%} of a core", baseline, "under 3%", share < 0.03)


def _peak_megabytes(pid: int) -> float:
    status = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024


def _point_that_floods(folder: Path, percent: int) -> tuple[int, int]:
    app = Minefield(
        Profile(folder), Dealer(1), {"level": Level.CUSTOM, "custom": Setup(100_000, 100, percent * 100_000)}
    )
    app.referee.finish_dealing()
    app.tick(0)
    field = app.referee.game.field
    for square in ((x, 9) for x in range(20) if (x, 9) not in field.mines):
        field.open(square)
        if len(field.opened) > field.grid.area // 2:
            x, y = app.window.field.box_of(square).centre
            return x, 2 * y
    raise AssertionError("no square in view floods the field")


def memory(folder: Path) -> Iterator[Figure]:
    with _display():
        with _window(_GAMES["Minefield"]) as pid:
            baseline = f"on Beginner {_peak_megabytes(pid):.0f} MB"
        for percent in (1, 6):
            with _window(
                _GAMES["Minefield"], "--custom", "100000x100", "--mines", percent * 100_000, "--seed", 1
            ) as pid:
                x, y = _point_that_floods(folder, percent)
                _run("xdotool", "mousemove", x, y, "click", 1)
                time.sleep(2)
                peak = _peak_megabytes(pid)
                work = f"Whole process with its window, 100 x 100,000 at {percent}%, flooded"
                yield Figure(work, f"{peak:.0f} MB", baseline, "under 300 MB", peak < 300)

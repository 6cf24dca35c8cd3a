"""The benchmarks of whole game processes, with real windows on a virtual display.

Each process runs a short Python script, which may begin with a prelude that hooks into pyglet. xdotool works the
mouse. To flip is to show a frame that has been drawn. The monitor is the games' imitation of a picture tube.
Processor time and memory are read from /proc, so these benchmarks run only on Linux.
"""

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
from tools.bench import scripts
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import KILOBYTES_PER_MEGABYTE, median_times_in_turn, percentile, run_command
from tools.display import virtual_display

_SECONDS_TO_OPEN_A_WINDOW = 3
_POINT_ON_THE_FIELD = (400, 350)
_LEFT_BUTTON = 1
_RIGHT_BUTTON = 3

_START_RUNS = 61
_START_TARGET = 1.7
"""A game may take this many times as long as a bare window to show its first frame."""

_PRESSES = 200
_MS_BETWEEN_PRESSES = 60

_IDLE_SECONDS = 20
_MOST_SHARE_WHEN_IDLE = 0.01
_MOST_SHARE_WITH_CLOCK = 0.03
# The places of utime and stime in /proc/PID/stat, counted from the field after the program's name.
_USER_TICKS_FIELD = 11
_SYSTEM_TICKS_FIELD = 12

_HUGE_COLUMNS = 100_000
_HUGE_ROWS = 100
_SQUARES_TO_TRY = [(x, 9) for x in range(20)]
"""The first squares of one row of the huge field, which are in view when its window opens."""
_WINDOW_LINES_PER_AMIGA_LINE = 2
_SECONDS_TO_FLOOD = 2
_MOST_MEGABYTES = 300


@contextmanager
def _on_virtual_display(size: str = "800x600") -> Iterator[None]:
    """Make the processes that are started inside the block open their windows on a new virtual display."""
    with virtual_display(size) as display:
        os.environ["DISPLAY"] = display
        # An installed game has bytecode, as pyglet does. Without it, every start would time the compiler.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        yield


@contextmanager
def _running_window(script: str, *arguments: object) -> Iterator[int]:
    """Start a script, wait for its window, and yield its process id. The process is killed after the block."""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    with subprocess.Popen(command) as process:
        try:
            time.sleep(_SECONDS_TO_OPEN_A_WINDOW)
            assert process.poll() is None, "the process ended before it was measured"
            yield process.pid
        finally:
            process.kill()


# Starting


def measure_start(folder: Path) -> Iterator[Measurement]:
    """Time each game from the start of its process to its first frame, beside a bare pyglet window."""
    game_scripts = [scripts.EXIT_AT_GAMES_FIRST_FRAME + script for script in scripts.GAMES.values()]
    all_scripts = [scripts.BARE_FIRST_FRAME, *game_scripts]
    starts = [partial(run_command, sys.executable, "-c", script) for script in all_scripts]
    with _on_virtual_display():
        bare_time, *game_times = median_times_in_turn(starts, _START_RUNS)
    for name, game_time in zip(scripts.GAMES, game_times, strict=True):
        yield Measurement(
            work=f"Start to first frame, {name}",
            ours=f"{format_ms(game_time)}, {game_time / bare_time:.2f} times",
            baseline=f"bare pyglet window {format_ms(bare_time)}",
            target=f"{_START_TARGET} times",
            met=game_time <= _START_TARGET * bare_time,
        )


def start_times(homes: Sequence[Path]) -> list[float]:
    """Return the median time that Minefield takes to start, with each of these folders as the player's folder."""
    command = [sys.executable, "-c", scripts.EXIT_AT_GAMES_FIRST_FRAME + scripts.MINEFIELD]
    starts = [partial(run_command, "env", f"RETRO_MINEFIELD_HOME={home}", *command) for home in homes]
    with _on_virtual_display():
        return median_times_in_turn(starts, _START_RUNS // 2)


# Answering the mouse


def measure_event_to_flip(folder: Path) -> Iterator[Measurement]:
    """Time each game from a press of a mouse button to the frame that shows it, on the game's largest level."""
    largest_level = {"Minefield": ["--level", "suicidal"], "Minerva": ["-lq"]}
    with _on_virtual_display():
        bare_times = _times_to_flip(folder, scripts.BARE_FLIP_AT_EACH_PRESS)
        for name, script in scripts.GAMES.items():
            game_times = _times_to_flip(folder, script, *largest_level[name])
            yield Measurement(
                work=f"From a click to the finished frame, {name}: median and 99th percentile",
                ours=_format_spread(game_times),
                baseline=f"an empty window {_format_spread(bare_times)}",
            )


def measure_monitor(folder: Path) -> Iterator[Measurement]:
    """Time a full-screen frame with the monitor and without it."""
    arguments = ["--level", "suicidal", "--fullscreen", "--monitor"]
    with _on_virtual_display("1366x768"):
        crt_times = _times_to_flip(folder, scripts.MINEFIELD, *arguments, "crt")
        sharp_times = _times_to_flip(folder, scripts.MINEFIELD, *arguments, "sharp")
    yield Measurement(
        work="A frame with the monitor, 768 pixels high",
        ours=format_ms(median(crt_times)),
        baseline=f"without the monitor {format_ms(median(sharp_times))}",
    )


def _times_to_flip(folder: Path, script: str, *arguments: object) -> list[float]:
    """Right-click a script's window many times, and return the time from each press to the next finished frame."""
    log = folder / "log"
    timed_script = scripts.PYGLET_OPTIONS + scripts.TIME_EACH_PRESS.format(log=str(log)) + script
    clicks = ["click", "--repeat", _PRESSES, "--delay", _MS_BETWEEN_PRESSES, _RIGHT_BUTTON]
    with _running_window(timed_script, *arguments):
        run_command("xdotool", "mousemove", *_POINT_ON_THE_FIELD, *clicks)
    return [float(line) for line in log.read_text().split()]


def _format_spread(times: Sequence[float]) -> str:
    return f"{format_ms(median(times))} and {format_ms(percentile(times, 0.99))}"


# Waiting for the player


def measure_idle(folder: Path) -> Iterator[Measurement]:
    """Measure the processor time that each game uses while nobody plays, before and after its clock starts."""
    with _on_virtual_display():
        with _running_window(scripts.BARE_EVENT_LOOP) as pid:
            baseline = f"pyglet's own loop {_share_of_a_core(pid):.1%}"
        with _running_window(scripts.MINEFIELD, "--monitor", "crt") as pid:
            yield _idle_row("Idle, with the monitor", _share_of_a_core(pid), baseline, _MOST_SHARE_WHEN_IDLE)
        for name, script in scripts.GAMES.items():
            with _running_window(script, "--seed", 1) as pid:
                yield _idle_row(f"Idle, {name}", _share_of_a_core(pid), baseline, _MOST_SHARE_WHEN_IDLE)
                run_command("xdotool", "mousemove", *_POINT_ON_THE_FIELD, "click", _RIGHT_BUTTON)
                share = _share_of_a_core(pid)
                assert share > 0, "the click did not start the clock"
                yield _idle_row(f"Clock running, {name}", share, baseline, _MOST_SHARE_WITH_CLOCK)


def _idle_row(work: str, share: float, baseline: str, limit: float) -> Measurement:
    return Measurement(work, f"{share:.2%} of a core", baseline, target=f"under {limit:.0%}", met=share < limit)


def _share_of_a_core(pid: int) -> float:
    """Watch a process for a while, and return the share of one core that it used."""
    cpu_seconds_before = _cpu_seconds(pid)
    time.sleep(_IDLE_SECONDS)
    return (_cpu_seconds(pid) - cpu_seconds_before) / _IDLE_SECONDS


def _cpu_seconds(pid: int) -> float:
    """Return the processor time of a process and its children, since Minerva plays its sounds in a child process."""
    # The program's name stands in brackets, and may itself hold spaces and brackets.
    _, _, after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")
    fields = after_name.split()
    ticks = int(fields[_USER_TICKS_FIELD]) + int(fields[_SYSTEM_TICKS_FIELD])
    seconds = ticks / os.sysconf("SC_CLK_TCK")
    for children_file in Path(f"/proc/{pid}/task").glob("*/children"):
        for child_pid in children_file.read_text().split():
            seconds += _cpu_seconds(int(child_pid))
    return seconds


# Memory


def measure_memory(folder: Path) -> Iterator[Measurement]:
    """Measure Minefield's peak memory after a flood, in which one click opens most of ten million squares."""
    with _on_virtual_display():
        with _running_window(scripts.MINEFIELD) as pid:
            baseline = f"on Beginner {_peak_megabytes(pid):.0f} MB"
        for mine_percent in (1, 6):
            mines = _HUGE_COLUMNS * _HUGE_ROWS * mine_percent // 100
            arguments = ["--custom", f"{_HUGE_COLUMNS}x{_HUGE_ROWS}", "--mines", mines, "--seed", 1]
            with _running_window(scripts.MINEFIELD, *arguments) as pid:
                run_command("xdotool", "mousemove", *_point_that_floods(folder, mines), "click", _LEFT_BUTTON)
                time.sleep(_SECONDS_TO_FLOOD)
                megabytes = _peak_megabytes(pid)
            yield Measurement(
                work=f"Memory of the whole game on {_HUGE_ROWS} x {_HUGE_COLUMNS:,} with {mine_percent}% mines",
                ours=f"{megabytes:.0f} MB",
                baseline=baseline,
                target=f"under {_MOST_MEGABYTES} MB",
                met=megabytes < _MOST_MEGABYTES,
            )


def _peak_megabytes(pid: int) -> float:
    """Return the most memory that a process has had resident, which Linux calls the high water mark."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    status = dict(line.split(":", maxsplit=1) for line in lines)
    kilobytes = int(status["VmHWM"].removesuffix("kB"))
    return kilobytes / KILOBYTES_PER_MEGABYTE


def _point_that_floods(folder: Path, mines: int) -> tuple[int, int]:
    """Return a point in the window where a click opens most of the huge field of seed 1.

    The point is found by trying squares in a game without a window, which has the same seed and so the same mines.
    """
    settings = {"level": Level.CUSTOM, "custom": Setup(_HUGE_COLUMNS, _HUGE_ROWS, mines)}
    app = Minefield(Profile(folder), Dealer(1), settings)
    app.referee.finish_dealing()
    app.tick(0)
    field = app.referee.game.field
    for square in _SQUARES_TO_TRY:
        if square in field.mines:
            continue
        field.open(square)
        if len(field.opened) > field.grid.area // 2:
            x, y = app.field.box_of(square).centre
            return x, y * _WINDOW_LINES_PER_AMIGA_LINE
    raise AssertionError("no square in view floods the field")

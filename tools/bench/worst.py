"""The hardest positions that a search of shapes has found, for `analyse` and for the window."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from retro_minefield.app.profile import Profile
from retro_minefield.field.grid import Grid
from retro_minefield.field.record import Deal, Origin, Record
from retro_minefield.field.rules import standard_rules
from retro_minefield.field.setup import Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.minefield.app import Minefield
from retro_minefield.minefield.levels import Level
from retro_minefield.records.sharing import position_text
from retro_minefield.referee.dealer import Dealer
from retro_minefield.screen.events import KeyDown
from tools.bench.report import Figure, ms, seconds, time_and_memory

IsOpen = Callable[[int, int, Random], bool]
SHAPES: dict[str, tuple[Grid, IsOpen, float]] = {
    "a lattice of 64x64": (Grid(64, 64), lambda x, y, rng: bool(x % 2 and y % 2), 0.5),
    "a lattice of 100x100": (Grid(100, 100), lambda x, y, rng: bool(x % 2 and y % 2), 0.5),
    "one row of 4,096": (Grid(4096, 1), lambda x, y, rng: bool(x % 2), 0.5),
    "a wall of 3,333 numbers": (Grid(3333, 3), lambda x, y, rng: y == 1, 0.5),
    "33 walls of 100": (Grid(100, 100), lambda x, y, rng: y % 3 == 1, 0.5),
    "100x100, three squares in ten open": (Grid(100, 100), lambda x, y, rng: rng.random() < 0.3, 0.5),
}
"""Each with the share of its covered squares that are mines."""


def record_of(grid: Grid, is_open: IsOpen, density: float) -> Record:
    rng, none = Random(1), SquareSet(grid)
    opened = SquareSet(grid, [(x, y) for x, y in grid.squares() if is_open(x, y, rng)])
    mines = SquareSet(grid, [square for square in ~opened if rng.random() < density])
    record = Record(standard_rules("minefield"), Deal(Origin.FILE, mines, none, none), 0)
    record.game.field.opened = opened
    return record


def analysed(record: Record, folder: Path) -> tuple[float, float]:
    (folder / "position").write_text(position_text(record.game))
    return time_and_memory([sys.executable, "-m", "retro_minefield", "analyse", folder / "position"], folder)


def longest_stop(app: Minefield, key: str) -> tuple[float, float]:
    """The longest that the window does not answer after a key, and how long the whole work takes."""
    times = [seconds(partial(app.handle, KeyDown(key), app.now))]
    while app.referee.is_dealing or app.panels.wake_at() is not None:
        times.append(seconds(partial(_next_frame, app)))
    return max(times), sum(times)


def _next_frame(app: Minefield) -> None:
    app.tick(app.now + 1)
    app.frame()


def coached(record: Record, folder: Path) -> float:
    app = Minefield(Profile(folder, {"asks_before_help": False}, read_only=True), Dealer())
    app.handle(KeyDown("f4"), 0)  # The first also imports the coach.
    app.referee.begin(record)
    _next_frame(app)
    return longest_stop(app, "f4")[0]


def worst(folder: Path) -> Iterator[Figure]:
    records = {name: record_of(*shape) for name, shape in SHAPES.items()}
    for name, record in records.items():
        time, megabytes = analysed(record, folder)
        yield Figure(
            f"`analyse` on {name}",
            f"{time:.1f} s, {megabytes:.0f} MB",
            "",
            "4 s, 300 MB",
            time <= 4 and megabytes <= 300,
        )
    stop, name = max((coached(record, folder), name) for name, record in records.items())
    yield Figure(
        f"The window's longest stop for the coach on those, which is on {name}", ms(stop), "", "100 ms", stop <= 0.1
    )
    for setup in (Setup(100_000, 100, 5_000_000), Setup(10_000_000, 1, 5_000_000)):
        app = Minefield(Profile(folder, read_only=True), Dealer(), {"level": Level.CUSTOM, "custom": setup})
        app.referee.finish_dealing()
        stop, whole = longest_stop(app, "f3")
        yield Figure(
            f"The same while 5,000,000 mines are dealt on {setup.grid}",
            ms(stop),
            f"the whole deal {ms(whole)}",
            "100 ms",
            stop <= 0.1,
        )

"""The benchmark of the worst cases: the positions that are hardest for the solver, and the largest deals.

The positions are the hardest that a search of shapes has found. The `analyse` command must finish each of them in
bounded time and memory. A game does long work in slices, and must go on answering between them; a stop is the time
for which one slice keeps the window from answering.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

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
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import process_cost, time_call

_MOST_CPU_SECONDS = 4
_MOST_MEGABYTES = 300
_LONGEST_STOP = 0.1
_NEW_GAME_KEY = KeyDown("f3")
_COACH_KEY = KeyDown("f4")
_LARGEST_DEALS = (Setup(100_000, 100, 5_000_000), Setup(10_000_000, 1, 5_000_000))

IsOpen = Callable[[int, int, Random], bool]
"""A function that says whether the square at x and y is open. It may use the random numbers."""


class PositionShape(NamedTuple):
    """The recipe for a hard position."""

    grid: Grid
    is_open: IsOpen
    density: float = 0.5
    """The share of the covered squares that are mines."""


def _is_on_lattice(x: int, y: int, rng: Random) -> bool:
    return x % 2 == 1 and y % 2 == 1


SHAPES = {
    "a lattice of 64x64": PositionShape(Grid(64, 64), _is_on_lattice),
    "a lattice of 100x100": PositionShape(Grid(100, 100), _is_on_lattice),
    "one row of 4,096": PositionShape(Grid(4096, 1), lambda x, y, rng: x % 2 == 1),
    "a wall of 3,333 numbers": PositionShape(Grid(3333, 3), lambda x, y, rng: y == 1),
    "33 walls of 100": PositionShape(Grid(100, 100), lambda x, y, rng: y % 3 == 1),
    "100x100, three squares in ten open": PositionShape(Grid(100, 100), lambda x, y, rng: rng.random() < 0.3),
}


def record_of(grid: Grid, is_open: IsOpen, density: float) -> Record:
    """Return the record of a game that stands at the position of a shape. The position is the same every time."""
    rng = Random(1)
    opened = SquareSet(grid, [(x, y) for x, y in grid.squares() if is_open(x, y, rng)])
    mines = SquareSet(grid, [square for square in ~opened if rng.random() < density])
    no_squares = SquareSet(grid)
    record = Record(standard_rules("minefield"), Deal(Origin.FILE, mines, no_squares, no_squares), 0)
    record.game.field.opened = opened
    return record


def measure_worst_cases(folder: Path) -> Iterator[Measurement]:
    """Give each hard position to `analyse` and to the coach, and then deal the largest fields."""
    records = {name: record_of(*shape) for name, shape in SHAPES.items()}
    for name, record in records.items():
        yield _measure_analyse(name, record, folder)

    longest_stop = max(_longest_stop_for_coach(record, folder) for record in records.values())
    yield Measurement(
        work="The window's longest pause for the coach on those positions",
        ours=format_ms(longest_stop),
        target=format_ms(_LONGEST_STOP),
        met=longest_stop <= _LONGEST_STOP,
    )

    for setup in _LARGEST_DEALS:
        yield _measure_deal(setup, folder)


def _measure_analyse(name: str, record: Record, folder: Path) -> Measurement:
    position_file = folder / "position"
    position_file.write_text(position_text(record.game))
    cost = process_cost([sys.executable, "-m", "retro_minefield", "analyse", position_file], folder)
    return Measurement(
        work=f"`analyse` on {name}",
        ours=f"{cost.cpu_seconds:.1f} s, {cost.peak_megabytes:.0f} MB",
        target=f"{_MOST_CPU_SECONDS} s, {_MOST_MEGABYTES} MB",
        met=cost.cpu_seconds <= _MOST_CPU_SECONDS and cost.peak_megabytes <= _MOST_MEGABYTES,
    )


def _longest_stop_for_coach(record: Record, folder: Path) -> float:
    profile = Profile(folder, {"asks_before_help": False}, read_only=True)
    app = Minefield(profile, Dealer())
    app.handle(_COACH_KEY, 0)  # The first press also imports the coach, so it is not timed.
    app.referee.begin(record)
    _draw_next_frame(app)
    return max(_stops_after_key(app, _COACH_KEY))


def _measure_deal(setup: Setup, folder: Path) -> Measurement:
    app = Minefield(Profile(folder, read_only=True), Dealer(), {"level": Level.CUSTOM, "custom": setup})
    app.referee.finish_dealing()
    stops = _stops_after_key(app, _NEW_GAME_KEY)
    return Measurement(
        work=f"The window's longest pause while {setup.mines:,} mines are dealt on {setup.grid}",
        ours=format_ms(max(stops)),
        baseline=f"the whole deal {format_ms(sum(stops))}",
        target=format_ms(_LONGEST_STOP),
        met=max(stops) <= _LONGEST_STOP,
    )


def _stops_after_key(app: Minefield, key: KeyDown) -> list[float]:
    """Press a key, and return the time of the press and of every frame until the work that it started is done."""
    stops = [time_call(partial(app.handle, key, app.now))]
    while app.referee.is_dealing or app.panels.wake_at() is not None:
        stops.append(time_call(partial(_draw_next_frame, app)))
    return stops


def _draw_next_frame(app: Minefield) -> None:
    app.tick(app.now + 1)
    app.frame()

"""The benchmarks of the games without a window: how quickly they answer input, and how they cope with huge fields.

A blank is a safe square with no mine beside it. Opening a blank opens all its neighbours, and so on from every blank
among them: this is a flood. The baseline for floods is ms_toollib, an independent Minesweeper library.
"""

import tracemalloc
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import ms_toollib
from PIL import Image

from retro_minefield.app.profile import Profile
from retro_minefield.field.chance import scatter
from retro_minefield.field.field import Field
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.minefield.app import Minefield
from retro_minefield.minefield.levels import Level
from retro_minefield.minerva.app import Minerva
from retro_minefield.minerva.settings import FieldSize
from retro_minefield.referee.dealer import Dealer
from retro_minefield.screen.events import ButtonDown, ButtonUp, Event, KeyDown, MouseButton, PointerMoved
from retro_minefield.screen.widgets.fieldinput import FieldInput
from tools.bench.players import PEER_COVERED
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import median_times_in_turn, percentile, time_call

_HUGE_ROWS = 100
_HUGE_COLUMNS = 100_000

_MOVES = 3000
_EVENTS_PER_MOVE = 3
"""A move with the mouse is a movement, a press and a release."""
_MS_BETWEEN_EVENTS = 50
_PASTING_RUNS = 200
_LONGEST_ANSWER = 0.0025
_NEW_GAME_KEY = KeyDown("f3")
_NEXT_PAGE_KEY = KeyDown("right", shift=True)

_FLOOD_RUNS = 5
_BLANKS_IN_A_ROW = 25
_GROWTH_RUNS = 9
_GROWTH_MINE_PERCENT = 6
_MOST_GROWTH = 11
"""A field of ten times the size may cost this many times as much."""
_NOISE_ALLOWANCE = 1.1
"""A time counts as no slower than its baseline if it is at most this many times as long."""
_BYTES_PER_MEGABYTE = 2**20


# Answering input


def measure_input_to_picture(folder: Path) -> Iterator[Measurement]:
    """Time how long each game takes from an input event to the finished picture."""
    suicidal = {"mode": ScreenMode.SHRL, "level": Level.SUICIDAL}
    yield from _measure_answers("Suicidal SHRL", Minefield, suicidal, folder)
    yield from _measure_answers("Minerva's large field", Minerva, {"size": FieldSize.LARGE}, folder)
    yield from _measure_answers("ten million squares", Minefield, _huge_settings(_HUGE_COLUMNS, 20), folder)


def _huge_settings(columns: int, mine_percent: int) -> dict[str, object]:
    """Return Minefield's settings for a long custom field."""
    mines = columns * _HUGE_ROWS * mine_percent // 100
    return {"level": Level.CUSTOM, "custom": Setup(columns, _HUGE_ROWS, mines)}


def _measure_answers(
    name: str, app_class: type[Minefield | Minerva], settings: Mapping[str, object], folder: Path
) -> Iterator[Measurement]:
    """Play the same games with saving on and with saving off, and compare the slow answers."""
    saving_app = app_class(Profile(folder), Dealer(1), settings)
    read_only_app = app_class(Profile(folder, read_only=True), Dealer(1), settings)
    saving_times, read_only_times = _answer_times([saving_app, read_only_app], _EVENTS_PER_MOVE * _MOVES)
    saving_time = percentile(saving_times, 0.99)
    read_only_time = percentile(read_only_times, 0.99)
    pasting_times = [time_call(partial(_paste_tiles, saving_app.field)) for _ in range(_PASTING_RUNS)]
    yield Measurement(
        work=f"Input to picture, {name}: 99th percentile",
        ours=format_ms(saving_time),
        baseline=f"drawing its squares one by one {format_ms(percentile(pasting_times, 0.99))}",
        target=format_ms(_LONGEST_ANSWER),
        met=saving_time <= _LONGEST_ANSWER,
    )
    yield Measurement(
        work=f"Input to picture, {name}: with saving on and off",
        ours=format_ms(saving_time),
        baseline=format_ms(read_only_time),
        target="no slower (within 10%)",
        met=saving_time <= _NOISE_ALLOWANCE * read_only_time,
    )


def _answer_times(apps: Sequence[Minefield | Minerva], event_count: int) -> list[list[float]]:
    """Play each game, and return for each game how long it took to answer every event.

    The games take turns, so that a spell in which the machine is busy slows all of them equally.
    """
    for app in apps:
        _get_ready(app)
    event_streams = [_perfect_play(app) for app in apps]
    all_times: list[list[float]] = [[] for _ in apps]
    for _ in range(event_count):
        for app, events, times in zip(apps, event_streams, all_times, strict=True):
            times.append(time_call(partial(answer, app, next(events))))
    return all_times


def _get_ready(app: Minefield | Minerva) -> None:
    """Finish laying the mines, and draw a first picture with the pointer in the middle of the field."""
    app.referee.finish_dealing()
    app.tick(app.now)
    answer(app, PointerMoved(app.field.box.centre))


def answer(app: Minefield | Minerva, event: Event) -> None:
    """Do all that a window asks of the game for one event: handle the event, tick, and draw."""
    app.handle(event, app.now + _MS_BETWEEN_EVENTS)
    app.tick(app.now)
    app.frame()


def _perfect_play(app: Minefield | Minerva) -> Iterator[Event]:
    """Yield the events of correct moves in random order, game after game, without end.

    A field that scrolls is played a page at a time.
    """
    rng = Random(1)
    while True:
        game = app.referee.game
        view = app.field
        visible_squares = [(x, y) for x in view.columns for y in view.rows]
        rng.shuffle(visible_squares)
        for square in visible_squares:
            if square in game.field.opened or game.over:
                continue
            point = view.box_of(square).centre
            button = MouseButton.RIGHT if square in game.field.mines else MouseButton.LEFT
            yield PointerMoved(point)
            yield ButtonDown(button, point)
            yield ButtonUp(button, point)
        yield _NEW_GAME_KEY if game.over else _NEXT_PAGE_KEY


def _paste_tiles(view: FieldInput) -> None:
    """Draw a field in the obvious way, as a baseline: paste one small picture for each visible square."""
    picture = Image.new("L", view.size)
    tile = Image.new("L", view.tile)
    for x in view.columns:
        for y in view.rows:
            picture.paste(tile, (x * tile.width, y * tile.height))


# Flooding a huge field


def measure_huge_field(folder: Path) -> Iterator[Measurement]:
    """Time laying the mines of ten million squares and flooding most of them."""
    for mine_percent in (1, 6):
        opened_count = _lay_and_flood(_HUGE_COLUMNS, mine_percent, seed=0)
        assert opened_count > _HUGE_ROWS * _HUGE_COLUMNS // 2, "the flood did not cross the field"
        our_times = []
        peer_times = []
        for seed in range(_FLOOD_RUNS):
            our_times.append(time_call(partial(_lay_and_flood, _HUGE_COLUMNS, mine_percent, seed)))
            peer_times.append(time_call(partial(_peer_lay_and_flood, mine_percent)))
        yield Measurement(
            work=f"Dealing {_HUGE_ROWS} x {_HUGE_COLUMNS:,} with {mine_percent}% mines, and opening an area",
            ours=format_ms(median(our_times)),
            baseline=f"ms_toollib {format_ms(median(peer_times))}",
        )


def _lay_and_flood(columns: int, mine_percent: int, seed: int) -> int:
    """Lay the mines of a long field, open a blank near the middle, and return how many squares that opened."""
    grid = Grid(columns, _HUGE_ROWS)
    field = Field(scatter(grid, grid.area * mine_percent // 100, Random(seed)))

    def is_blank(x: int, y: int) -> bool:
        return (x, y) not in field.mines and field.number((x, y)) == 0

    field.open(_blank_near_middle(is_blank, columns))
    return len(field.opened)


def _peer_lay_and_flood(mine_percent: int) -> list[list[int]]:
    """Do the work of `_lay_and_flood` with ms_toollib, which puts the row before the column."""
    mine_count = _HUGE_ROWS * _HUGE_COLUMNS * mine_percent // 100
    board = ms_toollib.laymine(_HUGE_ROWS, _HUGE_COLUMNS, mine_count, 0, 0)
    column, row = _blank_near_middle(lambda x, y: board[y][x] == 0, _HUGE_COLUMNS)
    all_covered = [[PEER_COVERED] * _HUGE_COLUMNS for _ in range(_HUGE_ROWS)]
    flooded: list[list[int]] = ms_toollib.refresh_board(board, all_covered, [(row, column)])
    return flooded


def _blank_near_middle(is_blank: Callable[[int, int], bool], columns: int) -> Square:
    """Return a blank that starts a long run of blanks, so that it belongs to the flood that crosses the field."""
    y = _HUGE_ROWS // 2
    for x in range(columns // 2, columns):
        if all(is_blank(x + step, y) for step in range(_BLANKS_IN_A_ROW)):
            return x, y
    raise AssertionError("the middle row has no long run of blanks")


# How the cost grows with the field


def measure_growth(folder: Path) -> Iterator[Measurement]:
    """Compare the huge field with a field a tenth as long. A flood may cost ten times as much, but a key no more."""
    small_columns = _HUGE_COLUMNS // 10
    yield _measure_flood_time(small_columns)
    yield _measure_flood_memory(small_columns)

    small_app = Minefield(Profile(folder), Dealer(1), _huge_settings(small_columns, _GROWTH_MINE_PERCENT))
    large_app = Minefield(Profile(folder), Dealer(1), _huge_settings(_HUGE_COLUMNS, _GROWTH_MINE_PERCENT))
    keys = {"scrolling": KeyDown("right"), "marking, with the win check": KeyDown("space")}
    for action, key in keys.items():
        _get_ready(small_app)
        _get_ready(large_app)
        presses = [partial(answer, small_app, key), partial(answer, large_app, key)]
        small_time, large_time = median_times_in_turn(presses, _MOVES)
        yield Measurement(
            work=f"A field ten times as large: {action}",
            ours=format_ms(large_time),
            baseline=f"{_HUGE_ROWS} x {small_columns:,}: {format_ms(small_time)}",
            target="no growth (within 10%)",
            met=large_time <= _NOISE_ALLOWANCE * small_time,
        )


def _measure_flood_time(small_columns: int) -> Measurement:
    small_times = []
    large_times = []
    for seed in range(_GROWTH_RUNS):
        small_times.append(time_call(partial(_lay_and_flood, small_columns, _GROWTH_MINE_PERCENT, seed)))
        large_times.append(time_call(partial(_lay_and_flood, _HUGE_COLUMNS, _GROWTH_MINE_PERCENT, seed)))
    small_time = median(small_times)
    large_time = median(large_times)
    return Measurement(
        work="A field ten times as large: time",
        ours=f"{large_time / small_time:.1f} times",
        baseline=f"{_HUGE_ROWS} x {small_columns:,}: {format_ms(small_time)}",
        target=f"{_MOST_GROWTH} times",
        met=large_time <= _MOST_GROWTH * small_time,
    )


def _measure_flood_memory(small_columns: int) -> Measurement:
    small_bytes = _peak_bytes_of_flood(small_columns)
    large_bytes = _peak_bytes_of_flood(_HUGE_COLUMNS)
    return Measurement(
        work="A field ten times as large: memory",
        ours=f"{large_bytes / small_bytes:.1f} times",
        baseline=f"{_HUGE_ROWS} x {small_columns:,}: {small_bytes / _BYTES_PER_MEGABYTE:.1f} MB",
        target=f"{_MOST_GROWTH} times",
        met=large_bytes <= _MOST_GROWTH * small_bytes,
    )


def _peak_bytes_of_flood(columns: int) -> int:
    tracemalloc.start()
    _lay_and_flood(columns, _GROWTH_MINE_PERCENT, seed=0)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak_bytes

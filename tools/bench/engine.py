"""The games without a window: answering input, and huge fields."""

import tracemalloc
from collections.abc import Callable, Iterator, Sequence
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
from tools.bench.report import Figure, ms, percentile, seconds

_ROWS, _COLUMNS = 100, 100_000
_EVENTS = 3000


def _answer(app: Minefield | Minerva, event: Event) -> None:
    app.handle(event, app.now + 50)
    app.tick(app.now)
    app.frame()


def _playing(app: Minefield | Minerva) -> Iterator[Event]:
    """Right moves in random order, game after game. A field that scrolls is played a page at a time."""
    rng = Random(1)
    while True:
        game, view = app.referee.game, app.field
        squares = [(x, y) for x in view.columns for y in view.rows]
        rng.shuffle(squares)
        for square in squares:
            if square not in game.field.opened and not game.over:
                point = view.box_of(square).centre
                button = MouseButton.RIGHT if square in game.field.mines else MouseButton.LEFT
                yield from (PointerMoved(point), ButtonDown(button, point), ButtonUp(button, point))
        yield KeyDown("f3") if game.over else KeyDown("right", shift=True)


def _paste_tiles(view: FieldInput) -> None:
    picture, tile = Image.new("L", view.size), Image.new("L", view.tile)
    for x in view.columns:
        for y in view.rows:
            picture.paste(tile, (x * tile.width, y * tile.height))


def answer_times(apps: Sequence[Minefield | Minerva], count: int) -> list[list[float]]:
    """In turn, so that each has the same share of the machine's moods."""
    for app in apps:
        app.referee.finish_dealing()
        app.tick(app.now)
        _answer(app, PointerMoved(app.field.box.centre))
    games = [(app, _playing(app)) for app in apps]
    turns = [[seconds(partial(_answer, app, next(events))) for app, events in games] for _ in range(count)]
    return [list(times) for times in zip(*turns, strict=True)]


def input_to_picture(folder: Path) -> Iterator[Figure]:
    huge = {"level": Level.CUSTOM, "custom": Setup(_COLUMNS, _ROWS, _COLUMNS * _ROWS // 5)}
    games: list[tuple[str, type[Minefield | Minerva], dict[str, object]]] = [
        ("Suicidal SHRL", Minefield, {"mode": ScreenMode.SHRL, "level": Level.SUICIDAL}),
        ("Minerva's large field", Minerva, {"size": FieldSize.LARGE}),
        ("ten million squares", Minefield, huge),
    ]
    for name, kind, overrides in games:
        apps = [kind(Profile(folder, read_only=read_only), Dealer(1), overrides) for read_only in (False, True)]
        saving, not_saving = (percentile(times, 0.99) for times in answer_times(apps, 3 * _EVENTS))
        pasting = percentile([seconds(partial(_paste_tiles, apps[0].field)) for _ in range(200)], 0.99)
        work = f"Input to picture, {name}: 99th percentile"
        yield Figure(work, ms(saving), f"pasting its squares one by one {ms(pasting)}", "2.5 ms", saving <= 0.0025)
        target = "no slower (within 10%)"
        yield Figure("The same, against saving off", ms(saving), ms(not_saving), target, saving <= 1.1 * not_saving)


def _lay_and_flood(columns: int, percent: int, seed: int) -> int:
    grid = Grid(columns, _ROWS)
    field = Field(scatter(grid, grid.area * percent // 100, Random(seed)))
    field.open(_blank_near_middle(lambda x, y: (x, y) not in field.mines and not field.number((x, y)), columns))
    return len(field.opened)


def _peer_lay_and_flood(percent: int) -> list[list[int]]:
    board = ms_toollib.laymine(_ROWS, _COLUMNS, _ROWS * _COLUMNS * percent // 100, 0, 0)
    x, y = _blank_near_middle(lambda x, y: board[y][x] == 0, _COLUMNS)
    shown: list[list[int]] = ms_toollib.refresh_board(board, [[10] * _COLUMNS for _ in range(_ROWS)], [(y, x)])
    return shown


def _blank_near_middle(is_blank: Callable[[int, int], bool], columns: int) -> Square:
    """At the head of a long run of blanks, so that it belongs to the flood that crosses the field."""
    return next((x, 50) for x in range(columns // 2, columns) if all(is_blank(x + step, 50) for step in range(25)))


def huge_field(folder: Path) -> Iterator[Figure]:
    for percent in (1, 6):
        assert _lay_and_flood(_COLUMNS, percent, 0) > _ROWS * _COLUMNS // 2
        pairs = [
            (seconds(partial(_lay_and_flood, _COLUMNS, percent, seed)), seconds(partial(_peer_lay_and_flood, percent)))
            for seed in range(5)
        ]
        ours, peer = (median(times) for times in zip(*pairs, strict=True))
        work = f"Lay, count and flood 100 x 100,000 at {percent}% mines"
        yield Figure(work, ms(ours), f"ms_toollib, which also makes every number, {ms(peer)}", "", None)


def _peak_bytes(columns: int) -> int:
    tracemalloc.start()
    _lay_and_flood(columns, 6, 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(folder: Path) -> Iterator[Figure]:
    sizes = (_COLUMNS // 10, _COLUMNS)
    runs = [[seconds(partial(_lay_and_flood, columns, 6, seed)) for columns in sizes] for seed in range(9)]
    small, large = (median(times) for times in zip(*runs, strict=True))
    yield Figure(
        "Ten times the field: time",
        f"{large / small:.1f} times",
        f"100 x 10,000: {ms(small)}",
        "11 times",
        large <= 11 * small,
    )
    small, large = map(_peak_bytes, sizes)
    yield Figure(
        "Ten times the field: memory",
        f"{large / small:.1f} times",
        f"100 x 10,000: {small / 2**20:.1f} MB",
        "11 times",
        large <= 11 * small,
    )

    apps = [
        Minefield(Profile(folder), Dealer(1), {"level": Level.CUSTOM, "custom": Setup(n, _ROWS, n * 6)}) for n in sizes
    ]
    for name, key in (("scrolling", KeyDown("right")), ("marking, with the win check", KeyDown("space"))):
        for app in apps:
            app.referee.finish_dealing()
            app.tick(app.now)
            _answer(app, PointerMoved(app.window.field.box.centre))
        runs = [[seconds(partial(_answer, app, key)) for app in apps] for _ in range(_EVENTS)]
        small, large = (median(times) for times in zip(*runs, strict=True))
        yield Figure(
            f"Ten times the field: {name}",
            ms(large),
            f"100 x 10,000: {ms(small)}",
            "no growth (within 10%)",
            large <= 1.1 * small,
        )

"""What the games remember: records, and a history of years."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from retro_minefield.app.extras.commands import ExtrasCommand
from retro_minefield.app.profile import Profile
from retro_minefield.field.clock import seconds_since_1970
from retro_minefield.field.game import Game
from retro_minefield.field.record import STEPS_IN_A_SQUARE, Record
from retro_minefield.field.rules import standard_rules
from retro_minefield.minefield.app import Minefield
from retro_minefield.records.exchange import export
from retro_minefield.records.history import History
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.widgets.base import chain_callbacks
from tools.bench.players import EXPERT, EXPERT_MINES
from tools.bench.processes import start_times
from tools.bench.report import Figure, ms, seconds

_GAMES = 100_000
_SECONDS_OF_A_GAME = 300


def _expert_game() -> Record:
    """Every mine is flagged, and the pointer never rests."""
    rng, referee = (
        Random(1),
        Referee(Dealer(1), GameSpec(standard_rules("minefield"), EXPERT, EXPERT_MINES), seconds_since_1970),
    )
    field, x, y = referee.game.field, 0.0, 0.0
    squares = sorted(EXPERT.squares(), key=lambda square: square[0] + rng.uniform(0, 5))
    for square in squares:
        to_x, to_y = (STEPS_IN_A_SQUARE * (index + rng.random()) for index in square)
        for _ in range(math.ceil(_SECONDS_OF_A_GAME * 100 / EXPERT.area)):
            x, y = x + (to_x - x) / 12 + rng.gauss(0, 1), y + (to_y - y) / 12 + rng.gauss(0, 1)
            referee.tick(referee.now + 10)
            referee.follow_pointer(round(x), round(y))
        referee.click(Click.MARK if square in field.mines else Click.OPEN, square)
    return referee.record


def _from_the_deal(record: Record) -> None:
    game = Game(record.rules, record.deal.field())
    for entry in record.entries:
        game.apply(entry)


def record(folder: Path) -> Iterator[Figure]:
    game = _expert_game()
    counts = range(len(game.entries) + 1)
    slowest = max(median(seconds(partial(game.game_after, count)) for _ in range(5)) for count in counts)
    baseline = (
        f"applying all {len(game.entries)} {ms(median(seconds(partial(_from_the_deal, game)) for _ in range(9)))}"
    )
    yield Figure("Reaching the slowest entry of a 30x16 game", ms(slowest), baseline, "5 ms", slowest < 0.005)
    ours, evf = (len(export(game, suffix).data) / 1000 for suffix in (".replay", ".evf"))
    work = f"A 30x16 game of {game.game.time // 1000} s with {len(game.path):,} places of the pointer, on disk"
    yield Figure(work, f"{ours:.1f} KB", f"as EVF {evf:.1f} KB", "under 30 KB", ours < 30)


def _fill(home: Path) -> None:
    """One real game, copied as a kind's every game: the worst case for the window, which shows a kind at a time."""
    referee = Referee(Dealer(1), GameSpec(standard_rules("minefield"), EXPERT, 10), seconds_since_1970)
    for square in ~referee.game.field.mines:
        referee.tick(referee.now + 100)
        if square not in referee.game.field.opened:
            referee.click(Click.OPEN, square)
    History(home).add(referee.record, seconds_since_1970())
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {_GAMES})"
    with closing(sqlite3.connect(History(home).path)) as database, database:
        database.execute(f"{numbers} INSERT INTO records SELECT i, replay FROM n, records WHERE id = 1")
        database.execute(
            f"{numbers} INSERT INTO games SELECT i, kind, i, i, finished + 60 * i, 50000 + i * 7919 % 30000, clicks,"
            " bbbv, solved, i FROM n, games WHERE id = 1"
        )
        database.execute("UPDATE kinds SET games = ?1, wins = ?1, last_game = ?1", [_GAMES])


def _time_to_open(home: Path) -> float:
    app = Minefield(Profile(home), Dealer())
    app.tick(1)
    command = app.commands()[ExtrasCommand.HISTORY].run
    return seconds(chain_callbacks(command, app.frame))


def history(folder: Path) -> Iterator[Figure]:
    full, empty = folder / "full", folder / "empty"
    _fill(full)
    first, none = _time_to_open(full), _time_to_open(empty)
    work = f"With {_GAMES:,} games in the history"
    yield Figure(f"{work}: opening its window", ms(first), f"with none {ms(none)}", "100 ms", first <= 0.1)
    ours, none = start_times([full, empty])
    yield Figure(f"{work}: the start", ms(ours), f"with none {ms(none)}", "no slower (within 3%)", ours <= 1.03 * none)

"""The benchmarks of what the games save: the record of one game, and a history of many years.

A record holds a game's mines, an entry for each move, and the path of the pointer. A replay file is a record on disk.
The history is an SQLite database of finished games, grouped into kinds by their rules and their size.
"""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from retro_minefield.app.extras.commands import ExtrasCommand
from retro_minefield.app.profile import Profile
from retro_minefield.field.clock import seconds_since_1970
from retro_minefield.field.game import Game
from retro_minefield.field.record import STEPS_IN_A_SQUARE, Record
from retro_minefield.field.rules import standard_rules
from retro_minefield.minefield.app import Minefield
from retro_minefield.records.challenge import challenge_of
from retro_minefield.records.codes import write_code
from retro_minefield.records.exchange import export
from retro_minefield.records.filedcodes import codes_of
from retro_minefield.records.history import TOP_PLACES, GameResult, History
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.buttons import Click
from tools.bench.players import EXPERT, EXPERT_MINES
from tools.bench.processes import start_times
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import median_time, time_call

_MS_OF_A_LONG_GAME = 300_000
_MS_BETWEEN_POINTER_MOVES = 10
_POINTER_SLOWNESS = 12
"""The pointer covers one part in this many of the distance to its goal at each movement."""
_COLUMNS_OF_DISORDER = 5
_SEEK_RUNS = 5
_REPLAY_RUNS = 9
_LONGEST_SEEK = 0.005
_MOST_KILOBYTES = 30

_GAMES_IN_HISTORY = 100_000
_LONG_GAMES_IN_HISTORY = 2000
_CODE_RUNS = 3
_MINES_OF_A_SHORT_GAME = 10
_MS_BETWEEN_SQUARES = 100
_LONGEST_OPENING = 0.1
_LONGEST_READING = 0.016
_READING_RUNS = 9
_NOISE_ALLOWANCE = 1.03

_NEW_IDS = "WITH RECURSIVE new_ids(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM new_ids WHERE i < :games)"
_COPY_RECORD = f"{_NEW_IDS} INSERT INTO records SELECT i, replay FROM new_ids, records WHERE id = 1"
_COPY_GAME = f"""
    {_NEW_IDS} INSERT INTO games
    SELECT i, kind, i, i, finished + 60 * i, 50000 + i * 7919 % 30000, clicks, bbbv, solved, i, given_up
    FROM new_ids, games WHERE id = 1
"""
"""The copies are all wins. They finish a minute apart, and a prime scatters their times from 50 to 80 seconds."""
_COUNT_COPIES = "UPDATE kinds SET games = :games, wins = :games, last_game = :games"


def _start_game(mines: int) -> Referee:
    """Return the referee of a new game of 30x16 under Minefield's rules."""
    spec = GameSpec(standard_rules("minefield"), EXPERT, mines)
    return Referee(Dealer(1), spec, seconds_since_1970)


# One game's record


def measure_record(folder: Path) -> Iterator[Measurement]:
    """Measure how quickly a replay can jump to any move of a long game, and how large its file is."""
    record = _play_long_game()
    entry_count = len(record.entries)
    seek_times = [median_time(partial(record.game_after, count), _SEEK_RUNS) for count in range(entry_count + 1)]
    replay_time = median_time(partial(_replay_from_start, record), _REPLAY_RUNS)
    yield Measurement(
        work="Jumping to a moment in a 30x16 replay: slowest",
        ours=format_ms(max(seek_times)),
        baseline=f"playing all {entry_count} entries {format_ms(replay_time)}",
        target="5 ms",
        met=max(seek_times) < _LONGEST_SEEK,
    )

    our_kilobytes = len(export(record, ".replay").data) / 1000
    evf_kilobytes = len(export(record, ".evf").data) / 1000
    yield Measurement(
        work=f"A 30x16 game of {record.game.time // 1000} s with {len(record.path):,} pointer positions, on disk",
        ours=f"{our_kilobytes:.1f} KB",
        baseline=f"as EVF {evf_kilobytes:.1f} KB",
        target=f"under {_MOST_KILOBYTES} KB",
        met=our_kilobytes < _MOST_KILOBYTES,
    )


def _play_long_game() -> Record:
    """Return the record of an Expert game in which every mine is flagged and the pointer never rests.

    The player works roughly from left to right. The pointer glides towards each square with a slight tremble.
    """
    rng = Random(1)
    referee = _start_game(EXPERT_MINES)
    field = referee.game.field
    movements_per_square = math.ceil(_MS_OF_A_LONG_GAME / _MS_BETWEEN_POINTER_MOVES / EXPERT.area)
    squares = sorted(EXPERT.squares(), key=lambda square: square[0] + rng.uniform(0, _COLUMNS_OF_DISORDER))
    x = 0.0
    y = 0.0
    for square in squares:
        column, row = square
        goal_x = STEPS_IN_A_SQUARE * (column + rng.random())
        goal_y = STEPS_IN_A_SQUARE * (row + rng.random())
        for _ in range(movements_per_square):
            x = x + (goal_x - x) / _POINTER_SLOWNESS + rng.gauss(0, 1)
            y = y + (goal_y - y) / _POINTER_SLOWNESS + rng.gauss(0, 1)
            referee.tick(referee.now + _MS_BETWEEN_POINTER_MOVES)
            referee.follow_pointer(round(x), round(y))
        referee.click(Click.MARK if square in field.mines else Click.OPEN, square)
    return referee.record


def _replay_from_start(record: Record) -> None:
    """Reach the end of a game in the obvious way, as a baseline: apply every entry to the untouched field."""
    game = Game(record.rules, record.deal.field())
    for entry in record.entries:
        game.apply(entry)


# A long history


def measure_history(folder: Path) -> Iterator[Measurement]:
    """Measure how much a huge history slows the opening of the history window, and the start of the game."""
    full_home = folder / "full"
    empty_home = folder / "empty"
    _fill_history(full_home, _play_short_game(), _GAMES_IN_HISTORY)
    circumstance = f"With {_GAMES_IN_HISTORY:,} games in the history"

    # The full history goes first, so its time includes importing the window's code.
    full_opening = _time_to_open_history(full_home)
    empty_opening = _time_to_open_history(empty_home)
    yield Measurement(
        work=f"{circumstance}: opening its window",
        ours=format_ms(full_opening),
        baseline=f"with an empty history {format_ms(empty_opening)}",
        target=format_ms(_LONGEST_OPENING),
        met=full_opening <= _LONGEST_OPENING,
    )

    history = History(full_home)
    (kind,) = history.kinds()
    top_ten = median_time(partial(history.fastest_wins, kind, range(TOP_PLACES)), _READING_RUNS)
    last_ten = median_time(partial(history.fastest_wins, kind, range(kind.wins)[-TOP_PLACES:]), _READING_RUNS)
    without_index = median_time(partial(_sort_without_index, history.path), _READING_RUNS)
    yield Measurement(
        work=f"{circumstance}: reading the top ten, and the ten slowest wins",
        ours=f"{format_ms(top_ten)} and {format_ms(last_ten)}",
        baseline=f"the top ten without an index {format_ms(without_index)}",
        target=format_ms(_LONGEST_READING),
        met=max(top_ten, last_ten) <= _LONGEST_READING,
    )

    full_start, empty_start = start_times([full_home, empty_home])
    yield Measurement(
        work=f"{circumstance}: the start",
        ours=format_ms(full_start),
        baseline=f"with an empty history {format_ms(empty_start)}",
        target="no slower (within 3%)",
        met=full_start <= _NOISE_ALLOWANCE * empty_start,
    )


def measure_codes(folder: Path) -> Iterator[Measurement]:
    """Measure how long `history --json` spends on the codes of many long games."""
    _fill_history(folder, _play_long_game(), _LONG_GAMES_IN_HISTORY)
    history = History(folder)
    (kind,) = history.kinds()
    games = [(game, kind) for game in history.all_games()]
    ours = median_time(partial(codes_of, history, games), _CODE_RUNS) / len(games)
    by_playing = median_time(lambda: write_code(challenge_of(history.record(1))), _READING_RUNS)
    yield Measurement(
        work=f"The code of each of {len(games):,} such games, for `history --json`",
        ours=format_ms(ours),
        baseline=f"from the whole replay {format_ms(by_playing)}",
    )


def _fill_history(home: Path, record: Record, count: int) -> None:
    """Enter one real game in the history of a player's folder, and copy it many times with SQL.

    All the copies are of one kind. That is the worst case for the history window, which shows a kind at a time.
    """
    history = History(home)
    history.add(GameResult("first", record, seconds_since_1970()))
    with closing(sqlite3.connect(history.path)) as database:
        for statement in (_COPY_RECORD, _COPY_GAME, _COUNT_COPIES):
            database.execute(statement, {"games": count})
        database.commit()


def _play_short_game() -> Record:
    """Return the record of a game with few mines that is won in a few clicks."""
    referee = _start_game(_MINES_OF_A_SHORT_GAME)
    safe_squares = ~referee.game.field.mines
    for square in safe_squares:
        referee.tick(referee.now + _MS_BETWEEN_SQUARES)
        if square not in referee.game.field.opened:
            referee.click(Click.OPEN, square)
    return referee.record


def _sort_without_index(path: Path) -> None:
    """Find the top ten in the obvious way, as a baseline: read and sort every win."""
    query = "SELECT * FROM games NOT INDEXED WHERE win_number IS NOT NULL ORDER BY milliseconds LIMIT ?"
    with closing(sqlite3.connect(path)) as database:
        database.execute(query, [TOP_PLACES]).fetchall()


def _time_to_open_history(home: Path) -> float:
    """Return how long Minefield takes to open the history window and draw it."""
    app = Minefield(Profile(home), Dealer())
    app.tick(1)
    command = app.commands()[ExtrasCommand.HISTORY]

    def open_and_draw() -> None:
        command.run()
        app.frame()

    return time_call(open_and_draw)

"""The benchmarks of work in proportion: an awkward or a large field must not cost more than its size accounts for.

A no-guess field can be cleared from its corner by logic alone. A review judges every move of a finished game.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from retro_minefield.field.chance import scatter
from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.grid import Grid
from retro_minefield.field.record import Deal, Origin, Record
from retro_minefield.field.rules import standard_rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.school.review import Review
from retro_minefield.solver.noguess import MOST_PERCENT, NoGuessDeal, NoSuchFieldError
from tools.bench.players import EXPERT, EXPERT_MINES
from tools.bench.report import Measurement, format_ms

_LARGEST_SQUARE = Grid(100, 100)
_SQUARE_SEEDS = 5
_NARROW_FIELDS = (
    (Grid(10_000, 1), 4000),
    (Grid(5000, 2), 4000),
    (Grid(500, 2), 300),
    (Grid(400, 3), 480),
    (Grid(300, 6), 720),
    (Grid(400, 10), 1600),
    (Grid(20, 500), 4000),
)
_MOST_DEAL_RATIO = 1.5

_LARGE_GRID = Grid(100, 48)
_LARGE_MINES = 990
_REVIEWED_GAMES = 10
_MS_BETWEEN_MOVES = 400
_MOST_REVIEW_RATIO = 12


def measure_proportion(folder: Path) -> Iterator[Measurement]:
    """Time no-guess deals of narrow fields against a square field, and large reviews against small reviews."""
    yield _measure_narrow_deals()
    yield _measure_large_reviews()


def _measure_narrow_deals() -> Measurement:
    square_mines = _LARGEST_SQUARE.area * MOST_PERCENT // 100
    square_time = max(_time_deal(_LARGEST_SQUARE, square_mines, seed) for seed in range(_SQUARE_SEEDS))
    narrow_time = max(_time_deal(grid, mine_count, seed=1) for grid, mine_count in _NARROW_FIELDS)
    ratio = narrow_time / square_time
    return Measurement(
        work=f"A narrow no-guess field, made or given up: slowest of {len(_NARROW_FIELDS)} shapes",
        ours=f"{narrow_time:.1f} s, {ratio:.1f} times",
        baseline=f"{_LARGEST_SQUARE} at {MOST_PERCENT}%, slowest of {_SQUARE_SEEDS}: {square_time:.1f} s",
        target=f"{_MOST_DEAL_RATIO} times",
        met=ratio <= _MOST_DEAL_RATIO,
    )


def _time_deal(grid: Grid, mine_count: int, seed: int) -> float:
    """Return the processor time that the search for a no-guess field takes to succeed or to give up."""
    start = time.process_time()
    with suppress(NoSuchFieldError):
        NoGuessDeal(grid, mine_count, Random(seed)).finish()
    return time.process_time() - start


def _time_review(record: Record) -> float:
    """Return the processor time that the review of a game takes."""
    start = time.process_time()
    Review(record).finish()
    return time.process_time() - start


def _measure_large_reviews() -> Measurement:
    small_time = 0.0
    large_time = 0.0
    small_moves = 0
    large_moves = 0
    for seed in range(_REVIEWED_GAMES):
        small = win_column_by_column(EXPERT, EXPERT_MINES, seed)
        large = win_column_by_column(_LARGE_GRID, _LARGE_MINES, seed)
        small_time += _time_review(small)
        large_time += _time_review(large)
        small_moves += len(small.entries)
        large_moves += len(large.entries)
    ratio = large_time / small_time
    return Measurement(
        work=f"The review of {_LARGE_GRID}, with {large_moves / small_moves:.1f} times the moves",
        ours=f"{format_ms(large_time / _REVIEWED_GAMES)}, {ratio:.1f} times",
        baseline=f"{EXPERT} {format_ms(small_time / _REVIEWED_GAMES)}",
        target=f"{_MOST_REVIEW_RATIO} times",
        met=ratio <= _MOST_REVIEW_RATIO,
    )


def win_column_by_column(grid: Grid, mine_count: int, seed: int) -> Record:
    """Return a game in which the safe squares are opened in order, so that some of the moves are lucky guesses."""
    mines = scatter(grid, mine_count, Random(seed), avoiding=grid.corner_area())
    no_squares = SquareSet(grid)
    record = Record(standard_rules("minefield"), Deal(Origin.SEED, mines, no_squares, no_squares), 0)
    game = record.game
    for square in sorted(~mines):
        if not game.over and game.can_open(square):
            record.add(Entry(game.time + _MS_BETWEEN_MOVES, Action.OPEN, square))
    return record

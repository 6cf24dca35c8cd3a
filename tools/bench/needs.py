"""The benchmark of fields that need a pattern: whether a second opinion agrees, and how long a deal takes."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.squareset import SquareSet
from retro_minefield.school.course import Lesson, lessons
from retro_minefield.school.lessongame import LessonGame
from retro_minefield.solver.gates import GateFinder
from retro_minefield.solver.needs import NeedsDeal
from retro_minefield.solver.noguess import NoGuessDeal
from retro_minefield.solver.repertoire import KIND_OF_PATTERN, no_harder_than
from tools.bench.gatecheck import is_needed
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import percentile, time_call

GRID = Grid(8, 8)
MINES = 12
_FIELDS_PER_PATTERN = 30
_GAMES_PER_LESSON = 40
_LONGEST_DEAL = 1
_LONGEST_CORE_GAME = 0.1


def measure_needs(folder: Path) -> Iterator[Measurement]:
    """Deal fields for every pattern, ask for a second opinion on each, and time the games that end the lessons."""
    times = []
    plain_times = []
    confirmed = 0
    for seed in range(_FIELDS_PER_PATTERN):
        plain_times.append(time_call(NoGuessDeal(GRID, MINES, Random(seed)).finish))
        for pattern in KIND_OF_PATTERN:
            start = time.perf_counter()
            mines = deal_needing(pattern, seed)
            times.append(time.perf_counter() - start)
            confirmed += is_confirmed(pattern, mines)

    yield Measurement(
        work=f"Fields of {GRID} with {MINES} mines that need their pattern, {_FIELDS_PER_PATTERN} for each pattern",
        ours=f"{confirmed:,} of {len(times):,}",
        baseline="judged by an independent solver",
        target="all",
        met=confirmed == len(times),
    )
    yield Measurement(
        work="Dealing such a field: median and slowest",
        ours=_median_and_slowest(times),
        baseline=f"any no-guess field {_median_and_slowest(plain_times)}",
        target=f"{_LONGEST_DEAL} s",
        met=max(times) <= _LONGEST_DEAL,
    )
    yield _time_games("a core lesson", [lesson for lesson in lessons() if not lesson.is_optional], _LONGEST_CORE_GAME)
    yield _time_games("an optional lesson", [lesson for lesson in lessons() if lesson.is_optional], _LONGEST_DEAL)


def deal_needing(pattern: str, seed: int, grid: Grid = GRID, mine_count: int = MINES) -> SquareSet:
    """Return the mines that `deal --needs` prints."""
    return NeedsDeal(grid, mine_count, Random(seed), needs=[pattern], taught=no_harder_than(pattern)).finish()


def is_confirmed(pattern: str, mines: SquareSet) -> bool:
    """Return True if the solver finds a gate for the pattern on this field, and the second opinion agrees."""
    gate = GateFinder(mines.grid, CORNER, [pattern], no_harder_than(pattern)).play(frozenset(mines)).gate
    return gate is not None and is_needed(pattern, mines, gate)


def _time_games(name: str, chosen: list[Lesson], longest: float) -> Measurement:
    times = [
        time_call(partial(LessonGame, lesson.game_needs, lesson.patterns_taught, Random(seed), won_by_marking=True))
        for lesson in chosen
        for seed in range(_GAMES_PER_LESSON)
    ]
    slow_time = percentile(times, 0.99)
    return Measurement(
        work=f"The game that ends {name}, {_GAMES_PER_LESSON} of each: 99th percentile",
        ours=format_ms(slow_time),
        baseline=f"median {format_ms(median(times))}",
        target=format_ms(longest),
        met=slow_time <= longest,
    )


def _median_and_slowest(times: list[float]) -> str:
    return f"{format_ms(median(times))} and {format_ms(max(times))}"

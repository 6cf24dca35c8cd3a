"""The benchmark of graded no-guess fields: whether an independent solver agrees, and how long a deal takes."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from retro_minefield.field.chance import random_below
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.luck import Grade
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver.noguess import NoGuessDeal
from tools.bench.grader import second_opinion
from tools.bench.players import EXPERT, EXPERT_MINES
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import SPAWN, percentile, time_call

CLASSIC_FIELDS = [(Grid(9, 9), 10), (Grid(16, 16), 40), (EXPERT, EXPERT_MINES)]
_FIELDS_CONFIRMED = 1000
_FIELDS_PER_TASK = 20
_FIELDS_TIMED = 200
_LONGEST_MEDIAN_SECONDS = 0.3


def measure_grades(folder: Path) -> Iterator[Measurement]:
    """Ask for a second opinion on fields of every grade and classic size, and time the dealing of Expert fields."""
    for grid, mine_count in CLASSIC_FIELDS:
        yield _confirm_grades(grid, mine_count)
    yield from _time_deals()


def deal_from_any_start(grid: Grid, mine_count: int, grade: Grade | None, seed: int) -> tuple[SquareSet, Square]:
    """Return the mines and the start of a no-guess field. The seed chooses the start too."""
    rng = Random(seed)
    start = (random_below(grid.columns, rng), random_below(grid.rows, rng))
    return NoGuessDeal(grid, mine_count, rng, start=start, grade=grade).finish(), start


def is_confirmed(grid: Grid, mine_count: int, grade: Grade, seed: int) -> bool:
    """Deal a field, and return True if it has all its mines, a blank start, and the grade by the second opinion.

    An easy or a medium field must also be cleared without the counter.
    """
    mines, start = deal_from_any_start(grid, mine_count, grade, seed)
    if len(mines) != mine_count or any(square in mines for square in [start, *grid.neighbours(start)]):
        return False
    verdict = second_opinion(grid.columns, grid.rows, set(mines), start)
    if verdict.leaves_squares_to_counter and grade is not Grade.HARD:
        return False
    return verdict.grade == grade.name.lower()


def _confirm_grades(grid: Grid, mine_count: int) -> Measurement:
    confirmed = {}
    with SPAWN.Pool() as pool:
        for grade in Grade:
            confirm = partial(is_confirmed, grid, mine_count, grade)
            confirmed[grade] = sum(pool.map(confirm, range(_FIELDS_CONFIRMED), chunksize=_FIELDS_PER_TASK))
    return Measurement(
        work=f"Grades confirmed on {grid} with {mine_count} mines, of {_FIELDS_CONFIRMED:,} fields each",
        ours=", ".join(f"{count:,} {grade.name.lower()}" for grade, count in confirmed.items()),
        baseline="judged by an independent solver",
        target="all",
        met=all(count == _FIELDS_CONFIRMED for count in confirmed.values()),
    )


def _time_deals() -> Iterator[Measurement]:
    """Time each grade in turn with the deal that has no grade, so that a busy spell slows all of them equally."""
    times: dict[Grade | None, list[float]] = {grade: [] for grade in (None, *Grade)}
    for seed in range(_FIELDS_TIMED):
        for grade, grade_times in times.items():
            grade_times.append(time_call(partial(deal_from_any_start, EXPERT, EXPERT_MINES, grade, seed)))
    for grade in Grade:
        yield Measurement(
            work=f"{grade.name.capitalize()} field of {EXPERT}: median and 99th percentile",
            ours=_median_and_slow(times[grade]),
            baseline=f"with no grade {_median_and_slow(times[None])}",
            target=f"median {format_ms(_LONGEST_MEDIAN_SECONDS)}",
            met=median(times[grade]) <= _LONGEST_MEDIAN_SECONDS,
        )


def _median_and_slow(times: list[float]) -> str:
    return f"{format_ms(median(times))} and {format_ms(percentile(times, 0.99))}"

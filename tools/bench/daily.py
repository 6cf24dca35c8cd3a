"""The benchmark of the daily field: whether an independent solver agrees, and how long the player waits for it."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from statistics import median

from retro_minefield.field.grid import CORNER
from retro_minefield.field.luck import Grade
from retro_minefield.referee.dailyfield import daily_deal, plan_for
from tools.bench.grader import second_opinion
from tools.bench.grades import deal_from_any_start
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import time_call

_FIRST_DAY = date(2027, 1, 1)
_DAYS = 3653
_LONGEST_SECONDS = 0.5


def measure_daily_fields(folder: Path) -> Iterator[Measurement]:
    """Time and grade the fields of ten years. Each is timed in turn with a random field of its size and grade."""
    days = [_FIRST_DAY + timedelta(index) for index in range(_DAYS)]
    times = []
    random_times = []
    confirmed = 0
    for seed, day in enumerate(days):
        times.append(time_call(partial(daily_deal, day)))
        confirmed += is_confirmed(day)
        random_times.append(time_call(partial(deal_from_any_start, *plan_for(day), seed)))
    yield Measurement(
        work="Daily fields of ten years that need no guess, and have their day's grade",
        ours=f"{confirmed:,} of {_DAYS:,}",
        baseline="judged by an independent solver",
        target="all",
        met=confirmed == _DAYS,
    )
    for name, is_hard in (("Monday to Friday", False), ("the weekend", True)):
        chosen = [index for index, day in enumerate(days) if (plan_for(day).grade is Grade.HARD) == is_hard]
        ours = [times[index] for index in chosen]
        yield Measurement(
            work=f"A daily field of {name}: median and slowest of {len(chosen):,}",
            ours=_median_and_slowest(ours),
            baseline=f"a random field of that grade {_median_and_slowest([random_times[index] for index in chosen])}",
            target=f"slowest {format_ms(_LONGEST_SECONDS)}",
            met=max(ours) <= _LONGEST_SECONDS,
        )


def is_confirmed(day: date) -> bool:
    """Tell whether the independent solver clears a day's field from the corner, and gives it the day's grade."""
    plan = plan_for(day)
    mines = set(daily_deal(day).mines)
    verdict = second_opinion(plan.grid.columns, plan.grid.rows, mines, CORNER)
    return len(mines) == plan.mine_count and verdict.grade == plan.grade.name.lower()


def _median_and_slowest(times: list[float]) -> str:
    return f"{format_ms(median(times))} and {format_ms(max(times))}"

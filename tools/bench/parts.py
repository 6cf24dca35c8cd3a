"""The parts of the benchmark, by the names that the command line takes.

A part is a function that is given an empty scratch folder, and yields the rows of the table as it measures them.
"""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.bench import (
    colourfont,
    converter,
    course,
    daily,
    engine,
    fair,
    grades,
    guesses,
    needs,
    processes,
    proportion,
    saving,
    school,
    solver,
    worst,
)
from tools.bench.report import Measurement

BenchmarkPart = Callable[[Path], Iterator[Measurement]]

DEFAULT_PARTS: dict[str, BenchmarkPart] = {
    "start": processes.measure_start,
    "idle": processes.measure_idle,
    "convert": converter.measure_conversion,
    "colour-font": colourfont.measure_colour_outlines,
    "input": engine.measure_input_to_picture,
    "flip": processes.measure_event_to_flip,
    "monitor": processes.measure_monitor,
    "record": saving.measure_record,
    "codes": saving.measure_codes,
    "history": saving.measure_history,
    "huge": engine.measure_huge_field,
    "memory": processes.measure_memory,
    "growth": engine.measure_growth,
    "odds": solver.measure_odds,
    "no-guess": solver.measure_no_guess,
    "grades": grades.measure_grades,
    "daily": daily.measure_daily_fields,
    "needs": needs.measure_needs,
    "fair": fair.measure_fair,
    "worst": worst.measure_worst_cases,
    "guess": guesses.measure_speed,
    "school": school.measure_speed,
    "proportion": proportion.measure_proportion,
    "course": course.measure_course,
}
LONG_PARTS: dict[str, BenchmarkPart] = {
    "gain": guesses.measure_gain,
    "stages": guesses.measure_stages,
}
"""The parts that take so long that they run only when they are named."""
ALL_PARTS = DEFAULT_PARTS | LONG_PARTS


def run_part(name: str) -> list[Measurement]:
    """Run one part and return its rows. The games save to a scratch folder, never to the real player's folder.

    This runs in a child process, which must import it by name. A child cannot import from a package's `__main__.py`.
    """
    with TemporaryDirectory() as folder:
        os.environ["RETRO_MINEFIELD_HOME"] = folder
        return list(ALL_PARTS[name](Path(folder)))

import os
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    ours: str
    baseline: str
    target: str
    met: bool | None

    def __str__(self) -> str:
        verdict = "" if self.met is None else "met" if self.met else "**missed**"
        return f"| {self.work} | {self.ours} | {self.baseline} | {self.target} | {verdict} |"


HEADING = "| Work | Ours | Baseline | Target | |\n|---|---|---|---|---|"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def ms(time_taken: float) -> str:
    return f"{1000 * time_taken:.{2 if time_taken < 0.001 else 1 if time_taken < 0.1 else 0}f} ms"


def time_and_memory(command: Sequence[object], folder: Path) -> tuple[float, float]:
    """Of a whole process: seconds of the processor, and megabytes."""
    with (folder / "output").open("w") as output:
        _, status, usage = os.wait4(subprocess.Popen(list(map(str, command)), stdout=output, stderr=output).pid, 0)
    assert not status
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024

"""The ways of running and timing work that the parts of the benchmark share. All times are in seconds."""

import multiprocessing
import os
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

SPAWN = multiprocessing.get_context("spawn")
"""The maker of processes and pools. Each child is a new interpreter, whatever this version of Python does by default.

A function that is sent to a child must therefore stand at the top level of a module that the child can import.
"""
KILOBYTES_PER_MEGABYTE = 1024


class ProcessCost(NamedTuple):
    """What a whole process used, from its start to its exit."""

    cpu_seconds: float
    peak_megabytes: float


def time_call(work: Callable[[], object]) -> float:
    """Call `work` once, and return how long it took by the wall clock."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_time(work: Callable[[], object], runs: int) -> float:
    """Call `work` several times, and return the median time of a call."""
    return median(time_call(work) for _ in range(runs))


def median_times_in_turn(works: Sequence[Callable[[], object]], runs: int) -> list[float]:
    """Return the median time of each piece of work.

    The pieces take turns, so that a spell in which the machine is busy slows all of them equally.
    """
    all_times: list[list[float]] = [[] for _ in works]
    for _ in range(runs):
        for work, times in zip(works, all_times, strict=True):
            times.append(time_call(work))
    return [median(times) for times in all_times]


def percentile(values: Sequence[float], share: float) -> float:
    """Return the value below which this share of the values lies. A share of 0.99 gives the 99th percentile."""
    index = min(int(share * len(values)), len(values) - 1)
    return sorted(values)[index]


def run_command(*command: object) -> None:
    """Run a program to its end without showing its output, and raise an exception if it fails."""
    subprocess.run([str(word) for word in command], capture_output=True, check=True)


def process_cost(command: Sequence[object], folder: Path) -> ProcessCost:
    """Run a program to its end, and return what it used. Its output goes to a file in `folder`."""
    with (folder / "output").open("w") as output:
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{command} failed"
    return ProcessCost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / KILOBYTES_PER_MEGABYTE)

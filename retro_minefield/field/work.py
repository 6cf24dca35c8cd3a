"""Long work, written as a generator that pauses often, so that a window can respond between the slices."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Work = Generator[float, None, T]
"""A job that yields the share that is done, from 0 to 1, after each slice, and in the end returns its result."""


def finish(work: Work[T]) -> T:
    """Run the work to its end without pausing, and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result

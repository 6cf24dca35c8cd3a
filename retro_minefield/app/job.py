"""Long work in a window: a slice at every tick, with a progress bar."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from retro_minefield.app.note import Note, ProgressBar
from retro_minefield.field.work import Work

T = TypeVar("T")


def progress_note(title: str, doing: str, share_done: Callable[[], float]) -> Note:
    return Note(title, f"{doing} Esc calls it off.", {}, {}, figure=partial(ProgressBar, share_done))


class Job(Generic[T]):
    def __init__(self, title: str, doing: str, work: Work[T], then: Callable[[T], object]) -> None:
        self._work, self._then, self._share = work, then, 0.0
        self.is_done = False
        self.note = progress_note(title, doing, lambda: self._share)

    def advance(self) -> None:
        try:
            self._share = self._share if self.is_done else next(self._work)
        except StopIteration as stop:
            self.is_done = True
            self._then(stop.value)

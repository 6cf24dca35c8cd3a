"""A run: a row of steps that the learner goes through with Next and Back. The school's window shows one run at a time.

A step is a slide to read, or an exercise. A lesson is a run, and so are today's practice and a full proof.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.school.exercise import Exercise
from retro_minefield.school.progress import Place
from retro_minefield.school.slides import Slide


@dataclass(eq=False, kw_only=True)
class Step:
    heading: str
    place: Place | None = None
    """Where the step stands in the course, if it is part of the course."""
    on_done: Callable[[], object] | None = None
    """This is called once: when the learner goes on from a reading, or when an exercise is first over."""


@dataclass(eq=False, kw_only=True)
class Reading(Step):
    slide: Slide
    more: Sequence[Slide] = ()
    """The slides for a learner who wants more, such as the full proof."""
    more_label: str = ""


@dataclass(eq=False, kw_only=True)
class Task(Step):
    make_exercise: Callable[[], Exercise]
    on_result: Callable[[bool], object] | None = None
    """This is told once whether the learner solved the exercise with no mistake and no help."""

    @cached_property
    def exercise(self) -> Exercise:
        """The exercise is made when it is first shown, and then kept, so that Back and Next return to it."""
        return self.make_exercise()


class LessonRun:
    """The learner's place in a row of steps. The window draws `slide`, and calls a method for each button and click."""

    def __init__(self, steps: Sequence[Step], start: int = 0) -> None:
        self.steps = steps
        self.following: Callable[[], LessonRun] | None = None
        """This makes the run that comes after the last step, if there is one."""
        self.on_place: Callable[[Place], object] | None = None
        self.is_finished = False
        """True once the learner has gone on from the last step."""
        self._index = start
        self._page_index = 0

    @property
    def step(self) -> Step:
        return self.steps[self._index]

    @property
    def exercise(self) -> Exercise | None:
        return self.step.exercise if isinstance(self.step, Task) else None

    @property
    def slide(self) -> Slide:
        if isinstance(self.step, Reading):
            return self.step.slide
        assert self.exercise
        return Slide(self.exercise.game, self.exercise.pages[self._page_index], self.exercise.mine_counter)

    @property
    def further_slides(self) -> Sequence[Slide]:
        """The slides that a button offers to a learner who wants more."""
        if isinstance(self.step, Reading):
            return self.step.more
        assert self.exercise
        return [self.slide._replace(page=page) for page in self.exercise.proof]

    # Turning pages

    @property
    def can_go_back(self) -> bool:
        return self._index > 0 or self._page_index > 0

    @property
    def can_go_forward(self) -> bool:
        """False while an exercise waits for a move, so that Next cannot skip the practice."""
        return self.exercise is None or self.exercise.is_over or self._has_another_page

    def forward(self) -> None:
        if self._has_another_page:
            self._page_index += 1
        elif self.can_go_forward:
            self._report_done()
            if self._index + 1 < len(self.steps):
                self._go_to(self._index + 1)
            else:
                self.is_finished = True

    def back(self) -> None:
        if self._page_index > 0:
            self._page_index -= 1
        elif self._index > 0:
            self._go_to(self._index - 1)

    def skip_to_exercise(self) -> None:
        """Go on through the readings, as far as the next exercise or the last step."""
        while isinstance(self.step, Reading) and self.step is not self.steps[-1]:
            self.forward()

    # Answering

    def move(self, square: Square, *, as_mine: bool) -> None:
        """Mark a square as a mine, or open it. In a reading, making the move that the slide shows goes forward."""
        claim = Highlight.MINE if as_mine else Highlight.SAFE
        if self.exercise:
            self.answer(lambda exercise: exercise.move(square, as_mine=as_mine))
        elif self.slide.page.highlights.get(square) is claim:
            self.forward()

    def answer(self, act: Callable[[Exercise], object]) -> None:
        """Do something in the exercise, show its reply, and report the result if that has ended the exercise."""
        step = self.step
        if not isinstance(step, Task):
            return
        pages_before = list(step.exercise.pages)
        act(step.exercise)
        if list(step.exercise.pages) != pages_before:
            self._page_index = 0
        if step.exercise.is_over:
            if step.on_result:
                step.on_result(step.exercise.is_clean)
                step.on_result = None
            self._report_done()

    @property
    def _has_another_page(self) -> bool:
        return self.exercise is not None and self._page_index + 1 < len(self.exercise.pages)

    def _go_to(self, index: int) -> None:
        self._index = index
        self._page_index = 0
        if self.on_place and self.step.place:
            self.on_place(self.step.place)

    def _report_done(self) -> None:
        if self.step.on_done:
            self.step.on_done()
            self.step.on_done = None

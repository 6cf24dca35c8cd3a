"""A visit to the school: where in the course the player is, and what is being tried."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.school.course import Lesson, examples, lesson_of, lessons
from retro_minefield.school.diagrams import game_on
from retro_minefield.school.exercises import Drill, Exercise, Practice, drill_for
from retro_minefield.school.figures import FIGURES
from retro_minefield.school.progress import Progress
from retro_minefield.school.steps import Page
from retro_minefield.storage.document import Document

_FIGURES = {figure.name: figure for figure in FIGURES}
_TRY_THEM = (
    "That was the lesson. Next starts its drills, which are never the same twice.\n\nA pattern counts as known when"
    " you get it right twice in a row."
)


class Slide(NamedTuple):
    topic: str
    """A pattern or a figure, or nothing for the lesson as a whole."""
    heading: str
    game: Game
    page: Page


def slides_of(lesson: Lesson) -> list[Slide]:
    slides: list[Slide] = []

    def add(topic: str, heading: str, shown: Sequence[tuple[Game, Page]]) -> None:
        slides.extend(Slide(topic, f"{heading}  ({n}/{len(shown)})", *one) for n, one in enumerate(shown, 1))

    for figure in FIGURES if lesson.number == 1 else ():
        add(figure.name, figure.caption, figure.pages())
    for example in lesson.examples:
        game = game_on(example.diagram())
        add(
            example.pattern,
            example.pattern[0].upper() + example.pattern[1:],
            [(game, page) for page in example.pages()],
        )
    opening, closing = Slide("", lesson.title, slides[0].game, Page(lesson.opening, {})), slides[-1]
    return [opening, *slides, Slide("", "Your turn", closing.game, Page(_TRY_THEM, {}))]


class Visit:
    def __init__(self, stored: Document[Progress], save: Callable[[], object], rng: Random) -> None:
        self.stored, self._save, self._rng = stored, save, rng
        self.exercise: Exercise | None = None
        self._drilled: Sequence[str] = ()
        self._page = 0
        """Of the exercise."""
        self.open_lesson(lessons()[0])

    @property
    def progress(self) -> Progress:
        return self.stored.value

    def known_in(self, lesson: Lesson) -> int:
        return sum(self.progress.skill(pattern).is_known for pattern in lesson.patterns)

    def is_finished(self, lesson: Lesson) -> bool:
        return self.known_in(lesson) == len(lesson.patterns)

    def suggested_lesson(self) -> Lesson:
        """The first that is not finished, from the one that was open last."""
        return next(
            (lesson for lesson in lessons()[self.lesson.number - 1 :] if not self.is_finished(lesson)), self.lesson
        )

    @property
    def slide(self) -> Slide:
        slide, exercise = self._slides[self._index], self.exercise
        if not exercise:
            return slide
        heading = f"{slide.topic}  (try it)"
        if isinstance(exercise, Drill):
            skill = self.progress.skill(exercise.example.pattern)
            heading = f"Drill: {skill.pattern}   {skill.right} right, {skill.missed} missed{', known' * skill.is_known}"
        return Slide(slide.topic, heading, exercise.game, exercise.pages[self._page])

    @property
    def is_trying(self) -> bool:
        return self.exercise is not None and self.exercise.right is None

    @property
    def next_lesson(self) -> Lesson | None:
        """Once the drills of this one are mastered."""
        done = isinstance(self.exercise, Drill) and not self.is_trying and self.is_finished(self.lesson)
        return lessons()[self.lesson.number] if done and self.lesson.number < len(lessons()) else None

    def open_lesson(self, lesson: Lesson, topic: str = "") -> None:
        self.lesson, self._slides, self.exercise = lesson, slides_of(lesson), None
        self._index = [slide.topic for slide in self._slides].index(topic)

    def open_topic(self, topic: str) -> None:
        self.open_lesson(lessons()[0] if topic in _FIGURES else lesson_of(topic), topic)

    def open_drills(self, patterns: Sequence[str]) -> None:
        self.open_topic(patterns[0])
        self.drill(patterns)

    def drill(self, patterns: Sequence[str]) -> None:
        self._drilled, taught = patterns, list(examples())
        earlier = taught[: taught.index(patterns[0])] if patterns == self.lesson.patterns else []
        self._begin(drill_for(examples()[self.progress.next_of(patterns, earlier)], self._rng))

    def try_it(self) -> None:
        topic = self._slides[self._index].topic
        if topic in _FIGURES:
            self._begin(Practice(_FIGURES[topic]))
        else:
            self.drill([topic] if topic else self.lesson.patterns)

    def forward(self) -> None:
        exercise, topics = self.exercise, [slide.topic for slide in self._slides]
        if exercise and self._page + 1 < len(exercise.pages):
            self._page += 1
        elif isinstance(exercise, Drill):
            self.drill(self._drilled)
        elif exercise:
            self.exercise, self._index = None, len(topics) - topics[::-1].index(topics[self._index])
        elif self._index + 1 < len(topics):
            self._index += 1
        else:
            self.try_it()

    def back(self) -> None:
        """From the first page of an exercise, to where that began."""
        if self.exercise and self._page:
            self._page -= 1
        elif self.exercise:
            self.exercise = None
        else:
            self._index = max(0, self._index - 1)

    def move(self, square: Square, *, as_mine: bool) -> None:
        """Outside an exercise, making the move that a page shows turns the page."""
        if exercise := self.exercise:
            self._answer(lambda: exercise.move(square, as_mine=as_mine))
        elif self.slide.page.highlights.get(square) is (Highlight.MINE if as_mine else Highlight.SAFE):
            self.forward()

    def declare_nothing(self) -> None:
        if isinstance(self.exercise, Drill) and not self.exercise.is_a_guess:
            self._answer(self.exercise.declare_nothing)

    def _begin(self, exercise: Exercise) -> None:
        self.exercise, self._page = exercise, 0

    def _answer(self, give: Callable[[], None]) -> None:
        exercise = self.exercise
        if self.is_trying:
            give()
            if isinstance(exercise, Drill) and (right := exercise.right) is not None:
                pattern, near_miss = exercise.example.pattern, not exercise.is_a_guess and not exercise.prover.moves()
                self.stored.edit(lambda progress: progress.after(pattern, right=right, near_miss=near_miss))
                self._save()

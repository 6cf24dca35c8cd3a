"""The state behind the school's window: which lesson is open, at which slide, and which exercise is being tried.

A lesson is a row of *slides*, each a small field with a page of text. The slides are grouped by *topic*. A topic is a
*pattern* of numbers, such as 1-2-1, or in the first lesson one of the tutorial's four *figures*. From any slide the
player can start an *exercise*: practice on a figure, or a run of *drills*, which are random positions with a pattern
to find. An exercise hides the slides until the player leaves it.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.school.course import Lesson, lesson_of, lessons
from retro_minefield.school.diagrams import game_on
from retro_minefield.school.examples import examples
from retro_minefield.school.exercises import Drill, Exercise, Practice, drill_for
from retro_minefield.school.figures import FIGURES
from retro_minefield.school.page import Page
from retro_minefield.school.progress import Progress
from retro_minefield.solver.words import capitalised
from retro_minefield.storage.document import Document

_FIGURES_BY_NAME = {figure.name: figure for figure in FIGURES}
_WHOLE_LESSON = ""
"""The topic of a lesson's first and last slides."""
_CLOSING_TEXT = (
    "That was the lesson. Next starts its drills, which are never the same twice.\n\nA pattern counts as known when"
    " you get it right twice in a row."
)


class Slide(NamedTuple):
    """Everything that the school's window shows at one moment."""

    topic: str
    """The name of a pattern or a figure, or "" on a slide about the lesson as a whole."""
    heading: str
    game: Game
    page: Page


def slides_of(lesson: Lesson) -> list[Slide]:
    """Return a lesson's slides: its opening, the figures if it is the first lesson, its examples, and a closing."""
    slides: list[Slide] = []
    if lesson.number == 1:
        for figure in FIGURES:
            slides += _numbered_slides(figure.name, figure.caption, figure.pages())
    for example in lesson.examples:
        game = game_on(example.diagram())
        pages = [(game, page) for page in example.pages()]
        slides += _numbered_slides(example.pattern, capitalised(example.pattern), pages)

    # The opening and the closing have no field of their own, so each borrows the field of the slide beside it.
    opening = Slide(_WHOLE_LESSON, lesson.title, slides[0].game, Page(lesson.opening, {}))
    closing = Slide(_WHOLE_LESSON, "Your turn", slides[-1].game, Page(_CLOSING_TEXT, {}))
    return [opening, *slides, closing]


def _numbered_slides(topic: str, heading: str, pages: Sequence[tuple[Game, Page]]) -> list[Slide]:
    """Return a slide for each page of a topic, with a count such as (2/5) after the heading."""
    return [
        Slide(topic, f"{heading}  ({number}/{len(pages)})", game, page)
        for number, (game, page) in enumerate(pages, start=1)
    ]


class LessonRun:
    """The player's place in the course. The window draws `slide`, and calls a method for each button and click.

    The result of every drill goes into `stored`, the document that holds the player's progress, and `save` is then
    called to write the document. `rng` makes the drills.
    """

    lesson: Lesson
    _slides: list[Slide]
    _slide_index: int

    def __init__(self, stored: Document[Progress], save: Callable[[], object], rng: Random) -> None:
        self.stored = stored
        self._save = save
        self._rng = rng
        self.exercise: Exercise | None = None
        """The exercise that is shown in place of the slides, if any. It stays after it has been answered."""
        self._exercise_page_index = 0
        self._drilled_patterns: Sequence[str] = ()
        """The patterns from which the current run of drills chooses."""
        self.open_lesson(lessons()[0])

    # Progress

    @property
    def progress(self) -> Progress:
        return self.stored.value

    def count_known_patterns(self, lesson: Lesson) -> int:
        """Return how many of a lesson's patterns the player knows, by having got their drills right."""
        known = [pattern for pattern in lesson.patterns if self.progress.skill(pattern).is_known]
        return len(known)

    def is_finished(self, lesson: Lesson) -> bool:
        """Return whether the player knows every pattern of a lesson."""
        return self.count_known_patterns(lesson) == len(lesson.patterns)

    def suggested_lesson(self) -> Lesson:
        """Return the first unfinished lesson from the current lesson on, or the current lesson if there is none."""
        for lesson in lessons():
            if lesson.number >= self.lesson.number and not self.is_finished(lesson):
                return lesson
        return self.lesson

    # What to show

    @property
    def slide(self) -> Slide:
        """The slide to show, which is made from the exercise while there is an exercise."""
        slide = self._slides[self._slide_index]
        exercise = self.exercise
        if exercise is None:
            return slide
        heading = self._drill_heading(exercise) if isinstance(exercise, Drill) else f"{slide.topic}  (try it)"
        return Slide(slide.topic, heading, exercise.game, exercise.pages[self._exercise_page_index])

    def _drill_heading(self, drill: Drill) -> str:
        skill = self.progress.skill(drill.example.pattern)
        heading = f"Drill: {skill.pattern}   {skill.right} right, {skill.missed} missed"
        return f"{heading}, known" if skill.is_known else heading

    @property
    def is_trying(self) -> bool:
        """True while an exercise is waiting for the player's moves."""
        return self.exercise is not None and self.exercise.right is None

    @property
    def next_lesson(self) -> Lesson | None:
        """The lesson to offer next, when a drill has just ended and the current lesson is finished. Otherwise None."""
        drill_has_ended = isinstance(self.exercise, Drill) and not self.is_trying
        if not drill_has_ended or not self.is_finished(self.lesson):
            return None
        later_lessons = [lesson for lesson in lessons() if lesson.number > self.lesson.number]
        return later_lessons[0] if later_lessons else None

    # Going somewhere

    def open_lesson(self, lesson: Lesson, topic: str = _WHOLE_LESSON) -> None:
        """Leave any exercise, and go to the start of a lesson or to the first slide of one of its topics."""
        self.lesson = lesson
        self.exercise = None
        self._slides = slides_of(lesson)
        topics = [slide.topic for slide in self._slides]
        self._slide_index = topics.index(topic)

    def open_topic(self, topic: str) -> None:
        """Go to the first slide on a figure or a pattern, in whichever lesson teaches it."""
        lesson = lessons()[0] if topic in _FIGURES_BY_NAME else lesson_of(topic)
        self.open_lesson(lesson, topic)

    def open_drills(self, patterns: Sequence[str]) -> None:
        """Start a run of drills on these patterns, from the lesson that teaches the first of them."""
        self.open_topic(patterns[0])
        self.drill(patterns)

    def drill(self, patterns: Sequence[str]) -> None:
        """Start a drill on whichever of these patterns needs it most.

        If they are all the patterns of the current lesson, a pattern of an earlier lesson may come up for revision.
        """
        self._drilled_patterns = patterns
        earlier_patterns = []
        if patterns == self.lesson.patterns:
            all_patterns = list(examples())
            earlier_patterns = all_patterns[: all_patterns.index(patterns[0])]
        pattern = self.progress.next_pattern(patterns, earlier_patterns)
        self._begin(drill_for(examples()[pattern], self._rng))

    def try_it(self) -> None:
        """Start the exercise for the current slide: practice on its figure, or drills on its pattern or its lesson."""
        topic = self._slides[self._slide_index].topic
        if topic in _FIGURES_BY_NAME:
            self._begin(Practice(_FIGURES_BY_NAME[topic]))
        elif topic == _WHOLE_LESSON:
            self.drill(self.lesson.patterns)
        else:
            self.drill([topic])

    def forward(self) -> None:
        """Go to the next page or slide.

        A drill is followed by another drill, practice by the next topic, and the last slide by the lesson's drills.
        """
        exercise = self.exercise
        if exercise is None:
            if self._slide_index + 1 < len(self._slides):
                self._slide_index += 1
            else:
                self.try_it()
        elif self._exercise_page_index + 1 < len(exercise.pages):
            self._exercise_page_index += 1
        elif isinstance(exercise, Drill):
            self.drill(self._drilled_patterns)
        else:
            self.exercise = None
            self._skip_to_next_topic()

    def back(self) -> None:
        """Go to the previous page or slide. From the first page of an exercise, go to the slide where it began."""
        if self.exercise is None:
            self._slide_index = max(0, self._slide_index - 1)
        elif self._exercise_page_index > 0:
            self._exercise_page_index -= 1
        else:
            self.exercise = None

    def _begin(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._exercise_page_index = 0

    def _skip_to_next_topic(self) -> None:
        topic = self._slides[self._slide_index].topic
        last_of_topic = max(index for index, slide in enumerate(self._slides) if slide.topic == topic)
        self._slide_index = last_of_topic + 1

    # Answering

    def move(self, square: Square, *, as_mine: bool) -> None:
        """Mark a square as a mine, or open it. Outside an exercise, making the move that a slide shows goes forward."""
        if self.exercise is None:
            claim = Highlight.MINE if as_mine else Highlight.SAFE
            if self.slide.page.highlights.get(square) is claim:
                self.forward()
        elif self.is_trying:
            self.exercise.move(square, as_mine=as_mine)
            self._record_if_drill_ended()

    def declare_nothing(self) -> None:
        """Answer a drill by saying that nothing is certain. A drill on guessing does not take this answer."""
        if isinstance(self.exercise, Drill) and self.is_trying and not self.exercise.asks_for_guess:
            self.exercise.declare_nothing()
            self._record_if_drill_ended()

    def _record_if_drill_ended(self) -> None:
        """Add the outcome of the drill to the player's progress, and save the progress. Practice is not recorded."""
        drill = self.exercise
        if not isinstance(drill, Drill) or drill.right is None:
            return
        pattern = drill.example.pattern
        right = drill.right
        near_miss = drill.is_near_miss
        self.stored.edit(lambda progress: progress.after(pattern, right=right, near_miss=near_miss))
        self._save()

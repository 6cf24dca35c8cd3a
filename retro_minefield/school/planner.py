"""Puts the runs of the school together: a lesson, today's practice, a pattern to look up, and a puzzle."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from retro_minefield.field.chance import pick
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.school.course import (
    NOTHING_CERTAIN_ROUND,
    RULES_ROUND,
    Lesson,
    Round,
    lesson_with,
    lessons,
    round_of_figure,
)
from retro_minefield.school.drill import Stage, drill_for
from retro_minefield.school.examples import examples
from retro_minefield.school.figures import FIGURES
from retro_minefield.school.learner import Learner
from retro_minefield.school.lessongame import LessonGame
from retro_minefield.school.lessonrun import LessonRun, Reading, Step, Task
from retro_minefield.school.practice import Practice
from retro_minefield.school.progress import Place
from retro_minefield.school.puzzle import Puzzle, puzzle_drill, puzzle_from
from retro_minefield.school.slides import Slide, further_slides_of_round, slides_of_round, text_slide

_FIGURES_BY_NAME = {figure.name: figure for figure in FIGURES}
_CHANCE_OF_A_NEAR_MISS = 0.5
"""Today's practice has at most one drill in which nothing is certain, and has it this often."""
_PAIRS_WITH_NEAR_MISSES = ("1-1", "1-2C")
_END_OF_PRACTICE = (
    "That was today's practice.\n\n"
    "A pattern that you found comes back after some days. A pattern that you missed comes back tomorrow."
)
_END_OF_PUZZLE = "This position will come back on a later day, in the school's practice for that day."


class Planner:
    """Makes runs for one learner, and connects their exercises to the learner's progress.

    `won_by_marking` tells how the player's own game is won. `help_texts` are that game's pages on its own controls.
    """

    def __init__(
        self, learner: Learner, rng: Random, won_by_marking: Callable[[], bool], help_texts: Sequence[str] = ()
    ) -> None:
        self.learner = learner
        self._rng = rng
        self._won_by_marking = won_by_marking
        self._help_texts = help_texts

    # The course

    def course_from(self, place: Place) -> LessonRun:
        """Return the lesson that has this place, opened there. Figures that the learner has solved are left out."""
        lesson = lesson_with(place.part)
        rounds = [
            each
            for each in lesson.rounds
            if not (each.figure and each.id != place.part and self.learner.has_done(each.id))
        ]
        run = self._lesson_run(lesson, rounds, place)
        run.on_place = self.learner.note_place
        self.learner.note_place(place)
        return run

    def tutorial_from(self, round_id: str) -> LessonRun:
        """Return the first lesson with all its figures. Reading it does not move the place at which to continue."""
        lesson = lesson_with(round_id)
        return self._lesson_run(lesson, lesson.rounds, Place(round_id))

    def _lesson_run(self, lesson: Lesson, rounds: Sequence[Round], start: Place) -> LessonRun:
        steps: list[Step] = []
        for each in rounds:
            title = each.title if each.figure else f"Lesson {lesson.number}: {each.title}"
            round_steps = self._steps_of_round(each, title)
            steps += self._as_part_of_course(each.id, round_steps)
        steps += self._as_part_of_course(lesson.game_id, [self._game_of(lesson)])
        closing = f"Lesson {lesson.number} is complete. Well done!\n\n{lesson.closing}"
        steps.append(Reading(heading=f"Lesson {lesson.number}: {lesson.title}", slide=text_slide(closing)))

        places = [step.place for step in steps]
        run = LessonRun(steps, places.index(start if start in places else Place(start.part)))
        later = lessons()[lesson.number :]
        if later and later[0].is_optional == lesson.is_optional:
            run.following = lambda: self.course_from(self.learner.first_to_do(later[0]))
        return run

    def _as_part_of_course(self, part_id: str, steps: list[Step]) -> list[Step]:
        """Give the steps their places in the course. The part is done when its last step is."""
        for number, step in enumerate(steps):
            step.place = Place(part_id, number)
        steps[-1].on_done = partial(self.learner.note_done, part_id)
        return steps

    def _steps_of_round(self, the_round: Round, title: str) -> list[Step]:
        won_by_marking = self._won_by_marking()
        more = further_slides_of_round(the_round)
        more_label = "All steps" if the_round.figure else "Full proof"
        if the_round.id == RULES_ROUND:
            more = [*map(text_slide, self._help_texts), *more]
            more_label = "More help"
        steps = readings(title, slides_of_round(the_round, won_by_marking=won_by_marking), more, more_label)
        if the_round.figure:
            practice = partial(Practice, the_round.figure, won_by_marking=won_by_marking)
            steps.append(Task(heading=f"{title}. Your turn", make_exercise=practice))
        for number, (pattern, stage) in enumerate(zip(the_round.drills, Stage, strict=False), start=1):
            heading = f"{title}. Drill {number} of {len(the_round.drills)}"
            if the_round.near_misses:
                near_miss = number in the_round.near_misses
                steps.append(self._unnamed_drill(heading, pattern, stage, offers_nothing=True, near_miss=near_miss))
            else:
                steps.append(self._named_drill(heading, pattern, stage))
        return steps

    def _game_of(self, lesson: Lesson) -> Task:
        game = partial(
            LessonGame, lesson.game_needs, lesson.patterns_taught, self._rng, won_by_marking=self._won_by_marking()
        )
        return Task(heading=f"Lesson {lesson.number}: {lesson.title}. A real game", make_exercise=game)

    # Looking something up

    def topic(self, topic: str) -> LessonRun:
        """Return a figure with its practice, or the example of a pattern with three drills."""
        if topic in _FIGURES_BY_NAME:
            the_round = round_of_figure(_FIGURES_BY_NAME[topic])
            return LessonRun(self._as_part_of_course(the_round.id, self._steps_of_round(the_round, the_round.title)))
        title = examples()[topic].title
        return LessonRun(self._steps_of_round(Round("", title, drills=[topic] * len(Stage)), title))

    def explanation(self, topic: str) -> LessonRun:
        """Return only the readings on a topic, for a learner who asks in the middle of an exercise."""
        return LessonRun([step for step in self.topic(topic).steps if isinstance(step, Reading)])

    # Practice

    def drills(self, patterns: Sequence[str]) -> LessonRun:
        """Return three drills on each of these patterns."""
        steps: list[Step] = []
        for pattern in patterns:
            steps += [step for step in self.topic(pattern).steps if isinstance(step, Task)]
        return LessonRun(steps)

    def todays_practice(self) -> LessonRun:
        """Return the patterns that are due, mixed and unnamed, and then the puzzles that are due."""
        learner = self.learner
        puzzles = learner.puzzles_due()
        patterns = learner.patterns_due() or ([] if puzzles else learner.patterns_due_next())
        heading = "Today's practice"
        offers_nothing = learner.has_done(NOTHING_CERTAIN_ROUND)
        drill = partial(self._unnamed_drill, heading, stage=Stage.REAL, offers_nothing=offers_nothing)
        steps = [drill(pattern, near_miss=False) for pattern in patterns]
        if steps and offers_nothing and self._rng.random() < _CHANCE_OF_A_NEAR_MISS:
            steps.append(drill(pick(_PAIRS_WITH_NEAR_MISSES, self._rng), near_miss=True))
        steps.sort(key=lambda _: self._rng.random())
        steps += [self._returning_puzzle(f"{heading}, from your own game", puzzle) for puzzle in puzzles]
        for number, step in enumerate(steps, start=1):
            step.heading += f". Drill {number} of {len(steps)}"
        return LessonRun([*steps, Reading(heading=heading, slide=text_slide(_END_OF_PRACTICE))])

    def mistake(self, game: Game, square: Square, pattern: str) -> LessonRun:
        """Return a mistake of the player's as a puzzle, and keep it for a later day.

        If the position makes no puzzle, return drills on the pattern that the player missed.
        """
        puzzle = puzzle_from(game, square)
        if puzzle is None:
            return self.drills([pattern])
        self.learner.keep_puzzle(puzzle)
        heading = "From your own game"
        task = Task(heading=heading, make_exercise=partial(puzzle_drill, puzzle))
        return LessonRun([task, Reading(heading=heading, slide=text_slide(_END_OF_PUZZLE))])

    def _returning_puzzle(self, heading: str, puzzle: Puzzle) -> Task:
        def note_result(right: bool) -> None:
            if right:
                self.learner.drop_puzzle(puzzle)
            else:
                self.learner.keep_puzzle(puzzle)

        return Task(heading=heading, make_exercise=partial(puzzle_drill, puzzle), on_result=note_result)

    def _named_drill(self, heading: str, pattern: str, stage: Stage) -> Task:
        return Task(
            heading=heading,
            make_exercise=partial(drill_for, pattern, stage, self._rng),
            on_result=lambda right: self.learner.note_drill(pattern, right=right, named=True),
        )

    def _unnamed_drill(
        self, heading: str, pattern: str, stage: Stage, *, offers_nothing: bool, near_miss: bool
    ) -> Task:
        """A near miss does not have the pattern, so its result says nothing about that pattern."""
        drill = partial(
            drill_for, pattern, stage, self._rng, named=False, offers_nothing=offers_nothing, near_miss=near_miss
        )
        task = Task(heading=heading, make_exercise=drill)
        if not near_miss:
            task.on_result = lambda right: self.learner.note_drill(pattern, right=right, named=False)
        return task


def readings(title: str, slides: Sequence[Slide], more: Sequence[Slide] = (), more_label: str = "") -> list[Step]:
    """Return a step for each slide. If there are several, their headings count them."""
    steps: list[Step] = []
    for number, slide in enumerate(slides, start=1):
        heading = f"{title}. Page {number} of {len(slides)}" if len(slides) > 1 else title
        steps.append(Reading(heading=heading, slide=slide, more=more, more_label=more_label))
    return steps

"""The learner: what has been done, what is due today, and the saving of that."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from retro_minefield.school.course import RULES_ROUND, Lesson, lessons, rounds
from retro_minefield.school.examples import examples
from retro_minefield.school.progress import Place, Progress, Skill
from retro_minefield.school.puzzle import Puzzle
from retro_minefield.storage.document import Document

_MOST_PATTERNS_A_DAY = 5
_MOST_PUZZLES_A_DAY = 2


class Learner:
    """Answers questions about the progress in `stored`, and calls `save` after each change to it."""

    def __init__(self, stored: Document[Progress], save: Callable[[], object], today: Callable[[], date]) -> None:
        self.stored = stored
        self._save = save
        self._today = today

    @property
    def progress(self) -> Progress:
        return self.stored.value

    # The course

    def has_done(self, part_id: str) -> bool:
        """Tell whether a round or a game is done. A learner who has solved every figure needs no rules."""
        done = self.progress.done
        if part_id == RULES_ROUND and all(each.id in done for each in rounds() if each.figure):
            return True
        return part_id in done

    def first_to_do(self, lesson: Lesson) -> Place:
        """Return the start of the lesson's first part that is not done, or of the lesson itself if all are done."""
        to_do = [part_id for part_id in lesson.part_ids if not self.has_done(part_id)]
        return Place((to_do or lesson.part_ids)[0])

    def place_to_continue(self) -> Place | None:
        """Return where the learner stopped, or else the next part that is not done. Return None if all are done."""
        part_ids = [part_id for lesson in lessons() for part_id in lesson.part_ids]
        place = self.progress.place
        if place and place.part in part_ids:
            if not self.has_done(place.part):
                return place
            index = part_ids.index(place.part)
            part_ids = part_ids[index:] + part_ids[:index]
        return next((Place(part_id) for part_id in part_ids if not self.has_done(part_id)), None)

    def place_after_a_start(self) -> Place | None:
        """Return the place to continue, but only for a learner who has already begun the course."""
        has_begun = self.progress.done or self.progress.place
        return self.place_to_continue() if has_begun else None

    # Practice

    @property
    def skills(self) -> list[Skill]:
        """The skills in the patterns that have been drilled, with the one that is due soonest first."""
        drilled = [skill for skill in self.progress.skills if skill.pattern in examples()]
        return sorted(drilled, key=lambda skill: skill.due)

    def patterns_due(self) -> list[str]:
        today = self._today().isoformat()
        return [skill.pattern for skill in self.skills if skill.due <= today][:_MOST_PATTERNS_A_DAY]

    def patterns_due_next(self) -> list[str]:
        """Return the patterns to practise for a learner who wants to, although none is due."""
        return [skill.pattern for skill in self.skills][:_MOST_PATTERNS_A_DAY]

    def puzzles_due(self) -> list[Puzzle]:
        today = self._today().isoformat()
        return [kept.puzzle for kept in self.progress.puzzles if kept.due <= today][:_MOST_PUZZLES_A_DAY]

    # What the learner does

    def note_place(self, place: Place) -> None:
        """Remember where to continue. Looking again at a part that is done does not move that place."""
        if not self.has_done(place.part):
            self._change(lambda progress: replace(progress, place=place))

    def note_done(self, part_id: str) -> None:
        self._change(lambda progress: progress.with_done(part_id))

    def note_drill(self, pattern: str, *, right: bool, named: bool) -> None:
        today = self._today()
        self._change(lambda progress: progress.after_drill(pattern, today, right=right, named=named))

    def keep_puzzle(self, puzzle: Puzzle) -> None:
        today = self._today()
        self._change(lambda progress: progress.with_puzzle(puzzle, today))

    def drop_puzzle(self, puzzle: Puzzle) -> None:
        self._change(lambda progress: progress.without_puzzle(puzzle))

    def _change(self, change: Callable[[Progress], Progress]) -> None:
        if change(self.progress) != self.progress:
            self.stored.edit(change)
            self._save()

"""The learner's progress, as `school.json` holds it. The names of the fields are keys in that file.

Patterns come back by spaced repetition. A pattern falls due on the day after it was learnt or missed. Each time that
the learner finds it without being told its name, the wait grows. A date is text such as 1993-06-30, which sorts by
time.
"""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from retro_minefield.school.course import rounds
from retro_minefield.school.puzzle import Puzzle

FILE_NAME = "school.json"

_DAYS_TO_WAIT = (1, 3, 7, 16, 35, 80)
"""The wait before a pattern is due again, by how many times in a row it has been found unnamed."""
_MOST_PUZZLES = 20
_IMPOSSIBLE_COUNT = 10**12
"""A count this large can only come from a damaged file."""
_KNOWN_STREAK_IN_VERSION_1 = 2


@dataclass(frozen=True)
class Skill:
    """How the drills of one pattern have gone."""

    pattern: str
    right: int = 0
    missed: int = 0
    """The number of drills that had a wrong move, or needed help."""
    found_unnamed: int = 0
    """How many times since the last miss the learner has found the pattern without being told its name."""
    due: str = ""
    """The date from which the pattern should be practised again. Empty means at once."""

    def __post_init__(self) -> None:
        for count in (self.right, self.missed, self.found_unnamed):
            if not 0 <= count < _IMPOSSIBLE_COUNT:
                raise ValueError(f"a count of {self.pattern:.40} is impossible")
        _check_date(self.due)

    @property
    def is_known(self) -> bool:
        return self.found_unnamed > 0


@dataclass(frozen=True)
class KeptPuzzle:
    """One of the learner's own mistakes, and the date from which it should be tried again."""

    puzzle: Puzzle
    due: str

    def __post_init__(self) -> None:
        _check_date(self.due)


@dataclass(frozen=True)
class Place:
    """A place in the course: the id of a round or of a lesson's game, and the number of steps already taken in it."""

    part: str
    step: int = 0


@dataclass(frozen=True)
class Progress:
    """All that the school remembers about a learner. A change returns a new `Progress`."""

    skills: tuple[Skill, ...] = ()
    """The skill in every pattern that has been drilled."""
    done: tuple[str, ...] = ()
    """The ids of the rounds and the games that have been done."""
    place: Place | None = None
    """Where the learner stopped."""
    puzzles: tuple[KeptPuzzle, ...] = ()

    def skill(self, pattern: str) -> Skill:
        """Return the skill in a pattern. All its counts are zero if the pattern has never been drilled."""
        for skill in self.skills:
            if skill.pattern == pattern:
                return skill
        return Skill(pattern)

    def after_drill(self, pattern: str, today: date, *, right: bool, named: bool) -> "Progress":
        """Return the progress after one more drill of a pattern.

        The wait grows only if the pattern was due, so that many drills on one day do not put it off for months.
        """
        old = self.skill(pattern)
        if not right:
            new = replace(old, missed=old.missed + 1, found_unnamed=0, due=_after(today, 1))
        elif named or (old.is_known and old.due > today.isoformat()):
            new = replace(old, right=old.right + 1, due=old.due or _after(today, 1))
        else:
            found = old.found_unnamed + 1
            wait = _DAYS_TO_WAIT[min(found, len(_DAYS_TO_WAIT) - 1)]
            new = replace(old, right=old.right + 1, found_unnamed=found, due=_after(today, wait))
        others = [skill for skill in self.skills if skill.pattern != pattern]
        return replace(self, skills=(*others, new))

    def with_done(self, part_id: str) -> "Progress":
        return self if part_id in self.done else replace(self, done=(*self.done, part_id))

    def with_puzzle(self, puzzle: Puzzle, today: date) -> "Progress":
        """Return the progress with this puzzle due tomorrow. If there are too many puzzles, the oldest goes."""
        puzzles = (*self.without_puzzle(puzzle).puzzles, KeptPuzzle(puzzle, _after(today, 1)))
        return replace(self, puzzles=puzzles[-_MOST_PUZZLES:])

    def without_puzzle(self, puzzle: Puzzle) -> "Progress":
        return replace(self, puzzles=tuple(kept for kept in self.puzzles if kept.puzzle != puzzle))


def from_version_1(version_1: dict[str, Any]) -> dict[str, Any]:
    """Migrate version 1, which had no rounds and no dates, and whose drills always named their pattern.

    It took a pattern as known after two successes in a row. The round that teaches such a pattern is now done, and so
    are the rules and the figures, which came before everything. Every pattern that was drilled is due at once.
    """
    skills = [{key.lower(): value for key, value in skill.items()} for skill in version_1.get("skills", [])]
    learnt = {skill["pattern"] for skill in skills if skill.get("streak", 0) >= _KNOWN_STREAK_IN_VERSION_1}
    done = []
    for each in rounds():
        teaches_a_learnt_pattern = each.drills and each.drills[0] in learnt and not each.near_misses
        if teaches_a_learnt_pattern or (learnt and not each.drills):
            done.append(each.id)
    kept = [{key: value for key, value in skill.items() if key not in ("streak", "due")} for skill in skills]
    return {**version_1, "skills": kept, "done": done}


def _after(today: date, days: int) -> str:
    return (today + timedelta(days)).isoformat()


def _check_date(text: str) -> None:
    try:
        is_date = not text or date.fromisoformat(text).isoformat() == text
    except ValueError:
        is_date = False
    if not is_date:
        raise ValueError(f"{text!r:.40} is not a date such as 1993-06-30")

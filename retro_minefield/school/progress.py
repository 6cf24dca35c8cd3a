"""The player's progress in the school, as `school.json` holds it, and the choice of what to drill next.

A *drill* is one exercise on a *pattern* of numbers, such as 1-2-1. Drills use spaced repetition: a pattern that was
missed comes back soon, and a pattern that goes well comes back less and less often. Time is counted in drills done,
and not in days.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

FILE_NAME = "school.json"

_STREAK_TO_BE_KNOWN = 2
_WAIT_AFTER_MISS = 1
_SHORTEST_WAIT_AFTER_SUCCESS = 2
_MOST_DOUBLINGS = 6
_REVISION_INTERVAL = 3
"""The last of every this many drills may go back to a pattern of an earlier lesson."""
_IMPOSSIBLE_COUNT = 10**12
"""A count this large can only come from a damaged file."""


@dataclass(frozen=True)
class Skill:
    """How the drills of one pattern have gone. The names of the fields are keys in the saved file."""

    pattern: str
    right: int = 0
    """The number of drills that the player got right."""
    missed: int = 0
    """The number of drills that the player got wrong."""
    streak: int = 0
    """The number of successes since the last miss."""
    due: int = 0
    """The pattern is due again once the player has done this many drills, of all patterns together."""

    def __post_init__(self) -> None:
        for count in (self.right, self.missed, self.streak, self.due):
            if not 0 <= count < _IMPOSSIBLE_COUNT:
                raise ValueError(f"a count of {self.pattern:.40} is impossible")

    @property
    def is_known(self) -> bool:
        return self.streak >= _STREAK_TO_BE_KNOWN


@dataclass(frozen=True)
class Progress:
    """The player's skill in every pattern that has been drilled, with the most recently drilled pattern last."""

    skills: tuple[Skill, ...] = ()

    @property
    def drills(self) -> int:
        """The number of drills that the player has done, which is the clock for `Skill.due`."""
        return sum(skill.right + skill.missed for skill in self.skills)

    def skill(self, pattern: str) -> Skill:
        """Return the skill in a pattern. All its counts are zero if the pattern has never been drilled."""
        for skill in self.skills:
            if skill.pattern == pattern:
                return skill
        return Skill(pattern)

    def after(self, pattern: str, *, right: bool, near_miss: bool = False) -> "Progress":
        """Return the progress after one more drill of a pattern.

        A missed pattern comes back after one other drill. Each success in a row doubles the wait. A *near miss* is a
        drill that only looks like the pattern, so getting it right does not lengthen the streak.
        """
        old = self.skill(pattern)
        drills_done = self.drills + 1
        if right:
            streak = old.streak if near_miss else old.streak + 1
            wait = _SHORTEST_WAIT_AFTER_SUCCESS * 2 ** min(streak, _MOST_DOUBLINGS)
            new = replace(old, right=old.right + 1, streak=streak, due=drills_done + wait)
        else:
            new = replace(old, missed=old.missed + 1, streak=0, due=drills_done + _WAIT_AFTER_MISS)
        other_skills = [skill for skill in self.skills if skill is not old]
        return Progress((*other_skills, new))

    def next_pattern(self, patterns: Sequence[str], earlier: Sequence[str] = ()) -> str:
        """Return which of the `patterns` to drill next.

        Every third drill goes instead to one of the `earlier` patterns, if one has been drilled before and is due.
        """
        now = self.drills

        def priority(skill: Skill) -> tuple[bool, bool, bool, int]:
            # False sorts first. So a miss that is due comes first, then whatever else is due, then what is not yet
            # known, and among equals the pattern with the earliest due time.
            is_due = skill.due <= now
            was_just_missed = skill.missed > 0 and skill.streak == 0
            return not (was_just_missed and is_due), not is_due, skill.is_known, skill.due

        due_for_revision = [skill for skill in self.skills if skill.pattern in earlier and skill.due <= now]
        is_time_to_revise = (now + 1) % _REVISION_INTERVAL == 0
        if is_time_to_revise and due_for_revision:
            candidates = due_for_revision
        else:
            candidates = [self.skill(pattern) for pattern in patterns]
        return min(candidates, key=priority).pattern

"""What `school.json` holds: how each pattern has gone in drills, and when it is due again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

FILE_NAME = "school.json"
_KNOWN_STREAK, _AFTER_A_MISS, _LONGEST_STREAK_COUNTED = 2, 1, 6


@dataclass(frozen=True)
class Skill:
    pattern: str
    right: int = 0
    missed: int = 0
    streak: int = 0
    due: int = 0
    """After this many drills in all."""

    def __post_init__(self) -> None:
        if not all(0 <= count < 10**12 for count in (self.right, self.missed, self.streak, self.due)):
            raise ValueError(f"a count of {self.pattern:.40} is impossible")

    @property
    def is_known(self) -> bool:
        return self.streak >= _KNOWN_STREAK


@dataclass(frozen=True)
class Progress:
    skills: tuple[Skill, ...] = ()

    @property
    def drills(self) -> int:
        return sum(skill.right + skill.missed for skill in self.skills)

    def skill(self, pattern: str) -> Skill:
        return next((skill for skill in self.skills if skill.pattern == pattern), Skill(pattern))

    def after(self, pattern: str, *, right: bool, near_miss: bool = False) -> "Progress":
        """A miss comes back after one other drill. Each success in a row doubles the wait, near misses apart."""
        old = self.skill(pattern)
        streak = old.streak + (not near_miss) if right else 0
        wait = 2 << min(streak, _LONGEST_STREAK_COUNTED) if right else _AFTER_A_MISS
        new = replace(
            old, right=old.right + right, missed=old.missed + (not right), streak=streak, due=self.drills + 1 + wait
        )
        return Progress((*(skill for skill in self.skills if skill is not old), new))

    def next_of(self, patterns: Sequence[str], earlier: Sequence[str] = ()) -> str:
        """Every third drill may be of an `earlier` pattern that has been drilled before, and is due."""
        now, skills = self.drills, [self.skill(pattern) for pattern in patterns]
        overdue = [skill for skill in self.skills if skill.pattern in earlier and skill.due <= now]
        return min(
            overdue if overdue and now % 3 == 2 else skills,
            key=lambda skill: (
                not (skill.missed and not skill.streak and skill.due <= now),
                skill.due > now,
                skill.is_known,
                skill.due,
            ),
        ).pattern

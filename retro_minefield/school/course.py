"""The course, read from `data/course.toml`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from retro_minefield.files.bundled import DATA
from retro_minefield.school.examples import Example, examples
from retro_minefield.school.pagefile import unwrap


class Lesson(NamedTuple):
    """A lesson of the course: an opening page, and a worked example for each pattern that it teaches."""

    number: int
    """The lesson's place in the course, counted from 1."""
    title: str
    covers: str
    """A few words on what the lesson teaches, for the list of lessons."""
    opening: str
    """The text of the lesson's first page."""
    examples: list[Example]

    @property
    def patterns(self) -> list[str]:
        return [example.pattern for example in self.examples]


@cache
def lessons() -> list[Lesson]:
    """Return the lessons in order. The file is read only once."""
    course = tomllib.loads((DATA / "course.toml").read_text("utf-8"))
    return [_parse_lesson(number, table) for number, table in enumerate(course["lesson"], start=1)]


def lesson_of(pattern: str) -> Lesson:
    """Return the lesson that teaches a pattern."""
    return next(lesson for lesson in lessons() if pattern in lesson.patterns)


def _parse_lesson(number: int, table: Mapping[str, Any]) -> Lesson:
    return Lesson(
        number=number,
        title=table["title"],
        covers=table["covers"],
        opening=unwrap(table["opening"]),
        examples=[examples()[pattern] for pattern in table["patterns"]],
    )

"""The course, read from `data/course.toml`, whose first lines explain its keys.

The course is a list of lessons. A *lesson* is a few rounds and then a game. A *round* teaches one idea, in at most
three pages, and then lets the learner act: in three drills, or in the practice of a figure.
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from retro_minefield.files.bundled import DATA
from retro_minefield.school.figures import FIGURES, Figure
from retro_minefield.school.pagefile import unwrap

RULES_ROUND = "rules"
NOTHING_CERTAIN_ROUND = "nothing-certain"
"""No drill offers the answer "Nothing is certain" before the learner has done this round."""

PageTable = Mapping[str, Any]
"""A page as the file gives it. `slides.py` turns it into a field with a text."""


class Round(NamedTuple):
    id: str
    title: str
    pages: Sequence[PageTable] = ()
    more: Sequence[PageTable] = ()
    drills: Sequence[str] = ()
    """The pattern of each drill."""
    near_misses: Sequence[int] = ()
    """The numbers, from 1, of the drills in which nothing is certain."""
    figure: Figure | None = None
    figure_pages: Sequence[int] = ()
    """The numbers, from 1, of the figure's pages that are shown before its practice."""


class Lesson(NamedTuple):
    number: int
    """The lesson's place in the course, counted from 1."""
    title: str
    rounds: Sequence[Round]
    game_needs: Sequence[str]
    """The lesson's game cannot be cleared without one of these patterns."""
    closing: str
    is_optional: bool

    @property
    def game_id(self) -> str:
        """The name under which saved progress knows the lesson's game."""
        return f"game after {self.rounds[-1].id}"

    @property
    def part_ids(self) -> list[str]:
        """The ids of the lesson's rounds, and then that of its game."""
        return [*(each.id for each in self.rounds), self.game_id]

    @property
    def patterns_taught(self) -> set[str]:
        """The patterns of this lesson and of all earlier lessons."""
        return {pattern for lesson in lessons()[: self.number] for each in lesson.rounds for pattern in each.drills}


@cache
def lessons() -> list[Lesson]:
    """Return the lessons in order. The file is read only once."""
    course = tomllib.loads((DATA / "course.toml").read_text("utf-8"))
    return [_parse_lesson(number, table) for number, table in enumerate(course["lesson"], start=1)]


def rounds() -> list[Round]:
    return [each for lesson in lessons() for each in lesson.rounds]


def lesson_with(part_id: str) -> Lesson:
    """Return the lesson that has the round or the game with this id."""
    return next(lesson for lesson in lessons() if part_id in lesson.part_ids)


def round_of_figure(figure: Figure) -> Round:
    return next(each for each in rounds() if each.figure is figure)


def _parse_lesson(number: int, table: Mapping[str, Any]) -> Lesson:
    return Lesson(
        number=number,
        title=table["title"],
        rounds=[_parse_round(each) for each in table["round"]],
        game_needs=table["game_needs"],
        closing=unwrap(table["closing"]),
        is_optional=table.get("optional", False),
    )


def _parse_round(table: Mapping[str, Any]) -> Round:
    if "figure" in table:
        figure = FIGURES[table["figure"] - 1]
        return Round(table["id"], figure.caption, figure=figure, figure_pages=table["shown"])
    return Round(
        table["id"],
        table["title"],
        pages=table.get("page", ()),
        more=table.get("more", ()),
        drills=table.get("drills", ()),
        near_misses=table.get("near_misses", ()),
    )

"""The course, read from `data/course.toml`.

The course is a list of lessons. A lesson teaches a few *patterns*, which are arrangements of numbers that players know
by name, such as 1-2-1. It has one worked example for each pattern. The file gives an example's position, its first page
and its rule. The steps in between usually come from the solver, so they are worded like the coach's hints.
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from retro_minefield.boards.position import read_position
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.files.bundled import DATA
from retro_minefield.school.diagrams import Diagram, diagram_of
from retro_minefield.school.page import Page
from retro_minefield.school.steps import pages_of
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Position, position_from
from retro_minefield.solver.proofs import Proof
from retro_minefield.solver.prover import Prover

_HIGHLIGHT_OF_KEY = {
    "numbers": Highlight.EVIDENCE,
    "dotted": Highlight.PART,
    "striped": Highlight.REST,
    "safe": Highlight.SAFE,
    "guess": Highlight.GUESS,
}
"""The keys under which a page in the file lists its squares."""

_COORDINATES = re.compile(r"r(?P<row>\d+)c(?P<column>\d+)")


class Example(NamedTuple):
    """The worked example of one pattern."""

    pattern: str
    position: Position
    """The small field of the example, as a player sees it."""
    first_page: Page
    """The page that says where to look."""
    written_steps: list[Page]
    """The steps that the file spells out. If there are none, the solver supplies the steps."""
    rule: str
    """The pattern as a rule to remember. It closes the example, and the coach quotes it."""

    @property
    def numbers(self) -> Highlights:
        """The highlights of the numbers that the first page points at."""
        return _only(self.first_page.highlights, Highlight.EVIDENCE)

    def diagram(self) -> Diagram:
        """Return the position as a whole field, with mines hidden in the first way that fits its numbers."""
        return diagram_of(self.position, next(layouts(self.position)))

    def proof(self) -> Proof:
        """Return the proof of the pattern that uses the numbers on the first page, and settles the most squares."""

        def suitability(proof: Proof) -> tuple[bool, int]:
            uses_shown_numbers = set(proof.numbers) == self.numbers.keys()
            return uses_shown_numbers, len(proof.squares)

        prover = Prover(self.position, work_out_odds(self.position))
        candidates = [proof for proof in prover.simplest(prover.moves()) if proof.pattern == self.pattern]
        return max(candidates, key=suitability)

    def pages(self) -> list[Page]:
        """Return all the pages of the example: where to look, the steps, and the rule beside what was proved."""
        steps = self.written_steps or pages_of([self.proof()], self.position)
        last_highlights = steps[-1].highlights
        proved = _only(last_highlights, Highlight.SAFE, Highlight.MINE)
        rule_highlights = (self.numbers | proved) if proved else last_highlights
        return [self.first_page, *steps, Page(self.rule, rule_highlights)]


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


@cache
def examples() -> dict[str, Example]:
    """Return the example of every pattern, keyed by the pattern, in the order in which they are taught."""
    return {example.pattern: example for lesson in lessons() for example in lesson.examples}


def lesson_of(pattern: str) -> Lesson:
    """Return the lesson that teaches a pattern."""
    return next(lesson for lesson in lessons() if pattern in lesson.patterns)


def _only(highlights: Highlights, *kinds: Highlight) -> Highlights:
    """Return the highlights that are of these kinds."""
    return {square: highlight for square, highlight in highlights.items() if highlight in kinds}


def _parse_lesson(number: int, table: Mapping[str, Any]) -> Lesson:
    return Lesson(
        number=number,
        title=table["title"],
        covers=table["covers"],
        opening=_unwrap(table["opening"]),
        examples=[_parse_example(example) for example in table["example"]],
    )


def _parse_example(table: Mapping[str, Any]) -> Example:
    picture = read_position(table["picture"].encode())
    first_page, *written_steps = [_parse_page(page) for page in table["page"]]
    return Example(
        pattern=table["pattern"],
        position=position_from(picture.rows, table.get("mines")),
        first_page=first_page,
        written_steps=written_steps,
        rule=_unwrap(table["rule"]),
    )


def _parse_page(table: Mapping[str, str]) -> Page:
    highlights: Highlights = {}
    for key, highlight in _HIGHLIGHT_OF_KEY.items():
        for square in _parse_squares(table.get(key, "")):
            highlights[square] = highlight
    return Page(_unwrap(table["text"]), highlights)


def _parse_squares(text: str) -> list[Square]:
    """Read coordinates such as r2c3, which is row 2, column 3, counted from 1.

    >>> _parse_squares("r1c1 r2c3")
    [(0, 0), (2, 1)]
    """
    return [(int(match["column"]) - 1, int(match["row"]) - 1) for match in _COORDINATES.finditer(text)]


def _unwrap(text: str) -> str:
    """Join the lines of each paragraph, so that the window can wrap the text to its own width."""
    paragraphs = text.split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)

"""The course, as `data/course.toml` gives it."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.formats.bundled import DATA
from retro_minefield.formats.position import read_position
from retro_minefield.school.diagrams import Diagram, diagram_of
from retro_minefield.school.steps import Page, pages_of
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Position, position_from
from retro_minefield.solver.proofs import Proof
from retro_minefield.solver.prover import Prover

_SHOWN = {
    "numbers": Highlight.EVIDENCE,
    "dotted": Highlight.PART,
    "striped": Highlight.REST,
    "safe": Highlight.SAFE,
    "guess": Highlight.GUESS,
}
_VERDICTS = (Highlight.SAFE, Highlight.MINE)


class Example(NamedTuple):
    pattern: str
    position: Position
    look: Page
    written_steps: list[Page]
    rule: str

    @property
    def numbers(self) -> Highlights:
        return {square: look for square, look in self.look.highlights.items() if look is Highlight.EVIDENCE}

    def diagram(self) -> Diagram:
        return diagram_of(self.position, next(layouts(self.position)))

    def proof(self) -> Proof:
        """Of those that the numbers on its first page give, the one that settles most."""
        prover = Prover(self.position, work_out_odds(self.position))
        named = [proof for proof in prover.simplest(prover.moves()) if proof.pattern == self.pattern]
        return max(named, key=lambda proof: (set(proof.numbers) == self.numbers.keys(), len(proof.squares)))

    def pages(self) -> list[Page]:
        steps = self.written_steps or pages_of([self.proof()], self.position)
        outcome = {square: look for square, look in steps[-1].highlights.items() if look in _VERDICTS}
        return [self.look, *steps, Page(self.rule, self.numbers | outcome if outcome else steps[-1].highlights)]


class Lesson(NamedTuple):
    number: int
    title: str
    covers: str
    opening: str
    examples: list[Example]

    @property
    def patterns(self) -> list[str]:
        return [example.pattern for example in self.examples]


@cache
def lessons() -> list[Lesson]:
    stored = tomllib.loads((DATA / "course.toml").read_text("utf-8"))["lesson"]
    return [
        Lesson(
            number,
            lesson["title"],
            lesson["covers"],
            _flowing(lesson["opening"]),
            [_example(one) for one in lesson["example"]],
        )
        for number, lesson in enumerate(stored, 1)
    ]


@cache
def examples() -> dict[str, Example]:
    """By their patterns, in the order in which they are taught."""
    return {example.pattern: example for lesson in lessons() for example in lesson.examples}


def lesson_of(pattern: str) -> Lesson:
    return next(lesson for lesson in lessons() if pattern in lesson.patterns)


def _example(stored: Mapping[str, Any]) -> Example:
    position = position_from(read_position(stored["picture"].encode()).rows, stored.get("mines"))
    look, *steps = (Page(_flowing(page["text"]), _highlights(page)) for page in stored["page"])
    return Example(stored["pattern"], position, look, steps, _flowing(stored["rule"]))


def _highlights(page: Mapping[str, str]) -> Highlights:
    return {square: look for key, look in _SHOWN.items() for square in _squares(page.get(key, ""))}


def _squares(places: str) -> list[Square]:
    return [(int(column) - 1, int(row) - 1) for row, column in re.findall(r"r(\d+)c(\d+)", places)]


def _flowing(text: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))

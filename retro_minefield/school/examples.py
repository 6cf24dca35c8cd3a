"""The worked example of every pattern, read from `data/patterns.toml`.

A *pattern* is an arrangement of numbers that players know by name, such as 1-2-1. The file gives an example's position,
its first page and its rule. The steps in between usually come from the solver, so they read like the coach's hints.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from retro_minefield.boards.position import read_position
from retro_minefield.field.highlights import Highlight, Highlights, kind_of
from retro_minefield.files.bundled import DATA
from retro_minefield.school.diagrams import Diagram, diagram_of
from retro_minefield.school.page import Page
from retro_minefield.school.pagefile import parse_page, unwrap
from retro_minefield.school.steps import pages_of
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Position, position_from
from retro_minefield.solver.proofs import MINE_COUNTER, Proof
from retro_minefield.solver.prover import Prover


class Example(NamedTuple):
    """The worked example of one pattern."""

    pattern: str
    """The solver's code for the pattern, such as "1-2-1"."""
    name: str
    """The pattern's name in words, which is short enough to be a caption."""
    has_usual_code: bool
    """True if other players know the pattern by its code."""
    position: Position
    """The small field of the example, as a player sees it."""
    first_page: Page
    """The page that gives the idea."""
    written_steps: list[Page]
    """The steps that the file spells out. If there are none, the solver supplies the steps."""
    rule: str
    """The pattern as a rule to remember. To quote it on another field, use `rule_for`."""

    @property
    def title(self) -> str:
        """The name, with the usual code after it if there is one: "Row of three (1-2-1)"."""
        return f"{self.name} ({self.pattern})" if self.has_usual_code else self.name

    def rule_for(self, proof: Proof) -> str:
        """Return the rule, worded for a proof of this pattern on any field.

        The digits in a rule are what the numbers still need. If the field shows larger numbers, because they touch
        marked mines, the rule begins by saying so.
        """
        clues = sorted(clue for clue in proof.clues if clue.at != MINE_COUNTER)
        quotes_numbers = any(letter.isdigit() for letter in self.rule)
        if not quotes_numbers or all(clue.need == clue.number for clue in clues):
            return self.rule
        shown = ", ".join(str(clue.number) for clue in clues)
        needed = ", ".join(str(clue.need) for clue in clues)
        return f"Without their marked mines, the numbers {shown} count as {needed}. {self.rule}"

    @property
    def numbers(self) -> Highlights:
        """The highlights of the numbers that the first page points at."""
        highlights = self.first_page.highlights
        return {square: highlight for square, highlight in highlights.items() if square in self.position.numbers}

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
        rule_highlights = (self._reasons_beside(proved) | proved) if proved else last_highlights
        return [self.first_page, *steps, Page(self.rule, rule_highlights)]

    def _reasons_beside(self, answer: Highlights) -> Highlights:
        """Return the first page's highlights without any group that the answer hides, since its count would mislead."""
        highlights = self.first_page.highlights
        hidden = {highlights[square] for square in answer if square in highlights}
        return {square: highlight for square, highlight in highlights.items() if highlight not in hidden}


@cache
def examples() -> dict[str, Example]:
    """Return the example of every pattern, keyed by the pattern's code. The file is read only once."""
    tables = tomllib.loads((DATA / "patterns.toml").read_text("utf-8"))["example"]
    return {table["pattern"]: _parse_example(table) for table in tables}


def title_of(pattern: str) -> str:
    """Return what a player is told that a pattern is called. A rock has no example, and is just a rock."""
    return examples()[pattern].title if pattern in examples() else pattern


def _only(highlights: Highlights, *kinds: Highlight) -> Highlights:
    """Return the highlights that are of these kinds."""
    return {square: highlight for square, highlight in highlights.items() if kind_of(highlight) in kinds}


def _parse_example(table: Mapping[str, Any]) -> Example:
    picture = read_position(table["picture"].encode())
    position = position_from(picture.rows, table.get("mines"))
    first_page, *written_steps = [parse_page(page, position) for page in table["page"]]
    return Example(
        pattern=table["pattern"],
        name=table["name"],
        has_usual_code=table.get("usual_code", True),
        position=position,
        first_page=first_page,
        written_steps=written_steps,
        rule=unwrap(table["rule"]),
    )

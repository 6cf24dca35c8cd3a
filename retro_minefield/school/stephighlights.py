"""Chooses the highlights of each step of a proof. `narrator.py` explains facts and their rules.

A step shows the numbers that it reads, with the known mines and safe squares around them, and the groups whose mines it
counts, each with its count. A part of a group is dotted, and the rest of that group is striped.
"""

from collections.abc import Set

from retro_minefield.field.counts import Bound, Count
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights, Reduced, counted_group, highlighted
from retro_minefield.solver.facts import Fact, Rule
from retro_minefield.solver.position import Clue, Position, around
from retro_minefield.solver.proofs import MINE_COUNTER, Proof


class StepHighlighter:
    """Highlights the facts of one proof. They must come in order, because a settled square stays highlighted."""

    def __init__(self, proof: Proof, position: Position, wrong_marks: Set[Square]) -> None:
        self._position = position
        self._wrong_marks = wrong_marks
        self._known_before = highlighted(proof.known_mines, Highlight.MINE) | self._safe(proof.known_safe)
        """The squares that were known before this proof."""
        self._settled: Highlights = {}
        """The squares that the steps so far have settled."""
        self._supposed: Highlights = {}
        """The squares that are settled only under the current supposition."""

    def highlight(self, fact: Fact, clues: list[Clue]) -> Highlights:
        """Return the highlights of the next fact, whose step names these clues."""
        highlights: Highlights = {}
        for clue in clues:
            highlights |= self._highlight_clue(clue)
        if fact.rule is Rule.REFUTE:
            self._supposed = {}
        if fact.settles and not fact.is_absurd:
            self._remember_settled(fact)
        # The groups come last, because the step speaks of them and so no other highlight may hide them.
        return highlights | self._settled | self._supposed | _highlight_groups(fact)

    def _highlight_clue(self, clue: Clue) -> Highlights:
        """Highlight a number with the known squares and unproved marks that it touches. The counter needs no marks."""
        known = self._known_before
        if clue.at == MINE_COUNTER:
            return {square: known[square] for square in known if square not in self._position.marks}
        is_reduced = 0 < clue.need < clue.number
        highlights: Highlights = {clue.at: Reduced(clue.need) if is_reduced else Highlight.EVIDENCE}
        highlights |= highlighted(clue.squares & self._position.marks, Highlight.POINTED)
        highlights |= highlighted(clue.squares & self._wrong_marks, Highlight.WRONG_MARK)
        return highlights | {square: known[square] for square in sorted(around(clue.at)) if square in known}

    def _remember_settled(self, fact: Fact) -> None:
        if fact.is_supposed:
            self._supposed |= highlighted(fact.squares, Highlight.SUPPOSED if fact.least else Highlight.SUPPOSED_SAFE)
        elif fact.least:
            self._settled |= highlighted(fact.squares, Highlight.MINE)
        else:
            self._settled |= self._safe(fact.squares)

    def _safe(self, squares: frozenset[Square]) -> Highlights:
        """Tick these squares, but cross out any mark on them."""
        return highlighted(squares, Highlight.SAFE) | highlighted(squares & self._position.marks, Highlight.WRONG_MARK)


def _highlight_groups(fact: Fact) -> Highlights:
    """Return the dots and stripes of a fact's step."""
    highlights: Highlights = {}
    if fact.rule is Rule.REST:
        _whole, part = fact.premises
        highlights |= _with_count(part, Highlight.PART)
    elif fact.rule is Rule.SHARE:
        (whole,) = fact.premises
        if fact.bound is Bound.AT_LEAST or whole.rule is not Rule.NUMBER:
            highlights |= highlighted(whole.squares - fact.squares, Highlight.REST)

    own_group = Highlight.REST if fact.rule is Rule.REST else Highlight.PART
    if fact.is_absurd:
        highlights |= highlighted(fact.squares, own_group)
    elif not fact.settles:
        highlights |= _with_count(fact, own_group)
    return highlights


def _with_count(fact: Fact, group: Highlight) -> Highlights:
    return counted_group(fact.squares, group, Count(fact.mines, fact.bound))

"""Turns a proof into steps that a player can follow: a few short sentences each, with their highlights.

A *proof* is the solver's claim that some numbers show certain squares to be safe or mines. The solver takes a proof
apart into *facts*, such as "these three squares hold at most one mine", each of which follows at a glance from the
earlier facts that are its *premises*. This module chooses the facts that deserve a step. `Narrator` words them.
"""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.school.names import HighlightNames
from retro_minefield.school.narrator import Narrator
from retro_minefield.school.page import Page
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.deductions import deductions
from retro_minefield.solver.facts import Fact, Rule
from retro_minefield.solver.position import Position
from retro_minefield.solver.proofs import NO_SQUARES, Proof, ProofKind


class ProofStep(NamedTuple):
    """A page of a proof, with the fact that the page states."""

    page: Page
    fact: Fact | None
    """The fact is None on a page that only recalls a rule of the game."""


def pages_of(proofs: Iterable[Proof], position: Position, wrong_marks: Set[Square] = NO_SQUARES) -> list[Page]:
    """Return the pages that explain these proofs in turn. The proofs share one limit on the solver's work.

    `wrong_marks` are the marks that the reader has already been told are wrong.
    """
    budget = Budget(WORK_LIMIT)
    steps = (step for proof in proofs for step in steps_of(proof, position, budget=budget, wrong_marks=wrong_marks))
    return [step.page for step in steps]


def steps_of(
    proof: Proof,
    position: Position,
    names: HighlightNames | None = None,
    budget: Budget | None = None,
    wrong_marks: Set[Square] = NO_SQUARES,
) -> list[ProofStep]:
    """Return the steps that explain one proof.

    `names` says how the sentences refer to squares; by default they point at the highlights. `budget` limits the work
    of taking the proof apart.
    """
    if proof.kind is ProofKind.ROCK:
        return [_rock_step("A rock never hides a mine. So the ticked rock is safe.", proof.safe)]

    steps = []
    if rocks := _rocks_beside(proof.numbers, position):
        steps.append(_rock_step("A rock never hides a mine. So we do not count a rock as a covered square.", rocks))

    facts = _with_suppositions_unbroken(deductions(proof, budget or Budget(WORK_LIMIT)))
    narrator = Narrator(proof, facts, position, names or HighlightNames(), wrong_marks)
    operands = {operand for fact in facts for operand in _operands_of(fact)}
    for fact in facts:
        # A step that builds on a number says what that number needs. So a number has a step to itself only if this
        # proof has changed it, or if a later step adds up or takes away all its squares as one group.
        is_obvious = fact.rule is Rule.NUMBER and not fact.settles and not fact.premises
        if not is_obvious or fact in operands:
            steps.append(ProofStep(narrator.tell(fact), fact))
    return steps


def _with_suppositions_unbroken(facts: Iterable[Fact]) -> list[Fact]:
    """Put each supposition, and all that follows from it, right before its refutation.

    The real facts that it uses then come first, so a reader never has to step out of a supposition and back in.
    """
    ordered: dict[Fact, None] = {}

    def add_with_supposed_premises(fact: Fact) -> None:
        for premise in fact.premises:
            if premise.is_supposed and premise not in ordered:
                add_with_supposed_premises(premise)
        ordered[fact] = None

    for fact in facts:
        if not fact.is_supposed:
            add_with_supposed_premises(fact)
    return list(ordered)


def _rock_step(text: str, rocks: Iterable[Square]) -> ProofStep:
    """Return a step that recalls the rule for rocks, which are squares that are not open yet but never hide a mine."""
    return ProofStep(Page(text, dict.fromkeys(rocks, Highlight.SAFE)), fact=None)


def _rocks_beside(numbers: Iterable[Square], position: Position) -> set[Square]:
    if not position.rocks:
        return set()
    neighbours = {square for number in numbers for square in position.grid.neighbours(number)}
    return position.rocks & neighbours


def _operands_of(fact: Fact) -> Sequence[Fact]:
    """Return the groups that a fact adds up, or the group that it takes away from another."""
    if fact.rule is Rule.SUM:
        return fact.premises
    if fact.rule is Rule.REST:
        _whole, part = fact.premises
        return [part]
    return []

"""Takes a proof apart into facts, each of which follows at a glance from the facts before it.

A *proof* only names some open numbers and the squares that they make certain. A *fact* says that some squares hold
exactly, at least or at most so many mines. A fact *settles* its squares if they must be all safe or all mines, and is
*absurd* if it cannot be true.

Three methods are tried in turn:

1. Subtraction does nearly all the work: from a set of squares whose mines are known, take away a part whose mines are
   known, and see what is left.
2. Where that leads nowhere, a square is supposed to be the opposite of what it is, until an absurd fact follows.
3. The last resort is to say that every layout of the mines has been tried.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from retro_minefield.field.counts import Bound
from retro_minefield.field.grid import Square
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.facts import STEPS_PER_FACT, Fact, Rule
from retro_minefield.solver.position import Clue
from retro_minefield.solver.proofs import NO_SQUARES, Proof, ProofKind, Squares
from retro_minefield.solver.subtraction import find_settling_facts

_MOST_ROUNDS = 40
_SQUARES_PER_STEP = 4

_Settled = dict[Square, Fact]
"""The squares that are settled so far, each with the fact that settles it."""


def deductions(proof: Proof, budget: Budget) -> list[Fact]:
    """Return the facts that explain a proof. Every fact comes after its premises."""
    if proof.kind is ProofKind.ONE_NUMBER:
        return [_read_number(proof.clues[0], {})]
    if proof.kind is ProofKind.TWO_NUMBERS:
        # A short proof needs little work, and gets that work however much of the budget long proofs have used.
        budget = Budget(WORK_LIMIT)

    settled: _Settled = {}
    with suppress(TooMuchWorkError):
        _settle_proof(proof, settled, budget)
    if not proof.squares <= settled.keys():
        return _by_every_layout(proof)
    return _with_premises_first(fact for square, fact in settled.items() if square in proof.squares)


def _settle_proof(proof: Proof, settled: _Settled, budget: Budget) -> None:
    """Add the proof's squares to `settled`, by subtraction and by supposing. Stop at a square that resists both."""
    _deduce(proof.clues, settled, proof.squares, budget)
    for square in sorted(proof.squares):
        if square in settled:
            continue
        refutation = _refute_opposite(square, square in proof.mines, proof.clues, settled, budget)
        if refutation is None:
            return
        settled[square] = refutation
        _deduce(proof.clues, settled, proof.squares, budget)


def _by_every_layout(proof: Proof) -> list[Fact]:
    """Return facts that only state the proof's result: one for its safe squares, and one for its mines."""
    facts = []
    if proof.safe:
        facts.append(Fact(Rule.EVERY_LAYOUT, proof.safe, Bound.EXACTLY, 0, clues=proof.clues))
    if proof.mines:
        facts.append(Fact(Rule.EVERY_LAYOUT, proof.mines, Bound.EXACTLY, len(proof.mines), clues=proof.clues))
    return facts


def _with_premises_first(conclusions: Iterable[Fact]) -> list[Fact]:
    """Return the conclusions and all the facts that they rest on, each once, and each after its premises."""
    ordered: dict[Fact, None] = {}

    def add(fact: Fact) -> None:
        if fact not in ordered:
            for premise in fact.premises:
                add(premise)
            ordered[fact] = None

    for conclusion in conclusions:
        add(conclusion)
    return list(ordered)


def _refute_opposite(
    square: Square, is_mine: bool, clues: Sequence[Clue], settled: _Settled, budget: Budget
) -> Fact | None:
    """Suppose that `is_mine` is wrong. If that is absurd, return the fact that settles the square, and else None."""
    true_mines = 1 if is_mine else 0
    supposition = Fact(Rule.SUPPOSE, frozenset([square]), Bound.EXACTLY, 1 - true_mines)
    absurdity = _deduce(clues, settled | {square: supposition}, None, budget)
    if absurdity is None:
        return None
    return Fact(Rule.REFUTE, supposition.squares, Bound.EXACTLY, true_mines, (supposition, absurdity))


def _deduce(clues: Sequence[Clue], settled: _Settled, goal: Squares | None, budget: Budget) -> Fact | None:
    """Add to `settled`, one fact at a time, until all of `goal` is settled or nothing more follows.

    If an absurd fact turns up, stop and return that fact. A search for an absurd fact passes None as its goal.
    """
    # A number that has not changed keeps its fact from round to round, so that the explanation tells it only once.
    already_read: dict[Clue, Fact] = {}
    for _ in range(_MOST_ROUNDS):
        wanted = NO_SQUARES
        if goal is not None:
            wanted = goal.difference(settled)
            if not wanted:
                break

        budget.spend(sum(STEPS_PER_FACT + len(settled) + len(clue.squares) // _SQUARES_PER_STEP for clue in clues))
        numbers = []
        for clue in clues:
            fact = _read_number(clue, settled)
            if fact.squares or fact.mines:
                numbers.append(already_read.setdefault(fact.clues[0], fact))

        settling = [fact for fact in numbers if fact.settles]
        if not settling:
            settling = find_settling_facts(numbers, wanted, budget)
        if not settling:
            break
        best = min(settling, key=partial(_preference, wanted))
        if best.is_absurd:
            return best
        settled |= dict.fromkeys(best.squares, best)
    return None


def _preference(wanted: Squares, fact: Fact) -> tuple[bool, bool, int, bool]:
    """Return a sort key that puts an absurd fact first, then a fact about wanted squares, then a short fact.

    Among equals, mines are found before safe squares, as players do it.
    """
    misses_wanted = wanted.isdisjoint(fact.squares)
    finds_safe_squares = not fact.least
    return not fact.is_absurd, misses_wanted, fact.length, finds_safe_squares


def _read_number(clue: Clue, settled: _Settled) -> Fact:
    """Return what a number still needs when the settled squares are taken off. Their facts become the premises."""
    settled_here = clue.squares.intersection(settled)
    mines_here = [square for square in settled_here if settled[square].least]
    remaining = clue.knowing(mines_here, settled_here)
    distinct_facts = dict.fromkeys(settled.values())
    premises = tuple(fact for fact in distinct_facts if fact.squares & settled_here)
    return Fact(Rule.NUMBER, remaining.squares, Bound.EXACTLY, remaining.need, premises, (remaining,))

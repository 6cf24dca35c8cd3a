"""Makes new facts by subtracting one fact from another, until some squares are settled.

A *fact* says that some covered squares hold exactly, at least or at most so many mines. A fact *settles* its squares if
they must be all safe or all mines.

A subtraction starts from a set of squares whose mines are known, takes away a part whose mines are known, and sees what
is left. For example, three squares hold two mines, and two of the three hold at most one mine, so the third is a mine.
The count of the mines on the whole field is a fact too, from which several parts are taken away at once.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from retro_minefield.field.counts import Bound
from retro_minefield.solver.budget import Budget
from retro_minefield.solver.facts import STEPS_PER_FACT, Fact, Rule
from retro_minefield.solver.proofs import MINE_COUNTER, NO_SQUARES, Squares

_MOST_FACTS = 150
_PACKINGS_KEPT = 24
_STEPS_PER_PAIR = 2


class _Packing(NamedTuple):
    """A choice of facts that share no squares."""

    guaranteed: int
    """How many mines, or how many safe squares, the facts guarantee between them."""
    length: int
    """How many steps it takes to explain the facts."""
    parts: tuple[Fact, ...]


def find_settling_facts(numbers: Sequence[Fact], wanted: Squares, budget: Budget) -> list[Fact]:
    """Return facts that settle some squares after as few subtractions as possible, or no facts if none are found.

    `numbers` are the facts read from the open numbers, and perhaps from the count of mines. `wanted` are the squares
    that the caller would most like to settle.
    """
    mine_counts = [fact for fact in numbers if fact.clues[0].at == MINE_COUNTER]  # There is at most one.
    facts = [fact for fact in numbers if fact not in mine_counts]
    tightest = {fact.squares: (fact.least, fact.most) for fact in facts}
    settling = [fact for count in mine_counts for fact in _subtract_from_count(count, facts, wanted, budget)]

    # Each round subtracts once more, so the first round that settles anything has the shortest explanations.
    newest = list(facts)
    while newest and not settling and len(facts) <= _MOST_FACTS:
        remainders = _subtract_pairs(facts, newest, budget)
        settling = [fact for fact in remainders if fact.settles]
        newest = _keep_tighter(remainders, tightest)
        facts += newest
        if mine_counts:
            # With a count of mines there is only one round, and then the count is tried again on the new facts.
            return settling or list(_subtract_from_count(mine_counts[0], facts[:_MOST_FACTS], wanted, budget))
    return settling


def _subtract_pairs(facts: Sequence[Fact], newest: Sequence[Fact], budget: Budget) -> list[Fact]:
    """Subtract overlapping facts from each other. `facts` ends with `newest`, and two older facts are not paired."""
    older = facts[: -len(newest)]
    budget.spend(_STEPS_PER_PAIR * len(newest) * len(facts))
    remainders = []
    for whole, overlapping in chain(product(newest, facts), product(older, newest)):
        if whole is overlapping or overlapping.squares.isdisjoint(whole.squares):
            continue
        for part in _facts_about_part(overlapping, overlapping.squares & whole.squares):
            if remainder := _subtract(whole, part):
                remainders.append(remainder)
    budget.spend(STEPS_PER_FACT * len(remainders))
    return remainders


def _keep_tighter(candidates: Sequence[Fact], tightest: dict[Squares, tuple[int, int]]) -> list[Fact]:
    """Return the candidates that say something new, shortest first, and record their limits in `tightest`.

    `tightest` has the fewest and the most mines that each set of squares is known to hold.
    """
    tighter = []
    for fact in sorted(candidates, key=lambda fact: fact.length):
        least, most = tightest.get(fact.squares, (0, len(fact.squares)))
        if fact.least > least or fact.most < most:
            tightest[fact.squares] = (max(least, fact.least), min(most, fact.most))
            tighter.append(fact)
    return tighter


def _facts_about_part(fact: Fact, part: Squares) -> Iterator[Fact]:
    """Yield what a fact says about a part of its squares: an upper limit, a lower limit, both or neither."""
    if part == fact.squares:
        yield fact
        return
    if fact.most < len(part):
        yield Fact(Rule.SHARE, part, Bound.AT_MOST, fact.most, (fact,))
    room_outside = len(fact.squares) - len(part)
    forced_inside = fact.least - room_outside
    if forced_inside > 0:
        yield Fact(Rule.SHARE, part, Bound.AT_LEAST, forced_inside, (fact,))


def _subtract(whole: Fact, part: Fact) -> Fact | None:
    """Return the fact about the squares of `whole` that lie outside `part`, or None if nothing useful follows."""
    squares = whole.squares - part.squares
    mines = whole.mines - part.mines
    if whole.bound is Bound.EXACTLY and part.bound is Bound.EXACTLY:
        bound = Bound.EXACTLY
        is_useful = bool(squares) or mines != 0
    elif whole.bound is not Bound.AT_MOST and part.bound is not Bound.AT_LEAST:
        bound = Bound.AT_LEAST
        is_useful = mines > 0
    else:
        # Nothing follows from two lower limits, or from two upper limits.
        bound = Bound.AT_MOST
        is_useful = mines < len(squares) and whole.bound is not part.bound
    if not is_useful:
        return None
    return Fact(Rule.REST, squares, bound, mines, (whole, part))


def _subtract_from_count(mine_count: Fact, facts: Sequence[Fact], wanted: Squares, budget: Budget) -> Iterator[Fact]:
    """Yield the facts that settle squares by the count of mines.

    If some separate parts use up all the mines that are left, the other squares are safe. If the parts leave as many
    mines as there are other squares, those squares are mines. Parts that avoid the `wanted` squares are tried first,
    because only squares outside the parts get settled.
    """
    avoiding_wanted = [fact for fact in facts if fact.squares.isdisjoint(wanted)]
    for bound in (Bound.AT_LEAST, Bound.AT_MOST):
        for candidates in (avoiding_wanted, facts):
            parts = _best_packing(candidates, bound, budget)
            if not parts:
                continue
            remainder = _subtract(mine_count, _add_up(parts, bound))
            if remainder and remainder.settles:
                yield remainder


def _add_up(parts: tuple[Fact, ...], bound: Bound) -> Fact:
    """Return one fact about all the squares of separate parts, each of which is exact or has the given bound."""
    if len(parts) == 1:
        return parts[0]
    squares = NO_SQUARES.union(*(part.squares for part in parts))
    mines = sum(part.mines for part in parts)
    if all(part.bound is Bound.EXACTLY for part in parts):
        bound = Bound.EXACTLY
    return Fact(Rule.SUM, squares, bound, mines, parts)


def _best_packing(facts: Sequence[Fact], bound: Bound, budget: Budget) -> tuple[Fact, ...]:
    """Choose separate parts of the facts that guarantee as many mines (`AT_LEAST`) or safe squares as can be found.

    This is a beam search, which goes through the facts in the order of their place on the field. A packing limits
    later choices only by the squares that it has taken from later facts. So packings are keyed by those squares, only
    the best is kept for each key, and only the best few keys are kept.
    """
    ordered = sorted(facts, key=lambda fact: min(fact.squares))
    last_use = {square: index for index, fact in enumerate(ordered) for square in fact.squares}
    packings = {NO_SQUARES: _Packing(guaranteed=0, length=0, parts=())}
    for index, fact in enumerate(ordered):
        budget.spend(STEPS_PER_FACT * len(packings))
        options = list(packings.items())  # Leaving this fact out is always an option.
        for taken, (guaranteed, length, parts) in packings.items():
            for part in _facts_about_part(fact, fact.squares - taken):
                gain = part.least if bound is Bound.AT_LEAST else len(part.squares) - part.most
                if gain > 0:
                    extended = _Packing(guaranteed + gain, length + part.length, (*parts, part))
                    options.append((taken | part.squares, extended))

        packings = {}
        for taken, packing in sorted(options, key=_best_first):
            if len(packings) == _PACKINGS_KEPT:
                break
            taken_from_later_facts = frozenset(square for square in taken if last_use[square] > index)
            packings.setdefault(taken_from_later_facts, packing)
    return packings[NO_SQUARES].parts


def _best_first(option: tuple[Squares, _Packing]) -> tuple[int, int]:
    _, packing = option
    return -packing.guaranteed, packing.length

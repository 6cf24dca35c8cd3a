"""Takes a proof apart into facts about groups of squares, each of which follows at a glance from those before it.

Nearly all of it is one move: of a group whose mines are known, take away a part whose mines are known, and see what is
left. Where that leads nowhere, a square is supposed to be the opposite until something cannot be met. The last resort
is to say that every layout has been tried.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from itertools import product

from retro_minefield.field.grid import Square
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.position import Clue
from retro_minefield.solver.proofs import COUNTER, NONE, Kind, Proof, Squares

_MOST_FACTS, _MOST_ROUNDS, _PACKINGS_KEPT = 150, 40, 24
_STEPS_FOR_A_FACT = 20


class Rule(Enum):
    NUMBER = auto()
    """What a number needs, with the known squares taken off."""
    SHARE = auto()
    """What a group can put into a part of itself."""
    SUM = auto()
    REST = auto()
    """What is left of a group when a part is taken away."""
    SUPPOSE = auto()
    REFUTE = auto()
    EVERY_LAYOUT = auto()


class Bound(Enum):
    EXACTLY = auto()
    AT_LEAST = auto()
    AT_MOST = auto()


@dataclass(frozen=True, eq=False)
class Fact:
    """`squares` hold so many `mines`."""

    rule: Rule
    squares: Squares
    bound: Bound
    mines: int
    premises: tuple["Fact", ...] = ()
    clues: tuple[Clue, ...] = ()
    """The numbers that it reads off the field."""

    @cached_property
    def least(self) -> int:
        return 0 if self.bound is Bound.AT_MOST else self.mines

    @cached_property
    def most(self) -> int:
        return len(self.squares) if self.bound is Bound.AT_LEAST else self.mines

    @property
    def settles(self) -> bool:
        return self.most <= 0 or self.least >= len(self.squares)

    @property
    def is_absurd(self) -> bool:
        return self.most < 0 or self.least > len(self.squares)

    @cached_property
    def supposed(self) -> bool:
        """Whether it holds only under a supposition."""
        return self.rule is Rule.SUPPOSE or (self.rule is not Rule.REFUTE and any(p.supposed for p in self.premises))

    @cached_property
    def length(self) -> int:
        return 1 + sum(premise.length for premise in self.premises if self.rule is not Rule.NUMBER)


Known = dict[Square, Fact]


def deductions(proof: Proof, budget: Budget) -> list[Fact]:
    """Every fact after its premises."""
    if proof.kind is Kind.ONE_NUMBER:
        return [_read(proof.clues[0], {})]
    known: Known = {}
    # A short proof needs little, and gets it however much the long ones have used.
    budget = Budget(WORK_LIMIT) if proof.kind is Kind.TWO_NUMBERS else budget
    with suppress(TooMuchWorkError):
        _follow(proof.clues, known, proof.squares, budget)
        for square in sorted(proof.squares):
            if square not in known:
                if not (refutation := _refute(square, square in proof.mines, proof.clues, known, budget)):
                    break
                known[square] = refutation
                _follow(proof.clues, known, proof.squares, budget)
    if proof.squares <= known.keys():
        return in_order(fact for square, fact in known.items() if square in proof.squares)
    verdicts = ((proof.safe, 0), (proof.mines, len(proof.mines)))
    return [Fact(Rule.EVERY_LAYOUT, some, Bound.EXACTLY, count, (), proof.clues) for some, count in verdicts if some]


def in_order(conclusions: Iterable[Fact]) -> list[Fact]:
    ordered: dict[Fact, None] = {}

    def add(fact: Fact) -> None:
        if fact not in ordered:
            for premise in fact.premises:
                add(premise)
            ordered[fact] = None

    for conclusion in conclusions:
        add(conclusion)
    return list(ordered)


def _refute(square: Square, mined: bool, clues: Sequence[Clue], known: Known, budget: Budget) -> Fact | None:
    supposition = Fact(Rule.SUPPOSE, frozenset([square]), Bound.EXACTLY, int(not mined))
    if absurdity := _follow(clues, known | {square: supposition}, None, budget):
        return Fact(Rule.REFUTE, supposition.squares, Bound.EXACTLY, int(mined), (supposition, absurdity))
    return None


def _follow(clues: Sequence[Clue], known: Known, goal: Squares | None, budget: Budget) -> Fact | None:
    """Adds to what is `known` until that covers the goal, or nothing more follows. Returns any absurdity."""
    read: dict[Clue, Fact] = {}
    for _ in range(_MOST_ROUNDS):
        wanted = NONE if goal is None else goal.difference(known)
        if goal is not None and not wanted:
            break
        budget.spend(sum(_STEPS_FOR_A_FACT + len(known) + len(clue.squares) // 4 for clue in clues))
        numbers = [
            read.setdefault(fact.clues[0], fact) for clue in clues if (fact := _read(clue, known)).squares or fact.mines
        ]
        found = [fact for fact in numbers if fact.settles] or _settle(numbers, wanted, budget)
        if not found:
            break
        best = min(found, key=partial(_effort, wanted))
        if best.is_absurd:
            return best
        known |= dict.fromkeys(best.squares, best)
    return None


def _effort(wanted: Squares, fact: Fact) -> tuple[bool, bool, int, bool]:
    """Mines are found before safe squares, as players do it."""
    return not fact.is_absurd, wanted.isdisjoint(fact.squares), fact.length, not fact.least


def _read(clue: Clue, known: Known) -> Fact:
    settled = clue.squares.intersection(known)
    rest = clue.knowing([square for square in settled if known[square].least], settled)
    premises = tuple(fact for fact in dict.fromkeys(known.values()) if fact.squares & settled)
    return Fact(Rule.NUMBER, rest.squares, Bound.EXACTLY, rest.need, premises, (rest,))


def _settle(numbers: Sequence[Fact], wanted: Squares, budget: Budget) -> list[Fact]:
    """Facts that settle some squares, by as few subtractions as will do."""
    counts = [fact for fact in numbers if fact.clues[0].at == COUNTER]
    facts = [fact for fact in numbers if fact not in counts]
    newest, best = list(facts), {fact.squares: (fact.least, fact.most) for fact in facts}
    found = [rest for count in counts for rest in _by_count(count, facts, wanted, budget)]
    while newest and not found and len(facts) <= _MOST_FACTS:
        older = facts[: -len(newest)]
        budget.spend(2 * len(newest) * len(facts))
        couples = (*product(newest, facts), *product(older, newest))
        rests = [rest for whole, other in couples if whole is not other for rest in _take(other, whole)]
        budget.spend(_STEPS_FOR_A_FACT * len(rests))
        found, newest = [rest for rest in rests if rest.settles], []
        for rest in sorted(rests, key=lambda fact: fact.length):
            least, most = best.get(rest.squares, (0, len(rest.squares)))
            if rest.least > least or rest.most < most:
                best[rest.squares] = max(least, rest.least), min(most, rest.most)
                newest.append(rest)
        facts += newest
        if counts:
            return found or list(_by_count(counts[0], facts[:_MOST_FACTS], wanted, budget))
    return found


def _take(other: Fact, whole: Fact) -> Iterator[Fact]:
    if not other.squares.isdisjoint(whole.squares):
        for part in _shares(other, other.squares & whole.squares):
            yield from _rests(whole, part)


def _shares(group: Fact, part: Squares) -> Iterator[Fact]:
    if part == group.squares:
        yield group
        return
    if group.most < len(part):
        yield Fact(Rule.SHARE, part, Bound.AT_MOST, group.most, (group,))
    if (forced_in := group.least - len(group.squares) + len(part)) > 0:
        yield Fact(Rule.SHARE, part, Bound.AT_LEAST, forced_in, (group,))


def _rests(whole: Fact, part: Fact) -> Iterator[Fact]:
    squares, mines = whole.squares - part.squares, whole.mines - part.mines
    if whole.bound is part.bound is Bound.EXACTLY:
        bound, says_something = Bound.EXACTLY, bool(squares or mines)
    elif whole.bound is not Bound.AT_MOST and part.bound is not Bound.AT_LEAST:
        bound, says_something = Bound.AT_LEAST, mines > 0
    else:
        bound, says_something = Bound.AT_MOST, mines < len(squares) and whole.bound is not part.bound
    if says_something:
        yield Fact(Rule.REST, squares, bound, mines, (whole, part))


def _by_count(count: Fact, facts: Sequence[Fact], wanted: Squares, budget: Budget) -> Iterator[Fact]:
    """Separate groups that use up all the mines that are left, or that leave too many for the other squares."""
    apart = [fact for fact in facts if fact.squares.isdisjoint(wanted)]
    for bound, candidates in product((Bound.AT_LEAST, Bound.AT_MOST), (apart, facts)):
        if parts := _packing(candidates, bound, budget):
            squares, mines = NONE.union(*(part.squares for part in parts)), sum(part.mines for part in parts)
            exact = all(part.bound is Bound.EXACTLY for part in parts)
            total = Fact(Rule.SUM, squares, Bound.EXACTLY if exact else bound, mines, parts)
            yield from (rest for rest in _rests(count, total if len(parts) > 1 else parts[0]) if rest.settles)


def _packing(facts: Sequence[Fact], bound: Bound, budget: Budget) -> tuple[Fact, ...]:
    """Separate parts of these groups, which between them are sure of as many mines, or safe squares, as can be found.

    It goes through the groups in order of place, and keeps the best few ways to have taken the squares still to come.
    """
    ordered = sorted(facts, key=lambda fact: min(fact.squares))
    last_use = {square: index for index, fact in enumerate(ordered) for square in fact.squares}
    ways: dict[Squares, tuple[int, int, tuple[Fact, ...]]] = {NONE: (0, 0, ())}
    for index, fact in enumerate(ordered):
        budget.spend(_STEPS_FOR_A_FACT * len(ways))
        options = list(ways.items())
        for taken, (sure, brevity, parts) in ways.items():
            for part in _shares(fact, fact.squares - taken):
                gain = part.least if bound is Bound.AT_LEAST else len(part.squares) - part.most
                if gain > 0:
                    options.append((taken | part.squares, (sure + gain, brevity - part.length, (*parts, part))))
        ways = {}
        for taken, way in sorted(options, key=lambda option: option[1][:2], reverse=True):
            if len(ways) < _PACKINGS_KEPT:
                ways.setdefault(frozenset(square for square in taken if last_use[square] > index), way)
    return ways[NONE][2]

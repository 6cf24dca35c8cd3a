"""A proof as steps: each is one sentence, and a picture of the squares that it speaks of."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.solver.budget import WORK_LIMIT, Budget
from retro_minefield.solver.deductions import Bound, Fact, Rule, deductions
from retro_minefield.solver.position import Clue, Position
from retro_minefield.solver.proofs import COUNTER, NONE, Kind, Proof, Squares
from retro_minefield.solver.words import capitalised, counted, in_words, mines_left

_BOUNDS = {Bound.EXACTLY: "", Bound.AT_LEAST: "at least ", Bound.AT_MOST: "at most "}
_MOST_LISTED = 8


class Page(NamedTuple):
    text: str
    highlights: Highlights


class Step(NamedTuple):
    page: Page
    fact: Fact | None
    """None for what the rules say."""


class Names:
    """For a reader who sees the highlights."""

    def number(self, clue: Clue) -> str:
        return f"this {clue.number}"

    def beside(self, clue: Clue, other: Clue) -> str:
        return f"the {'other ' * (clue.number == other.number)}{clue.number}"

    def group(self, squares: Squares, look: Highlight | None) -> str:
        adjective = {Highlight.PART: "the dotted", Highlight.REST: "the striped"}
        one = len(squares) == 1
        return f"{adjective[look] if look else 'this' if one else 'these'} square{'s' * (not one)}"

    def whole(self, squares: Squares, of: Clue | None) -> str:
        return f"what is left of {self.number(of)}" if of else "this group"


class Places(Names):
    """For a reader of plain text: r2c3 is row 2, column 3."""

    def number(self, clue: Clue) -> str:
        return f"the {clue.number} at {place(clue.at)}"

    def beside(self, clue: Clue, other: Clue) -> str:
        return self.number(clue)

    def group(self, squares: Squares, look: Highlight | None) -> str:
        if len(squares) > _MOST_LISTED:
            return f"{'those' if look is Highlight.PART else 'the other' if look else 'these'} {len(squares):,} squares"
        return "+".join(place(square) for square in sorted(squares, key=lambda square: square[::-1]))

    def whole(self, squares: Squares, of: Clue | None) -> str:
        return f"the group {self.group(squares, None)}" if len(squares) <= _MOST_LISTED else super().whole(squares, of)


def place(square: Square) -> str:
    return f"r{square[1] + 1}c{square[0] + 1}"


def pages_of(proofs: Iterable[Proof], position: Position) -> list[Page]:
    budget = Budget(WORK_LIMIT)
    return [step.page for proof in proofs for step in steps_of(proof, position, None, budget)]


def steps_of(proof: Proof, position: Position, names: Names | None = None, budget: Budget | None = None) -> list[Step]:
    if proof.kind is Kind.ROCK:
        text = "No mine ever lies under a rock, so it is safe to step on."
        return [Step(Page(text, dict.fromkeys(proof.safe, Highlight.SAFE)), None)]
    steps, facts = [], deductions(proof, budget or Budget(WORK_LIMIT))
    if position.rocks and (rocks := position.rocks & _around(proof.numbers, position)):
        text = "Rocks are never mines, so they do not count as covered squares."
        steps.append(Step(Page(text, dict.fromkeys(rocks, Highlight.SAFE)), None))
    teller = _Teller(proof, facts, position, names or Names())
    parts = {part for fact in facts for part in _parts_of(fact)}
    for fact in facts:
        # A number that stands as it is needs no step of its own, unless it is to be taken away whole.
        plain = fact.rule is Rule.NUMBER and not fact.settles and not teller.taken_off(fact.clues[0])
        if not plain or fact in parts:
            steps.append(Step(teller.tell(fact), fact))
    return steps


def _around(numbers: Iterable[Square], position: Position) -> set[Square]:
    return {square for at in numbers for square in position.grid.neighbours(at)}


def _parts_of(fact: Fact) -> Sequence[Fact]:
    return fact.premises if fact.rule is Rule.SUM else fact.premises[1:] if fact.rule is Rule.REST else ()


class _Teller:
    """Tells one proof's facts in order, and keeps on the field what they have settled."""

    def __init__(self, proof: Proof, facts: Sequence[Fact], position: Position, names: Names) -> None:
        self._taken_from = {fact.premises[1]: fact.premises[0] for fact in facts if fact.rule is Rule.REST}
        self._position, self._names, self._is_by_count = position, names, proof.kind is Kind.MINE_COUNT
        self._known = _verdicts(proof.known_safe, proof.known_mines - position.marks)
        self._settled: Highlights = {}
        self._supposed: Highlights = {}

    def taken_off(self, clue: Clue) -> set[Square]:
        if clue.at == COUNTER:
            return self._position.covered - clue.squares
        return self._position.covered.intersection(self._position.grid.neighbours(clue.at)) - clue.squares

    def tell(self, fact: Fact) -> Page:
        text, shown = self._words(fact)
        text = f"but {text}, which cannot be" if fact.is_absurd else f"then {text}" if fact.supposed else text
        if fact.rule is Rule.REFUTE:
            self._supposed = {}
        if fact.settles and not fact.is_absurd:
            verdict = _verdicts(NONE, fact.squares) if fact.least else _verdicts(fact.squares, NONE)
            if fact.supposed:
                self._supposed |= dict.fromkeys(verdict, Highlight.SUPPOSED) if fact.least else verdict
            else:
                self._settled |= verdict
        elif fact.squares:
            shown |= dict.fromkeys(fact.squares, Highlight.REST if fact.rule is Rule.REST else Highlight.PART)
        if fact.rule is Rule.SUPPOSE:
            text = text.removeprefix("then ")
        groups = {square: look for square, look in shown.items() if look in (Highlight.PART, Highlight.REST)}
        return Page(f"{capitalised(text)}.", shown | self._settled | self._supposed | groups)

    def _words(self, fact: Fact) -> tuple[str, Highlights]:
        names, verdict = self._names, _verdict(fact)
        match fact.rule:
            case Rule.NUMBER:
                return self._number(fact)
            case Rule.SHARE:
                return self._share(fact)
            case Rule.REST:
                return self._rest(fact)
            case Rule.SUM:
                return f"add up those {counted(len(fact.premises), 'group')}: {self._holding(fact, Highlight.PART)}", {}
            case Rule.SUPPOSE:
                return f"suppose that {names.group(fact.squares, None)} were {'a mine' if fact.mines else 'safe'}", {}
            case Rule.REFUTE:
                return f"so the supposition was wrong, and {names.group(fact.squares, None)} {verdict}", {}
        numbers = [clue.at for clue in fact.clues if clue.at != COUNTER]
        count = " with the mines that are left" * (len(numbers) < len(fact.clues) or self._is_by_count)
        text = f"try every way to meet the {counted(len(numbers), 'number')}{count}"
        return f"{text}: in each, {names.group(fact.squares, None)} {verdict}", dict.fromkeys(
            numbers, Highlight.EVIDENCE
        )

    def _number(self, fact: Fact) -> tuple[str, Highlights]:
        (clue,), count = fact.clues, len(fact.squares)
        if clue.at == COUNTER:
            return self._count(fact), {}
        name, has, taken_off = self._names.number(clue), clue.number - clue.need, self.taken_off(clue)
        shown = {clue.at: Highlight.EVIDENCE} | {sq: self._known.get(sq, Highlight.EVIDENCE) for sq in taken_off}
        squares = counted(count, "square") + " left" if taken_off else counted(count, "covered square")
        if fact.is_absurd:
            return (
                f"{name} {'has' if clue.need < 0 else 'has room for'} {counted(has + count * (clue.need > 0), 'mine')}",
                shown,
            )
        if not clue.need:
            others = "other " * bool(has) + ("covered square" if count == 1 else "covered squares")
            its = f"already has its {counted(has, 'mine')}" if has else "touches no mine"
            return f"{name} {its}, so its {others} {_verdict(fact)}", shown
        if fact.settles:
            verdict = "that square is a mine" if count == 1 else "both are mines" if count == 2 else "all are mines"
            before = f"has {counted(has, 'mine')} already and" if has else "has" if taken_off else "touches"
            return f"{name} {before} just {squares}, so {verdict}", shown
        dotted = self._names.group(fact.squares, Highlight.PART)
        if has:
            return (
                f"{name} has {counted(has, 'mine')} already, so it needs {in_words(clue.need)} more in {dotted}",
                shown,
            )
        return f"{name} has its {counted(clue.need, 'mine')} somewhere in {dotted}", shown

    def _count(self, fact: Fact) -> str:
        (clue,), count = fact.clues, len(fact.squares)
        found = f"the field has {counted(clue.number, 'mine')}, with {in_words(clue.number - clue.need)} known"
        if fact.is_absurd:
            return f"{found} and {counted(count, 'square')} left"
        if not clue.need:
            return f"{found}, so every other square is safe"
        if fact.settles:
            return f"{found} and just {counted(count, 'square')} left, so each of those is a mine"
        return f"{found}, so {self._holding(fact, Highlight.PART)}"

    def _share(self, fact: Fact) -> tuple[str, Highlights]:
        (group,) = fact.premises
        (subject, shown), outside = self._subject(group), group.squares - fact.squares
        if fact.bound is Bound.AT_LEAST:
            subject += f", and {self._names.group(outside, Highlight.REST)} can hold only {in_words(len(outside))}"
        whole = self._taken_from.get(fact)
        between_numbers = whole and whole.clues and group.clues and whole.clues[0].at != COUNTER
        aside = (
            f", shared with {self._names.beside(whole.clues[0], group.clues[0])}," if whole and between_numbers else ""
        )
        return f"{subject}, so {self._holding(fact, Highlight.PART, '', aside)}", shown | dict.fromkeys(
            outside, Highlight.REST
        )

    def _rest(self, fact: Fact) -> tuple[str, Highlights]:
        whole, part = fact.premises
        subject, shown = self._subject(whole)
        text, count = f"{subject}, and {self._holding(part, Highlight.PART, '')}", len(fact.squares)
        shown |= dict.fromkeys(part.squares, Highlight.PART)
        if fact.is_absurd:
            return text + f", with {counted(count, 'square')} more" * (fact.mines > 0 < count), shown
        if not fact.settles:
            return f"{text}, so {self._holding(fact, Highlight.REST, '')}", shown
        whose = "the" if whole.clues and whole.clues[0].at == COUNTER else "its"
        return f"{text}, so {whose} other square{'s' * (count > 1)} {_verdict(fact)}", shown

    def _subject(self, group: Fact) -> tuple[str, Highlights]:
        if group.rule is not Rule.NUMBER:
            root = group
            while root.rule is Rule.REST:
                root = root.premises[0]
            of = root.clues[0] if root.rule is Rule.NUMBER and root.clues[0].at != COUNTER else None
            holds = f"holds {_BOUNDS[group.bound]}{counted(group.mines, 'mine')}"
            return f"{self._names.whole(group.squares, of)} {holds}", {of.at: Highlight.EVIDENCE} if of else {}
        (clue,) = group.clues
        if clue.at == COUNTER:
            return mines_left(clue.need), {}
        needs = counted(clue.need, "mine" if clue.need == clue.number else "more mine")
        return f"{self._names.number(clue)} needs {needs}", {clue.at: Highlight.EVIDENCE}

    def _holding(self, fact: Fact, look: Highlight, noun: str = "mine", aside: str = "") -> str:
        amount = counted(fact.mines, noun) if noun else in_words(fact.mines)
        verb = "holds" if len(fact.squares) == 1 else "hold"
        return f"{self._names.group(fact.squares, look)}{aside} {verb} {_BOUNDS[fact.bound]}{amount}"


def _verdict(fact: Fact) -> str:
    if len(fact.squares) == 1:
        return "is a mine" if fact.least else "is safe"
    return "are mines" if fact.least else "are safe"


def _verdicts(safe: Iterable[Square], mines: Iterable[Square]) -> Highlights:
    return dict.fromkeys(sorted(safe), Highlight.SAFE) | dict.fromkeys(sorted(mines), Highlight.MINE)

"""Puts the facts of a proof into sentences, and chooses the highlights that go with each sentence.

A *fact* says that a group of covered squares holds exactly, at least or at most so many mines. Its `rule` says how it
follows from the earlier facts that are its premises:

    NUMBER        It is read off one number, leaving out the squares that are already known.
    SHARE         A group can put only so many of its mines into a part of itself.
    SUM           Separate groups are added up.
    REST          A part is taken away from a group, and this is what is left.
    SUPPOSE       A square is supposed to be a mine, or safe, in order to reach a contradiction.
    REFUTE        The contradiction has been reached, so the square is the opposite.
    EVERY_LAYOUT  No short argument was found, but every way to place the mines agrees.

A fact *settles* its squares if it makes them all safe or all mines, and is *absurd* if it cannot be true.

A *clue* is a number, with its undecided squares and the count of mines that it still needs among them. The count of
mines on the whole field is a clue too, which touches every covered square and stands at the pseudo-square
`MINE_COUNTER`.

On the field, a part of a group is drawn dotted (`Highlight.PART`) and the rest striped (`Highlight.REST`).
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from retro_minefield.field.counts import Bound
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.school.names import HighlightNames
from retro_minefield.school.page import Page
from retro_minefield.solver.facts import Fact, Rule
from retro_minefield.solver.position import Clue, Position
from retro_minefield.solver.proofs import MINE_COUNTER, Proof, ProofKind
from retro_minefield.solver.words import capitalised, counted, in_words, mines_left

_BOUND_WORDS = {Bound.EXACTLY: "", Bound.AT_LEAST: "at least ", Bound.AT_MOST: "at most "}
_GROUP_HIGHLIGHTS = (Highlight.PART, Highlight.REST)


class _Clause(NamedTuple):
    """Words with no capital and no full stop yet, and the highlights that the words refer to."""

    text: str
    highlights: Highlights


class Narrator:
    """Makes a page of each fact of one proof.

    The facts must be told in order, because a square that one page settles stays highlighted on the later pages.
    """

    def __init__(self, proof: Proof, facts: Sequence[Fact], position: Position, names: HighlightNames) -> None:
        self._position = position
        self._names = names
        self._proof_counts_mines = proof.kind is ProofKind.MINE_COUNT
        self._whole_of_part: dict[Fact, Fact] = {}
        """Each part that the proof takes away, with the group that it is taken from."""
        for fact in facts:
            if fact.rule is Rule.REST:
                whole, part = fact.premises
                self._whole_of_part[part] = whole
        unmarked_mines = proof.known_mines - position.marks
        self._known_before = _highlight(proof.known_safe, Highlight.SAFE) | _highlight(unmarked_mines, Highlight.MINE)
        """The squares that earlier proofs settled, except the mines that the player has marked."""
        self._settled: Highlights = {}
        """The squares that the pages so far have settled."""
        self._supposed: Highlights = {}
        """The squares that are settled only under the current supposition."""

    def settled_squares_of(self, clue: Clue) -> set[Square]:
        """Return the covered squares that a number touches, but that its clue leaves out as already known."""
        covered = self._position.covered
        if clue.at == MINE_COUNTER:
            return covered - clue.squares
        return covered.intersection(self._position.grid.neighbours(clue.at)) - clue.squares

    def tell(self, fact: Fact) -> Page:
        """Return the page for the next fact, and remember any squares that the fact settles."""
        text, highlights = self._describe(fact)
        if fact.is_absurd:
            text = f"but {text}, which cannot be"
        elif fact.is_supposed and fact.rule is not Rule.SUPPOSE:
            text = f"then {text}"

        if fact.rule is Rule.REFUTE:
            self._supposed = {}
        if fact.settles and not fact.is_absurd:
            self._remember_settled(fact)
        else:
            group_highlight = Highlight.REST if fact.rule is Rule.REST else Highlight.PART
            highlights |= dict.fromkeys(fact.squares, group_highlight)

        # The sentence speaks of the dotted and striped squares, so no other highlight may hide them.
        groups = {square: highlight for square, highlight in highlights.items() if highlight in _GROUP_HIGHLIGHTS}
        return Page(f"{capitalised(text)}.", highlights | self._settled | self._supposed | groups)

    def _remember_settled(self, fact: Fact) -> None:
        are_mines = bool(fact.least)
        if fact.is_supposed:
            self._supposed |= _highlight(fact.squares, Highlight.SUPPOSED if are_mines else Highlight.SAFE)
        else:
            self._settled |= _highlight(fact.squares, Highlight.MINE if are_mines else Highlight.SAFE)

    def _describe(self, fact: Fact) -> _Clause:
        """Word a fact according to the rule by which it follows."""
        match fact.rule:
            case Rule.NUMBER:
                return self._describe_clue(fact)
            case Rule.SHARE:
                return self._describe_share(fact)
            case Rule.REST:
                return self._describe_rest(fact)
            case Rule.SUM:
                groups = counted(len(fact.premises), "group")
                return _Clause(f"add up those {groups}: {self._holds_mines(fact)}", {})
            case Rule.SUPPOSE:
                square = self._names.group(fact.squares, None)
                supposition = "a mine" if fact.mines else "safe"
                return _Clause(f"suppose that {square} were {supposition}", {})
            case Rule.REFUTE:
                square = self._names.group(fact.squares, None)
                return _Clause(f"so the supposition was wrong, and {square} {_verdict(fact)}", {})
            case _:
                return self._describe_every_layout(fact)

    def _describe_clue(self, fact: Fact) -> _Clause:
        """Word a fact that is read off a number, or off the count of mines."""
        (clue,) = fact.clues
        if clue.at == MINE_COUNTER:
            return _Clause(self._mine_count_text(fact, clue), {})
        settled = self.settled_squares_of(clue)
        highlights = {clue.at: Highlight.EVIDENCE}
        for square in settled:
            highlights[square] = self._known_before.get(square, Highlight.EVIDENCE)
        return _Clause(self._number_text(fact, clue, has_settled_squares=bool(settled)), highlights)

    def _number_text(self, fact: Fact, clue: Clue, *, has_settled_squares: bool) -> str:
        """Say what a number on the field tells us about its undecided squares."""
        number = self._names.number(clue)
        mines_found = clue.number - clue.need
        squares_left = len(fact.squares)

        if fact.is_absurd:
            if clue.need < 0:
                return f"{number} has {counted(mines_found, 'mine')}"
            return f"{number} has room for {counted(mines_found + squares_left, 'mine')}"

        if clue.need == 0:
            squares = "covered square" if squares_left == 1 else "covered squares"
            if mines_found:
                mines = counted(mines_found, "mine")
                return f"{number} already has its {mines}, so its other {squares} {_verdict(fact)}"
            return f"{number} touches no mine, so its {squares} {_verdict(fact)}"

        if fact.settles:
            reason = _just_enough_squares(mines_found, squares_left, has_settled_squares=has_settled_squares)
            return f"{number} {reason}, so {_all_are_mines(squares_left)}"

        dotted = self._names.group(fact.squares, Highlight.PART)
        if mines_found:
            mines = counted(mines_found, "mine")
            return f"{number} has {mines} already, so it needs {in_words(clue.need)} more in {dotted}"
        return f"{number} has its {counted(clue.need, 'mine')} somewhere in {dotted}"

    def _mine_count_text(self, fact: Fact, clue: Clue) -> str:
        """Say what the count of mines tells us about all the undecided squares of the field."""
        mines_found = clue.number - clue.need
        tally = f"the field has {counted(clue.number, 'mine')}, with {in_words(mines_found)} known"
        squares = counted(len(fact.squares), "square")
        if fact.is_absurd:
            return f"{tally} and {squares} left"
        if clue.need == 0:
            return f"{tally}, so every other square is safe"
        if fact.settles:
            return f"{tally} and just {squares} left, so each of those is a mine"
        return f"{tally}, so {self._holds_mines(fact)}"

    def _describe_share(self, fact: Fact) -> _Clause:
        """Word a limit on one part of a group: "this 1 needs one mine, so the dotted squares hold at most one"."""
        (group,) = fact.premises
        reason, highlights = self._recall(group)
        outside = group.squares - fact.squares
        if fact.bound is Bound.AT_LEAST:
            striped = self._names.group(outside, Highlight.REST)
            reason += f", and {striped} can hold only {in_words(len(outside))}"

        dotted = self._names.group(fact.squares, Highlight.PART)
        text = f"{reason}, so {dotted}{self._shared_with(fact, group)} {_holds(fact)}{in_words(fact.mines)}"
        return _Clause(text, highlights | dict.fromkeys(outside, Highlight.REST))

    def _shared_with(self, part: Fact, group: Fact) -> str:
        """Return an aside that names the second number which touches this part of `group`, or "" if there is none."""
        whole = self._whole_of_part.get(part)
        if whole is None or not whole.clues or not group.clues or _is_mine_count(whole):
            return ""
        return f", shared with {self._names.second_number(whole.clues[0], group.clues[0])},"

    def _describe_rest(self, fact: Fact) -> _Clause:
        """Word a subtraction: what the whole group holds, what its dotted part holds, and so what the rest holds."""
        whole, part = fact.premises
        whole_text, highlights = self._recall(whole)
        highlights |= dict.fromkeys(part.squares, Highlight.PART)
        reason = f"{whole_text}, and {self._holds_so_many(part, Highlight.PART)}"
        squares_left = len(fact.squares)

        if fact.is_absurd:
            has_too_little_room = fact.mines > 0 and squares_left > 0
            ending = f", with {counted(squares_left, 'square')} more" if has_too_little_room else ""
        elif fact.settles:
            whose = "the" if _is_mine_count(whole) else "its"
            squares = "squares" if squares_left > 1 else "square"
            ending = f", so {whose} other {squares} {_verdict(fact)}"
        else:
            ending = f", so {self._holds_so_many(fact, Highlight.REST)}"
        return _Clause(reason + ending, highlights)

    def _describe_every_layout(self, fact: Fact) -> _Clause:
        """Word the last resort, which is to say that every way to place the mines has been tried."""
        numbers = [clue.at for clue in fact.clues if clue.at != MINE_COUNTER]
        task = f"try every way to meet the {counted(len(numbers), 'number')}"
        if self._proof_counts_mines or len(numbers) < len(fact.clues):
            task += " with the mines that are left"
        squares = self._names.group(fact.squares, None)
        return _Clause(f"{task}: in each, {squares} {_verdict(fact)}", dict.fromkeys(numbers, Highlight.EVIDENCE))

    def _recall(self, premise: Fact) -> _Clause:
        """Restate a premise in a few words, to open the sentence that builds on it: "this 2 needs one more mine"."""
        if premise.rule is not Rule.NUMBER:
            origin = _number_left_over_from(premise)
            group = self._names.derived_group(premise.squares, origin)
            text = f"{group} holds {_BOUND_WORDS[premise.bound]}{counted(premise.mines, 'mine')}"
            return _Clause(text, {origin.at: Highlight.EVIDENCE} if origin else {})

        (clue,) = premise.clues
        if clue.at == MINE_COUNTER:
            return _Clause(mines_left(clue.need), {})
        noun = "mine" if clue.need == clue.number else "more mine"
        text = f"{self._names.number(clue)} needs {counted(clue.need, noun)}"
        return _Clause(text, {clue.at: Highlight.EVIDENCE})

    def _holds_mines(self, fact: Fact) -> str:
        """State a fact in full: "the dotted squares hold at least two mines"."""
        dotted = self._names.group(fact.squares, Highlight.PART)
        return f"{dotted} {_holds(fact)}{counted(fact.mines, 'mine')}"

    def _holds_so_many(self, fact: Fact, highlight: Highlight) -> str:
        """State a fact in a sentence that has already said "mines": "the dotted squares hold at least two"."""
        group = self._names.group(fact.squares, highlight)
        return f"{group} {_holds(fact)}{in_words(fact.mines)}"


def _is_mine_count(fact: Fact) -> bool:
    """Return whether a fact is read off the count of mines."""
    return bool(fact.clues) and fact.clues[0].at == MINE_COUNTER


def _number_left_over_from(fact: Fact) -> Clue | None:
    """Return the number on the field whose squares, after parts were taken away, became this fact's group."""
    while fact.rule is Rule.REST:
        whole, _part = fact.premises
        fact = whole
    if fact.rule is Rule.NUMBER and not _is_mine_count(fact):
        return fact.clues[0]
    return None


def _holds(fact: Fact) -> str:
    """Return the words between a group and its count of mines, such as "hold at most ". They end in a space."""
    verb = "holds" if len(fact.squares) == 1 else "hold"
    return f"{verb} {_BOUND_WORDS[fact.bound]}"


def _just_enough_squares(mines_found: int, squares_left: int, *, has_settled_squares: bool) -> str:
    """Say, of a number, that it has no more squares than it needs mines: "touches just two covered squares"."""
    if has_settled_squares:
        verb = "has"
        squares = f"{counted(squares_left, 'square')} left"
    else:
        verb = "touches"
        squares = counted(squares_left, "covered square")
    if mines_found:
        return f"has {counted(mines_found, 'mine')} already and just {squares}"
    return f"{verb} just {squares}"


def _all_are_mines(count: int) -> str:
    if count == 1:
        return "that square is a mine"
    if count == 2:
        return "both are mines"
    return "all are mines"


def _verdict(fact: Fact) -> str:
    """Say what the squares that a fact settles are, with the verb in the singular or the plural."""
    if len(fact.squares) == 1:
        return "is a mine" if fact.least else "is safe"
    return "are mines" if fact.least else "are safe"


def _highlight(squares: Iterable[Square], highlight: Highlight) -> Highlights:
    """Give all these squares the same highlight, in an order that is the same on every run."""
    return dict.fromkeys(sorted(squares), highlight)

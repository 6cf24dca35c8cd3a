"""Puts the facts of a proof into plain sentences: first the reasons, and then what follows from them.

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

A player's mark is no reason by itself. A step counts a mark as a mine only if that mine is proved, and says so when it
leaves a mark out. What follows from a supposition is said with "would", so that no step calls a real mine safe.
"""

from collections.abc import Collection, Sequence, Set

from retro_minefield.field.counts import Bound
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.plurals import plural
from retro_minefield.school.names import HighlightNames
from retro_minefield.school.page import Page
from retro_minefield.school.stephighlights import StepHighlighter
from retro_minefield.solver.facts import Fact, Rule
from retro_minefield.solver.position import Clue, Position, around
from retro_minefield.solver.proofs import MINE_COUNTER, Proof, ProofKind
from retro_minefield.solver.words import capitalised, counted, in_words


class Narrator:
    """Makes a page of each fact of one proof.

    The facts must be told in order, because a square that one page settles stays highlighted on the later pages.
    """

    def __init__(
        self, proof: Proof, facts: Sequence[Fact], position: Position, names: HighlightNames, wrong_marks: Set[Square]
    ) -> None:
        self._proof = proof
        self._position = position
        self._names = names
        self._highlighter = StepHighlighter(proof, position, wrong_marks)
        self._wrong_marks = wrong_marks
        self._whole_of_part: dict[Fact, Fact] = {}
        """Each part that the proof takes away, with the group that it is taken from."""
        for fact in facts:
            if fact.rule is Rule.REST:
                whole, part = fact.premises
                self._whole_of_part[part] = whole

    def tell(self, fact: Fact) -> Page:
        """Return the page for the next fact, and remember any squares that the fact settles."""
        highlights = self._highlighter.highlight(fact, self._clues_named(fact))
        first, *others = self._sentences(fact, highlights)
        if fact.is_absurd:
            first = f"but in that case, {first}"
        elif fact.is_supposed and fact.rule is not Rule.SUPPOSE:
            first = f"in that case, {first}"
        sentences = [*self._warnings_about_marks(fact, highlights), first, *others]
        return Page(" ".join(f"{capitalised(sentence)}." for sentence in sentences), highlights)

    def _clues_named(self, fact: Fact) -> list[Clue]:
        """Return the clues that a fact's step speaks of."""
        if fact.rule not in (Rule.SHARE, Rule.REST):
            return list(fact.clues)
        clues = [_clue_of(fact.premises[0]), self._number_that_shares(fact)]
        return [clue for clue in clues if clue]

    def _number_that_shares(self, part: Fact) -> Clue | None:
        """Return the second number, if this fact is about the squares that two numbers share."""
        whole = self._whole_of_part.get(part)
        if part.rule is not Rule.SHARE or whole is None or not _number_of(part.premises[0]):
            return None
        return _number_of(whole)

    def _warnings_about_marks(self, fact: Fact, highlights: Highlights) -> list[str]:
        """Return a sentence on the wrong marks in a step, and one on its unproved marks, if it has any."""
        marks = {
            mark for mark in self._position.marks.intersection(highlights) if highlights[mark] is not Highlight.MINE
        }
        if fact.settles and not fact.is_supposed:
            marks -= fact.squares  # The conclusion speaks of these.
        wrong = {mark for mark in marks if mark in self._wrong_marks or highlights[mark] is Highlight.WRONG_MARK}
        unproved = marks - wrong

        warnings = []
        if wrong:
            warnings.append(f"ignore your wrong {plural(len(wrong), 'mark')}")
        if len(unproved) == 1:
            warnings.append("one mark here is not proved, so we ignore it")
        elif unproved:
            warnings.append("some marks here are not proved, so we ignore them")
        return warnings

    # The reasons

    def _sentences(self, fact: Fact, highlights: Highlights) -> list[str]:
        """Word a fact according to the rule by which it follows. The sentences have no capital or full stop yet."""
        match fact.rule:
            case Rule.NUMBER:
                reasons = self._reasons_from_clue(fact)
            case Rule.SHARE:
                reasons = self._reasons_for_share(fact)
            case Rule.REST:
                reasons = self._reasons_for_rest(fact)
            case Rule.SUM:
                reasons = [f"we add up the {counted(len(fact.premises), 'group')} that we have counted"]
            case Rule.SUPPOSE:
                square = self._names.group(fact.squares, Highlight.SUPPOSED)
                return ["let us try an idea", f"imagine that {square} is {'a mine' if fact.mines else 'safe'}"]
            case Rule.REFUTE:
                reasons = ["our idea was not possible"]
            case _:
                reasons = self._reasons_from_every_layout(fact)
        return [*reasons, *self._conclusion(fact, highlights)]

    def _reasons_from_clue(self, fact: Fact) -> list[str]:
        """Say what one number, or the counter, needs and how much room it has for that."""
        (clue,) = fact.clues
        squares = len(fact.squares)
        if clue.at == MINE_COUNTER:
            if clue.need < 0:
                return [f"the field has {counted(clue.number - clue.need, 'mine')}, and not {in_words(clue.number)}"]
            room = [f"{_only(squares, 'square')} {_is(squares)} left"] if fact.settles and clue.need else []
            return [self._mines_left(clue), *room]

        number = self._names.number(clue)
        if clue.need < 0:
            return [f"{number} touches {counted(clue.number - clue.need, 'mine')}"]
        if clue.number == 0:
            return [f"{number} touches no mine"]
        if clue.need == 0:
            return [f"{number} already touches {self._mines_found(clue)}", "it needs no more"]
        if not fact.settles:
            return [self._needs(clue)]
        if self._settled_squares_of(clue):
            return [self._needs(clue), f"it has {_only(squares, 'square')} left"]
        return [self._needs(clue), f"it touches {_only(squares, 'covered square')}"]

    def _reasons_for_share(self, fact: Fact) -> list[str]:
        """Say what a whole group holds, and how that limits its dotted part."""
        (whole,) = fact.premises
        dotted = self._names.group(fact.squares, Highlight.PART)
        outside = whole.squares - fact.squares
        striped = self._names.group(outside, Highlight.REST)
        second = self._number_that_shares(fact)

        clue = _clue_of(whole)
        if clue is None:
            reasons = [_together(whole, [dotted, striped] if outside else [dotted])]
        elif clue.at == MINE_COUNTER:
            reasons = [self._mines_left(clue)]
        elif second:
            reasons = [self._needs(clue, second), f"it shares {dotted} with {self._names.number(second, clue)}"]
        else:
            reasons = [self._needs(clue), f"it touches {dotted}"]
        if fact.bound is Bound.AT_LEAST and outside:
            reasons.append(f"only {in_words(len(outside))} can be in {striped}")
        return reasons

    def _reasons_for_rest(self, fact: Fact) -> list[str]:
        """Say what a whole group holds, and what its dotted part holds."""
        whole, part = fact.premises
        dotted = self._names.group(part.squares, Highlight.PART)
        squares = len(fact.squares)
        part_holds = f"{dotted} {_hold(part)}"

        clue = _clue_of(whole)
        if clue is None:
            rest = self._names.group(fact.squares, Highlight.REST)
            if fact.settles and not fact.is_absurd:
                rest = counted(squares, "more square")
            return [_together(whole, [dotted, rest] if squares else [dotted]), part_holds]

        is_counter = clue.at == MINE_COUNTER
        reasons = [self._mines_left(clue) if is_counter else self._needs(clue), part_holds]
        owner = "the field" if is_counter else f"the {clue.number}"
        if fact.settles and fact.least > 0:
            reasons.append(f"{owner} has {_only(squares, 'other square')} left")
        elif fact.most == 0:
            reasons.append(f"{owner} needs no more")
        return reasons

    def _reasons_from_every_layout(self, fact: Fact) -> list[str]:
        """Word the last resort, which is to say that every way to place the mines has been tried."""
        numbers = sum(clue.at != MINE_COUNTER for clue in fact.clues)
        counts_mines = self._proof.kind is ProofKind.MINE_COUNT or numbers < len(fact.clues)
        mines = "the mines that are left" if counts_mines else "mines"
        return [f"we try every way to place {mines} around {counted(numbers, 'number')}", "all ways agree"]

    def _needs(self, clue: Clue, beside: Clue | None = None) -> str:
        """Say how many mines a number needs, and why if that is less than the number."""
        number = self._names.number(clue, beside)
        if clue.need == clue.number:
            return f"{number} needs {counted(clue.need, 'mine')}"
        return f"{number} touches {self._mines_found(clue)}, so it needs {in_words(clue.need)} more"

    def _mines_found(self, clue: Clue) -> str:
        """Count the mines that are taken off a number: "two marked mines" if they all have a mark."""
        found = clue.number - clue.need
        marked = self._settled_squares_of(clue) & self._proof.known_mines & self._position.marks
        return counted(found, "marked mine" if len(marked) == found else "mine")

    def _settled_squares_of(self, clue: Clue) -> set[Square]:
        """Return the covered squares that a number touches, but that its clue leaves out as already known."""
        return self._position.covered.intersection(around(clue.at)) - clue.squares

    def _mines_left(self, clue: Clue) -> str:
        """Say how many mines are left. The game's counter shows that only if the marks are just the known mines."""
        found = clue.number - clue.need
        left = f"{counted(clue.need, 'mine')} {_is(clue.need)} left"
        marks = self._position.marks
        if self._names.sees_the_field and len(marks) == found and marks <= self._proof.known_mines:
            return f"the counter says that {left}"
        if not found:
            return f"the field has {counted(clue.number, 'mine')}"
        return f"we have found {found:,} of {clue.number:,} mines, so {left}"

    # What follows

    def _conclusion(self, fact: Fact, highlights: Highlights) -> list[str]:
        if fact.is_absurd:
            return ["that is too many mines" if fact.most < 0 else "that is not enough room"]
        if not fact.settles:
            group = self._names.group(fact.squares, Highlight.REST if fact.rule is Rule.REST else Highlight.PART)
            return [f"so {group} {_hold(fact, would=fact.is_supposed)}"]
        if fact.least:
            return [self._mines_conclusion(fact)]
        return self._safe_conclusion(fact, highlights)

    def _mines_conclusion(self, fact: Fact) -> str:
        if fact.rule is Rule.REFUTE:
            squares = self._names.tried(fact.squares)
        elif fact.rule in (Rule.NUMBER, Rule.REST):
            squares = self._names.just_counted(fact.squares)
        else:
            squares = self._names.group(fact.squares, Highlight.SUPPOSED if fact.is_supposed else Highlight.MINE)
        verb = "would be" if fact.is_supposed else _is(len(fact.squares))
        return f"so {squares} {verb} {'a mine' if len(fact.squares) == 1 else 'mines'}"

    def _safe_conclusion(self, fact: Fact, highlights: Highlights) -> list[str]:
        """Say that the ticked squares are safe, and that any mark on a safe square is wrong."""
        if fact.is_supposed:
            ticked = self._with_the_same(Highlight.SUPPOSED_SAFE, fact.squares, highlights)
            return [f"so {self._names.group(ticked, Highlight.SUPPOSED_SAFE)} would be safe"]

        sentences = []
        if unmarked := fact.squares - self._position.marks:
            ticked = self._with_the_same(Highlight.SAFE, unmarked, highlights)
            sentences.append(f"{self._names.group(ticked, Highlight.SAFE)} {_is(len(ticked))} safe")
        if marked := fact.squares & self._position.marks:
            wrong = self._with_the_same(Highlight.WRONG_MARK, marked, highlights)
            pronoun = "it" if len(wrong) == 1 else "them"
            sentences.append(f"{self._names.wrong_marks(wrong)} {_is(len(wrong))} wrong: remove {pronoun}")
        first, *others = sentences
        return [f"so {first}", *others]

    def _with_the_same(
        self, sign: Highlight, squares: Collection[Square], highlights: Highlights
    ) -> Collection[Square]:
        """Return these squares, and any others on which the reader sees the same sign."""
        if not self._names.sees_the_field:
            return squares
        return [square for square, highlight in highlights.items() if highlight is sign]


def _clue_of(fact: Fact) -> Clue | None:
    """Return the number or the counter that a fact is read off, or None if it follows from other facts."""
    return fact.clues[0] if fact.rule is Rule.NUMBER else None


def _number_of(fact: Fact) -> Clue | None:
    """Return the number on the field that a fact is read off, if any."""
    clue = _clue_of(fact)
    return clue if clue and clue.at != MINE_COUNTER else None


def _together(whole: Fact, parts: list[str]) -> str:
    """Recall what a group holds, naming the group by its parts."""
    return f"we saw that {' and '.join(parts)} together {_hold(whole)}"


def _hold(fact: Fact, *, would: bool = False) -> str:
    """Return what a sentence says after naming a fact's squares, such as "hold at most one mine"."""
    verb = "holds" if len(fact.squares) == 1 else "hold"
    words = ["would hold" if would else verb, fact.bound.value, counted(fact.mines, "mine")]
    return " ".join(word for word in words if word)


def _only(count: int, noun: str) -> str:
    """Return words such as "only two squares", or "no squares"."""
    return f"only {counted(count, noun)}" if count else counted(count, noun)


def _is(count: int) -> str:
    return "is" if count == 1 else "are"

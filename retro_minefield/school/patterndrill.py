"""The drill in which the player finds every move that one pattern proves, and its look-alike, the near miss."""

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, highlighted
from retro_minefield.plurals import plural
from retro_minefield.school import replies
from retro_minefield.school.diagrams import Diagram
from retro_minefield.school.examples import examples
from retro_minefield.school.fixedfield import FixedField
from retro_minefield.school.page import Page
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.proofs import Proof, ProofKind
from retro_minefield.solver.words import in_words

_HOW_TO_OPEN = "Click a safe square with the left button."
_HOW_TO_MARK = "Mark a mine with the right button."


class PatternDrill(FixedField):
    """A position in which one pattern gives all the simplest moves. It is solved when they have all been made."""

    def __init__(
        self, pattern: str, diagram: Diagram, *, with_counter: bool, named: bool, offers_nothing: bool
    ) -> None:
        super().__init__(diagram, with_counter=with_counter, pattern=pattern, named=named)
        self._example = examples()[pattern]
        self.offers_nothing = offers_nothing
        moves = self.prover.moves()
        simplest = self.prover.simplest(moves) if moves else []
        self._proofs = [proof for proof in simplest if proof.pattern == pattern]
        self.wanted = {square for proof in self._proofs for square in proof.squares}
        """The squares that the pattern proves."""
        self.try_again()

    def declare_nothing(self) -> None:
        if self.is_over or not self.offers_nothing:
            return
        numbers = highlighted(self._answer_proofs()[0].numbers, Highlight.EVIDENCE)
        more = "another" if self._found else "a"
        self._fail(Page(f"No, there is {more} certain move here.", numbers))

    def _task(self) -> str:
        if self._found:
            return f"Now find {self._what_is_left()}."
        heading = self._introduction() if self._named else ""
        if self.offers_nothing:
            # To count the squares would give away whether there are any.
            return f'{heading}Open a safe square, or mark a mine. If you cannot prove any, press "Nothing is certain".'
        if not self._named:
            return f"Find a move that is certain. {_HOW_TO_OPEN} {_HOW_TO_MARK}"
        sentences = [f"Find {self._what_is_left()}."]
        is_first_lesson = self._proofs[0].kind is ProofKind.ONE_NUMBER
        if is_first_lesson and self.wanted & self.prover.odds.safe:
            sentences.append(_HOW_TO_OPEN)
        if is_first_lesson and self.wanted & self.prover.odds.mines:
            sentences.append(_HOW_TO_MARK)
        return heading + " ".join(sentences)

    def _introduction(self) -> str:
        """Name the pattern, and warn if marks hide it. This is a paragraph of its own."""
        sentences = [f'The pattern here is called "{self._example.title}".']
        is_hidden = any(proof.known_mines and proof.kind is not ProofKind.ONE_NUMBER for proof in self._proofs)
        # Where the answer may be that nothing is certain, the warning would give away that something is.
        if is_hidden and not self.offers_nothing:
            sentences.append("To see it, subtract the marked mines from the numbers.")
        return " ".join(sentences) + "\n\n"

    def _what_is_left(self) -> str:
        """Count the squares that are still to find, as in "one more mine and two safe squares"."""
        mines = self.wanted & self.prover.odds.mines
        kinds = {"mine": mines, "safe square": self.wanted - mines} if self._named else {"certain square": self.wanted}
        counts = []
        for noun, squares in kinds.items():
            if left := len(squares - self._found):
                more = "more " if left < len(squares) else ""
                counts.append(f"{in_words(left)} {more}{plural(left, noun)}")
        return " and ".join(counts)

    def _hint(self, hints_before: int) -> Page:
        return replies.hint(self._answer_proofs()[0], self.position, hints_before)

    def _answer_proofs(self) -> list[Proof]:
        return self._proofs_of(self.wanted - self._found)

    def _proofs_of(self, squares: set[Square]) -> list[Proof]:
        """Return a few proofs of the pattern that settle all these squares, the most useful first."""
        proofs = []
        unproved = set(squares)
        while unproved:
            proofs.append(max(self._proofs, key=lambda proof: len(proof.squares & unproved)))
            unproved -= proofs[-1].squares
        return proofs

    def _after_right_move(self, square: Square, praise: str) -> None:
        if square not in self.wanted:
            reply = f"{praise} But this drill asks for a different square. Look where the highlight is."
            self._say(reply, self._answer_proofs()[0].numbers)
        elif self.wanted <= self._found:
            self._congratulate(square)
        else:
            self._say(praise)

    def _congratulate(self, last_square: Square) -> None:
        proofs = self._proofs_of(self.wanted)
        proof = next(proof for proof in proofs if last_square in proof.squares)
        highlights = replies.premises(proof, self.position) | self._signs() | replies.conclusions(proof)
        if proof.known_mines:
            # The rule takes the old marks off the numbers, so the new marks must not look like them.
            self._show_marks(set())
            highlights |= highlighted(self._found & self.prover.odds.mines, Highlight.MINE)
        text = f"Well done!\n\n{self._example.title}: {self._example.rule_for(proof)}"
        self._succeed([Page(text, highlights)], proofs)


class NearMiss(PatternDrill):
    """A position that looks like a pattern, but in which nothing is certain. The right answer is to say so."""

    def declare_nothing(self) -> None:
        if self.is_over:
            return
        first, *later = self._answer()
        self._succeed([Page(f"Well done! {first.text}", first.highlights), *later])

    def _hint(self, hints_before: int) -> Page:
        numbers = highlighted((clue.at for clue in self.position.clues()), Highlight.EVIDENCE)
        if hints_before == 0:
            return Page("Look at every square that these numbers touch.\n\nPress Hint again for more.", numbers)
        return Page("Imagine mines that fit these numbers. Can you also place the mines in other ways?", numbers)

    def _answer(self) -> list[Page]:
        shown = self._unlike_layouts()
        texts = [
            "Nothing is certain. The mines can be as in this picture. Next shows another way.",
            *["This way fits every number too. Next shows another way."] * (len(shown) - 2),
            "This way fits every number too. So each covered square can be a mine, and each can be safe.",
        ]
        return [Page(text, highlighted(mines, Highlight.SUPPOSED)) for text, mines in zip(texts, shown, strict=True)]

    def _unlike_layouts(self) -> list[set[Square]]:
        """Return a few layouts, among which each square beside a number is a mine once and is safe once."""
        every_layout = list(layouts(self.position._replace(mines=None)))
        never_a_mine = set().union(*every_layout) - self.position.marks
        never_safe = set(never_a_mine)
        shown = []
        while never_a_mine or never_safe:
            mines = max(every_layout, key=lambda mines: len(never_a_mine & mines) + len(never_safe - mines))
            never_a_mine -= mines
            never_safe &= mines
            shown.append(mines)
        return shown

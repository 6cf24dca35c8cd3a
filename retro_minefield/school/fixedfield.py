"""What drills and puzzles have in common: a fixed position, and one try at it that a wrong move ends."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights, highlighted
from retro_minefield.school import replies
from retro_minefield.school.diagrams import MARKED_MINE, Diagram, game_on, visible_position
from retro_minefield.school.exercise import Exercise
from retro_minefield.school.page import Page
from retro_minefield.school.steps import pages_of
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.proofs import Proof
from retro_minefield.solver.prover import Prover

_AFTER_A_WRONG_MOVE = "Press Try again, or press Next for the answer."


class FixedField(Exercise):
    """An exercise on a position whose numbers never change.

    A mine that the player finds is marked. A safe square only gets a tick, because its number would give the rest away.
    A subclass calls `try_again` at the end of its constructor, to begin the first try.
    """

    def __init__(self, diagram: Diagram, *, with_counter: bool, pattern: str = "", named: bool = False) -> None:
        self._pattern = pattern
        """The pattern to find. Unless it is `named`, it becomes the topic only with a hint or at the end of a try."""
        self._named = named
        self.topic = pattern if named else ""
        self._diagram = diagram
        self.position = visible_position(diagram, with_mine_count=with_counter)
        self.prover = Prover(self.position, work_out_odds(self.position, self.centre or (0, 0)))
        self._found: set[Square] = set()
        """The certain squares that the player has opened or marked in this try."""
        self._hints_given = 0
        """The hints since the last right move."""

    @property
    def mine_counter(self) -> int | None:
        if self.position.mines is None:
            return None
        return self.position.mines - len(self.game.field.flags)

    def try_again(self) -> None:
        self._found = set()
        self._hints_given = 0
        self.is_over = False
        self.proof = ()
        self._show_marks(set())
        self._say("")

    def move(self, square: Square, *, as_mine: bool) -> None:
        if self.is_over:
            return
        if square not in self.position.covered:
            self._say(replies.OPEN_ALREADY)
        elif square in self.game.field.flags:
            self._say(replies.MARKED_ALREADY)
        elif square in self._found:
            self._say("You have found that safe square already.")
        else:
            self._judge(square, as_mine=as_mine)

    def hint(self) -> None:
        if self.is_over:
            return
        text, highlights = self._hint(self._hints_given)
        self.pages = [Page(text, highlights | self._signs())]
        self._hints_given += 1
        self.topic = self._pattern
        self.is_clean = False

    def show_me(self) -> None:
        if not self.is_over:
            self._fail()

    @abstractmethod
    def _task(self) -> str:
        """Return what the player still has to do."""

    @abstractmethod
    def _hint(self, hints_before: int) -> Page:
        """Return the next hint."""

    def _answer_proofs(self) -> Sequence[Proof]:
        """Return the proofs of the moves that the player has yet to find."""
        return ()

    def _answer(self) -> list[Page]:
        """Return the pages that show the right answer with its reason."""
        return [replies.right_move(proof, self.position) for proof in self._answer_proofs()]

    def _judge(self, square: Square, *, as_mine: bool) -> None:
        """Answer a move on a covered square: make the move if it is certain, and end the try if it is not."""
        if replies.is_certain(self.prover, square, as_mine=as_mine):
            self._found.add(square)
            self._hints_given = 0
            self._show_marks(self._found & self.prover.odds.mines)
            self._after_right_move(square, replies.praise(as_mine=as_mine))
            return
        disproof = self.prover.lead_up(square) if square in self.prover.moves() else []
        self._fail(replies.why_wrong(self.prover, square, as_mine=as_mine), disproof)

    def _after_right_move(self, square: Square, praise: str) -> None:
        """Reply to a certain move, which has been made."""
        self._say(praise)

    def _signs(self) -> Highlights:
        """Return the highlights that stay on the field while the try goes on."""
        return highlighted(self._found & self.prover.odds.safe, Highlight.SAFE)

    def _say(self, reply: str, numbers: Iterable[Square] = ()) -> None:
        """Show a short reply, which may be empty, above the task. Highlight the numbers that it speaks of."""
        highlights = highlighted(numbers, Highlight.EVIDENCE) | self._signs()
        self.pages = [Page(f"{reply}\n\n{self._task()}".strip(), highlights)]

    def _succeed(self, pages: Sequence[Page], proofs: Sequence[Proof] = ()) -> None:
        self.is_over = True
        self.topic = self._pattern
        self.pages = pages
        self.proof = pages_of(proofs, self.position)

    def _fail(self, verdict: Page | None = None, disproof: Sequence[Proof] = ()) -> None:
        """End the try with the verdict on a wrong move, if any, and then the answer. `disproof` proves the verdict."""
        self.is_over = True
        self.is_clean = False
        first, *later = self._answer()
        self.topic = self._pattern
        opening = "Here is the first part of the answer." if later and self._answer_proofs() else "Here is the answer."
        self.pages = [Page(f"{opening} {first.text}", first.highlights), *later]
        if verdict:
            self.pages = [Page(f"{verdict.text}\n\n{_AFTER_A_WRONG_MOVE}", verdict.highlights), *self.pages]
        disproved = {square for proof in disproof for square in proof.squares}
        further = [proof for proof in self._answer_proofs() if not proof.squares <= disproved]
        self.proof = pages_of([*disproof, *further], self.position)
        self._show_marks(set())  # The reasons speak of the position as it was at the start.

    def _show_marks(self, new_marks: set[Square]) -> None:
        self.game = game_on({**self._diagram, **dict.fromkeys(new_marks, MARKED_MINE)})

"""The coach, which looks at a game and says what to do next and why, and what the odds are.

The coach reasons from the *position*, which is the field as the player sees it. A *mark* is a flag. A *doubt* is a `?`.
A *proof* shows that some squares are safe or are mines. F4 is the key that asks for a hint, and for each further page
of the hint. `verdicts.py` has what the coach says about a move that has been made.
"""

from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Square, squared_distance
from retro_minefield.field.highlights import Highlight, Highlights, Reduced, highlighted
from retro_minefield.field.luck import Luck
from retro_minefield.field.work import Work
from retro_minefield.school.advice import Advice, hardest_proof, one_page, topic_of, where_to_learn
from retro_minefield.school.examples import examples
from retro_minefield.school.guesses import FAIR_GUESS_IS_SAFE, explain_guess, topic_of_guess
from retro_minefield.school.page import Page
from retro_minefield.school.steps import pages_of
from retro_minefield.solver.guessing import choose_guess
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_near
from retro_minefield.solver.proofs import Proof, ProofKind
from retro_minefield.solver.prover import Prover
from retro_minefield.solver.words import counted, percent

_QUICK_FIELD_AREA = 1000
"""The largest field on which, given exact odds, a proof is found too quickly to need a pause."""

_REGION_SIDE = 12
"""Estimated odds are worked out again when the pointer enters another block of this many squares a side."""


class Coach:
    """Gives advice on a game as it stands. Make a new coach after each move.

    `near` is the square that the player is attending to. The coach prefers moves near that square. On a very large
    field, or if the exact odds would take too long, it looks only at the numbers around that square, and its odds are
    then estimates.
    """

    def __init__(self, game: Game, near: Square, luck: Luck = Luck.AS_DEALT) -> None:
        self.game = game
        self._luck = luck
        self._near = near
        self._next_is_first_square = game.next_is_sure_to_be_safe
        """True if nothing is open yet, and the rules promise that the first square is safe."""
        field = game.field
        unopened = game.grid.area - len(field.opened)
        self.position = position_near(near, game.grid, field.tiles, len(field.mines), unopened)
        self.odds = work_out_odds(self.position, near)
        self.hinted = list(field.hinted - field.opened)
        """The covered squares that Minerva's hint has shown to be safe."""

    @property
    def is_fair(self) -> bool:
        """True in a Fair game, where the rule and not the odds decides whether a guess loses."""
        return self._luck is Luck.FAIR

    # Hints

    def hint(self) -> Work[Advice]:
        """Work out what the player should do next: take off a wrong mark, make a certain move, or guess.

        This is a generator, which yields the share done wherever the window should get a turn, and returns the advice.
        """
        if self._next_is_first_square:
            return self._suggest_first_square()

        yield from self._pause_if_slow(1 / 3)
        doubts = self.doubts_in_the_way()
        if doubts and self._marks_are_complete():
            text = "Every mine is marked, but you cannot win while a ? is on the field. Right-click the ? to remove it."
            nearest_first = sorted(doubts, key=lambda square: squared_distance(square, self._near))
            return one_page(text, *nearest_first, highlight=Highlight.POINTED)

        prover = Prover(self.position, self.odds)
        if self._wrong_marks:
            proofs = prover.lead_up(*self._wrong_marks)
            yield from self._pause_if_slow(2 / 3)
            return self._point_out_wrong_mark(proofs)
        if moves := prover.moves():
            proof = prover.easiest(moves, self._near)
            yield from self._pause_if_slow(2 / 3)
            return self._reveal_gradually(proof)
        if self.hinted:
            return self._recall_hint(self.hinted[0])
        if self.position.covered <= self.odds.mines:
            return one_page(f"There is nothing left to find here.{self.note_on_limits()}")
        return (yield from self._suggest_guess())

    def proof_pages(self, proofs: list[Proof]) -> list[Page]:
        """Return the steps of these proofs."""
        return pages_of(proofs, self.position, self._wrong_marks)

    @property
    def _wrong_marks(self) -> set[Square]:
        """The marks that can be proved wrong."""
        return self.position.marks & self.odds.safe

    def _suggest_first_square(self) -> Advice:
        if self._luck.no_guess:
            return one_page("Your first square is never a mine, and it always opens an area. Start wherever you like.")
        text = "Your first square is never a mine. A corner has the best chance to open an area."
        return one_page(text, CORNER, highlight=Highlight.SAFE)

    def _recall_hint(self, square: Square) -> Advice:
        text = "Your hint has shown that this square is safe."
        if square in self.position.marks:
            return one_page(f"{text} So your mark is wrong: remove it.", square, highlight=Highlight.WRONG_MARK)
        return one_page(text, square, highlight=Highlight.SAFE)

    def _pause_if_slow(self, share_done: float) -> Work[None]:
        """Give the window a turn, unless the position is easy enough to finish at once."""
        if self.position.grid.area > _QUICK_FIELD_AREA or not self.odds.exact:
            yield share_done

    def _marks_are_complete(self) -> bool:
        """Return whether there are as many marks as mines, and every mark is provably right."""
        marks = self.position.marks
        return len(marks) == self.position.mines and marks <= self.odds.mines

    def doubts_in_the_way(self) -> set[Square]:
        """Return the squares with a `?`, if the rules are such that a `?` prevents a win."""
        doubts = self.game.field.doubts
        if not doubts or not self.game.rules.won_by_marking:
            return set()
        return {square for square in self.position.covered if square in doubts}

    def _point_out_wrong_mark(self, proofs: list[Proof]) -> Advice:
        """Return a hint that shows a wrong mark at once, and then proves it wrong.

        It quotes no rule, because a player would apply the rule to the marks on the field, and so open a mine.
        """
        mark = min(proofs[-1].safe & self._wrong_marks)
        text = "This square is safe, so your mark is wrong. Remove it with the right button. F4 shows why."
        first_page = Page(text, {mark: Highlight.WRONG_MARK})
        return Advice([first_page, *self.proof_pages(proofs)], topic_of(hardest_proof(proofs)))

    def _reveal_gradually(self, proof: Proof) -> Advice:
        """Return a hint that first says where to look, then gives the pattern's rule, and only then the proof."""
        steps = self.proof_pages([proof])
        if doubted := proof.squares & self.doubts_in_the_way():
            text = "Your ? is in the way. Right-click the ? to remove it, and then make your move."
            steps.append(Page(text, highlighted(doubted, Highlight.POINTED)))
        if proof.kind is ProofKind.ROCK:
            return Advice(steps)

        numbers = [] if proof.kind is ProofKind.MINE_COUNT else proof.numbers
        if not numbers:
            where = "the counter of mines"
        elif len(numbers) == 1:
            where = "this number"
        else:
            where = "these numbers"
        where_to_look = Page(f"Look at {where}. Press F4 for more help.", highlighted(numbers, Highlight.EVIDENCE))
        return Advice([where_to_look, self._rule_page(proof), *steps], topic_of(proof))

    def _rule_page(self, proof: Proof) -> Page:
        """Return the page that gives the rule of a proof, and then the name of its pattern."""
        sentences = [examples()[proof.pattern].rule_for(proof), where_to_learn(proof)]
        if proof.kind is ProofKind.MINE_COUNT:
            undecided = self.position.covered
            highlights: Highlights = {}
        else:
            undecided = {square for clue in proof.clues for square in clue.squares}
            highlights = _highlights_of_rule(proof)
        if unproved_marks := (undecided & self.position.marks) - self.odds.mines:
            sentences.insert(0, "Do not count a mark with bold corners, because it is not proved.")
            highlights |= highlighted(unproved_marks, Highlight.POINTED)
        if Highlight.PART in highlights.values():
            sentences.insert(0, "The dotted squares are shared.")
        return Page(" ".join(sentences), highlights)

    def _suggest_guess(self) -> Work[Advice]:
        """Choose the best guess, and say why it is the best."""
        guess = yield from choose_guess(self.position, self.odds, self._near)
        opening = "Nothing is certain, so you must guess." if self.odds.exact else "I see nothing certain, so guess."
        reason = FAIR_GUESS_IS_SAFE if self.is_fair and self.odds.exact else explain_guess(guess, self.odds)
        text = f"{opening} {reason}"
        if guess.square in self.position.marks or guess.square in self.doubts_in_the_way():
            text += " Remove your mark from the square first."
        text += self.note_on_limits()
        return one_page(text, guess.square, topic=topic_of_guess(guess))

    # Odds

    def odds_text(self, square: Square | None) -> str:
        """Return one line on the chance of a mine on `square`, which is None when the pointer is off the field."""
        if square is None or square not in self.odds.chances:
            return "Odds: point at a covered square"
        if self._next_is_first_square:
            return "Odds: the first square is always safe"
        if square in self.odds.safe:
            return "Odds: certainly safe"
        if square in self.odds.mines:
            return "Odds: certainly a mine"
        chance = percent(self.odds.chances[square])
        if self.odds.exact:
            return f"Chance of a mine: {chance}"
        return f"About {chance}, from the near numbers"

    def note_on_limits(self) -> str:
        """Return a sentence, after a space, that admits what the coach did not look at. Return "" if it saw all."""
        if self.position.unseen is not None:
            return " The field is very large, so I looked only around the pointer."
        if self.odds.left_out:
            return f" To save time, I left out the {counted(self.odds.left_out, 'farthest number')}."
        return ""


class CoachCache:
    """Keeps the last coach, so that showing the odds under a moving pointer does not run the solver every time.

    Exact odds hold until the field changes. Estimates are good only near the square that they were worked out for, so
    they are also renewed when the pointer has moved to another region.
    """

    def __init__(self) -> None:
        self._coach: Coach | None = None
        self._game_state: tuple[int, bool] | None = None
        self._region: tuple[int, int] | None = None

    def coach(self, game: Game, near: Square) -> Coach:
        """Return a coach whose odds hold for this game around the square `near`."""
        column, row = near
        region = (column // _REGION_SIDE, row // _REGION_SIDE)
        game_state = (game.revision, game.next_is_sure_to_be_safe)
        cached = self._coach
        if cached and game_state == self._game_state and (cached.odds.exact or region == self._region):
            return cached
        self._coach = Coach(game, near)
        self._game_state = game_state
        self._region = region
        return self._coach


def _highlights_of_rule(proof: Proof) -> Highlights:
    """Show what a rule speaks of, but not its answer: the numbers, what they still need, and what a pair shares."""
    clues = [clue for clue in proof.clues if clue.at in proof.numbers]
    highlights = highlighted(proof.numbers, Highlight.EVIDENCE)
    if len(clues) > 1:
        highlights |= {clue.at: Reduced(clue.need) for clue in clues if clue.need < clue.number}
    if len(clues) == 2:
        first, second = clues
        highlights |= highlighted(first.squares & second.squares, Highlight.PART)
    return highlights

"""The coach, which looks at a game and says what to do next and why, what the odds are, and what went wrong.

The coach reasons from the *position*, which is the field as the player sees it. Only after a loss does it look at the
hidden mines, to point out the marks that were wrong. A *mark* is a flag. A *doubt* is a `?`.

A *proof* shows that some squares are safe or are mines. Most proofs follow a named *pattern*, such as 1-2-1, that the
course teaches. A *topic* is what F1 opens in the course: a pattern, or one of the four figures of the first lesson.
F4 is the key that asks for a hint, and for each further page of the hint.
"""

from typing import NamedTuple

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Square, squared_distance
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.work import Work
from retro_minefield.school.examples import examples
from retro_minefield.school.figures import figure_like
from retro_minefield.school.guesses import explain_guess, topic_of_guess
from retro_minefield.school.page import Page
from retro_minefield.school.steps import pages_of
from retro_minefield.solver import patterns
from retro_minefield.solver.fair import must_hold_a_mine
from retro_minefield.solver.guessing import choose_guess
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_near
from retro_minefield.solver.proofs import Proof, ProofKind
from retro_minefield.solver.prover import Prover
from retro_minefield.solver.words import capitalised, counted, percent

_QUICK_FIELD_AREA = 1000
"""The largest field on which, given exact odds, a proof is found too quickly to need a pause."""

_REGION_SIDE = 12
"""Estimated odds are worked out again when the pointer enters another block of this many squares a side."""

_UNNAMED_PATTERNS = {
    patterns.ANY_PAIR: "This pair has no name, but the rule for all pairs fits",
    patterns.ANY_CHAIN: "This is a short chain",
}


class Advice(NamedTuple):
    """What the coach says, as pages that the player turns one at a time."""

    pages: list[Page]
    topic: str = ""
    """The pattern or the figure that teaches the point, or "" if no lesson does."""


class Coach:
    """Gives advice on a game as it stands. Make a new coach after each move.

    `near` is the square that the player is attending to. The coach prefers moves near that square. On a very large
    field, or if the exact odds would take too long, it looks only at the numbers around that square, and its odds are
    then estimates.
    """

    def __init__(self, game: Game, near: Square) -> None:
        self._game = game
        self._near = near
        self._next_is_first_square = game.next_is_sure_to_be_safe
        """True if nothing is open yet, and the rules promise that the first square is safe."""
        field = game.field
        unopened = game.grid.area - len(field.opened)
        self.position = position_near(near, game.grid, field.tiles, len(field.mines), unopened)
        self.odds = work_out_odds(self.position, near)
        self._hinted = list(field.hinted - field.opened)
        """The covered squares that Minerva's hint has shown to be safe."""

    # Hints

    def hint(self) -> Work[Advice]:
        """Work out what the player should do next: take off a wrong mark, make a certain move, or guess.

        This is a generator, which yields the share done wherever the window should get a turn, and returns the advice.
        """
        if self._next_is_first_square:
            text = "The first square is never a mine. A corner is the likeliest to be blank, and open an area."
            return _one_page(text, CORNER, highlight=Highlight.SAFE)

        yield from self._pause_if_slow(1 / 3)
        doubts = self._doubts_in_the_way()
        if doubts and self._marks_are_complete():
            text = "Every mine is marked, but you cannot win while a ? remains. The right button clears it."
            nearest_first = sorted(doubts, key=lambda square: squared_distance(square, self._near))
            return _one_page(text, *nearest_first, highlight=Highlight.SAFE)

        prover = Prover(self.position, self.odds)
        if wrong_marks := self.position.marks & self.odds.safe:
            proofs = prover.lead_up(*wrong_marks)
            opening = "A mark is wrong. "
        elif moves := prover.moves():
            proofs = [prover.easiest(moves, self._near)]
            opening = ""
        elif self._hinted:
            return _one_page("The hint has shown that this square is safe.", self._hinted[0], highlight=Highlight.SAFE)
        elif self.position.covered <= self.odds.mines:
            return _one_page(f"There is nothing left to work out here.{self._note_on_limits()}")
        else:
            return (yield from self._suggest_guess())

        yield from self._pause_if_slow(2 / 3)
        return self._reveal_gradually(opening, proofs)

    def _pause_if_slow(self, share_done: float) -> Work[None]:
        """Give the window a turn, unless the position is easy enough to finish at once."""
        if self.position.grid.area > _QUICK_FIELD_AREA or not self.odds.exact:
            yield share_done

    def _marks_are_complete(self) -> bool:
        """Return whether there are as many marks as mines, and every mark is provably right."""
        marks = self.position.marks
        return len(marks) == self.position.mines and marks <= self.odds.mines

    def _doubts_in_the_way(self) -> set[Square]:
        """Return the squares with a `?`, if the rules are such that a `?` prevents a win."""
        doubts = self._game.field.doubts
        if not doubts or not self._game.rules.won_by_marking:
            return set()
        return {square for square in self.position.covered if square in doubts}

    def _reveal_gradually(self, opening: str, proofs: list[Proof]) -> Advice:
        """Return a hint that first says where to look, then names the pattern, and only then gives the proof."""
        proof = hardest_proof(proofs)
        steps = pages_of(proofs, self.position)
        if doubted := proof.squares & self._doubts_in_the_way():
            if doubted <= proof.safe:
                remedy = "so take that off"
            else:
                remedy = "and you cannot win while one remains, so change that"
            steps.append(Page(f"Your ? is in the way, {remedy} with the right button.", steps[-1].highlights))
        if proof.kind is ProofKind.ROCK:
            return Advice(steps)

        numbers = [] if proof.kind is ProofKind.MINE_COUNT else proof.numbers
        evidence = dict.fromkeys(numbers, Highlight.EVIDENCE)
        if not evidence:
            where = "the count of mines"
        elif len(evidence) == 1:
            where = "this number"
        else:
            where = "these numbers"
        rule = examples()[proof.pattern].rule
        where_to_look = Page(f"{opening}Look at {where}. F4 says more.", evidence)
        which_pattern = Page(f"{_name_pattern(proof)} {rule} F4 proves it.", evidence)
        return Advice([where_to_look, which_pattern, *steps], _topic_of(proof))

    def _suggest_guess(self) -> Work[Advice]:
        """Choose the best guess, and say why it is the best."""
        guess = yield from choose_guess(self.position, self.odds, self._near)
        opening = "Nothing is certain, so you must guess." if self.odds.exact else "I see nothing certain. Try this."
        text = f"{opening} {explain_guess(guess, self.odds)}"
        if guess.square in self.position.marks or guess.square in self._doubts_in_the_way():
            text += " Take your mark off it first."
        text += self._note_on_limits()
        return _one_page(text, guess.square, topic=topic_of_guess(guess))

    # Judging a move

    def post_mortem(self, last: Entry) -> Advice:
        """Explain why a lost game was lost. `last` is the entry in the game's record that ended the game."""
        fatal = self._game.fatal
        if fatal is None:
            return _one_page("No square was to blame: the time ran out.")
        if self._was_doomed_chord(last):
            text = "The numbers show that your marks could not all be right, so that chord had to hit a mine."
            judgement = _one_page(text, *self._opened_by_chord(last), highlight=Highlight.WRONG)
        else:
            judgement = self.judge(fatal)
        return Advice([*self._blame_wrong_marks(fatal, last), *judgement.pages], judgement.topic)

    def judge(self, square: Square) -> Advice:
        """Say whether opening `square`, which was not certainly safe, was a mistake or a guess that had to be made."""
        risk = f"where the chance of a mine was {self._chance_text(square)}"
        if proofs := Prover(self.position, self.odds).overlooked(square):
            return self._explain_mistake(square, proofs, risk)
        if self._hinted:
            text = f"That was a needless guess, {risk}. The hint had shown that the ticked square was safe."
            return Advice([Page(text, {self._hinted[0]: Highlight.SAFE, square: Highlight.GUESS})])
        if not self.odds.exact:
            text = f"That was a guess, {risk}, and I see no safe square near it.{self._note_on_limits()}"
            return _one_page(text, square)

        lowest_chance = min(self.odds.chances.values())
        if self.odds.chances[square] != lowest_chance:
            comparison = f"The safest square had {percent(lowest_chance)}."
        elif square == self._game.fatal:
            comparison = "No square was safer: bad luck."
        else:
            comparison = "No square was safer."
        return _one_page(f"That was a forced guess, {risk}. {comparison}", square, topic=patterns.GUESSING)

    def _was_doomed_chord(self, last: Entry) -> bool:
        """Return whether a chord was sure to hit a mine, although no single square shows that it was a mistake."""
        if last.action is not Action.OPEN_AROUND or self.odds.safe or self._game.fatal in self.odds.mines:
            return False
        return must_hold_a_mine(self._opened_by_chord(last), self.position, self.odds)

    def _opened_by_chord(self, chord: Entry) -> list[Square]:
        unmarked = self.position.covered - self.position.marks - self._doubts_in_the_way()
        return [square for square in self._game.grid.neighbours(chord.square) if square in unmarked]

    def _explain_mistake(self, square: Square, proofs: list[Proof], risk: str) -> Advice:
        """Return a verdict on opening a provable mine or guessing without need, followed by the overlooked proofs."""
        if square in self.odds.mines:
            verdict = "That mine could be proved."
            highlights = {square: Highlight.WRONG}
        else:
            safe = proofs[-1].safe
            ticked = "The ticked square was" if len(safe) == 1 else "The ticked squares were"
            verdict = f"That was a needless guess, {risk}. {ticked} safe."
            highlights = dict.fromkeys(sorted(safe), Highlight.SAFE) | {square: Highlight.GUESS}
        hardest = hardest_proof(proofs)
        first_page = Page(f"{verdict} {_name_pattern(hardest)}", highlights)
        return Advice([first_page, *pages_of(proofs, self.position)], _topic_of(hardest))

    def _blame_wrong_marks(self, fatal: Square, last: Entry) -> list[Page]:
        """Return a page on the wrong marks that made a number beside the fatal square seem to have all its mines.

        The list is empty if no marks misled the player.
        """
        neighbours = self._game.grid.neighbours
        was_chord = last.action is Action.OPEN_AROUND
        suspects = [last.square] if was_chord else neighbours(fatal)
        for suspect in suspects:
            number = self.position.numbers.get(suspect)
            marks = self.position.marks.intersection(neighbours(suspect))
            wrong_marks = sorted(mark for mark in marks if mark not in self._game.field.mines)
            if number is not None and wrong_marks and len(marks) >= number:
                highlights = dict.fromkeys([*wrong_marks, fatal], Highlight.WRONG) | {suspect: Highlight.EVIDENCE}
                return [Page(_wrong_marks_text(len(wrong_marks), number, was_chord=was_chord), highlights)]
        return []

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
            return f"Odds of a mine: {chance}"
        return f"About {chance}, by nearby numbers only"

    def _chance_text(self, square: Square) -> str:
        chance = percent(self.odds.chances[square])
        return chance if self.odds.exact else f"an estimated {chance}"

    def _note_on_limits(self) -> str:
        """Return a sentence, after a space, that admits what the coach did not look at. Return "" if it saw all."""
        if self.position.unseen is not None:
            return " The field is so large that I looked only around the pointer."
        if self.odds.left_out:
            return f" To keep the work down, I left out the {counted(self.odds.left_out, 'farthest number')}."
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


def hardest_proof(proofs: list[Proof]) -> Proof:
    """Return the proof of the hardest kind. If several are equally hard, return the last of them."""
    return max(reversed(proofs), key=lambda proof: proof.kind)


def _one_page(text: str, *squares: Square, highlight: Highlight = Highlight.GUESS, topic: str = "") -> Advice:
    """Return advice of a single page, on which all the `squares` have the same highlight."""
    return Advice([Page(text, dict.fromkeys(squares, highlight))], topic)


def _topic_of(proof: Proof) -> str:
    """Return the figure or the pattern that teaches a proof. No lesson is needed to see that a rock is safe."""
    if proof.kind is ProofKind.ROCK:
        return ""
    if proof.kind is ProofKind.ONE_NUMBER:
        return figure_like(proof.clues[0]).name
    return proof.pattern


def _name_pattern(proof: Proof) -> str:
    """Return a sentence that names the pattern of a proof, and says where to learn it."""
    if proof.kind is ProofKind.ROCK:
        return "It is a rock."
    if proof.kind is ProofKind.ONE_NUMBER:
        return f"The pattern is {proof.pattern}; F1 shows it in {_topic_of(proof)} of the first lesson."
    introduction = _UNNAMED_PATTERNS.get(proof.pattern, f"The pattern is {proof.pattern}")
    return f"{introduction} (F1 teaches it)."


def _wrong_marks_text(count: int, number: int, *, was_chord: bool) -> str:
    """Say that `count` wrong marks made a `number` look satisfied. A chord opens all the squares around a number."""
    marks_were = "A mark was" if count == 1 else f"{capitalised(counted(count, 'mark'))} were"
    result = "Opening around it hit one." if was_chord else "The square that you opened was one."
    return f"{marks_were} wrong, as the field now shows, so this {number} seemed to have all its mines. {result}"

"""The coach: what to do next and why, the odds, and what went wrong."""

from typing import NamedTuple

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Square, distance
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.work import Work
from retro_minefield.school.course import examples
from retro_minefield.school.figures import figure_like
from retro_minefield.school.guesses import topic_of_guess, why
from retro_minefield.school.steps import Page, pages_of
from retro_minefield.solver import patterns
from retro_minefield.solver.guessing import choose_guess
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_near
from retro_minefield.solver.proofs import Kind, Proof
from retro_minefield.solver.prover import Prover
from retro_minefield.solver.words import capitalised, counted, percent

_POINTER_STEP, _QUICK_SQUARES = 12, 1000
_NAMES = {
    patterns.ANY_PAIR: "This pair has no name, but the rule for all pairs fits",
    patterns.ANY_CHAIN: "This is a short chain",
}


class Advice(NamedTuple):
    pages: list[Page]
    topic: str = ""
    """The pattern or the figure that teaches it."""


def advice(text: str, *squares: Square, look: Highlight = Highlight.GUESS, topic: str = "") -> Advice:
    return Advice([Page(text, dict.fromkeys(squares, look))], topic)


def topic_of(proof: Proof) -> str:
    if proof.kind is Kind.ONE_NUMBER:
        return figure_like(proof.clues[0]).name
    return "" if proof.kind is Kind.ROCK else proof.pattern


def _named(proof: Proof) -> str:
    if proof.kind is Kind.ROCK:
        return "It is a rock."
    if proof.kind is Kind.ONE_NUMBER:
        return f"The pattern is {proof.pattern}; F1 shows it in {topic_of(proof)} of the first lesson."
    return f"{_NAMES.get(proof.pattern, f'The pattern is {proof.pattern}')} (F1 teaches it)."


def hardest(proofs: list[Proof]) -> Proof:
    """Of equally hard ones, the last."""
    return max(reversed(proofs), key=lambda proof: proof.kind)


class Coach:
    """Looks at a game as it stands."""

    def __init__(self, game: Game, near: Square) -> None:
        self._game, self._near = game, near
        self._first_is_safe = game.next_is_sure_to_be_safe
        field = game.field
        self.position = position_near(
            near, game.grid, field.tiles, len(field.mines), game.grid.area - len(field.opened)
        )
        self.odds = work_out_odds(self.position, near)

    def hint(self) -> Work[Advice]:
        """Gently: first where to look, then which pattern it is, and only then the proof."""
        if self._first_is_safe:
            text = "The first square is never a mine. A corner is the likeliest to be blank, and open an area."
            return advice(text, CORNER, look=Highlight.SAFE)
        yield from self._pause(1 / 3)
        prover, position, doubts = Prover(self.position, self.odds), self.position, self._doubts_in_the_way()
        if doubts and len(position.marks & self.odds.mines) == position.mines == len(position.marks):
            text = "Every mine is marked, but you cannot win while a ? remains. The right button clears it."
            return advice(text, *sorted(doubts, key=lambda square: distance(square, self._near)), look=Highlight.SAFE)
        wrong = position.marks & self.odds.safe
        if moves := wrong or prover.moves():
            proofs = prover.lead_up(*wrong) if wrong else [prover.easiest(moves, self._near)]
            yield from self._pause(2 / 3)
            return self._gently("A mark is wrong. " * bool(wrong), proofs)
        if position.covered <= self.odds.mines:
            return advice(f"There is nothing left to work out here.{self._left_out()}")
        return (yield from self._guess())

    def post_mortem(self, last: Entry) -> Advice:
        fatal = self._game.fatal
        if fatal is None:
            return advice("No square was to blame: the time ran out.")
        pages, topic = self.judge(fatal)
        return Advice([*self._wrong_marks(fatal, last), *pages], topic)

    def overlooked(self, square: Square) -> list[Proof]:
        """By one who opened a square that was not certainly safe: the way to its mine, or else to a safe square."""
        prover = Prover(self.position, self.odds)
        if square in self.odds.mines:
            return prover.lead_up(square)
        return prover.lead_up(*self.odds.safe) if self.odds.safe else []

    def judge(self, square: Square) -> Advice:
        gamble = f"where the chance of a mine was {self._chance(square)}"
        if proofs := self.overlooked(square):
            if square in self.odds.mines:
                verdict, shown = "That mine could be proved.", {square: Highlight.WRONG}
            else:
                ticked = "The ticked square was" if len(proofs[-1].safe) == 1 else "The ticked squares were"
                verdict = f"That was a needless guess, {gamble}. {ticked} safe."
                shown = dict.fromkeys(sorted(proofs[-1].safe), Highlight.SAFE) | {square: Highlight.GUESS}
            first = Page(f"{verdict} {_named(hardest(proofs))}", shown)
            return Advice([first, *pages_of(proofs, self.position)], topic_of(hardest(proofs)))
        if not self.odds.exact:
            return advice(f"That was a guess, {gamble}, and I see no safe square near it.{self._left_out()}", square)
        safest = min(self.odds.chances.values())
        luck = ": bad luck" * (square == self._game.fatal)
        verdict_text = (
            f"No square was safer{luck}."
            if self.odds.chances[square] == safest
            else f"The safest square had {percent(safest)}."
        )
        return advice(f"That was a forced guess, {gamble}. {verdict_text}", square, topic=patterns.GUESSING)

    def odds_text(self, square: Square | None) -> str:
        chance = self.odds.chances.get(square) if square else None
        if chance is None:
            return "Odds: point at a covered square"
        if self._first_is_safe:
            return "Odds: the first square is always safe"
        if square in self.odds.safe:
            return "Odds: certainly safe"
        if square in self.odds.mines:
            return "Odds: certainly a mine"
        return (
            f"Odds of a mine: {percent(chance)}"
            if self.odds.exact
            else f"About {percent(chance)}, by nearby numbers only"
        )

    def _pause(self, share_done: float) -> Work[None]:
        if self.position.grid.area > _QUICK_SQUARES or not self.odds.exact:
            yield share_done

    def _gently(self, opening: str, proofs: list[Proof]) -> Advice:
        steps, proof = pages_of(proofs, self.position), hardest(proofs)
        if shut := proof.squares & self._doubts_in_the_way():
            change = (
                "so take that off" if shut <= proof.safe else "and you cannot win while one remains, so change that"
            )
            steps.append(Page(f"Your ? is in the way, {change} with the right button.", steps[-1].highlights))
        if proof.kind is Kind.ROCK:
            return Advice(steps)
        numbers = dict.fromkeys(proof.numbers if proof.kind is not Kind.MINE_COUNT else (), Highlight.EVIDENCE)
        where = "the count of mines" if not numbers else "this number" if len(numbers) == 1 else "these numbers"
        look, name = (f"{opening}Look at {where}. F4 says more.", f"{_named(proof)} {examples()[proof.pattern].rule}")
        return Advice([Page(look, numbers), Page(f"{name} F4 proves it.", numbers), *steps], topic_of(proof))

    def _guess(self) -> Work[Advice]:
        guess = yield from choose_guess(self.position, self.odds, self._near)
        certain = "Nothing is certain, so you must guess." if self.odds.exact else "I see nothing certain. Try this."
        marked = " Take your mark off it first." * (guess.square in self.position.marks | self._doubts_in_the_way())
        text = f"{certain} {why(guess, self.odds)}{marked}{self._left_out()}"
        return advice(text, guess.square, topic=topic_of_guess(guess))

    def _doubts_in_the_way(self) -> set[Square]:
        doubts = self._game.field.doubts
        return (
            {square for square in self.position.covered if square in doubts}
            if doubts and self._game.rules.won_by_marking
            else set()
        )

    def _wrong_marks(self, fatal: Square, last: Entry) -> list[Page]:
        """Those that made a number beside the fatal square look as if it had all its mines."""
        position, around = self.position, self._game.grid.neighbours
        by_chord = last.action is Action.OPEN_AROUND
        for at in [last.square] if by_chord else around(fatal):
            marks = position.marks.intersection(around(at))
            wrong = sorted(mark for mark in marks if mark not in self._game.field.mines)
            if wrong and len(marks) >= position.numbers.get(at, len(marks) + 1):
                marks_were = "A mark was" if len(wrong) == 1 else f"{capitalised(counted(len(wrong), 'mark'))} were"
                text = (
                    f"{marks_were} wrong, as the field now shows, so this {position.numbers[at]} seemed to have all its"
                )
                text += (
                    " mines. Opening around it hit one." if by_chord else " mines. The square that you opened was one."
                )
                shown = dict.fromkeys([*wrong, fatal], Highlight.WRONG) | {at: Highlight.EVIDENCE}
                return [Page(text, shown)]
        return []

    def _chance(self, square: Square) -> str:
        figure = percent(self.odds.chances[square])
        return figure if self.odds.exact else f"an estimated {figure}"

    def _left_out(self) -> str:
        if self.position.unseen is not None:
            return " The field is so large that I looked only around the pointer."
        if self.odds.left_out:
            return f" To keep the work down, I left out the {counted(self.odds.left_out, 'farthest number')}."
        return ""


class OddsWatch:
    """Works the odds out again when the field changes, and estimates also when the pointer has moved far."""

    def __init__(self) -> None:
        self._last: tuple[object, Coach] | None = None

    def coach(self, game: Game, near: Square) -> Coach:
        state = (game.revision, game.next_is_sure_to_be_safe)
        place = (state, near[0] // _POINTER_STEP, near[1] // _POINTER_STEP)
        if self._last is None or self._last[0] not in (state, place):
            coach = Coach(game, near)
            self._last = (state if coach.odds.exact else place, coach)
        return self._last[1]

"""The coach: what to do next and why, the odds, and what went wrong."""

from collections.abc import Callable
from typing import NamedTuple

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.solver.guessing import best_guess
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_near
from retro_minefield.solver.proofs import Proof, Prover
from retro_minefield.solver.reasons import counted, percent, reason

Remark = Callable[[Proof], str]
"""Adds a game's own words to a proof."""
_POINTER_STEP = 12


def no_remark(proof: Proof) -> str:
    return ""


class Advice(NamedTuple):
    text: str
    highlights: Highlights


class Coach:
    """Looks at a game as it stands."""

    def __init__(self, game: Game, near: Square, remark: Remark = no_remark) -> None:
        self._game, self._near, self._remark = game, near, remark
        self._first_is_safe = game.next_is_sure_to_be_safe
        field = game.field
        self.position = position_near(
            near, game.grid, field.tiles, len(field.mines), game.grid.area - len(field.opened)
        )
        self.odds = work_out_odds(self.position, near)

    def explain(self) -> Advice:
        if self._first_is_safe:
            text = "The first square is never a mine. A corner is the likeliest to be blank, and open an area."
            return Advice(text, {CORNER: Highlight.SAFE})
        prover = Prover(self.position, self.odds)
        if wrong := self.position.marks & self.odds.safe:
            return self._proven("A mark is wrong: that square is safe. ", prover.easiest(wrong, self._near), prover)
        if moves := prover.moves():
            return self._proven("", prover.easiest(moves, self._near), prover)
        if self.position.covered <= self.odds.mines:
            return Advice(f"There is nothing left to work out here.{self._left_out()}", {})
        square = best_guess(self.position, self.odds, self._near)
        certain = "Nothing is certain, so you must guess." if self.odds.exact else "I see nothing certain here."
        safest = f"No square is safer than this one. Its chance of a mine is {self._chance(square)}."
        text = f"{certain} {safest}{self._left_out()}"
        return Advice(text, {square: Highlight.GUESS})

    def post_mortem(self, last: Entry) -> Advice:
        if self._game.fatal is None:
            return Advice("No square was to blame: the time ran out.", {})
        text, highlights = self._judge(self._game.fatal)
        by_superclick = last.action is Action.OPEN_AROUND
        return Advice("A SuperClick trusted a wrong flag. " * by_superclick + text, highlights)

    def _judge(self, fatal: Square) -> Advice:
        prover = Prover(self.position, self.odds)
        if fatal in self.odds.mines:
            return self._proven("That mine could be proved. ", prover.prove(fatal), prover)
        gamble, guessed = f"where the chance of a mine was {self._chance(fatal)}", {fatal: Highlight.GUESS}
        if self.odds.safe:
            opening = f"That was a needless guess, {gamble}. The ticked square was safe. "
            text, highlights = self._proven(opening, prover.easiest(self.odds.safe, fatal), prover)
            return Advice(text, highlights | guessed)
        if not self.odds.exact:
            return Advice(f"That was a guess, {gamble}, and I see no safe square near it.{self._left_out()}", guessed)
        safest = min(self.odds.chances.values())
        verdict = (
            "No square was safer: bad luck."
            if self.odds.chances[fatal] == safest
            else f"The safest square had {percent(safest)}."
        )
        return Advice(f"That was a forced guess, {gamble}. {verdict}", guessed)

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

    def _proven(self, opening: str, proof: Proof, prover: Prover) -> Advice:
        return Advice(f"{opening}{reason(proof, prover)}{self._remark(proof)}", proof.highlights())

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

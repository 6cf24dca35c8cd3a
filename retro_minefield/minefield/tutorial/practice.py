"""Trying a figure under the real rules, where only a move that the numbers prove is let through."""

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.minefield.tutorial.figures import Figure
from retro_minefield.screen.buttons import Click
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from retro_minefield.solver.proofs import Prover
from retro_minefield.solver.reasons import reason

INVITATION = "Your turn. Mark every mine with the right button. The left button opens a safe square."
LONGEST_REPLY = (
    "No, that square is safe. The upper 2 must have at least two mines in the two squares that it shares with the"
    " lower 2. That is all that the lower 2 still needs, so its other covered squares are safe."
)
"""The window keeps room for this much."""


class Practice:
    def __init__(self, figure: Figure) -> None:
        self.game = figure.game()
        self.text = INVITATION
        self.highlights: Highlights = {}

    def click(self, click: Click, square: Square | None) -> None:
        if square and not self.game.over:
            (self._mark if click is Click.MARK else self._open)(square)

    def _open(self, square: Square) -> None:
        if self.game.can_open(square) and self._allows(square, as_mine=False):
            self.game.apply(Entry(0, Action.OPEN, square))
            self._praise("Right, that square was safe.")

    def _mark(self, square: Square) -> None:
        if square in self.game.field.opened:
            return
        if square in self.game.field.flags:
            self.text, self.highlights = "That mark is right, so leave it there.", {}
        elif self._allows(square, as_mine=True):
            self.game.apply(Entry(0, Action.MARK, square))
            self._praise("Right, that is a mine.")

    def _praise(self, words: str) -> None:
        self.highlights = {}
        self.text = "Solved! Every mine is marked, and that wins a game." if self.game.over else f"{words} Go on."

    def _allows(self, square: Square, *, as_mine: bool) -> bool:
        position = position_of(self.game.grid, self.game.field.tiles, mines=None)
        prover = Prover(position, work_out_odds(position))
        if square not in prover.moves():
            self.text = (
                "That would be a guess: no number proves anything about that square yet. Find one that is certain."
            )
            self.highlights = {square: Highlight.GUESS}
            return False
        proof = prover.prove(square)
        if proof.mined != as_mine:
            self.text = f"No, that {'is a mine' if proof.mined else 'square is safe'}. {reason(proof, prover)}"
            self.highlights = proof.highlights()
        return proof.mined == as_mine

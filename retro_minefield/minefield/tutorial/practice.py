"""Trying a figure under the real rules, where only a move that the numbers prove is let through."""

from retro_minefield.field.grid import Square
from retro_minefield.field.spots import Spot, Spots
from retro_minefield.minefield.tutorial.figures import Figure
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
        self.spots: Spots = {}

    def reveal(self, square: Square) -> None:
        if self._allows(square, as_mine=False):
            self.game.reveal(square, 0)
            self._praise("Right, that square was safe.")

    def mark(self, square: Square) -> None:
        if self.game.over or square in self.game.field.opened:
            return
        if square in self.game.field.flags:
            self.text, self.spots = "That mark is right, so leave it there.", {}
        elif self._allows(square, as_mine=True):
            self.game.mark(square, 0)
            self._praise("Right, that is a mine.")

    def _praise(self, words: str) -> None:
        self.spots = {}
        self.text = "Solved! Every mine is marked, and that wins a game." if self.game.over else f"{words} Go on."

    def _allows(self, square: Square, *, as_mine: bool) -> bool:
        position = position_of(self.game.grid, self.game.field.tiles, mines=None)
        prover = Prover(position, work_out_odds(position))
        if square not in prover.moves():
            self.text = (
                "That would be a guess: no number proves anything about that square yet. Find one that is certain."
            )
            self.spots = {square: Spot.GUESS}
            return False
        proof = prover.prove(square)
        if proof.mined != as_mine:
            self.text = f"No, that {'is a mine' if proof.mined else 'square is safe'}. {reason(proof, prover)}"
            self.spots = proof.spots()
        return proof.mined == as_mine

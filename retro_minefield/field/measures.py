"""How well a game was played, in the figures that players compare.

They rest on a board's 3BV, which is the fewest clicks that open all its safe squares.
"""

from typing import NamedTuple

from retro_minefield.field.clock import SECOND
from retro_minefield.field.game import Game
from retro_minefield.field.threebv import MAX_3BV_SQUARES, three_bv


class Measures(NamedTuple):
    """The statistics of one game, whether it is finished or not."""

    milliseconds: int
    """The time played, including the penalties for hints."""
    clicks: int
    bbbv: int | None
    """The board's 3BV, or None if the field is too large to count it."""
    solved: int
    """The part of the 3BV that the player has done. A win counts as all of it."""

    @property
    def rate(self) -> float | None:
        """The 3BV solved per second, or None if it cannot be worked out."""
        if not self.bbbv or not self.milliseconds:
            return None
        return self.solved * SECOND / self.milliseconds

    @property
    def estimated_time(self) -> int | None:
        """The milliseconds that the whole board would take at this rate, or None if there is no rate to go by."""
        if not (self.bbbv and self.solved and self.milliseconds):
            return None
        return self.milliseconds * self.bbbv // self.solved

    @property
    def efficiency(self) -> float | None:
        """The 3BV solved per click, which players call IOE, or None if it cannot be worked out."""
        if not self.bbbv or not self.clicks:
            return None
        return self.solved / self.clicks


def measures_of(game: Game) -> Measures:
    """Return the statistics of a game as it stands."""
    milliseconds = game.time + game.penalty
    if game.grid.area > MAX_3BV_SQUARES:
        return Measures(milliseconds, game.clicks, bbbv=None, solved=0)
    total = three_bv(game.field.mines)
    remaining = 0 if game.won else three_bv(game.field.mines, game.field.opened)
    return Measures(milliseconds, game.clicks, bbbv=total, solved=total - remaining)


def two_places(figure: float | None) -> str:
    """Format a figure with two decimal places, or as a dash if there is none."""
    return "-" if figure is None else f"{figure:.2f}"

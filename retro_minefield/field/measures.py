"""How well a game was played, in the figures that players compare."""

from typing import NamedTuple

from retro_minefield.field.clock import SECOND
from retro_minefield.field.game import Game
from retro_minefield.field.threebv import MOST_SQUARES, three_bv


class Measures(NamedTuple):
    milliseconds: int
    clicks: int
    bbbv: int | None
    """3BV, unless the field is too large to count it."""
    solved: int
    """How much of that is done. A win counts all of it."""

    @property
    def rate(self) -> float | None:
        """3BV a second."""
        return self.solved * SECOND / self.milliseconds if self.bbbv and self.milliseconds else None

    @property
    def efficiency(self) -> float | None:
        """IOE: 3BV a click."""
        return self.solved / self.clicks if self.bbbv and self.clicks else None


def measures_of(game: Game) -> Measures:
    milliseconds, field = game.time + game.penalty, game.field
    if game.grid.area > MOST_SQUARES:
        return Measures(milliseconds, game.clicks, None, 0)
    bbbv = three_bv(field.mines)
    return Measures(milliseconds, game.clicks, bbbv, bbbv if game.won else bbbv - three_bv(field.mines, field.opened))


def two_places(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:.2f}"

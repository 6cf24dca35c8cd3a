from random import Random

from retro_minefield.field.chance import scatter
from retro_minefield.field.grid import Grid
from retro_minefield.field.squareset import SquareSet


class Dealer:
    """Where a game's fields come from: chance, a seed, or one board again and again."""

    def __init__(self, seed: int | None = None, board: SquareSet | None = None, *, no_guess: bool = False) -> None:
        self.rng = Random(seed)
        self.board = board
        self.no_guess = no_guess
        self._seeded = seed is not None

    @property
    def by_chance(self) -> bool:
        """Whether the player cannot know the field beforehand."""
        return not self._seeded and self.board is None

    def deal(self, grid: Grid, mines: int, *, blank_corner: bool = False) -> SquareSet:
        if self.board is not None:
            return self.board
        return scatter(grid, mines, self.rng, avoiding=grid.corner_area() if blank_corner else [])

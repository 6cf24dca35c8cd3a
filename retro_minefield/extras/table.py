from typing import Protocol, TypeVar

from retro_minefield.field.dealer import Dealer
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.squareset import SquareSet

G = TypeVar("G", bound=Game)


class Table(Protocol[G]):
    """What a game offers to the Extras."""

    now: int
    dealer: Dealer

    @property
    def game(self) -> G: ...

    def pointed_square(self) -> Square:
        """The one nearest to the pointer."""

    def game_on(self, mines: SquareSet) -> G:
        """With its corner open."""

    def begin(self, game: G) -> None: ...

    def new_game(self) -> None: ...

    def tell(self, text: str) -> None: ...

"""What a field shows. Each game draws that with its own tiles."""

from typing import NamedTuple

from retro_minefield.field.game import Game
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.highlights import Highlights
from retro_minefield.field.rules import Chord
from retro_minefield.screen.buttons import Buttons, Click
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgets.fieldinput import ClickCommand, FieldInput
from retro_minefield.solver.odds import Odds


class Sight(NamedTuple):
    game: Game
    highlights: Highlights = {}  # noqa: RUF012
    odds: Odds | None = None
    time: int = 0
    revealing: bool = True
    """Whether the end of the game shows what lay hidden."""
    paused: bool = False

    def tiles(self, x: int, rows: range) -> list[int]:
        return self.game.tiles(x, rows) if self.revealing else self.game.field.tiles(x, rows)

    def tile(self, square: Square) -> int:
        x, y = square
        return self.tiles(x, range(y, y + 1))[0]


class FieldView(FieldInput):
    def __init__(
        self, sight: Sight, tile: Size, shown: Grid | None, buttons: Buttons, click: ClickCommand | None
    ) -> None:
        super().__init__(tile, sight.game.grid, shown, buttons, click)
        self.sight = sight

    @property
    def sunk(self) -> list[Square]:
        """The squares that letting go would open."""
        game, square = self.sight.game, self.aimed_at
        if square is None or self.mouse_buttons.aiming is not Click.OPEN:
            return []
        if square in game.field.opened and game.rules.chords is not Chord.NOTHING:
            return game.chord_reach(square)
        return [square] if game.can_open(square) else []

"""The field as a gadget."""

from collections.abc import Callable
from functools import partial

from retro_minefield.extras.shading import odds_sign
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.spots import Spot, Spots
from retro_minefield.minefield.rules import MinefieldGame
from retro_minefield.minefield.tiles import Tileset
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, MouseButton
from retro_minefield.screen.geometry import Point, margins
from retro_minefield.screen.widgets.layout import Padded
from retro_minefield.screen.widgets.tilegrid import TileGrid
from retro_minefield.solver.odds import Odds

SquareCommand = Callable[[Square], None]


class FieldView(TileGrid):
    """The left button sinks a square and reveals it on release. The right button marks at once.

    Without commands it is only a picture.
    """

    buttons = (MouseButton.LEFT, MouseButton.RIGHT)

    def __init__(
        self,
        tiles: Tileset,
        game: MinefieldGame,
        shown: Grid | None = None,
        reveal: SquareCommand | None = None,
        mark: SquareCommand | None = None,
    ) -> None:
        super().__init__(tiles.size, game.grid, shown)
        self.tiles, self.game = tiles, game
        self._reveal, self._mark = reveal, mark
        self.enabled = reveal is not None
        self.spots: Spots = {}
        self.odds: Odds | None = None
        self._aim: Point | None = None

    @property
    def sunk(self) -> Square | None:
        square = self.cell_at(self._aim)
        return square if square and self.game.can_reveal(square) else None

    def press(self, event: ButtonDown, now: int) -> None:
        if event.button is MouseButton.LEFT:
            self._aim = event.point
        else:
            self.mark_at(event.point)

    def mark_at(self, point: Point | None) -> None:
        if self.enabled and self._mark and (square := self.cell_at(point)):
            self._mark(square)

    def drag(self, point: Point) -> None:
        if self._aim:
            self._aim = point

    def release(self, point: Point, now: int) -> None:
        self.drag(point)
        square, self._aim = self.sunk, None
        if self._reveal and square:
            self._reveal(square)

    def cancel(self) -> None:
        self._aim = None

    def paint(self, canvas: Canvas) -> None:
        canvas.tiles(self.box.origin, self.tile, map(self._column, self.columns))
        for square in filter(self.shows, self.spots):
            self.paint_cell(canvas, square, self.tiles.spotted(self.game.tile(square), self.spots[square]))
        if sunk := self.sunk:
            self.paint_cell(canvas, sunk, self.tiles.sunk)

    def _column(self, x: int) -> list[bytes]:
        tiles = self.game.tiles(x, self.rows)
        column = [self.tiles.pixels[tile] for tile in tiles]
        if self.odds:
            for index, y in enumerate(self.rows):
                if tiles[index] == Tile.COVERED and (sign := odds_sign(self.odds, (x, y))):
                    column[index] = (
                        self.tiles.spotted(Tile.COVERED, sign) if isinstance(sign, Spot) else self.tiles.shaded(sign)
                    )
        return column


def framed(view: FieldView) -> Padded:
    side, top = view.tiles.edge
    return Padded(view, margins(side, top), partial(view.tiles.look.recess_box, side=side, top=top), stretches=False)

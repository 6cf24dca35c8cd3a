"""The field as a gadget."""

from functools import partial

from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.app.shading import Sign
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.minefield.tiles import MinefieldTiles
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import margins
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.screen.widgets.layout import Padded


class MinefieldView(FieldView):
    space_click = Click.MARK

    def __init__(
        self, tiles: MinefieldTiles, sight: FieldViewState, shown: Grid | None = None, click: ClickCommand | None = None
    ) -> None:
        super().__init__(sight, tiles.size, shown, click)
        self.tiles = tiles

    def paint(self, canvas: Canvas) -> None:
        self.paint_squares(canvas)
        for square, highlight in self.state.highlights.items():
            if self.shows(square):
                self.paint_cell(canvas, square, self.tiles.highlighted(self.state.tile(square), highlight))
        for square in filter(self.shows, self.sunk):
            self.paint_cell(canvas, square, self.tiles.sunk)
        if point := self.replayed_pointer:
            canvas.stamp(self.tiles.replay_pointer, point)

    def column_pixels(self, x: int) -> list[bytes]:
        tiles = self.state.tiles(x, self.rows)
        column = [self.tiles.pixels[tile] for tile in tiles]
        if self.state.odds:
            for index, y in enumerate(self.rows):
                if tiles[index] == Tile.COVERED and (sign := self.odds_sign((x, y))):
                    column[index] = self.tile_with_sign((x, y), Tile.COVERED, sign)
        return column

    def tile_with_sign(self, square: Square, tile: int, sign: Sign) -> bytes:
        return self.tiles.highlighted(tile, sign) if isinstance(sign, Highlight) else self.tiles.shaded(sign)


def framed(view: MinefieldView) -> Padded:
    side, top = view.tiles.edge
    return Padded(view, margins(side, top), partial(view.tiles.look.recess_box, side=side, top=top), stretches=False)

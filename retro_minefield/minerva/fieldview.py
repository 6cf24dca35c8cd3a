"""The field on the screen."""

from typing import Protocol

from retro_minefield.extras.shading import odds_sign
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Square
from retro_minefield.field.spots import Spot, Spots
from retro_minefield.minerva.gui import style
from retro_minefield.minerva.gui.cursor import Cursor
from retro_minefield.minerva.gui.desktop import ROOM
from retro_minefield.minerva.rules import MinervaGame
from retro_minefield.minerva.settings import Settings
from retro_minefield.minerva.tiles import LARGE_SIDE, SMALL_SIDE, ground_at, tileset
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.events import ButtonDown, MouseButton
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.widgets.tilegrid import TileGrid
from retro_minefield.solver.odds import Odds

_FRAME = 7
_SPOT_PENS = {
    Spot.EVIDENCE: style.YELLOW,
    Spot.SAFE: style.LIGHT_GREEN,
    Spot.MINE: style.LIGHT_RED,
    Spot.GUESS: style.LIGHT_MAGENTA,
}


class Player(Protocol):
    def step(self, square: Square) -> None: ...

    def mark(self, square: Square) -> None: ...

    def sinking(self, held: Square | None) -> list[Square]:
        """The squares that are down, given the one under a held step button."""


class FieldView(TileGrid):
    """Both buttons act on release. The left one stands for the step button, whichever hand is used."""

    buttons = (MouseButton.LEFT, MouseButton.RIGHT)

    def __init__(self, game: MinervaGame, settings: Settings, cursor: Cursor, player: Player) -> None:
        large = Size(*(count * LARGE_SIDE for count in game.grid)).fits(ROOM.inset(_FRAME, _FRAME).size)
        self.tiles = tileset(settings.exterior, LARGE_SIDE if large else SMALL_SIDE, settings.values_3d)
        super().__init__(self.tiles.size, game.grid)
        self.game, self._cursor, self._player = game, cursor, player
        self._grounds = [[ground_at((x, y)) for y in self.rows] for x in self.columns]
        self.spots: Spots = {}
        self.odds: Odds | None = None
        self._held: MouseButton | None = None
        self.place(ROOM.centred(self.size))

    @property
    def sunk(self) -> list[Square]:
        return self._player.sinking(self.cell_at(self._cursor.point) if self._held is MouseButton.LEFT else None)

    def aim(self, square: Square) -> Point:
        """Where the cursor stands on a square without hiding its number."""
        box = self.box_of(square)
        return Point(box.x + box.width * 2 // 3, box.y + box.height * 2 // 3)

    def press(self, event: ButtonDown, now: int) -> None:
        self._held = event.button

    def release(self, point: Point, now: int) -> None:
        button, self._held = self._held, None
        if square := self.cell_at(point):
            (self._player.step if button is MouseButton.LEFT else self._player.mark)(square)

    def cancel(self) -> None:
        self._held = None

    def paint(self, canvas: Canvas) -> None:
        self.tiles.paint_backdrop(canvas, ROOM)
        style.floating(canvas, self.box.inset(-_FRAME, -_FRAME), 2)
        style.sunken(canvas, self.box.inset(-2, -2), depth=2)
        canvas.tiles(self.box.origin, self.tile, map(self._column, self.columns))
        if self.game.paused:
            self._paint_pause_sign(canvas)
            return
        for square in self.sunk:
            self.paint_cell(canvas, square, self.tiles.pixels(0, ground_at(square), False))
        for square, spot in self.spots.items():
            tile = self.game.tile(square)
            self.paint_cell(canvas, square, self.tiles.signed(tile, ground_at(square), spot))
            if spot is not Spot.EVIDENCE or tile != Tile.COVERED:
                _ring(canvas, self.box_of(square).inset(-1, -1), _SPOT_PENS[spot])
        if self.game.fatal and self.game.revealing:
            _ring(canvas, self.box_of(self.game.fatal).inset(-3, -3), style.YELLOW)
        if self.enabled and self._cursor.steered and (aimed_at := self.cell_at(self._cursor.point)):
            _ring(canvas, self.box_of(aimed_at), style.WHITE)

    def _column(self, x: int) -> list[bytes]:
        pixels, rocks = self.tiles.pixels, self.game.field.rocks.column(x)
        tiles = [Tile.COVERED] * len(self.rows) if self.game.paused else self.game.tiles(x, self.rows)
        grounds = self._grounds[x]
        column = [pixels(tile, grounds[y], rocks >> y & 1) for y, tile in enumerate(tiles)]
        if self.odds:
            for y, tile in enumerate(tiles):
                if tile == Tile.COVERED and (sign := odds_sign(self.odds, (x, y))):
                    column[y] = self.tiles.signed(tile, grounds[y], sign)
        return column

    def _paint_pause_sign(self, canvas: Canvas) -> None:
        sign = self.box.centred(Size(200, 64))
        style.floating(canvas, sign, 2)
        canvas.text_centred(style.font(), "P A U S E", sign.moved(0, -10), style.BLUE)
        canvas.text_centred(style.font(), "Step here to go on", sign.moved(0, 12), style.BLACK)


def _ring(canvas: Canvas, box: Box, pen: int) -> None:
    canvas.outline(box.inset(-1, -1), style.BLACK)
    canvas.outline(box, pen, 2, 2)

"""The field on the screen."""

from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.minerva.gui import style
from retro_minefield.minerva.gui.cursor import Cursor
from retro_minefield.minerva.gui.desktop import ROOM
from retro_minefield.minerva.play import Play
from retro_minefield.minerva.settings import Settings
from retro_minefield.minerva.tiles import LARGE_SIDE, SMALL_SIDE, ground_at, tileset
from retro_minefield.screen.buttons import Buttons
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.shell.fieldview import FieldView, Sight
from retro_minefield.shell.shading import odds_sign

_FRAME = 7
_HIGHLIGHT_PENS = {
    Highlight.EVIDENCE: style.YELLOW,
    Highlight.SAFE: style.LIGHT_GREEN,
    Highlight.MINE: style.LIGHT_RED,
    Highlight.GUESS: style.LIGHT_MAGENTA,
}


class MinervaView(FieldView):
    """The left button stands for the step button, whichever hand is used."""

    def __init__(self, sight: Sight, settings: Settings, cursor: Cursor, play: Play) -> None:
        large = Size(*(count * LARGE_SIDE for count in sight.game.grid)).fits(ROOM.inset(_FRAME, _FRAME).size)
        self.tiles = tileset(settings.exterior, LARGE_SIDE if large else SMALL_SIDE, settings.values_3d)
        super().__init__(sight, self.tiles.size, None, Buttons(marks_on_press=False), play.click)
        self._cursor, self._play = cursor, play
        self._grounds = [[ground_at((x, y)) for y in self.rows] for x in self.columns]
        self.place(ROOM.centred(self.size))

    @property
    def sunk(self) -> list[Square]:
        return super().sunk if self.aimed_at and not self._play.search else self._play.bouncing

    def aim(self, square: Square) -> Point:
        """Where the cursor stands on a square without hiding its number."""
        box = self.box_of(square)
        return Point(box.x + box.width * 2 // 3, box.y + box.height * 2 // 3)

    def paint(self, canvas: Canvas) -> None:
        self.tiles.paint_backdrop(canvas, ROOM)
        style.floating(canvas, self.box.inset(-_FRAME, -_FRAME), 2)
        style.sunken(canvas, self.box.inset(-2, -2), depth=2)
        canvas.tiles(self.box.origin, self.tile, map(self._column, self.columns))
        if self.sight.paused:
            self._paint_pause_sign(canvas)
            return
        for square in self.sunk:
            self.paint_cell(canvas, square, self.tiles.pixels(0, ground_at(square), False))
        for square, highlight in self.sight.highlights.items():
            tile = self.sight.tile(square)
            self.paint_cell(canvas, square, self.tiles.signed(tile, ground_at(square), highlight))
            if highlight is not Highlight.EVIDENCE or tile != Tile.COVERED:
                _ring(canvas, self.box_of(square).inset(-1, -1), _HIGHLIGHT_PENS[highlight])
        if self.sight.game.fatal and self.sight.revealing:
            _ring(canvas, self.box_of(self.sight.game.fatal).inset(-3, -3), style.YELLOW)
        if self.enabled and self._cursor.steered and (aimed_at := self.cell_at(self._cursor.point)):
            _ring(canvas, self.box_of(aimed_at), style.WHITE)

    def _column(self, x: int) -> list[bytes]:
        pixels, rocks = self.tiles.pixels, self.sight.game.field.rocks.column(x)
        tiles = [Tile.COVERED] * len(self.rows) if self.sight.paused else self.sight.tiles(x, self.rows)
        grounds = self._grounds[x]
        column = [pixels(tile, grounds[y], rocks >> y & 1) for y, tile in enumerate(tiles)]
        if self.sight.odds:
            for y, tile in enumerate(tiles):
                if tile == Tile.COVERED and (sign := odds_sign(self.sight.odds, (x, y))):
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

"""The field on the screen."""

from functools import lru_cache

from PIL import Image

from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.app.shading import Sign
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.desktop import ROOM
from retro_minefield.minerva.play import MinervaPlay
from retro_minefield.minerva.settings import Settings
from retro_minefield.minerva.tiles import LARGE_SIDE, SMALL_SIDE, MinervaTiles, ground_at, tileset
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.cursor import Cursor
from retro_minefield.screen.geometry import Box, Size, margins
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.screen.widgets.layout import Padded

_FRAME = 7
_HIGHLIGHT_PENS = {
    Highlight.EVIDENCE: style.LIGHT_CYAN,
    Highlight.SAFE: style.LIGHT_GREEN,
    Highlight.MINE: style.LIGHT_RED,
    Highlight.GUESS: style.LIGHT_MAGENTA,
    Highlight.WRONG: style.LIGHT_RED,
}


class SquaresView(FieldView):
    """The left button stands for the step button, whichever hand is used."""

    space_click = Click.OPEN

    def __init__(
        self, sight: FieldViewState, tiles: MinervaTiles, shown: Grid | None, cursor: Cursor, click: ClickCommand
    ) -> None:
        super().__init__(sight, tiles.size, shown, click)
        self.tiles, self._cursor = tiles, cursor

    def paint(self, canvas: Canvas) -> None:
        self.paint_squares(canvas)
        if self.state.paused:
            return
        for square in filter(self.shows, self.sunk):
            self.paint_cell(canvas, square, self.tiles.pixels(0, ground_at(square), False))
        shown = {square: highlight for square, highlight in self.state.highlights.items() if self.shows(square)}
        for square, highlight in shown.items():
            self.paint_cell(canvas, square, self.tile_with_sign(square, self.state.tile(square), highlight))
        for square, highlight in shown.items():
            if highlight in _HIGHLIGHT_PENS:
                _ring(canvas, self.box_of(square).inset(-1, -1), _HIGHLIGHT_PENS[highlight])
        if self.state.game.fatal and self.state.revealing and self.shows(self.state.game.fatal):
            _ring(canvas, self.box_of(self.state.game.fatal).inset(-3, -3), style.YELLOW)
        if self.enabled and self._cursor.steered and (aimed_at := self.cell_at(self._cursor.point)):
            _ring(canvas, self.box_of(aimed_at), style.WHITE)
        if point := self.replayed_pointer:
            style.paint_cursor(canvas, point, pen=style.YELLOW)

    def column_pixels(self, x: int) -> list[bytes]:
        sight, rows, pixels = self.state, self.rows, self.tiles.pixels
        tiles = [Tile.COVERED] * len(rows) if sight.paused else sight.tiles(x, rows)
        rocks, column = sight.game.field.rocks.column(x), []
        for y, tile in zip(rows, tiles, strict=True):
            sign = tile == Tile.COVERED and sight.odds and self.odds_sign((x, y))
            column.append(
                self.tile_with_sign((x, y), tile, sign) if sign else pixels(tile, ground_at((x, y)), rocks >> y & 1)
            )
        return column

    def tile_with_sign(self, square: Square, tile: int, sign: Sign) -> bytes:
        return self.tiles.signed(tile, ground_at(square), sign)


def diagram(settings: Settings, cursor: Cursor, sight: FieldViewState, click: ClickCommand) -> tuple[FieldView, Widget]:
    view = SquaresView(sight, tileset(settings.exterior, LARGE_SIDE, settings.values_3d), None, cursor, click)
    return view, Padded(
        view, margins(4, 4), lambda canvas, box: style.paint_sunken(canvas, box, style.BLACK, 2), stretches=False
    )


class MinervaView(SquaresView):
    """The field of the game, with all that surrounds it."""

    def __init__(self, sight: FieldViewState, settings: Settings, cursor: Cursor, play: MinervaPlay) -> None:
        grid, room = sight.game.grid, ROOM.inset(_FRAME, _FRAME).size
        side = LARGE_SIDE if Size(*(count * LARGE_SIDE for count in grid)).fits(room) else SMALL_SIDE
        shown = Grid(min(grid.columns, room.width // side), min(grid.rows, room.height // side))
        super().__init__(sight, tileset(settings.exterior, side, settings.values_3d), shown, cursor, play.click)
        self._play = play
        self.place(ROOM.centred(self.size))

    @property
    def frame(self) -> Box:
        return self.box.inset(-_FRAME, -_FRAME)

    @property
    def sunk(self) -> list[Square]:
        return super().sunk if self.aimed_at and not self._play.search else self._play.bouncing

    def paint(self, canvas: Canvas) -> None:
        canvas.image.paste(_surround(self.tiles, self.box))
        self._paint_scroll_marks(canvas)
        super().paint(canvas)
        if self.state.paused:
            self._paint_pause_sign(canvas)

    def _paint_scroll_marks(self, canvas: Canvas) -> None:
        """On the frame, to show which part of a larger field is in view."""
        box, across, down = self.box, self.across, self.down
        if across.maximum:
            start, length = (box.width * part // (across.maximum + across.page) for part in (across.value, across.page))
            canvas.fill(Box(box.x + start, box.bottom + 2, length, 4), style.RED)
        if down.maximum:
            start, length = (box.height * part // (down.maximum + down.page) for part in (down.value, down.page))
            canvas.fill(Box(box.right + 2, box.y + start, 4, length), style.RED)

    def _paint_pause_sign(self, canvas: Canvas) -> None:
        sign = self.box.centred(Size(200, 64))
        style.paint_floating(canvas, sign, 2)
        canvas.text_centred(style.font(), "P A U S E", sign.moved(0, -10), style.BLUE)
        canvas.text_centred(style.font(), "Step here to go on", sign.moved(0, 12), style.BLACK)


@lru_cache(maxsize=2)
def _surround(tiles: MinervaTiles, field: Box) -> Image.Image:
    canvas = Canvas(style.SCREEN)
    tiles.paint_backdrop(canvas, ROOM)
    style.paint_floating(canvas, field.inset(-_FRAME, -_FRAME), 2)
    style.paint_sunken(canvas, field.inset(-2, -2), depth=2)
    return canvas.image


def _ring(canvas: Canvas, box: Box, pen: int) -> None:
    canvas.outline(box.inset(-1, -1), style.BLACK)
    canvas.outline(box, pen, 2, 2)

"""Draws a field in Minerva's style, both in the game and in the small diagrams of the lessons.

A `FieldViewState` says what to show. The base class, `FieldView`, scrolls, handles the mouse, and remembers which
columns need drawing again. This module supplies the pixels of the squares, and paints what lies over and around them.

A *highlight* is the way in which the coach, a lesson or a replay points at a square. A *sign* is anything that is drawn
over a square's own picture: a highlight, or the chance of a mine. A *pen* is an index in the palette.
"""

from functools import lru_cache

from PIL import Image

from retro_minefield.app.fieldview import FieldView, FieldViewState, squares_that_fit
from retro_minefield.app.shading import Sign
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Grid, Square
from retro_minefield.field.highlights import Highlight, kind_of
from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.desktop import ROOM
from retro_minefield.minerva.play import MinervaPlay
from retro_minefield.minerva.settings import Settings
from retro_minefield.minerva.tiles import BLANK, LARGE_SIDE, SMALL_SIDE, MinervaTiles, ground_at, tileset
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.cursor import Cursor
from retro_minefield.screen.geometry import Box, Size, margins
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.screen.widgets.layout import Padded
from retro_minefield.screen.widgets.slider import BoundedValue

# These measurements are in pixels.
_FRAME_WIDTH = 7
_DIAGRAM_FRAME_WIDTH = 4
_BEVEL_DEPTH = 2
_RING_WIDTH = 2
_FATAL_RING_WIDTH = 4
_SCROLL_MARK_WIDTH = 4
_PAUSE_SIGN_SIZE = Size(200, 64)

_RING_PENS = {
    Highlight.EVIDENCE: style.LIGHT_CYAN,
    Highlight.SAFE: style.LIGHT_GREEN,
    Highlight.MINE: style.LIGHT_RED,
    Highlight.GUESS: style.LIGHT_MAGENTA,
    Highlight.CHOSEN: style.YELLOW,
    Highlight.WRONG_MARK: style.YELLOW,
    Highlight.OPENED_MINE: style.LIGHT_RED,
}
"""The colour of the ring around a highlighted square. The other highlights have no ring."""


class SquaresView(FieldView):
    """The squares of a field, with no frame around them.

    In the events that it gets, the left button always means the button that opens a square. For a left-handed player
    the buttons have been swapped already.
    """

    space_click = Click.OPEN

    def __init__(
        self, state: FieldViewState, tiles: MinervaTiles, shown: Grid | None, cursor: Cursor, click: ClickCommand | None
    ) -> None:
        """`shown` is how many squares are in view, or None for all."""
        super().__init__(state, tiles.size, shown, click)
        self.tiles = tiles
        self._cursor = cursor

    def paint(self, canvas: Canvas) -> None:
        self.paint_squares(canvas)
        if self.state.paused:
            return
        self._paint_pressed_squares(canvas)
        self._paint_highlights(canvas)
        self._ring_fatal_mine(canvas)
        self._ring_square_under_cursor(canvas)
        if pointer := self.replayed_pointer:
            style.paint_cursor(canvas, pointer, pen=style.YELLOW)

    def column_pixels(self, x: int) -> list[bytes]:
        """Return the pixels of each square of this column that is in view. A pause covers every square."""
        state = self.state
        rows = self.rows
        plain_pixels = self.tiles.pixels
        tiles = [Tile.COVERED] * len(rows) if state.paused else state.tiles(x, rows)
        rock_bits = state.game.field.rocks.column(x)  # Bit y is set if row y has a rock.
        column = []
        for y, tile in zip(rows, tiles, strict=True):
            square = (x, y)
            sign = self.odds_sign(square) if tile == Tile.COVERED and state.odds else None
            if sign:
                column.append(self.tile_with_sign(square, tile, sign))
            else:
                has_rock = (rock_bits >> y) & 1
                column.append(plain_pixels(tile, ground_at(square), has_rock))
        return column

    def tile_with_sign(self, square: Square, tile: int, sign: Sign) -> bytes:
        return self.tiles.pixels_with_sign(tile, ground_at(square), sign)

    def _paint_pressed_squares(self, canvas: Canvas) -> None:
        """Paint the squares that are pressed down, which look like open blank squares."""
        for square in self.sunk:
            if self.shows(square):
                self.paint_cell(canvas, square, self.tiles.pixels(BLANK, ground_at(square), False))

    def _paint_highlights(self, canvas: Canvas) -> None:
        signs = {square: self.state.sign(square) for square in self.state.highlights if self.shows(square)}
        for square, sign in signs.items():
            self.paint_cell(canvas, square, self.tile_with_sign(square, self.state.tile(square), sign))
        # A ring reaches over the neighbouring squares, so the rings come after all the squares.
        for square, sign in signs.items():
            if pen := _RING_PENS.get(kind_of(sign)):
                _paint_ring(canvas, self.box_of(square).inset(-1, -1), pen)
        self.paint_counts(canvas, self.tiles.tag_style)

    def _ring_fatal_mine(self, canvas: Canvas) -> None:
        fatal = self.state.game.fatal
        if fatal and self.state.revealing and self.shows(fatal):
            around = self.box_of(fatal).inset(-_FATAL_RING_WIDTH, -_FATAL_RING_WIDTH)
            _paint_ring(canvas, around, style.YELLOW, _FATAL_RING_WIDTH)

    def _ring_square_under_cursor(self, canvas: Canvas) -> None:
        """Show which square the cursor is on, if the game has moved the cursor or it is apart from the real pointer."""
        if not (self.enabled and self._cursor.steered):
            return
        if square := self.cell_at(self._cursor.point):
            _paint_ring(canvas, self.box_of(square), style.WHITE)


def diagram(
    settings: Settings, cursor: Cursor, state: FieldViewState, click: ClickCommand | None, room: Size | None
) -> tuple[FieldView, Widget]:
    """Make a field for a lesson, as `App.diagram` describes it. Return the view, and the view inside its frame."""
    side = SMALL_SIDE if room else LARGE_SIDE
    frame_margins = margins(_DIAGRAM_FRAME_WIDTH, _DIAGRAM_FRAME_WIDTH)
    shown = None
    if room:
        shown = squares_that_fit(state.game.grid, Size(side, side), Box(0, 0, *room).within(frame_margins).size)
    view = SquaresView(state, tileset(settings.exterior, side, settings.values_3d), shown, cursor, click)
    return view, Padded(view, frame_margins, _paint_diagram_frame, stretches=False)


class MinervaView(SquaresView):
    """The field of the game, with its frame and the backdrop, in the middle of the room under the bars.

    It has large squares if the whole field fits that way, and otherwise small squares. If the field still does not fit,
    the view scrolls.
    """

    def __init__(self, state: FieldViewState, settings: Settings, cursor: Cursor, play: MinervaPlay) -> None:
        grid = state.game.grid
        room = ROOM.inset(_FRAME_WIDTH, _FRAME_WIDTH).size
        size_with_large_squares = Size(grid.columns * LARGE_SIDE, grid.rows * LARGE_SIDE)
        side = LARGE_SIDE if size_with_large_squares.fits(room) else SMALL_SIDE
        shown = squares_that_fit(grid, Size(side, side), room)
        super().__init__(state, tileset(settings.exterior, side, settings.values_3d), shown, cursor, play.click)
        self._play = play
        self.place(ROOM.centred(self.size))

    @property
    def frame(self) -> Box:
        """The box of the squares together with their frame."""
        return self.box.inset(-_FRAME_WIDTH, -_FRAME_WIDTH)

    @property
    def sunk(self) -> list[Square]:
        """The squares that look pressed: by a mouse button, or else for a moment after a refused SuperClick.

        While the hint searches for a safe square, clicks are ignored, and so a button presses nothing.
        """
        if self.aimed_at and not self._play.search:
            return super().sunk
        return self._play.bouncing

    def paint(self, canvas: Canvas) -> None:
        canvas.image.paste(_background(self.tiles, self.box))
        self._paint_scroll_marks(canvas)
        super().paint(canvas)
        if self.state.paused:
            self._paint_pause_sign(canvas)

    def _paint_scroll_marks(self, canvas: Canvas) -> None:
        """Paint red bars on the frame, which show what part of a larger field is in view."""
        box = self.box
        if self.across.maximum:
            start, length = _scroll_mark(self.across, box.width)
            canvas.fill(Box(box.x + start, box.bottom + _BEVEL_DEPTH, length, _SCROLL_MARK_WIDTH), style.RED)
        if self.down.maximum:
            start, length = _scroll_mark(self.down, box.height)
            canvas.fill(Box(box.right + _BEVEL_DEPTH, box.y + start, _SCROLL_MARK_WIDTH, length), style.RED)

    def _paint_pause_sign(self, canvas: Canvas) -> None:
        box = self.box.centred(_PAUSE_SIGN_SIZE)
        style.paint_floating(canvas, box, _BEVEL_DEPTH)
        canvas.text_centred(style.font(), "P A U S E", box.moved(0, -10), style.BLUE)
        canvas.text_centred(style.font(), "Step here to go on", box.moved(0, 12), style.BLACK)


def _scroll_mark(scroll: BoundedValue, edge_length: int) -> tuple[int, int]:
    """Return the start and the length, in pixels along an edge, of the bar that stands for the squares in view."""
    all_squares = scroll.maximum + scroll.page
    start = edge_length * scroll.value // all_squares
    length = edge_length * scroll.page // all_squares
    return start, length


@lru_cache(maxsize=2)
def _background(tiles: MinervaTiles, field: Box) -> Image.Image:
    """Return a picture of the whole screen that has only the backdrop and an empty frame for the field."""
    canvas = Canvas(style.SCREEN)
    tiles.paint_backdrop(canvas, ROOM)
    style.paint_floating(canvas, field.inset(-_FRAME_WIDTH, -_FRAME_WIDTH), _BEVEL_DEPTH)
    style.paint_sunken(canvas, field.inset(-_BEVEL_DEPTH, -_BEVEL_DEPTH), depth=_BEVEL_DEPTH)
    return canvas.image


def _paint_diagram_frame(canvas: Canvas, box: Box) -> None:
    style.paint_sunken(canvas, box, style.BLACK, _BEVEL_DEPTH)


def _paint_ring(canvas: Canvas, box: Box, pen: int, width: int = _RING_WIDTH) -> None:
    """Paint a coloured border inside the box, and a black line around it so that it shows on any ground."""
    canvas.outline(box.inset(-1, -1), style.BLACK)
    canvas.outline(box, pen, width, width)

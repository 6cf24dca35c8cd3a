"""The widget that draws a field with Minefield's pictures of squares.

A *tile* is what a square shows: its number, or a `Tile` such as a covered square or a mine. A *sign* is what help adds
to a square: a highlight from the coach, or the chance of a mine.
"""

from functools import partial

from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.app.shading import Chance, Sign
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Grid, Square
from retro_minefield.looks.amiga.look import ACCENT, TEXT
from retro_minefield.minefield.selfdestruction import blast_picture, ran_out_of_time, steps_since_ignition
from retro_minefield.minefield.tiles import MinefieldTiles
from retro_minefield.screen.buttons import Click
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Size, margins
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.screen.widgets.layout import Padded

_PAUSE_WORD = "PAUSED"
_PAUSE_SIGN_PADDING = Size(24, 8)


class MinefieldView(FieldView):
    """A field in the Amiga's style. The base class handles scrolling and clicks, and asks this class for pixels.

    `shown` is how many squares are in view, or None for all. Without `click` the view is only a picture.
    """

    space_click = Click.MARK

    def __init__(
        self,
        tiles: MinefieldTiles,
        state: FieldViewState,
        shown: Grid | None = None,
        click: ClickCommand | None = None,
    ) -> None:
        super().__init__(state, tiles.size, shown, click)
        self.tiles = tiles
        self.keyboard_square: Square | None = None
        """The square that the arrow keys have moved to, which gets a frame. It is None while the mouse is in use."""
        self.blast_step: int | None = None
        """The step of the `SelfDestruction` to show, while the mines are going off."""

    def paint(self, canvas: Canvas) -> None:
        """Paint the squares, and over them the highlights, the squares being pressed, rings, and a replay's pointer."""
        self.paint_squares(canvas)
        if self.state.paused:
            self._paint_pause_sign(canvas)
            return
        if self.blast_step is not None and self._shows_craters:
            self._paint_blasts(canvas, self.blast_step)
        for square in self.state.highlights:
            if self.shows(square):
                pixels = self.tiles.highlighted(self.state.tile(square), self.state.sign(square))
                self.paint_cell(canvas, square, pixels)
        self.paint_counts(canvas, self.tiles.tag_style)
        for square in self.sunk:
            if self.shows(square):
                self.paint_cell(canvas, square, self.tiles.sunk)
        fatal = self.state.game.fatal
        if fatal and self.state.revealing and self.shows(fatal):
            self._paint_ring(canvas, fatal, outer_pen=self.tiles.pens.fatal, inner_pen=self.tiles.look.light)
        if self.keyboard_square and self.enabled and not self.state.game.over:
            self._paint_ring(canvas, self.keyboard_square, outer_pen=TEXT, inner_pen=TEXT)
        pointer = self.replayed_pointer
        if pointer:
            canvas.stamp(self.tiles.replay_pointer, pointer)

    @property
    def sunk(self) -> list[Square]:
        """During a pause no square sinks, because that would show which squares are covered."""
        return [] if self.state.paused else super().sunk

    @property
    def _shows_craters(self) -> bool:
        return self.state.revealing and ran_out_of_time(self.state.game)

    def _paint_blasts(self, canvas: Canvas, step: int) -> None:
        """Paint the mines that are still whole over their craters, and then the mines that are going off."""
        blasts = []
        for column, x in enumerate(self.columns):
            age = steps_since_ignition(step, column, len(self.columns))
            picture = blast_picture(age)
            for y, tile in zip(self.rows, self.state.tiles(x, self.rows), strict=True):
                if tile == Tile.MINE and age < 0:
                    self.paint_cell(canvas, (x, y), self.tiles.pixels[Tile.MINE])
                # After a loss, only a mark that is on a mine still shows as a flag.
                if tile in (Tile.MINE, Tile.FLAG) and picture:
                    blasts.append((self.tiles.blast(picture), self.box_of((x, y))))
        with canvas.clipped_to(self.box) as clipped:
            for blast, box in blasts:
                clipped.stamp_centred(blast, box)

    def _paint_pause_sign(self, canvas: Canvas) -> None:
        """Paint a sign in the middle of the field, unless the field is too small for it."""
        look = self.tiles.look
        padding = margins(*self.tiles.squares.zoomed(_PAUSE_SIGN_PADDING))
        sign = self.box.centred(padding.around(look.font.size(_PAUSE_WORD)))
        if sign.size.fits(self.size):
            canvas.fill(sign, ACCENT)
            look.raise_box(canvas, sign, *self.tiles.edge)
            canvas.text_centred(look.font, _PAUSE_WORD, sign, look.dark)

    def _paint_ring(self, canvas: Canvas, square: Square, *, outer_pen: int, inner_pen: int) -> None:
        """Paint two lines around a square: the outer line on the neighbours' edges, and the inner on its own."""
        side, top = self.tiles.edge
        box = self.box_of(square)
        canvas.outline(box.inset(-side, -top), outer_pen, side, top)
        canvas.outline(box, inner_pen, side, top)

    def column_pixels(self, x: int) -> list[bytes]:
        """Return the pixels of each visible square of column `x`, with the odds on covered squares if they are on."""
        if self.state.paused:
            return [self.tiles.pixels[Tile.COVERED]] * len(self.rows)
        column_tiles = self.state.tiles(x, self.rows)
        mine = self.tiles.crater if self._shows_craters else self.tiles.pixels[Tile.MINE]
        pixels = [mine if tile == Tile.MINE else self.tiles.pixels[tile] for tile in column_tiles]
        if not self.state.odds:
            return pixels
        for index, y in enumerate(self.rows):
            if column_tiles[index] != Tile.COVERED:
                continue
            sign = self.odds_sign((x, y))
            if sign:
                pixels[index] = self.tile_with_sign((x, y), Tile.COVERED, sign)
        return pixels

    def tile_with_sign(self, square: Square, tile: int, sign: Sign) -> bytes:
        """Return the pixels of a tile that bears a sign. In this game they do not depend on the square's position."""
        if isinstance(sign, Chance):
            return self.tiles.with_chance(sign)
        return self.tiles.highlighted(tile, sign)


def framed(view: MinefieldView) -> Padded:
    """Return the view inside a recessed frame."""
    side, top = view.tiles.edge
    paint_frame = partial(view.tiles.look.recess_box, side=side, top=top)
    return Padded(view, margins(side, top), paint_frame, stretches=False)

"""Drawing Minefield's squares and faces, at each size of square.

A *tile* is what a square shows, as an integer: 0 to 8 for an opened square's number, or a member of `Tile`. A *pen* is
an index into the screen's palette. A finished square is `bytes`, with a pen for each pixel, row by row.

Sizes are written in pixels of the Hi-res screen mode, and are *zoomed* for the modes that have smaller pixels.
"""

from collections.abc import Sequence
from enum import Enum
from functools import cache, lru_cache

from PIL import Image

from retro_minefield.app.counttags import TagStyle
from retro_minefield.app.shading import (
    GROUP_PATTERNS,
    IMAGINED,
    SYMBOL_NAMES,
    Chance,
    paint_corners,
    paint_dashes,
    reduction,
    small_figure,
)
from retro_minefield.field.field import Tile
from retro_minefield.field.highlights import Highlight, Reduced
from retro_minefield.looks.amiga.look import ACCENT, BACKGROUND, TEXT, Look
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.minefield.squarepens import eight_colours, four_colours
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Point, Size
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite
from retro_minefield.screen.text import ScreenFont

GAME_FONT = "Minefield-11"
"""The name of the built-in font for squares and counters."""

_SQUARE_SIZE = Size(22, 11)
_NARROW_SQUARE_SIZE = Size(20, 11)
_RAISED_TILES = (Tile.COVERED, Tile.FLAG, Tile.DOUBT)
_MARK_CHARACTERS: dict[int, str] = {Tile.FLAG: "X", Tile.DOUBT: "?"}
_PICTURE_NAMES: dict[int, str] = {Tile.MINE: "mine", Tile.WRONG_FLAG: "wrong"}
_MISTAKE_TILES = {Highlight.WRONG_MARK: Tile.WRONG_FLAG, Highlight.OPENED_MINE: Tile.FATAL}
"""A mistake looks as it would after a lost game."""
_HIGHEST_NUMBER = 8
_TILE_COUNT = Tile.WRONG_FLAG + 1
_MASK_ON = 255


class Face(Enum):
    """An expression of the face on the button that starts a new game. The value names its picture."""

    SMILING = "smiling"
    PRESSED = "pressed"
    GLUM = "glum"
    SUNGLASSES = "sunglasses"


class MinefieldTiles:
    """The pictures of all squares, for one Workbench look, one font and one size.

    `squares` is the screen mode that the squares are sized for. `magnification` enlarges the finished squares further,
    for lessons. `coloured` squares use eight colours. The plain squares are drawn at once, and the others on first use.
    """

    def __init__(
        self,
        look: Look,
        font: ScreenFont,
        squares: ScreenMode,
        magnification: int = 1,
        *,
        narrow: bool = False,
        coloured: bool = False,
    ) -> None:
        self.look = look
        self.font = font
        self.squares = squares
        self.coloured = coloured
        self.pens = eight_colours(look) if coloured else four_colours(look)
        self._drawing_size = squares.zoomed(_NARROW_SQUARE_SIZE if narrow else _SQUARE_SIZE)
        self.size = Size(self._drawing_size.width * magnification, self._drawing_size.height * magnification)
        """The size of a finished square."""
        self.edge = Point(2 * squares.zoom_x, squares.zoom_y)
        """The thickness of a bevel: `x` at the sides, and `y` at the top and the bottom."""
        self.tag_style = TagStyle(look.dark, look.light, squares.zoom_x * magnification, squares.zoom_y * magnification)

        # These caches belong to the instance, so that they are freed with it.
        self.lettering = cache(self._render_lettering)
        self.highlighted = cache(self._render_highlighted)
        self.with_chance = cache(self._render_chance)
        self.blast = cache(self._render_blast)

        self.pixels = [self._to_pixels(self.draw(tile)) for tile in range(_TILE_COUNT)]
        """The finished square for each tile, indexed by the tile."""
        self.sunk = self._render_sunk()
        """The finished square for a covered square that is being pressed."""
        self.crater = self._render_crater()
        """The finished square for a mine that has gone off."""

    def magnified(self, times: int) -> "MinefieldTiles":
        return tileset(self.look, self.font, self.squares, times, coloured=self.coloured)

    def narrowed(self) -> "MinefieldTiles":
        """Return tiles that are narrow enough for thirty columns to fit across the screen."""
        return tileset(self.look, self.font, self.squares, narrow=True, coloured=self.coloured)

    @property
    def replay_pointer(self) -> Sprite:
        """The pointer that shows where the mouse was in a replayed game."""
        return self.look.picture(self._zoomed_symbol("replay pointer"))

    def face(self, face: Face) -> Sprite:
        return self._picture("faces", face.value)

    def draw(self, tile: int, background: int | None = None) -> Canvas:
        """Return a new canvas with the tile on it, unmagnified. `background` replaces the usual background pen."""
        is_plain = background is None
        if background is None:
            background = self._background_of(tile)
        canvas = Canvas(self._drawing_size, background)
        text_pen = self._text_pen_on(background)
        if tile in _RAISED_TILES:
            self.look.raise_box(canvas, canvas.box, *self.edge)
            if tile in _MARK_CHARACTERS:
                self._draw_character(canvas, _MARK_CHARACTERS[tile], text_pen)
        elif tile == Tile.FATAL:
            canvas.stamp_centred(self._cross_on(background), canvas.box)
        elif tile in _PICTURE_NAMES:
            canvas.stamp_centred(self._picture("squares", _PICTURE_NAMES[tile]), canvas.box)
        elif tile == 0:
            # A square with no mine beside it shows a dot instead of a number.
            dot = canvas.box.centred(Size(*self.edge))
            faint_pen = self.look.dark if background == BACKGROUND else BACKGROUND
            canvas.fill(dot, faint_pen if is_plain else text_pen)
        else:
            self._draw_character(canvas, str(tile), self.pens.numbers[tile] if is_plain else text_pen)
        return canvas

    def _background_of(self, tile: int) -> int:
        if tile == Tile.FLAG:
            return ACCENT
        if tile == Tile.FATAL:
            return self.pens.fatal
        return self.pens.opened if tile <= _HIGHEST_NUMBER else BACKGROUND

    def _cross_on(self, background: int) -> Sprite:
        """Return the cross of the fatal square. It is light, except on a light background."""
        pen = self.look.dark if background == self.look.light else self.look.light
        return sprite(self._art_rows("squares", "cross"), {"2": pen})

    def _text_pen_on(self, background: int) -> int:
        """Return a pen that can be read on this background."""
        if background == self.look.dark:
            return self.look.light
        if background == BACKGROUND:
            return TEXT
        if background in (ACCENT, self.look.light):
            return self.look.dark
        return self.look.paper

    def _render_highlighted(self, tile: int, highlight: Highlight | Reduced) -> bytes:
        """Return the finished square for a tile that the coach or a lesson points at."""
        if isinstance(highlight, Reduced):
            canvas = self._draw_reduced(tile, highlight.needs)
        elif highlight in GROUP_PATTERNS:
            canvas = self._draw_patterned(tile, highlight)
        elif highlight is Highlight.POINTED:
            canvas = self._draw_pointed(tile)
        elif highlight in IMAGINED:
            canvas = self._draw_imagined(highlight)
        else:
            canvas = self._draw_outlined(tile, highlight)
        return self._to_pixels(canvas)

    def _draw_reduced(self, number: int, needs: int) -> Canvas:
        """Draw a highlighted number together with the mines that it still needs."""
        background = self.pens.highlights[Highlight.EVIDENCE]
        canvas = Canvas(self._drawing_size, background)
        pens = (self._text_pen_on(background), ACCENT)
        figures = reduction(number, needs, pens, self.squares.zoom_x, self.squares.zoom_y)
        canvas.stamp_centred(figures, canvas.box)
        return canvas

    def _draw_patterned(self, tile: int, highlight: Highlight) -> Canvas:
        """Draw a tile under the dots or stripes that show a group of squares whose mines the coach has counted."""
        is_part = highlight is Highlight.PART
        if tile == Tile.DOUBT:
            tile = Tile.COVERED
        background = self.look.light if is_part and tile == Tile.COVERED else None
        canvas = self.draw(tile, background)
        pattern = enlarged(GROUP_PATTERNS[highlight], 2 * self.squares.zoom_x, self.squares.zoom_y)
        pen = self.look.dark if is_part else self.look.light
        canvas.pattern(canvas.box.inset(*self.edge), pen, tuple(pattern))
        if tile == Tile.FLAG:
            self._draw_character(canvas, _MARK_CHARACTERS[tile], self.look.dark)
        return canvas

    def _draw_pointed(self, tile: int) -> Canvas:
        """Draw a tile as it is, with four corners inside its bevel."""
        canvas = self.draw(tile)
        inside = canvas.box.inset(*self.edge)
        corners = inside.inset(*self.edge) if tile == Tile.COVERED else inside
        pen = self.look.light if tile == Tile.FLAG else TEXT
        paint_corners(canvas, corners, pen, *self.edge)
        return canvas

    def _draw_imagined(self, highlight: Highlight) -> Canvas:
        """Draw a mine or a tick on a covered square, in a dashed frame."""
        canvas = self.draw(Tile.COVERED)
        self._draw_symbol(canvas, highlight, TEXT)
        paint_dashes(canvas, canvas.box, (self.look.dark, self.look.light), *self.edge)
        return canvas

    def _draw_outlined(self, tile: int, highlight: Highlight) -> Canvas:
        """Draw a tile with an outline and the highlight's background, or the highlight's symbol in its place."""
        background = self.pens.highlights.get(highlight, self.look.light)
        if highlight in _MISTAKE_TILES:
            canvas = self.draw(_MISTAKE_TILES[highlight])
        elif tile == Tile.FLAG and highlight in (Highlight.MINE, Highlight.EVIDENCE):
            # A right mark keeps its colours, so that it cannot be taken for a wrong mark.
            canvas = self.draw(tile)
            canvas.outline(canvas.box.inset(self.squares.zoom_x, 0), self.look.light, *self.edge)
            canvas.outline(canvas.box.inset(0, 1), self.look.light, *self.edge)
        elif highlight is Highlight.EVIDENCE or tile <= _HIGHEST_NUMBER:
            canvas = self.draw(tile, background)
        else:
            canvas = self.draw(Tile.COVERED, background)
            self._draw_symbol(canvas, highlight, self._text_pen_on(background))
        canvas.outline(canvas.box, self.look.dark, side=self.squares.zoom_x, top=1)
        return canvas

    def _draw_symbol(self, canvas: Canvas, highlight: Highlight, pen: int) -> None:
        """Draw the highlight's symbol in this pen, or a mine if the highlight stands for a mine."""
        if highlight in SYMBOL_NAMES:
            picture = sprite(self._zoomed_symbol(SYMBOL_NAMES[highlight]), {"1": pen})
        else:
            picture = self._picture("squares", "mine")
        canvas.stamp_centred(picture, canvas.box)

    def _render_chance(self, chance: Chance) -> bytes:
        """Return a finished covered square that shows the chance of a mine, as a percentage."""
        canvas = self.draw(Tile.COVERED)
        # Workbench 2.0 writes in its dark pen. Workbench 1.3 has a dark background, so it gets the accent instead.
        pen = self.look.dark if self.look.dark == TEXT else ACCENT
        figure = small_figure(chance.percent, pen, 2 * self.squares.zoom_x, self.squares.zoom_y)
        canvas.stamp_centred(figure, canvas.box)
        return self._to_pixels(canvas)

    def _render_sunk(self) -> bytes:
        canvas = Canvas(self._drawing_size)
        self.look.recess_box(canvas, canvas.box, *self.edge)
        return self._to_pixels(canvas)

    def _render_crater(self) -> bytes:
        canvas = Canvas(self._drawing_size, BACKGROUND)
        canvas.stamp_centred(self._render_blast("crater"), canvas.box)
        return self._to_pixels(canvas)

    def _render_blast(self, name: str) -> Sprite:
        """Return a picture of a mine that goes off, zoomed like the squares. It may be larger than a square."""
        rows = art("minefield/blasts")[name]
        return self.look.picture(enlarged(rows, self.squares.zoom_x, self.squares.zoom_y))

    def _render_lettering(self, text: str) -> Image.Image:
        """Return a mask of the text in bold, zoomed like the squares.

        An Amiga makes text bold by drawing it a second time, one pixel to the right. It leaves a bold font as it is.
        """
        plain = self.font.render(text)
        if self.font.bitmaps.bold:
            return self._zoomed_mask(plain)
        bold = Image.new("1", (plain.width + 1, plain.height))
        if plain.width:
            bold.paste(_MASK_ON, (0, 0), plain)
            bold.paste(_MASK_ON, (1, 0), plain)
        return self._zoomed_mask(bold)

    def _zoomed_mask(self, mask: Image.Image) -> Image.Image:
        return mask.resize(self.squares.zoomed(Size(*mask.size)), Image.Resampling.NEAREST)

    def _draw_character(self, canvas: Canvas, character: str, pen: int) -> None:
        """Draw a character in the centre of the canvas, ignoring the blank space around it in the font."""
        lettering = self._render_lettering(character)
        trimmed = lettering.crop(lettering.getbbox())
        canvas.ink(trimmed, canvas.box.centred(Size(*trimmed.size)).origin, pen)

    def _to_pixels(self, canvas: Canvas) -> bytes:
        """Magnify a drawn square, and return it as a finished square."""
        return canvas.image.resize(self.size, Image.Resampling.NEAREST).tobytes()

    def _picture(self, sheet: str, name: str) -> Sprite:
        return self.look.picture(self._art_rows(sheet, name))

    def _art_rows(self, sheet: str, name: str) -> list[str]:
        """Return a picture from a bundled art sheet. These sheets have a separate drawing for each screen mode."""
        pictures = art(f"minefield/{sheet}")
        mode_name = self.squares.name.lower()
        return pictures[f"{name} {mode_name}"]

    def _zoomed_symbol(self, name: str) -> Sequence[str]:
        """Return a symbol of the Amiga toolkit, zoomed like the squares, as rows with a character for each pixel."""
        return enlarged(art("amiga/symbols")[name], self.squares.zoom_x, self.squares.zoom_y)


tileset = lru_cache(maxsize=6)(MinefieldTiles)
"""Makes a `MinefieldTiles`, or reuses a recent set with the same arguments, to save drawing the squares again."""

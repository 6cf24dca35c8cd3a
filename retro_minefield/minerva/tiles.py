"""Builds the picture of each kind of square from layers of art.

A *tile* is what a square shows: a number from 0 to 8, or a member of `Tile`. Its picture has up to three parts:

- The *ground*, covered or open, from the art of the exterior: grass, metal or sea. The ground comes in variants that
  are named by letters, so that a field does not look like wallpaper.
- The *overlays*, such as a flag or a number. All exteriors share a sheet of these, but may replace any of them.
- A *sign*, which is either a `Highlight` by which the coach points at the square, or the `Chance` of a mine.

The pictures in a sheet of art have names like "covered 18 a" and "flag 26", where the number is the side in pixels.
"""

from functools import cache, lru_cache

from retro_minefield.app.counttags import TagStyle
from retro_minefield.app.shading import (
    GROUP_PATTERNS,
    IMAGINED,
    SYMBOL_NAMES,
    Chance,
    Sign,
    paint_corners,
    paint_dashes,
    reduction,
    small_figure,
)
from retro_minefield.field.field import Tile
from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight, Reduced
from retro_minefield.looks.dos.controls import symbol
from retro_minefield.looks.dos.style import BLACK, BLUE, GREY, LIGHT_CYAN, RED, WHITE, YELLOW
from retro_minefield.minerva.settings import Exterior
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite

SMALL_SIDE = 18
LARGE_SIDE = 26
BLANK = 0
"""The tile of an open square that touches no mine."""

_GROUNDS = "abcabcabcabd"
"""The variants of the covered ground. Each is listed as often as it is used, so "d" is rare."""
_OPEN_GROUNDS = {"a": "a", "b": "b", "c": "a", "d": "b"}
"""The variant of the open ground that lies under each variant of the covered ground."""
_COVERED_TILES = (Tile.COVERED, Tile.FLAG, Tile.DOUBT, Tile.WRONG_FLAG, Tile.ROCK)
_HIGHEST_NUMBER = 8
_MISTAKE_TILES: dict[Sign, int] = {Highlight.WRONG_MARK: Tile.WRONG_FLAG, Highlight.OPENED_MINE: Tile.FATAL}
"""A mistake looks as it does at the end of a game."""
_OVERLAYS: dict[int, tuple[str, ...]] = {
    BLANK: (),
    Tile.COVERED: (),
    Tile.FLAG: ("flag",),
    Tile.DOUBT: ("doubt",),
    Tile.MINE: ("mine",),
    Tile.FATAL: ("blast", "mine"),
    Tile.WRONG_FLAG: ("flag", "cross"),
    Tile.ROCK: ("rock",),
    Tile.UNREADABLE: ("unreadable",),
}
"""The overlays of each tile other than the numbers 1 to 8, from the bottom up."""

_OPAQUE = 255
_PERCENT_LABEL_SIZE = Size(16, 12)
_LOWEST_RED_PERCENT = 50


@lru_cache(maxsize=1024)
def ground_at(square: Square) -> str:
    """Return the variant of the ground for a square.

    The variants are scattered with no visible pattern. They are the same in every game, so they give nothing away.
    """
    x, y = square
    # This is a multiplicative hash. The numbers only stir the bits, and the lowest bits are dropped as too regular.
    stirred = (x + 7) * (y + 13) * 2654435761 + x * 40503
    return _GROUNDS[(stirred >> 11) % len(_GROUNDS)]


class MinervaTiles:
    """The pictures of squares for one exterior, one size of square, and either raised or flat numbers.

    Get an instance from `tileset`, so that its cached pictures are shared.
    """

    def __init__(self, exterior: Exterior, side: int, values_3d: bool) -> None:
        self.size = Size(side, side)
        self._side = side
        self._pictures = art("minerva/signs") | art(f"minerva/{exterior.value}")
        self._number_style = "3d" if values_3d else "2d"
        self.tag_style = TagStyle(BLACK, LIGHT_CYAN, zoom_x=1, zoom_y=2 if side == LARGE_SIDE else 1)
        # These two are the cached forms of the methods. They return a byte for each pixel: its index in the palette.
        self.pixels = cache(self._pixels)
        self.pixels_with_sign = cache(self._pixels_with_sign)

    def draw(self, tile: int, ground: str = "a", rubble: bool = False) -> Canvas:
        """Return a new picture of a tile. With `rubble`, an open square shows the remains of a rock."""
        canvas = Canvas(self.size)
        if tile in _COVERED_TILES:
            self._stamp(canvas, f"covered {self._side} {ground}")
        else:
            self._stamp(canvas, f"open {self._side} {_OPEN_GROUNDS[ground]}")
            if rubble:
                self._stamp_overlay(canvas, "rubble")
        if tile in _OVERLAYS:
            for overlay in _OVERLAYS[tile]:
                self._stamp_overlay(canvas, overlay)
        else:
            self._stamp_overlay(canvas, f"{self._number_style} {tile}")
        return canvas

    def sample(self, tile: int, *, rubble: bool = False) -> Sprite:
        """Return the picture of a tile as a sprite, for a dialog to show."""
        picture = self.draw(tile, rubble=rubble)
        mask = Canvas(self.size, _OPAQUE)
        return Sprite(picture.image, mask.image)

    def paint_backdrop(self, canvas: Canvas, box: Box) -> None:
        """Cover the box with the exterior's texture. The last copies may reach past its right and bottom edges."""
        texture = sprite(self._pictures["backdrop"])
        for y in range(box.y, box.bottom, texture.size.height):
            for x in range(box.x, box.right, texture.size.width):
                canvas.image.paste(texture.pixels, (x, y))

    def _pixels(self, tile: int, ground: str, rubble: bool) -> bytes:
        return self.draw(tile, ground, rubble).image.tobytes()

    def _pixels_with_sign(self, tile: int, ground: str, sign: Sign) -> bytes:
        if sign in _MISTAKE_TILES:
            return self.pixels(_MISTAKE_TILES[sign], ground, False)
        canvas = self.draw(tile, ground)
        if isinstance(sign, Chance):
            _paint_chance(canvas, sign)
        elif isinstance(sign, Reduced):
            canvas.fill(canvas.box, BLACK)
            canvas.stamp_centred(reduction(tile, sign.needs, (WHITE, YELLOW), 1, 2), canvas.box)
        elif sign in GROUP_PATTERNS:
            _paint_group(canvas, sign)
            if tile == Tile.FLAG:
                self._stamp_overlay(canvas, "flag")
        elif sign is Highlight.POINTED:
            corners = canvas.box.inset(3, 3)
            paint_corners(canvas, corners.moved(1, 1), BLACK, 2, 2)
            paint_corners(canvas, corners, WHITE, 2, 2)
        elif sign in IMAGINED:
            self._paint_advice(canvas, sign, GREY)
            paint_dashes(canvas, canvas.box, (BLACK, WHITE), 2, 2)
        elif sign is Highlight.MINE:
            if tile in (Tile.COVERED, Tile.DOUBT):
                self._paint_advice(canvas, sign, BLACK)
        elif sign in SYMBOL_NAMES and tile > _HIGHEST_NUMBER:
            self._paint_advice(canvas, sign, WHITE)
        return canvas.image.tobytes()

    def _paint_advice(self, canvas: Canvas, highlight: Highlight, paper: int) -> None:
        """Paint a patch with the highlight's symbol on it, or with a mine if the highlight stands for a mine."""
        canvas.fill(canvas.box.inset(2, 2), paper)
        if highlight in SYMBOL_NAMES:
            canvas.stamp_centred(symbol(SYMBOL_NAMES[highlight]), canvas.box)
        else:
            self._stamp_overlay(canvas, "mine")

    def _stamp_overlay(self, canvas: Canvas, overlay: str) -> None:
        self._stamp(canvas, f"{overlay} {self._side}")

    def _stamp(self, canvas: Canvas, picture_name: str) -> None:
        canvas.stamp(sprite(self._pictures[picture_name]), Point(0, 0))


tileset = cache(MinervaTiles)
"""Returns the shared `MinervaTiles` for an exterior, a side and a style of numbers."""


def _paint_chance(canvas: Canvas, chance: Chance) -> None:
    """Paint the percentage on a white label, in red if a mine is likely."""
    ink = RED if chance.percent >= _LOWEST_RED_PERCENT else BLACK
    canvas.fill(canvas.box.centred(_PERCENT_LABEL_SIZE), WHITE)
    canvas.stamp_centred(small_figure(chance.percent, ink, 2, 2), canvas.box)


def _paint_group(canvas: Canvas, group: Highlight) -> None:
    """Paint the dots or the stripes that tell apart the two groups of squares in a proof."""
    paper = YELLOW if group is Highlight.PART else WHITE
    ink = BLACK if group is Highlight.PART else BLUE
    pattern = tuple(enlarged(GROUP_PATTERNS[group], 2, 2))
    patch = canvas.box.inset(2, 2)
    canvas.fill(patch, paper)
    canvas.pattern(patch, ink, pattern)

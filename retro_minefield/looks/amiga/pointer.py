"""The mouse pointer.

On the Amiga the pointer is a low-resolution hardware sprite, so it covers the same part of the picture in every
screen mode. Here its art is enlarged to match the mode.
"""

from functools import cache

from retro_minefield.looks.amiga.look import POINTER_PENS, Look
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite

_LOW_RES_PIXEL_WIDTH = 2
"""The width of one of the pointer's pixels, in Hi-res pixels."""


def paint_pointer(canvas: Canvas, point: Point, look: Look, mode: ScreenMode, *, busy: bool) -> None:
    """Paint the arrow, or the picture that means "please wait" if `busy`, with its hot spot at `point`."""
    name = "busy pointer" if busy else "pointer"
    corner = Point(point.x - look.hot_spot.x * mode.zoom_x, point.y - look.hot_spot.y * mode.zoom_y)
    canvas.stamp(_pointer_sprite(look.sheet, name, mode), corner)


@cache
def _pointer_sprite(sheet: str, name: str, mode: ScreenMode) -> Sprite:
    rows = enlarged(art(sheet)[name], _LOW_RES_PIXEL_WIDTH * mode.zoom_x, mode.zoom_y)
    return sprite(rows, POINTER_PENS)

"""The pointer is a low-resolution sprite, so it covers as much of the picture in every mode."""

from functools import cache

from retro_minefield.amiga.look import POINTER_PENS, Look
from retro_minefield.amiga.modes import Mode
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Point
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite


def paint_pointer(canvas: Canvas, point: Point, look: Look, mode: Mode, *, busy: bool) -> None:
    at = Point(point.x - look.hot_spot.x * mode.zoom_x, point.y - look.hot_spot.y * mode.zoom_y)
    canvas.stamp(_pointer(look.sheet, "busy pointer" if busy else "pointer", mode), at)


@cache
def _pointer(sheet: str, name: str, mode: Mode) -> Sprite:
    return sprite(enlarged(art(sheet)[name], 2 * mode.zoom_x, mode.zoom_y), POINTER_PENS)

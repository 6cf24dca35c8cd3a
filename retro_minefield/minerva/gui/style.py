"""Pens, the font, and the bevels that everything is built from."""

from retro_minefield.screen.canvas import CHECKERBOARD, Canvas
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.sprite import art, sprite
from retro_minefield.screen.text import Font, bundled_font

SCREEN = Size(640, 480)
SHADOW = 6
BLACK, BLUE, RED, GREY, DARK_GREY = 0, 1, 4, 7, 8
LIGHT_GREEN, LIGHT_CYAN, LIGHT_RED, LIGHT_MAGENTA, YELLOW, WHITE = 10, 11, 12, 13, 14, 15


def font() -> Font:
    return bundled_font("VGA-16")


def raised(canvas: Canvas, box: Box, depth: int = 1) -> None:
    canvas.fill(box, GREY)
    canvas.bevel(box, WHITE, DARK_GREY, depth, depth)


def sunken(canvas: Canvas, box: Box, paper: int = GREY, depth: int = 1) -> None:
    canvas.fill(box, paper)
    canvas.bevel(box, DARK_GREY, WHITE, depth, depth)


def outlined(canvas: Canvas, box: Box, depth: int = 1) -> None:
    raised(canvas, box.inset(1, 1), depth)
    canvas.outline(box, BLACK)


def floating(canvas: Canvas, box: Box, depth: int = 1) -> None:
    canvas.pattern(box.moved(SHADOW, SHADOW), BLACK, CHECKERBOARD, canvas.box.origin)
    outlined(canvas, box, depth)


def dotted(canvas: Canvas, box: Box, pen: int = BLACK) -> None:
    """The sign of the keyboard's focus."""
    for edge in box.rim(1, 1):
        canvas.pattern(edge, pen, CHECKERBOARD, box.origin)


def paint_cursor(canvas: Canvas, point: Point, *, mirrored: bool = False, pen: int = WHITE) -> None:
    rows = art("minerva/symbols")["cursor"]
    picture = sprite([row[::-1] for row in rows] if mirrored else rows, {"F": pen})
    canvas.stamp(picture, Point(point.x + (1 - len(rows[0])) * mirrored, point.y))

"""The colours, the font and the bevelled boxes that the whole DOS interface is drawn with.

A colour is given as a *pen*, which is an index into the 16-colour VGA palette. A `depth` is the thickness of a bevel.
"""

from retro_minefield.screen.canvas import CHECKERBOARD, Canvas
from retro_minefield.screen.geometry import Box, Point, Size
from retro_minefield.screen.sprite import art, sprite
from retro_minefield.screen.text import ScreenFont, bundled_font

SCREEN = Size(640, 480)
SHADOW = 6
"""How far the shadow of a dialog or a menu falls, to the right and downwards."""

BLACK = 0
BLUE = 1
RED = 4
GREY = 7
DARK_GREY = 8
LIGHT_GREEN = 10
LIGHT_CYAN = 11
LIGHT_RED = 12
LIGHT_MAGENTA = 13
YELLOW = 14
WHITE = 15


def font() -> ScreenFont:
    """Return the interface's only font, which is loaded on first use."""
    return bundled_font("VGA-16")


def paint_raised(canvas: Canvas, box: Box, depth: int = 1) -> None:
    """Paint a grey box that stands out."""
    canvas.fill(box, GREY)
    canvas.bevel(box, WHITE, DARK_GREY, depth, depth)


def paint_sunken(canvas: Canvas, box: Box, paper: int = GREY, depth: int = 1) -> None:
    """Paint a box that looks pressed in, filled with the pen `paper`."""
    canvas.fill(box, paper)
    canvas.bevel(box, DARK_GREY, WHITE, depth, depth)


def paint_outlined(canvas: Canvas, box: Box, depth: int = 1) -> None:
    """Paint a raised box inside a black outline."""
    paint_raised(canvas, box.inset(1, 1), depth)
    canvas.outline(box, BLACK)


def paint_floating(canvas: Canvas, box: Box, depth: int = 1) -> None:
    """Paint an outlined box with a half-transparent shadow, which falls outside `box`."""
    canvas.pattern(box.moved(SHADOW, SHADOW), BLACK, CHECKERBOARD, origin=canvas.box.origin)
    paint_outlined(canvas, box, depth)


def paint_focus_dots(canvas: Canvas, box: Box, pen: int = BLACK) -> None:
    """Paint the dotted outline that marks the keyboard focus."""
    for edge in box.rim(1, 1):
        canvas.pattern(edge, pen, CHECKERBOARD, origin=box.origin)


def paint_cursor(canvas: Canvas, point: Point, *, mirrored: bool = False, pen: int = WHITE) -> None:
    """Paint the mouse arrow with its tip at `point`. A `mirrored` arrow, for the left hand, points up and right."""
    rows = art("minerva/symbols")["cursor"]
    left = point.x
    if mirrored:
        rows = [row[::-1] for row in rows]
        left -= len(rows[0]) - 1  # The tip is in the last column.
    # The art fills the arrow with "F", the hexadecimal digit of the white pen.
    canvas.stamp(sprite(rows, {"F": pen}), Point(left, point.y))

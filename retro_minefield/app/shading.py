"""What the signs on a field look like in every game: odds, groups of squares, reduced numbers and frames."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from retro_minefield.field.highlights import Highlight, Reduced
from retro_minefield.screen.canvas import Canvas, Pattern
from retro_minefield.screen.geometry import Box, clamp
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite

GROUP_PATTERNS: dict[Highlight, Pattern] = {
    Highlight.PART: ("....", ".#..", "....", "...#"),
    Highlight.REST: ("##..", "#..#", "..##", ".##."),
}
"""Dots and stripes, for the two groups of squares whose mines a proof compares."""

SYMBOL_NAMES = {
    Highlight.SAFE: "tick",
    Highlight.SUPPOSED_SAFE: "tick",
    Highlight.GUESS: "die",
    Highlight.CHOSEN: "chosen",
}
"""The symbol that each of these highlights puts on a square. Each toolkit has its own drawing of these symbols."""

IMAGINED = (Highlight.SUPPOSED, Highlight.SUPPOSED_SAFE)
"""The highlights that have a dashed frame."""

_DASHES = ("##..", "##..", "..##", "..##")


class Chance(NamedTuple):
    """The chance of a mine, as it is written on a square that touches a number."""

    percent: int


Sign = Highlight | Reduced | Chance
"""Anything that is drawn over a square's own picture."""


def chance_sign(chance: float) -> Chance:
    """Return the sign for a chance of a mine. Rounding never makes a chance look like a certainty."""
    return Chance(clamp(round(100 * chance), 1, 99))


def small_figure(number: int, pen: int, zoom_x: int, zoom_y: int) -> Sprite:
    """Return a number in the tiny digits that fit on a square, with a clear column between the digits."""
    return sprite(enlarged(figure_rows(number), zoom_x, zoom_y), {"1": pen})


def figure_rows(number: int) -> list[str]:
    """Return a number in tiny digits, as rows of art."""
    return side_by_side(*(art("digits")[digit] for digit in str(number)), gap=1)


def side_by_side(*pictures: Sequence[str], gap: int) -> list[str]:
    """Join pictures of the same height, with `gap` clear columns between them."""
    return [("-" * gap).join(row_of_each) for row_of_each in zip(*pictures, strict=True)]


def reduction(number: int, needs: int, pens: tuple[int, int], zoom_x: int, zoom_y: int) -> Sprite:
    """Return a number, an arrowhead, and the mines that the number still needs.

    `pens` are for the figures and for the arrowhead. The zoom is from pixels that are twice as high as wide.
    """
    figure_pen, arrowhead_pen = pens
    before = enlarged(figure_rows(number), 2, 1)
    after = enlarged(figure_rows(needs), 2, 1)
    rows = side_by_side(before, art("counts")["becomes"], after, gap=1)
    return sprite(enlarged(rows, zoom_x, zoom_y), {"1": figure_pen, "2": arrowhead_pen})


def paint_corners(canvas: Canvas, box: Box, pen: int, side: int, top: int) -> None:
    """Paint the four corners of a border just inside the box."""
    width = box.width // 3
    height = box.height // 3
    for edge in box.rim(side, top):
        for x, y in product((box.x, box.right - width), (box.y, box.bottom - height)):
            corner = Box(x, y, width, height)
            if edge.overlap(corner):
                canvas.fill(edge.cut_to(corner), pen)


def paint_dashes(canvas: Canvas, box: Box, pens: tuple[int, int], side: int, top: int) -> None:
    """Paint a border just inside the box, in dashes of two pens."""
    first_pen, second_pen = pens
    canvas.outline(box, first_pen, side, top)
    dashes = tuple(enlarged(_DASHES, side, top))
    for edge in box.rim(side, top):
        canvas.pattern(edge, second_pen, dashes, box.origin)

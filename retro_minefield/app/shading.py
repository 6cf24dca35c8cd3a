"""How odds and groups of squares look in every game. A square that is more likely to be a mine has more dots."""

from typing import NamedTuple

from retro_minefield.field.highlights import Highlight
from retro_minefield.screen.canvas import Pattern
from retro_minefield.screen.geometry import clamp
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite

_DOTS_IN_A_TILE = 16
_MOST_DOTS = 14
"""Even a very likely mine keeps two dots clear, so that it does not look certain."""
_DOT_ORDER = (
    (0, 8, 2, 10),
    (12, 4, 14, 6),
    (3, 11, 1, 9),
    (15, 7, 13, 5),
)
"""A Bayer matrix: the order in which the dots of a 4x4 tile are filled, so that they always lie evenly."""


def _dither(dots: int) -> Pattern:
    return tuple("".join("#" if order < dots else "." for order in row) for row in _DOT_ORDER)


SHADES = [_dither(dots) for dots in range(_DOTS_IN_A_TILE + 1)]
"""The pattern for each density of a `Shade`."""
GROUP_PATTERNS: dict[Highlight, Pattern] = {
    Highlight.PART: ("....", ".#..", "....", "...#"),
    Highlight.REST: ("##..", "#..#", "..##", ".##."),
}
"""Dots and stripes, for the two groups of squares whose mines a proof compares."""


class Shade(NamedTuple):
    """How the chance of a mine is drawn on a square."""

    density: int
    """The number of dots, out of 16."""
    percent: int | None = None
    """The figure that is written in place of the dots, on a square that touches a number."""


Sign = Highlight | Shade
"""Anything that is drawn over a square's own picture."""


def shade_of(chance: float, *, written: bool = False) -> Shade:
    """Return the shade for a chance of a mine. Rounding never makes a chance look like a certainty."""
    density = clamp(round(_DOTS_IN_A_TILE * chance), 1, _MOST_DOTS)
    percent = clamp(round(100 * chance), 1, 99)
    return Shade(density, percent if written else None)


def small_figure(number: int, pen: int, zoom_x: int, zoom_y: int) -> Sprite:
    """Return a number in the tiny digits that fit on a square, with a clear column between the digits."""
    digits = [art("digits")[digit] for digit in str(number)]
    rows = ["-".join(row_of_each_digit) for row_of_each_digit in zip(*digits, strict=True)]
    return sprite(enlarged(rows, zoom_x, zoom_y), {"1": pen})

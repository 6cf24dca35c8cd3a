"""How odds and groups of squares look in every game."""

from typing import NamedTuple

from retro_minefield.field.highlights import Highlight
from retro_minefield.screen.canvas import Pattern
from retro_minefield.screen.geometry import clamp
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite

GROUP_PATTERNS: dict[Highlight, Pattern] = {
    Highlight.PART: ("....", ".#..", "....", "...#"),
    Highlight.REST: ("##..", "#..#", "..##", ".##."),
}
"""Dots and stripes, for the two groups of squares whose mines a proof compares."""


class Chance(NamedTuple):
    """The chance of a mine, as it is written on a square that touches a number."""

    percent: int


Sign = Highlight | Chance
"""Anything that is drawn over a square's own picture."""


def chance_sign(chance: float) -> Chance:
    """Return the sign for a chance of a mine. Rounding never makes a chance look like a certainty."""
    return Chance(clamp(round(100 * chance), 1, 99))


def small_figure(number: int, pen: int, zoom_x: int, zoom_y: int) -> Sprite:
    """Return a number in the tiny digits that fit on a square, with a clear column between the digits."""
    digits = [art("digits")[digit] for digit in str(number)]
    rows = ["-".join(row_of_each_digit) for row_of_each_digit in zip(*digits, strict=True)]
    return sprite(enlarged(rows, zoom_x, zoom_y), {"1": pen})

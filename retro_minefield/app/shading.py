"""How odds and groups of squares look in both games: the likelier a mine, the denser its shade."""

from typing import NamedTuple

from retro_minefield.field.highlights import Highlight
from retro_minefield.screen.canvas import Pattern
from retro_minefield.screen.sprite import Sprite, art, enlarged, sprite

_BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
SHADES: list[Pattern] = [
    tuple("".join("#" if threshold < dots else "." for threshold in row) for row in _BAYER) for dots in range(17)
]
GROUP_PATTERNS: dict[Highlight, Pattern] = {
    Highlight.PART: ("....", ".#..", "....", "...#"),
    Highlight.REST: ("##..", "#..#", "..##", ".##."),
}
_DENSEST = 14


class Shade(NamedTuple):
    density: int
    percent: int | None = None
    """Written on it, beside a number."""


Sign = Highlight | Shade


def shade_of(chance: float, *, written: bool = False) -> Shade:
    """Rounding never makes a chance look like a certainty."""
    return Shade(max(1, min(round(16 * chance), _DENSEST)), max(1, min(round(100 * chance), 99)) if written else None)


def small_figure(number: int, pen: int, zoom_x: int, zoom_y: int) -> Sprite:
    rows = ["-".join(row) for row in zip(*(art("digits")[digit] for digit in str(number)), strict=True)]
    return sprite(enlarged(rows, zoom_x, zoom_y), {"1": pen})

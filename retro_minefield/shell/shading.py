"""Odds as dither patterns: the likelier a mine, the denser."""

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.screen.canvas import Pattern
from retro_minefield.solver.odds import Odds

_BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
SHADES: list[Pattern] = [
    tuple("".join("#" if threshold < dots else "." for threshold in row) for row in _BAYER) for dots in range(17)
]
_DENSEST = 14


def odds_sign(odds: Odds, square: Square) -> Highlight | int | None:
    """A highlight for a certain square, a shade for another, and None for one that was not looked at."""
    chance = odds.chances.get(square)
    if chance is None:
        return None
    if square in odds.safe or square in odds.mines:
        return Highlight.MINE if chance else Highlight.SAFE
    return max(1, min(round(16 * chance), _DENSEST))

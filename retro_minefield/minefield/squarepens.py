"""Which *pens* (palette indices) Minefield's squares are drawn in: with four colours, as in 1993, or with eight."""

from collections.abc import Mapping
from typing import NamedTuple

from retro_minefield.field.highlights import Highlight
from retro_minefield.looks.amiga.look import BACKGROUND, BLUE, GREEN, PURPLE, RED, TEXT, Look


class SquarePens(NamedTuple):
    """The pens that differ between the two ways of colouring a field."""

    opened: int
    """The background of an open square."""
    numbers: Mapping[int, int]
    """The pen of each number from 1 to 8."""
    fatal: int
    """The background of the cross on the mine that ended the game."""
    highlights: Mapping[Highlight, int]
    """The background for each highlight that has its own. The other highlights get the look's light pen."""


def four_colours(look: Look) -> SquarePens:
    """Return the pens of 1993. The fatal square is in the text's colour, because the marks have the accent."""
    return SquarePens(
        opened=BACKGROUND,
        numbers=dict.fromkeys(range(1, 9), TEXT),
        fatal=TEXT,
        highlights={Highlight.EVIDENCE: look.dark},
    )


def eight_colours(look: Look) -> SquarePens:
    """Return the pens for coloured numbers. There are too few for every number, so the rare 5 to 8 share one."""
    return SquarePens(
        opened=look.paper,
        numbers={1: BLUE, 2: GREEN, 3: RED, 4: TEXT} | dict.fromkeys(range(5, 9), PURPLE),
        fatal=RED,
        highlights={Highlight.EVIDENCE: TEXT, Highlight.SAFE: GREEN, Highlight.GUESS: PURPLE},
    )

"""The page, which is the unit of everything that the school shows to a player."""

from typing import NamedTuple

from retro_minefield.field.highlights import Highlights


class Page(NamedTuple):
    """A short text, with the squares of the field to highlight while the player reads it."""

    text: str
    highlights: Highlights

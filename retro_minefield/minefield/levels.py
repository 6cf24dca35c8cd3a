"""Minefield's levels of difficulty, and the field that each level stands for."""

from enum import Enum

from retro_minefield.field.grid import Grid
from retro_minefield.field.setup import Setup

_SUICIDAL_PERCENT = 20


class Level(Enum):
    """An item of the Level menu. The value is the level's name as the player sees it."""

    BEGINNER = "Beginner"
    INTERMEDIATE = "Intermediate"
    EXPERT = "Expert"
    SUICIDAL = "Suicidal"
    CUSTOM = "Custom"


PRESETS = {
    Level.BEGINNER: Setup(columns=10, rows=10, mines=10),
    Level.INTERMEDIATE: Setup(columns=15, rows=15, mines=35),
    Level.EXPERT: Setup(columns=22, rows=18, mines=80),
}
"""The levels whose field is always the same size. Only these levels have places in the Hall of Fame."""


def suicidal(largest: Grid) -> Setup:
    """Return the Suicidal level's field: the largest grid that fits the screen, with a fifth of its squares mined."""
    mines = largest.area * _SUICIDAL_PERCENT // 100
    return Setup(largest.columns, largest.rows, mines)

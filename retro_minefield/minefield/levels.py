"""The fields that Minefield offers."""

from enum import Enum

from retro_minefield.field.grid import Grid
from retro_minefield.field.setup import Setup

_SUICIDAL_PERCENT = 20


class Level(Enum):
    BEGINNER = "Beginner"
    INTERMEDIATE = "Intermediate"
    EXPERT = "Expert"
    SUICIDAL = "Suicidal"
    CUSTOM = "Custom"


PRESETS = {Level.BEGINNER: Setup(10, 10, 10), Level.INTERMEDIATE: Setup(15, 15, 35), Level.EXPERT: Setup(22, 18, 80)}


def suicidal(largest: Grid) -> Setup:
    return Setup(*largest, mines=largest.area * _SUICIDAL_PERCENT // 100)

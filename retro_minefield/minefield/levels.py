"""The fields that Minefield offers, and their limits."""

from dataclasses import dataclass
from enum import Enum

from retro_minefield.field.grid import Grid

MAX_ROWS = 100
MAX_SQUARES = 10_000_000
MAX_COUNTDOWN = 9999
_SUICIDAL_PERCENT = 20


class Level(Enum):
    BEGINNER = "Beginner"
    INTERMEDIATE = "Intermediate"
    EXPERT = "Expert"
    SUICIDAL = "Suicidal"
    CUSTOM = "Custom"


@dataclass(frozen=True)
class Setup:
    """Raises `ValueError` with a sentence for the player, which names the allowed range."""

    columns: int
    rows: int
    mines: int
    countdown: int | None = None

    def __post_init__(self) -> None:
        _check("Rows", self.rows, 1, MAX_ROWS)
        rows = "1 row" if self.rows == 1 else f"{self.rows} rows"
        _check(f"With {rows}, columns", self.columns, 2 if self.rows == 1 else 1, MAX_SQUARES // self.rows)
        _check(f"On {self.grid} squares, mines", self.mines, 1, self.grid.area - 1)
        if self.countdown is not None:
            _check("The countdown's seconds", self.countdown, 1, MAX_COUNTDOWN)

    @property
    def grid(self) -> Grid:
        return Grid(self.columns, self.rows)


def _check(what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise ValueError(f"{what} must be from {low:,} to {high:,}.")


PRESETS = {Level.BEGINNER: Setup(10, 10, 10), Level.INTERMEDIATE: Setup(15, 15, 35), Level.EXPERT: Setup(22, 18, 80)}


def suicidal(largest: Grid) -> Setup:
    return Setup(*largest, mines=largest.area * _SUICIDAL_PERCENT // 100)

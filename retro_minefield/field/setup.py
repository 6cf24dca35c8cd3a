"""The size of a field and its count of mines, within the limits."""

from dataclasses import dataclass

from retro_minefield.field.grid import Grid

MAX_ROWS = 100
MAX_SQUARES = 10_000_000
MAX_COUNTDOWN = 9999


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


CLASSIC = {"Beginner": Setup(9, 9, 10), "Intermediate": Setup(16, 16, 40), "Expert": Setup(30, 16, 99)}

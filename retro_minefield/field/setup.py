"""The numbers that a player chooses for a field, and the limits on them."""

from dataclasses import dataclass

from retro_minefield.field.grid import Grid

MAX_ROWS = 100
MAX_SQUARES = 10_000_000
MAX_COUNTDOWN = 9999


@dataclass(frozen=True)
class Setup:
    """The size of a field, its number of mines, and its time limit. Saved files hold these field names.

    A value outside the limits raises `ValueError`, with a sentence for the player that names the allowed range.
    """

    columns: int
    rows: int
    mines: int
    countdown: int | None = None
    """The time limit in seconds, or None for no limit."""

    def __post_init__(self) -> None:
        _check_range("Rows", self.rows, 1, MAX_ROWS)
        if self.rows == 1:
            # A field needs at least two squares: a mine and a safe square.
            _check_range("With 1 row, columns", self.columns, 2, MAX_SQUARES)
        else:
            _check_range(f"With {self.rows} rows, columns", self.columns, 1, MAX_SQUARES // self.rows)
        _check_range(f"On {self.grid} squares, mines", self.mines, 1, self.grid.area - 1)
        if self.countdown is not None:
            _check_range("The countdown's seconds", self.countdown, 1, MAX_COUNTDOWN)

    @property
    def grid(self) -> Grid:
        return Grid(self.columns, self.rows)


def _check_range(subject: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise ValueError(f"{subject} must be from {low:,} to {high:,}.")


CLASSIC = {
    "Beginner": Setup(columns=9, rows=9, mines=10),
    "Intermediate": Setup(columns=16, rows=16, mines=40),
    "Expert": Setup(columns=30, rows=16, mines=99),
}
"""The three standard levels that other minesweeper programs have, by name."""

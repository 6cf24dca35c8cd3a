"""Chooses the field for the game that ends a lesson: its size, its mines and its open start."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from retro_minefield.field.chance import pick
from retro_minefield.field.field import Field
from retro_minefield.field.grid import CORNER, Grid, Square
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver.needs import NeedsDeal
from retro_minefield.solver.plants import plants_of
from retro_minefield.solver.proofs import ProofKind
from retro_minefield.solver.repertoire import KIND_OF_PATTERN


class _Style(NamedTuple):
    """What the field of a lesson looks like."""

    grid: Grid
    mine_count: int
    highest_number: int
    fewest_to_open: int = 12
    """The start must leave at least this many safe squares covered."""


_STYLES = {
    ProofKind.ONE_NUMBER: _Style(Grid(7, 7), mine_count=7, highest_number=3, fewest_to_open=20),
    ProofKind.TWO_NUMBERS: _Style(Grid(8, 8), mine_count=11, highest_number=4),
    ProofKind.CHAIN: _Style(Grid(8, 8), mine_count=11, highest_number=5),
    # The counter helps only near the end of a game, so a smaller field gets there sooner.
    ProofKind.MINE_COUNT: _Style(Grid(7, 7), mine_count=10, highest_number=5),
}
_FEWEST_SQUARES_OPEN = 6


def lesson_field(needs: Sequence[str], taught: Collection[str], rng: Random) -> Field:
    """Return a field with an open start, which the `taught` patterns clear, and which needs one of `needs`."""
    style = _STYLES[max(KIND_OF_PATTERN[pattern] for pattern in needs)]
    while True:
        # A rare pattern is planted in the top left corner. The field is mirrored afterwards, so any corner may be open.
        is_planted = bool(plants_of(pick(needs, rng)))
        start = CORNER if is_planted else pick(list(style.grid.squares()), rng)
        mines = NeedsDeal(style.grid, style.mine_count, rng, needs=needs, taught=taught, start=start).finish()
        field = _mirrored_and_opened(mines, start, rng)
        if _is_a_fair_game(field, style):
            return field


def _mirrored_and_opened(mines: SquareSet, start: Square, rng: Random) -> Field:
    """Mirror a field at random, and open its start."""
    columns = range(mines.grid.columns)[:: pick((1, -1), rng)]
    rows = range(mines.grid.rows)[:: pick((1, -1), rng)]
    field = Field(SquareSet(mines.grid, [(columns[x], rows[y]) for x, y in mines]))
    start_x, start_y = start
    field.open((columns[start_x], rows[start_y]))
    return field


def _is_a_fair_game(field: Field, style: _Style) -> bool:
    """Tell whether the start shows enough and leaves enough to do, and no number is too high."""
    safe_squares = ~field.mines
    return (
        len(field.opened) >= _FEWEST_SQUARES_OPEN
        and len(safe_squares - field.opened) >= style.fewest_to_open
        and max(map(field.number, safe_squares)) <= style.highest_number
    )

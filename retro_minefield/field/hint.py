"""Where Minerva's hint looks for a safe square. That follows from the record."""

from collections.abc import Iterator
from itertools import chain

from retro_minefield.field.chance import below
from retro_minefield.field.clock import SECOND
from retro_minefield.field.entries import Action
from retro_minefield.field.field import Field
from retro_minefield.field.grid import Square
from retro_minefield.field.record import Record

HOP_TIME = 100


def hops(record: Record) -> Iterator[Square]:
    """For a hint that is asked for now."""
    game, rng = record.game, record.chance(Action.HINT)
    columns, rows = game.grid
    at_random = ((below(columns, rng), below(rows, rng)) for _ in range(game.hint_seconds * SECOND // HOP_TIME))
    return chain(at_random, reversed(list(game.grid.squares())))


def stops_at(square: Square, field: Field) -> bool:
    return square not in field.mines and square not in field.opened

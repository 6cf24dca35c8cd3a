"""Applies the rule of a Fair game, which `solver/fair.py` explains, to the player's moves."""

from retro_minefield.field.entries import MAY_LAY_MINES, Action
from retro_minefield.field.field import Field
from retro_minefield.field.grid import Square
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Record
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver.fair import fair_layout
from retro_minefield.solver.position import Position, position_of


def mines_for_move(record: Record, action: Action, square: Square) -> SquareSet | None:
    """Return the new mines that the next move must bring, or None if the mines stay as they are.

    Raise `TooMuchWorkError` if the game is Fair, and the move is too hard to judge.
    """
    game = record.game
    if record.deal.luck is not Luck.FAIR or action not in MAY_LAY_MINES or game.next_is_sure_to_be_safe:
        return None
    opening = game.chord_targets(square) if action is Action.OPEN_AROUND else [square]
    layout = fair_layout(_all_that_was_shown(game.field), opening, set(game.field.mines), record.chance(action))
    return None if layout is None else SquareSet(game.grid, layout)


def _all_that_was_shown(field: Field) -> Position:
    """Return the position, in which a square that a hint has shown counts as a rock: covered, but known to be safe."""
    position = position_of(field.grid, field.tiles, len(field.mines))
    hinted = set(field.hinted - field.opened)
    return position._replace(covered=position.covered - hinted, rocks=position.rocks | hinted)

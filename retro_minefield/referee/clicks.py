"""What a click on a square means, under a game's rules."""

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.record import Record
from retro_minefield.field.squareset import SquareSet
from retro_minefield.screen.buttons import Click


def action_of(click: Click, square: Square, game: Game) -> Action | None:
    """Return the move that a click makes, or None if the click changes nothing."""
    if click is Click.MARK:
        return game.marking_action(square)
    if click is Click.OPEN and game.can_open(square):
        mine_must_move = game.next_is_sure_to_be_safe and square in game.field.mines
        return Action.SAFE_START if mine_must_move and room_for_a_mine(game) else Action.OPEN
    if click is Click.OPEN and not game.rules.click_chords:
        return None
    return game.chord_action(square, game.rules.chords)


def room_for_a_mine(game: Game) -> SquareSet:
    """Return the squares to which a mine under the first click can move."""
    return (~game.field.mines) - game.field.rocks


def mark_position(position: Record, square: Square) -> None:
    """Mark a square of a pasted position. A position has no clock."""
    if not position.game.over:
        action = position.game.marking_action(square) or Action.IDLE_CLICK
        position.add(Entry(0, action, square))

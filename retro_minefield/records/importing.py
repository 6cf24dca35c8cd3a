"""Turns another program's replay into one of our records.

Such a replay, a *recording*, holds only the mines and what the mouse did. To learn the moves, a referee plays the mouse
events by the standard rules of minesweeper.
"""

from dataclasses import replace

from retro_minefield.boards.recording import SQUARE_PIXELS, MouseAction, Recording
from retro_minefield.field.clock import seconds_since_1970
from retro_minefield.field.grid import Grid
from retro_minefield.field.record import Record
from retro_minefield.field.rules import standard_rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.files.errors import FormatError
from retro_minefield.referee.dealer import Dealer, GameSpec
from retro_minefield.referee.referee import Referee
from retro_minefield.registry import GameId
from retro_minefield.screen.buttons import LEFT, MIDDLE, RIGHT, Click, ClickTracker

_PRESSES = {MouseAction.LEFT_DOWN: LEFT, MouseAction.RIGHT_DOWN: RIGHT, MouseAction.MIDDLE_DOWN: MIDDLE}
_RELEASES = {MouseAction.LEFT_UP: LEFT, MouseAction.RIGHT_UP: RIGHT}
_CHANGES = {MouseAction.LEFT_CHANGES: LEFT, MouseAction.RIGHT_CHANGES: RIGHT, MouseAction.MIDDLE_CHANGES: MIDDLE}
"""These events say only that a button changed, and not whether it went down or up."""
_WHOLE_CLICKS = {MouseAction.EARLIER_FLAG: Click.MARK, MouseAction.MIDDLE_UP: Click.CHORD}


def record_from_recording(recording: Recording, game_id: GameId) -> Record:
    """Return the record of the game that the recording shows. Raise `FormatError` if its field cannot be played."""
    grid = Grid(recording.mines.columns, recording.mines.rows)
    mines = SquareSet.from_digits(grid, recording.mines.digits)
    if not 0 < len(mines) < grid.area:
        raise FormatError("its field needs at least one mine and one safe square")
    rules = replace(standard_rules(game_id), doubts=recording.has_question_marks)
    referee = Referee(Dealer(board=mines), GameSpec(rules, grid, len(mines)), seconds_since_1970)
    buttons = ClickTracker()
    buttons.chords = True
    clock_start = 0
    for event in recording.events:
        # Their clock starts with the first square opened, where ours would start with a flag.
        if not referee.game.field.opened:
            clock_start = event.time
        referee.tick(max(referee.now, event.time - clock_start))
        square = (event.x // SQUARE_PIXELS, event.y // SQUARE_PIXELS)
        is_on_field = grid.holds(square)
        if is_on_field:
            referee.follow_pointer(event.x, event.y)
        if click := _click_of(event.kind, buttons):
            referee.click(click, square if is_on_field else None)
        if referee.game.over:
            break
    return referee.record


def _click_of(kind: MouseAction, buttons: ClickTracker) -> Click | None:
    """Pass a mouse event to the buttons, and return the click that it completes, if any."""
    if kind in _PRESSES:
        return buttons.press(_PRESSES[kind])
    if kind in _RELEASES:
        return buttons.release(_RELEASES[kind])
    if kind in _CHANGES:
        button = _CHANGES[kind]
        return buttons.release(button) if button in buttons.down else buttons.press(button)
    if kind is MouseAction.BOTH_DOWN:
        buttons.down |= {LEFT, RIGHT}
    return _WHOLE_CLICKS.get(kind)

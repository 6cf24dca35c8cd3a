"""Copies a game to the clipboard: as a code, as a board or as a position."""

from retro_minefield.app.extras.clipboard import copy_text
from retro_minefield.app.extras.help import confirm_if_scored
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.trouble import telling_trouble
from retro_minefield.app.fairplay import has_score_at_stake
from retro_minefield.field.entries import Action
from retro_minefield.field.record import Record
from retro_minefield.files.errors import FormatError
from retro_minefield.records.challenge import challenge_of
from retro_minefield.records.codes import write_code
from retro_minefield.records.sharing import board_text, position_text


def copy_code(app: AppInterface, record: Record) -> None:
    with telling_trouble(app):
        challenge = challenge_of(record)
        code = write_code(challenge)
        time = "It holds your time, as the time to beat." if challenge.win else "It holds no time to beat."
        message = f"The code is copied. {time} A friend can paste it into either game with Ctrl+V.\n{code}"
        _copy_mines(app, record, code, what="Copying the code", message=message)


def copy_board(app: AppInterface, record: Record) -> None:
    with telling_trouble(app):
        if record.deal.opened is not None:
            raise FormatError("a position's mines are not known, so it has no board")
        message = "The board is copied. It shows every mine."
        _copy_mines(app, record, board_text(record), what="Seeing the board", message=message)


def copy_position(app: AppInterface) -> None:
    with telling_trouble(app):
        text = position_text(app.referee.shown_game)
        copy_text(app.ui, text, "The position is copied. It shows only what you see.")


def _copy_mines(app: AppInterface, record: Record, text: str, *, what: str, message: str) -> None:
    """Copy a text that holds the mines of a game. If the player is still playing that game, this counts as help."""
    referee = app.referee
    is_own_game = record is referee.record

    def copy() -> None:
        copy_text(app.ui, text, message)
        # A countdown can run out while the question stands.
        if is_own_game and not referee.game.over:
            referee.enter(Action.COACH)

    confirm_if_scored(app, is_own_game and has_score_at_stake(referee), what, copy)

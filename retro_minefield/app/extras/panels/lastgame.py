"""Results (F8): the figures of a finished game, and what can be done with that game."""

from collections.abc import Mapping
from functools import partial

from retro_minefield.app.extras.commands import ExtrasCommand
from retro_minefield.app.extras.exporting import export_to_folder
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.panel import Panel
from retro_minefield.app.note import Note
from retro_minefield.field.clock import seconds_text
from retro_minefield.field.game import Game
from retro_minefield.field.measures import measures_of, two_places
from retro_minefield.field.threebv import MAX_3BV_SQUARES
from retro_minefield.screen.widgets.base import Callback


class ResultsPanel(Panel):
    """Shows the time, the clicks and the 3BV, which is the fewest clicks that would have cleared the field."""

    def __init__(self, app: AppInterface) -> None:
        super().__init__(app.referee)
        self._app = app
        record = app.referee.record
        buttons: dict[str, Callback] = {
            "Replay": partial(app.run, ExtrasCommand.WATCH_REPLAY),
            "Review": partial(app.run, ExtrasCommand.REVIEW),
            "Play again": partial(app.referee.deal_again, record),
        }
        if not app.profile.read_only:
            buttons["Save board"] = self._save_board
        text = _results_text(record.game)
        if app.unscored_reason:
            text += f"\nNot in a score table: {app.unscored_reason}."
        self.note = Note("Results", text, buttons)

    def keys(self) -> Mapping[str, Callback]:
        return {"return": partial(self._app.run, ExtrasCommand.WATCH_REPLAY)}

    def _save_board(self) -> None:
        outcome = export_to_folder(self.referee.record, self._app.profile.path / "boards", "board-{}.txt")
        self._app.ui.tell("Save board", outcome)


def show_results(app: AppInterface) -> None:
    app.referee.return_to_game()
    app.panels.open(ResultsPanel(app))


def _results_text(game: Game) -> str:
    measures = measures_of(game)
    first_line = f"Time: {seconds_text(measures.milliseconds)} s   Clicks: {measures.clicks:,}"
    if measures.bbbv is None:
        return f"{first_line}\n3BV is counted up to {MAX_3BV_SQUARES:,} squares."
    cleared = str(measures.bbbv) if measures.solved == measures.bbbv else f"{measures.solved} of {measures.bbbv}"
    return f"{first_line}\n3BV: {cleared}   3BV/s: {two_places(measures.rate)}"

"""Last Game (F8): the figures of the last finished game, and all that can be done with that game."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

from retro_minefield.app.extras.clipboard import copy_line
from retro_minefield.app.extras.codewords import race_result
from retro_minefield.app.extras.commands import ExtrasCommand
from retro_minefield.app.extras.copying import copy_code
from retro_minefield.app.extras.dailywords import line_to_share, result_text, run_text
from retro_minefield.app.extras.exporting import BOARDS_FOLDER, export_to_folder
from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.lastgame import FinishedGame
from retro_minefield.app.extras.panel import Panel
from retro_minefield.app.note import Note
from retro_minefield.field.clock import SECOND, seconds_text
from retro_minefield.field.measures import Measures, measures_of, two_places
from retro_minefield.field.record import Record
from retro_minefield.field.threebv import MAX_3BV_SQUARES
from retro_minefield.plurals import ordinal
from retro_minefield.school.fairloss import FairLoss, is_fair_loss
from retro_minefield.screen.widgets.base import Callback

_TIME_FOR_STRAY_CLICKS = 400
"""The milliseconds after the end of a game in which a click was still meant for the field."""


class LastGamePanel(Panel):
    """Shows the time, the clicks and the 3BV, which is the fewest clicks that would have cleared the field.

    A panel that was not `asked_for` has opened by itself. It leaves the keys and the field to the game, so that the
    next game starts as it always does.
    """

    def __init__(self, app: AppInterface, finished: FinishedGame, *, asked_for: bool) -> None:
        super().__init__(app.referee)
        self._app = app
        self._finished = finished
        self._asked_for = asked_for
        self._takes_clicks_from = app.referee.now if asked_for else app.referee.now + _TIME_FOR_STRAY_CLICKS
        filed = app.last_game.filed
        self._place = filed.place if filed else None
        buttons = {label: partial(self._press, command) for label, command in self._commands().items()}
        self.note = Note("Last Game", self._text(), buttons)
        if is_fair_loss(finished.record) and finished.record is app.referee.shown_record:
            mistake, missed_move = FairLoss(finished.record).summary()
            self.note = self.note._replace(text=f"{mistake}\n{self.note.text}", highlights=missed_move)

    @property
    def guards_field(self) -> bool:
        return self._asked_for

    def keys(self) -> Mapping[str, Callback]:
        return {"return": partial(self._app.run, ExtrasCommand.WATCH_REPLAY)} if self._asked_for else {}

    def _commands(self) -> dict[str, Callback]:
        app = self._app
        record = self._finished.record
        commands: dict[str, Callback] = {"New game": partial(app.run, ExtrasCommand.NEW_GAME)}
        if day := record.deal.day:
            commands.update(self._daily_commands(day))
        else:
            commands["Copy code"] = partial(copy_code, app, record)
        if not record.game.won:
            commands["Why?"] = partial(app.run, ExtrasCommand.EXPLAIN_LOSS)
        elif self._place:
            commands["Top ten"] = partial(app.run, ExtrasCommand.TOP_TEN)
        commands["Review"] = partial(app.run, ExtrasCommand.REVIEW)
        commands["Replay"] = partial(app.run, ExtrasCommand.WATCH_REPLAY)
        commands["Retry"] = partial(app.referee.deal_again, record)
        if not app.profile.read_only:
            commands["Save board"] = self._save_board
        return commands

    def _daily_commands(self, day: date) -> dict[str, Callback]:
        """The result that is copied is always that of the first try."""
        app = self._app
        first = app.profile.days.value.of(day)
        commands: dict[str, Callback] = {}
        if first.outcome:
            commands["Copy result"] = partial(copy_line, app.ui, line_to_share(first))
        commands["Calendar"] = partial(app.run, ExtrasCommand.CALENDAR)
        return commands

    def _press(self, command: Callback) -> None:
        if self.referee.now >= self._takes_clicks_from:
            command()

    def _save_board(self) -> None:
        outcome = export_to_folder(self._finished.record, self._app.profile.path / BOARDS_FOLDER, "board-{}.txt")
        self._app.ui.tell("Save board", outcome)

    def _text(self) -> str:
        game = self._finished.record.game
        measures = measures_of(game)
        seconds = seconds_text(measures.milliseconds)
        result = f"You won in {seconds} s." if game.won else f"You lost after {seconds} s."
        if self._place:
            table = "your top ten with help." if game.helped else "your top ten!"
            result += f" {ordinal(self._place)} place in {table}"
        elif not game.won and measures.estimated_time:
            result += f" Estimated time to win: {measures.estimated_time / SECOND:.1f} s."
        lines = [result, _figures(measures)]
        if to_beat := self._finished.record.deal.to_beat:
            lines.append(race_result(self._finished.record, to_beat))
        if day := self._finished.record.deal.day:
            lines.append(self._daily_text(day))
        if self._finished.unscored_reason:
            lines.append(f"Not in a score table of 1993: {self._finished.unscored_reason}.")
        return "\n".join(lines)

    def _daily_text(self, day: date) -> str:
        profile = self._app.profile
        days = profile.days.value
        first_try = f"First try at {day}: {result_text(days.of(day))}."
        if self._app.daily.counts(self._finished.record):
            return f"{first_try}\n{run_text(days, profile.today())}"
        return f"This try does not count.\n{first_try}"


def show_last_game(app: AppInterface, finished: FinishedGame) -> None:
    app.referee.return_to_game()
    app.panels.open(LastGamePanel(app, finished, asked_for=True))


def offer_last_game(app: AppInterface) -> None:
    """Open the panel unasked, after a classic game, a game with a time to beat, or a Fair game with a missed move.

    A note takes a zoomed field out of the zoom, which only the missed move and the result of a daily field are worth.
    """
    finished = app.last_game.finished
    if not finished or app.panels.visible or finished.record is not app.referee.shown_record:
        return
    record = finished.record
    has_result_to_show = record.rules.classic or record.deal.to_beat is not None
    if is_fair_loss(record) or record.deal.day or (has_result_to_show and not app.profile.settings.value.zoom):
        app.panels.open(LastGamePanel(app, finished, asked_for=False))


def look_into_last_game(app: AppInterface, finished: FinishedGame, look: Callable[[Record], object]) -> None:
    """Replay, review or explain the game. If the panel was open, it opens again when the player has finished."""
    panel = app.panels.visible
    look(finished.record)
    if isinstance(panel, LastGamePanel):
        app.panels.come_back_to(partial(app.panels.open, panel))


def _figures(measures: Measures) -> str:
    clicks = f"Clicks: {measures.clicks:,}"
    if measures.bbbv is None:
        return f"{clicks}   3BV is counted up to {MAX_3BV_SQUARES:,} squares."
    cleared = str(measures.bbbv) if measures.solved == measures.bbbv else f"{measures.solved} of {measures.bbbv}"
    efficiency = two_places(measures.efficiency)
    return f"Fewest clicks (3BV): {cleared}   3BV/s: {two_places(measures.rate)}   {clicks}   Efficiency: {efficiency}"

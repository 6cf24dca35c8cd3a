"""What Went Wrong? (F6): the coach judges the click that lost the game."""

from collections.abc import Mapping

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.app.extras.panels.advice import AdvicePanel
from retro_minefield.field.record import Record
from retro_minefield.referee.modes import LookingAtLoss
from retro_minefield.school.coach import Coach
from retro_minefield.school.fairloss import FairLoss, is_fair_loss
from retro_minefield.school.verdicts import post_mortem
from retro_minefield.screen.widgets.base import Callback


class LossPanel(AdvicePanel):
    """Explains a loss, on the field as the player saw it. The referee must be in the mode `LookingAtLoss`."""

    title = "What went wrong"
    next_keys = ("f6", "right")
    back_keys = ("left",)

    def __init__(self, app: AppInterface) -> None:
        super().__init__(app)
        self._close = app.panels.close
        record = app.referee.shown_record
        if is_fair_loss(record):
            self.show(FairLoss(record).reasons())
        else:
            coach = Coach(record.game, record.game.fatal or app.pointed_at)
            self.show(post_mortem(coach, record.entries[-1]))

    @property
    def still_applies(self) -> bool:
        return isinstance(self.referee.mode, LookingAtLoss)

    def keys(self) -> Mapping[str, Callback]:
        buttons = self.note.buttons
        return {**super().keys(), "return": buttons.get("More") or buttons.get("Lesson") or self._close}

    def on_close(self) -> None:
        self.referee.return_to_game()


def explain_loss(app: AppInterface, record: Record) -> None:
    app.referee.look_at_loss(record)
    app.panels.open(LossPanel(app))

"""The panel that stands while a long deal goes on."""

from retro_minefield.app.extras.job import progress_note
from retro_minefield.app.extras.panel import Panel
from retro_minefield.referee.modes import Dealing
from retro_minefield.referee.referee import Referee


class DealingPanel(Panel):
    """Shows how far the deal has got. Closing the panel cancels the deal."""

    def __init__(self, referee: Referee, dealing: Dealing) -> None:
        super().__init__(referee)
        self._dealing = dealing
        doing = "Making a field that needs no guess." if dealing.no_guess else "Laying the mines."
        self.note = progress_note("Dealing", doing, lambda: dealing.share_done)

    @property
    def still_applies(self) -> bool:
        return self.referee.mode is self._dealing

    def on_close(self) -> None:
        self.referee.cancel_deal()

"""The panel that stands while a long deal goes on."""

from retro_minefield.app.extras.job import progress_note
from retro_minefield.app.extras.panel import Panel
from retro_minefield.referee.modes import Dealing, LayingMines
from retro_minefield.referee.referee import Referee

QUIET_TIME = 300
"""The mines are laid around a first click for this many milliseconds before the panel is shown."""


class DealingPanel(Panel):
    """Shows how far the deal has got. Closing the panel cancels the deal."""

    def __init__(self, referee: Referee, dealing: Dealing | LayingMines) -> None:
        super().__init__(referee)
        self._dealing = dealing
        no_guess = isinstance(dealing, LayingMines) or dealing.no_guess
        doing = "Making a field that needs no guess." if no_guess else "Laying the mines."
        self.note = progress_note("Dealing", doing, lambda: dealing.share_done)

    @property
    def still_applies(self) -> bool:
        return self.referee.mode is self._dealing

    def on_close(self) -> None:
        if self.referee.is_laying_mines:
            self.referee.cancel_first_click()
        else:
            self.referee.cancel_deal()

"""The panel that greets a pasted position."""

from retro_minefield.app.extras.panel import Panel
from retro_minefield.app.note import Note
from retro_minefield.referee.referee import Referee

_TEXT = (
    "The mines here are not known, so you can mark squares but not open them. F4 asks the coach. "
    "Esc closes this note, and Esc again goes back to your game."
)


class PositionPanel(Panel):
    """Says what can be done with a position. Closing the panel leaves the position on the screen."""

    def __init__(self, referee: Referee) -> None:
        super().__init__(referee)
        self.note = Note("Position", _TEXT)

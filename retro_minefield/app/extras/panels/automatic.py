"""The panels that open by themselves, because a mode of the referee needs them."""

from retro_minefield.app.extras.panel import Panel
from retro_minefield.app.extras.panels.dealing import QUIET_TIME, DealingPanel
from retro_minefield.app.extras.panels.replay import ReplayPanel
from retro_minefield.referee.modes import Dealing, LayingMines, Replaying
from retro_minefield.referee.referee import Referee
from retro_minefield.screen.widgets.base import Callback


def panel_for_mode(referee: Referee, close: Callback) -> Panel | None:
    """Return a new panel for the referee's mode, or None if the mode needs no panel."""
    match referee.mode:
        case Dealing() as dealing:
            return DealingPanel(referee, dealing)
        case LayingMines() as laying if referee.now >= laying.since + QUIET_TIME:
            return DealingPanel(referee, laying)
        case Replaying(replay):
            return ReplayPanel(referee, replay, close)
    return None

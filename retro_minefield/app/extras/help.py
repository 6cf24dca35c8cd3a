"""Asks the player before help, such as the coach or undo, keeps a game off the score tables.

This only asks, and the caller enters the help in the record. `app/fairplay.py` has the rule for what counts as help.
"""

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.screen.widgets.base import Callback, nothing


def confirm_if_scored(app: AppInterface, costs_a_score: bool, what: str, give_help: Callback) -> None:
    """Give the help at once, or ask first if it costs a score. `what` names the help, to begin the question."""
    settings = app.profile.settings
    if not (costs_a_score and settings.value.asks_before_help):
        give_help()
        return

    def never_ask_again() -> None:
        settings.change(asks_before_help=False)
        give_help()

    text = f"{what} keeps a game off the score tables. The History will show it as a game with help."
    app.ui.ask("Not for a score", text, {"Go on": give_help, "Always go on": never_ask_again, "Cancel": nothing})

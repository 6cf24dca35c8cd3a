"""The Switches dialog, which turns the Extras on and off."""

from functools import partial

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.layout import Align, Column

_LABELS = {
    "no_guess": "No-guess fields *",
    "live_rate": "3BV/s and clicks in the bar",
    "monitor": "Monitor, with scan lines",
    "zoom": "Zoom to the field",
    "asks_before_help": "Ask before help costs a score",
}
"""The switches of every game, by the names of their fields in `SharedSettings`."""
_FOOTNOTE = "* Keeps a game off the score tables\n  of 1993, even one in progress."


def open_switches_dialog(app: AppInterface) -> None:
    app.ui.build_and_open(partial(_switches_dialog, app))


def _switches_dialog(app: AppInterface, widgets: WidgetFactory[D]) -> D:
    settings = app.profile.settings
    before = vars(settings.value)
    labels = {**app.own_switches, **_LABELS}
    checkboxes = {name: widgets.checkbox(label, before[name]) for name, label in labels.items()}

    def accept() -> None:
        """Save only what the player changed, so that an option of the command line is not saved with it."""
        settings.change(**{name: box.on for name, box in checkboxes.items() if box.on != before[name]})

    footnote = widgets.label(_FOOTNOTE, heading=True)
    column = Column(*checkboxes.values(), footnote, gap=widgets.gap.height, align=Align.START)
    return widgets.dialog("Switches", column, answers={"OK": app.ui.closing(accept), "Cancel": app.ui.close})

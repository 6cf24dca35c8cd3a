"""The Display dialog, which chooses how the game is shown. None of its choices changes the rules."""

from functools import partial

from retro_minefield.app.extras.interface import AppInterface
from retro_minefield.screen.dialoghost import D
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.layout import Align, Column

_LABELS = {
    "coloured_numbers": "Coloured numbers",
    "monitor": "Monitor, with scan lines",
    "zoom": "Zoom to the field",
    "live_rate": "Speed and clicks in the bar",
    "asks_before_help": "Warn before help costs a score",
}
"""The checkboxes, by the names of their fields in `SharedSettings`."""


def open_display_dialog(app: AppInterface) -> None:
    app.ui.build_and_open(partial(_display_dialog, app))


def _display_dialog(app: AppInterface, widgets: WidgetFactory[D]) -> D:
    settings = app.profile.settings
    before = vars(settings.value)
    checkboxes = {name: widgets.checkbox(label, before[name]) for name, label in _LABELS.items()}
    if not app.has_plain_numbers:
        del checkboxes["coloured_numbers"]

    def accept() -> None:
        """Save only what the player changed, so that an option of the command line is not saved with it."""
        settings.change(**{name: box.on for name, box in checkboxes.items() if box.on != before[name]})

    column = Column(*checkboxes.values(), gap=widgets.gap.height, align=Align.START)
    return widgets.dialog("Display", column, answers={"OK": app.ui.closing(accept), "Cancel": app.ui.close})

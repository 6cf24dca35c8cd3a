from collections.abc import Callable, Mapping
from typing import Any

from retro_minefield.app.settings import SharedSettings
from retro_minefield.screen.dialoghost import D, DialogHost
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.layout import Align, Column

SHARED = {
    "no_guess": "No-guess fields *",
    "live_rate": "3BV/s and clicks in the bar",
    "monitor": "Monitor, with scan lines",
    "zoom": "Zoom to the field",
    "asks_before_help": "Ask before help costs a score",
}
_FOOTNOTE = "* Keeps a game off the score tables\n  of 1993, even one in progress."


def switches_dialog(
    kit: WidgetFactory[D],
    desk: DialogHost[Any],
    labels: Mapping[str, str],
    now: SharedSettings,
    change: Callable[[dict[str, bool]], None],
) -> D:
    boxes = {name: kit.checkbox(text, getattr(now, name)) for name, text in labels.items()}

    def accept() -> None:
        change({name: box.on for name, box in boxes.items() if box.on != getattr(now, name)})

    column = Column(*boxes.values(), kit.label(_FOOTNOTE, heading=True), gap=kit.gap.height, align=Align.START)
    return kit.dialog("Switches", column, answers={"OK": desk.closing(accept), "Cancel": desk.close})

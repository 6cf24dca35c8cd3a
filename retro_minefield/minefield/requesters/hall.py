"""The Hall of Fame, and the requester that asks for a name to put in it."""

from collections.abc import Callable

from retro_minefield.amiga.gadgets import StringGadget, button_row, form, label, well
from retro_minefield.amiga.requesters import closing, dialog, system_requester
from retro_minefield.amiga.window import Window
from retro_minefield.amiga.workbench import Workbench
from retro_minefield.field.clock import seconds_text
from retro_minefield.minefield.levels import PRESETS, Level
from retro_minefield.minefield.prefs import NAME_LENGTH, PLACES, Profile, Score
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgets.base import Command, Widget
from retro_minefield.screen.widgets.layout import Align, Table

_ORDINALS = ("fastest", "second fastest", "third fastest")


def hall_of_fame(bench: Workbench, profile: Profile, newest: Score | None, save: Command, reset: Command) -> Window:
    look = bench.look

    def ask_before_reset() -> None:
        question = "Erase every time in the\nHall of Fame?"
        bench.open(
            system_requester(bench, "Hall of Fame", question, {"Reset": closing(bench, reset), "Cancel": lambda: None})
        )

    rows: list[list[Widget]] = []
    for level in PRESETS:
        if rows:
            rows.append([Widget(Size(0, 2)) for _ in range(4)])
        scores = profile.fastest(level)
        for place in range(PLACES):
            score = scores[place] if place < len(scores) else None
            cells = (
                (score.name[:NAME_LENGTH], seconds_text(score.milliseconds)) if score else ("-" * NAME_LENGTH, "--.---")
            )
            is_new = score is not None and score == newest
            title = label(look, "" if place else level.value, heading=True)
            rows.append(
                [
                    title,
                    *(label(look, " ".join(text.splitlines()), heading=is_new) for text in (f"{place + 1}.", *cells)),
                ]
            )
    table = Table(rows, (Align.START, Align.END, Align.START, Align.END), Size(12, 1))
    buttons = button_row(look, {"OK": bench.close, "Save": save, "Reset": ask_before_reset})
    return dialog(bench, "Hall of Fame", well(look, table), buttons, accept=bench.close)


class NameRequester:
    """However it is closed, the record is kept."""

    def __init__(
        self, bench: Workbench, level: Level, milliseconds: int, place: int, name: str, record: Callable[[Score], None]
    ) -> None:
        look = bench.look
        self.name = StringGadget(look, "", NAME_LENGTH)
        self.name.set_text(name[:NAME_LENGTH], selected=True)
        accept = closing(bench, lambda: record(Score(level, milliseconds, self.name.text.strip() or "Anonymous")))
        news = f"{seconds_text(milliseconds)} seconds is the\n{_ORDINALS[place - 1]} {level.value} time!"
        self.window = dialog(
            bench,
            "Congratulations",
            well(look, label(look, news, align=Align.CENTRE)),
            form(look, {"Your name": self.name}),
            button_row(look, {"OK": accept}),
            accept=accept,
            cancel=accept,
        )

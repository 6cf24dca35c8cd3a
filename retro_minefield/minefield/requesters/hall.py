"""The Hall of Fame, and the requester that asks for a name to put in it."""

from collections.abc import Callable
from dataclasses import replace

from retro_minefield.field.clock import seconds_text
from retro_minefield.looks.amiga.gadgets import StringGadget, button_row, form, label, well
from retro_minefield.looks.amiga.requesters import dialog
from retro_minefield.looks.amiga.window import Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.minefield.files import MinefieldFiles
from retro_minefield.minefield.levels import PRESETS, Level
from retro_minefield.minefield.prefs import NAME_LENGTH, PLACES, SavedPrefs, Score
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgets.base import Callback, Widget, nothing
from retro_minefield.screen.widgets.layout import Align, Table

_NOBODY = "Anonymous"
_ORDINALS = ("fastest", "second fastest", "third fastest")


class Hall:
    def __init__(self, bench: Workbench, files: MinefieldFiles) -> None:
        self._bench, self._files = bench, files

    def open(self, newest: Score | None = None) -> None:
        self._bench.open(hall_of_fame(self._bench, self._files.saved, newest, self._files.save, self._reset))

    def enter(self, level: Level, milliseconds: int) -> None:
        """The score is saved at once, and the name may follow."""
        files, profile = self._files, self._files.saved
        score = Score(level, milliseconds, profile.last_name[:NAME_LENGTH] or _NOBODY)

        def rename(named: Score) -> None:
            files.change_scores(lambda profile: profile.with_name(score, named.name))
            self.open(named)

        if place := profile.place_for(level, milliseconds):
            files.change_scores(lambda profile: profile.with_score(score))
            self._bench.open(NameRequester(self._bench, level, milliseconds, place, profile.last_name, rename).window)

    def _reset(self) -> None:
        self._files.change_scores(lambda profile: replace(profile, scores=()))
        self.open()


def hall_of_fame(
    bench: Workbench, profile: SavedPrefs, newest: Score | None, save: Callback, reset: Callback
) -> Window:
    look = bench.look

    def ask_before_reset() -> None:
        question = "Erase every time in the\nHall of Fame?"
        bench.ask("Hall of Fame", question, {"Reset": bench.closing(reset), "Cancel": nothing})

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
    def __init__(
        self, bench: Workbench, level: Level, milliseconds: int, place: int, name: str, record: Callable[[Score], None]
    ) -> None:
        look = bench.look
        self.name = StringGadget(look, "", NAME_LENGTH)
        self.name.set_text(name[:NAME_LENGTH], selected=True)
        accept = bench.closing(lambda: record(Score(level, milliseconds, self.name.text.strip() or _NOBODY)))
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

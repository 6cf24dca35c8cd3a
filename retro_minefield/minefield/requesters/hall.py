"""The Hall of Fame, which lists the best times, and the requester (dialog) that asks a winner for a name."""

from collections.abc import Callable
from dataclasses import replace

from retro_minefield.field.clock import seconds_text
from retro_minefield.looks.amiga.gadgets import StringGadget, button_row, form, label, well
from retro_minefield.looks.amiga.look import Look
from retro_minefield.looks.amiga.requesters import dialog
from retro_minefield.looks.amiga.window import Window
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.minefield.files import MinefieldFiles
from retro_minefield.minefield.levels import PRESETS, Level
from retro_minefield.minefield.prefs import NAME_LENGTH, PLACES, SavedPrefs, Score
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgets.base import Callback, Widget, nothing
from retro_minefield.screen.widgets.layout import Align, Table

_DEFAULT_NAME = "Anonymous"
_PLACE_NAMES = ("fastest", "second fastest", "third fastest")

_COLUMN_ALIGNMENTS = (Align.START, Align.END, Align.START, Align.END)
"""The table's columns are the level, the place, the name and the time."""
_CELL_GAP = Size(12, 1)
_GAP_BETWEEN_LEVELS = Size(0, 2)


class Hall:
    """Opens the Hall of Fame's windows, and makes the changes to the saved scores that they ask for."""

    def __init__(self, workbench: Workbench, files: MinefieldFiles) -> None:
        self._workbench = workbench
        self._files = files

    def open(self, newest: Score | None = None) -> None:
        """Show the table of scores, with `newest` highlighted."""
        self._files.read_scores_again()
        window = hall_of_fame(self._workbench, self._files.saved, newest, self._files.save, self._reset)
        self._workbench.open(window)

    def enter(self, level: Level, milliseconds: int) -> bool:
        """Add a winning time and ask for the player's name, if the time earns a place. Return whether it does.

        The score is stored at once under the name that was used last, and is renamed when the player answers. So the
        score is not lost if no answer ever comes.
        """
        self._files.read_scores_again()
        last_name = self._files.saved.last_name
        score = Score(level, milliseconds, last_name[:NAME_LENGTH] or _DEFAULT_NAME)
        place = self._files.saved.place_for(level, milliseconds)
        if place is None:
            return False

        def rename(named_score: Score) -> None:
            self._files.change_scores(lambda saved: saved.with_name(score, named_score.name))
            self.open(named_score)

        self._files.change_scores(lambda saved: saved.with_score(score))
        requester = NameRequester(self._workbench, level, milliseconds, place, last_name, rename)
        self._workbench.open(requester.window)
        return True

    def _reset(self) -> None:
        """Erase every score, and show the empty table."""
        self._files.change_scores(lambda saved: replace(saved, scores=()))
        self.open()


def hall_of_fame(
    workbench: Workbench,
    saved: SavedPrefs,
    newest: Score | None,
    save: Callback,
    reset: Callback,
) -> Window:
    """Return the window with the table of scores. If the player confirms a reset, it closes and calls `reset`."""
    look = workbench.look

    def ask_before_reset() -> None:
        question = "Erase every time in the\nHall of Fame?"
        workbench.ask("Hall of Fame", question, {"Reset": workbench.closing(reset), "Cancel": nothing})

    rows: list[list[Widget]] = []
    for level in PRESETS:
        if rows:
            rows.append([Widget(_GAP_BETWEEN_LEVELS) for _ in _COLUMN_ALIGNMENTS])
        rows += _level_rows(look, level, saved.fastest(level), newest)
    table = Table(rows, _COLUMN_ALIGNMENTS, _CELL_GAP)
    buttons = button_row(look, {"OK": workbench.close, "Save": save, "Reset": ask_before_reset})
    return dialog(workbench, "Hall of Fame", well(look, table), buttons, accept=workbench.close)


def _level_rows(look: Look, level: Level, scores: list[Score], newest: Score | None) -> list[list[Widget]]:
    """Return a row of the table for each place of a level. A place that nobody holds is filled with dashes."""
    rows: list[list[Widget]] = []
    for index in range(PLACES):
        if index < len(scores):
            score = scores[index]
            # A name in a file that was edited by hand may be too long, or may hold line breaks.
            name = " ".join(score.name[:NAME_LENGTH].splitlines())
            time = seconds_text(score.milliseconds)
            is_newest = score == newest
        else:
            name = "-" * NAME_LENGTH
            time = "--.---"
            is_newest = False
        level_name = level.value if index == 0 else ""
        row: list[Widget] = [
            label(look, level_name, heading=True),
            label(look, f"{index + 1}.", heading=is_newest),
            label(look, name, heading=is_newest),
            label(look, time, heading=is_newest),
        ]
        rows.append(row)
    return rows


class NameRequester:
    """Congratulates the player on a place, counted from 1, and asks for a name. The caller opens its `window`.

    The question cannot be cancelled: closing the window in any way passes the named score to `on_named`.
    """

    def __init__(
        self,
        workbench: Workbench,
        level: Level,
        milliseconds: int,
        place: int,
        suggested_name: str,
        on_named: Callable[[Score], None],
    ) -> None:
        look = workbench.look
        self.name = StringGadget(look, "", NAME_LENGTH)
        self.name.set_text(suggested_name[:NAME_LENGTH], selected=True)

        def submit() -> None:
            name = self.name.text.strip() or _DEFAULT_NAME
            on_named(Score(level, milliseconds, name))

        accept = workbench.closing(submit)
        message = f"{seconds_text(milliseconds)} seconds is the\n{_PLACE_NAMES[place - 1]} {level.value} time!"
        self.window = dialog(
            workbench,
            "Congratulations",
            well(look, label(look, message, align=Align.CENTRE)),
            form(look, {"Your name": self.name}),
            button_row(look, {"OK": accept}),
            accept=accept,
            cancel=accept,
        )

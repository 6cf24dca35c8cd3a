"""The requester (dialog) for the Custom level: the field's size, its mines, and an optional time limit."""

from collections.abc import Callable

from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.gadgets import Checkbox, StringGadget, button_row, form
from retro_minefield.looks.amiga.look import Look
from retro_minefield.looks.amiga.requesters import dialog
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.screen.widgets.textfield import is_digit

_DEFAULT_COUNTDOWN_SECONDS = 120
_MOST_DIGITS = 8
_BOX_WIDTH_IN_DIGITS = 12


class CustomRequester:
    """A form that starts with the values of `setup`. The caller opens its `window`.

    OK calls `play` with the new setup and the number in the Seconds box. That number is passed even while the countdown
    is off, so that the caller can remember it and offer it again as `last_countdown`.
    """

    def __init__(
        self,
        workbench: Workbench,
        setup: Setup,
        last_countdown: int | None,
        play: Callable[[Setup, int], None],
    ) -> None:
        look = workbench.look
        self._workbench = workbench
        self._play = play
        self.columns = _number_box(look, setup.columns)
        self.rows = _number_box(look, setup.rows)
        self.mines = _number_box(look, setup.mines)
        self.countdown = Checkbox(look, "Countdown", setup.countdown is not None)
        self.seconds = _number_box(look, setup.countdown or last_countdown or _DEFAULT_COUNTDOWN_SECONDS)
        self.seconds.on_change = self._turn_countdown_on

        gadgets = {
            "Columns": self.columns,
            "Rows": self.rows,
            "Mines": self.mines,
            "Timer": self.countdown,
            "Seconds": self.seconds,
        }
        buttons = button_row(look, {"OK": self._accept, "Cancel": workbench.close})
        self.window = dialog(workbench, "Custom minefield", form(look, gadgets), buttons, accept=self._accept)

    def _turn_countdown_on(self) -> None:
        self.countdown.on = True

    def _accept(self) -> None:
        """Close the window and start the game. If a number is out of range, say so and stay open."""
        columns = _number_in(self.columns)
        rows = _number_in(self.rows)
        mines = _number_in(self.mines)
        seconds = _number_in(self.seconds)
        countdown = seconds if self.countdown.on else None
        try:
            setup = Setup(columns, rows, mines, countdown)
        except ValueError as error:
            self._workbench.tell("Custom minefield", str(error))
            return
        self._workbench.close()
        self._play(setup, seconds)


def _number_box(look: Look, value: int) -> StringGadget:
    """Return a text box that accepts only digits."""
    return StringGadget(look, str(value), _MOST_DIGITS, is_digit, shown=_BOX_WIDTH_IN_DIGITS)


def _number_in(box: StringGadget) -> int:
    """Return the number that is typed in a box. An empty box counts as 0."""
    return int(box.text or 0)

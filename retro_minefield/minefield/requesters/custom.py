from collections.abc import Callable

from retro_minefield.field.setup import Setup
from retro_minefield.looks.amiga.gadgets import Checkbox, StringGadget, button_row, form
from retro_minefield.looks.amiga.requesters import dialog
from retro_minefield.looks.amiga.workbench import Workbench
from retro_minefield.screen.widgets.textfield import is_digit

_USUAL_COUNTDOWN = 120
_DIGITS = 8


class CustomRequester:
    def __init__(self, bench: Workbench, setup: Setup, seconds: int | None, play: Callable[[Setup, int], None]) -> None:
        """The `seconds` are kept even while the countdown is off."""
        look = bench.look
        self._bench, self._play = bench, play
        self.columns, self.rows, self.mines, self.seconds = (
            StringGadget(look, str(value), _DIGITS, is_digit, shown=12)
            for value in (setup.columns, setup.rows, setup.mines, setup.countdown or seconds or _USUAL_COUNTDOWN)
        )
        self.countdown = Checkbox(look, "Countdown", setup.countdown is not None)
        self.seconds.on_change = self._turn_countdown_on
        gadgets = {
            "Columns": self.columns,
            "Rows": self.rows,
            "Mines": self.mines,
            "Timer": self.countdown,
            "Seconds": self.seconds,
        }
        buttons = button_row(look, {"OK": self._accept, "Cancel": bench.close})
        self.window = dialog(bench, "Custom minefield", form(look, gadgets), buttons, accept=self._accept)

    def _turn_countdown_on(self) -> None:
        self.countdown.on = True

    def _accept(self) -> None:
        columns, rows, mines, seconds = (
            int(gadget.text or 0) for gadget in (self.columns, self.rows, self.mines, self.seconds)
        )
        try:
            setup = Setup(columns, rows, mines, seconds if self.countdown.on else None)
        except ValueError as error:
            self._bench.tell("Custom minefield", str(error))
        else:
            self._bench.close()
            self._play(setup, seconds)

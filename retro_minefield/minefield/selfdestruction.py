"""The mines going off when a countdown ends, in a wave that crosses the field from left to right.

This is only a show. The game is already over and recorded when the show starts, and the show never holds up input.
"""

from retro_minefield.field.game import Game, Outcome
from retro_minefield.looks.amiga.workbench import FLASH_TIME
from retro_minefield.screen.events import ButtonDown, Event, KeyDown

STEP_TIME = FLASH_TIME
"""The milliseconds for which each picture of the show stands.

The screen's flash lasts exactly one step, so nothing changes between steps. That allows five changes of brightness in a
second. A flash takes two changes, so the show stays under the three flashes a second that are safe to look at.
"""

_STAGES = ("spark", "fireball", "smoke")
"""The pictures that each mine shows, one at each step."""
_BANDS = 4
"""The view is cut into this many upright bands. Each band goes off one step after the band to its left."""
_STEPS = _BANDS + len(_STAGES) - 1
_TIME_FOR_STRAY_INPUT = 400
"""The milliseconds after the end of the countdown in which a click or a key was still meant for the field."""


class SelfDestruction:
    """Keeps the time of the show."""

    def __init__(self) -> None:
        self.step: int | None = None
        """The step that is on the screen, counted from 0. It is None while there is no show."""
        self._started_at = 0

    def start(self, now: int) -> None:
        self._started_at = now
        self.step = 0

    def stop(self) -> None:
        self.step = None

    def skip_if_asked(self, event: Event, now: int) -> None:
        """Stop for Escape, and for any other key or click that comes too late to have been meant for the field."""
        is_stray = now - self._started_at < _TIME_FOR_STRAY_INPUT
        if event == KeyDown("escape") or (isinstance(event, KeyDown | ButtonDown) and not is_stray):
            self.stop()

    def tick(self, now: int) -> None:
        if self.step is None:
            return
        self.step = (now - self._started_at) // STEP_TIME
        if self.step >= _STEPS:
            self.stop()

    def wake_at(self) -> int | None:
        """Return the time of the next step, or None if there is no show."""
        if self.step is None:
            return None
        return self._started_at + (self.step + 1) * STEP_TIME


def ran_out_of_time(game: Game) -> bool:
    """Return whether the game was lost to its countdown, which is the only way to lose without opening a mine."""
    return game.outcome is Outcome.LOST and game.fatal is None


def steps_since_ignition(step: int, column: int, columns: int) -> int:
    """Return how many steps ago the mines in this column of the view went off. It is negative while they wait."""
    return step - column * _BANDS // columns


def blast_picture(age: int) -> str | None:
    """Return the name of the picture for a mine that went off `age` steps ago, or None if nothing is to be seen."""
    return _STAGES[age] if 0 <= age < len(_STAGES) else None

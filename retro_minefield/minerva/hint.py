"""The hint, whose search for a safe square is slow on purpose."""

from retro_minefield.field.grid import Square
from retro_minefield.field.hint import HOP_TIME, hops
from retro_minefield.field.record import Record


class HintSearch:
    """Its times are those of the game's clock, so a pause holds it."""

    def __init__(self, record: Record, time: int) -> None:
        self._hops = hops(record)
        self.due = time + HOP_TIME

    def hop(self, time: int) -> Square | None:
        """Where the cursor goes, if it is time."""
        if time < self.due:
            return None
        self.due = time + HOP_TIME
        return next(self._hops)

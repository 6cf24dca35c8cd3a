"""A walk along a record, at the pace at which it was played or a move at a time."""

from retro_minefield.field.clock import SECOND, Clock, seconds_text
from retro_minefield.field.entries import MOVES, Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.field.record import Record

_LEAD_IN = 600
_EVENTS = {
    Action.HINT: "hint",
    Action.TELEPORT: "teleport",
    Action.MOVE_MINE: "a mine moves",
    Action.TIME_UP: "time is up",
}


class Replay:
    game: Game
    _clock: Clock

    def __init__(self, record: Record, now: int) -> None:
        self.record = record
        self._ends = [count for count, entry in enumerate(record.entries, 1) if entry.action in MOVES]
        """For each move, how many entries there are up to and with it."""
        self._go_to(0)
        self._clock.start(now)

    @property
    def playing(self) -> bool:
        return self._clock.running

    def time(self, now: int) -> int:
        return max(0, self._clock.elapsed(now))

    def tick(self, now: int) -> None:
        while self.playing and self._move(self.game.moves + 1).time <= self._clock.elapsed(now):
            self.game = self.record.game_after(self._ends[self.game.moves])
            if self.game.moves == len(self._ends):
                self._go_to(self.game.moves)

    def wake_at(self, now: int) -> int | None:
        if not self.playing:
            return None
        next_second = (self._clock.elapsed(now) // SECOND + 1) * SECOND
        return self._clock.when(min(self._move(self.game.moves + 1).time, next_second), now)

    def toggle(self, now: int) -> None:
        if self.playing:
            self._clock.stop(now)
            return
        if self.game.moves == len(self._ends):
            self._go_to(0)
        self._clock.start(now)

    def step(self, moves: int) -> None:
        self._go_to(max(0, min(self.game.moves + moves, len(self._ends))))

    @property
    def highlights(self) -> Highlights:
        """Where the last move was, until the end, which looks just as it did."""
        if not self.game.moves or self.game.over or (move := self._move(self.game.moves)).action is Action.HINT:
            return {}
        if move.action is Action.MOVE_MINE:
            return {move.square: Highlight.SAFE, move.target: Highlight.MINE}
        return {move.square: Highlight.EVIDENCE}

    @property
    def caption(self) -> str:
        made = self.game.moves
        what = _EVENTS.get(self._move(made).action, f"{seconds_text(self.game.time)} s") if made else "start"
        return f"Replay {made}/{len(self._ends)}: {what}"

    def _move(self, number: int) -> Entry:
        return self.record.entries[self._ends[number - 1] - 1]

    def _go_to(self, moves: int) -> None:
        self.game = self.record.game_after(self._ends[moves - 1] if moves else 0)
        self._clock = Clock(self.game.time if moves else -_LEAD_IN)

"""A finished game, played back by making its moves again."""

from typing import Generic

from retro_minefield.extras.table import G
from retro_minefield.field.clock import SECOND, Clock, seconds_text
from retro_minefield.field.game import Action, Move
from retro_minefield.field.spots import Spot, Spots

_LEAD_IN = 600
_EVENTS = {
    Action.HINT: "hint",
    Action.TELEPORT: "teleport",
    Action.MOVE_MINE: "a mine moves",
    Action.TIME_UP: "time is up",
}


class Replay(Generic[G]):
    def __init__(self, original: G, now: int) -> None:
        self._original = original
        self._clock = Clock()
        self._rewind()
        self._clock.start(now)

    @property
    def playing(self) -> bool:
        return self._clock.running

    def time(self, now: int) -> int:
        """The time to read `game` by."""
        return self._offset + self._clock.elapsed(now)

    def tick(self, now: int) -> None:
        while self.playing and self._original.history[len(self.game.history)][0] <= self.time(now):
            self._advance()
            if self.game.over:
                self._hold()

    def wake_at(self, now: int) -> int | None:
        if not self.playing:
            return None
        time = self.time(now)
        return now + max(0, min(self._original.history[len(self.game.history)][0] - time, SECOND - time % SECOND))

    def toggle(self, now: int) -> None:
        if self.playing:
            self._clock.stop(now)
            return
        if self.game.over:
            self._rewind()
        self._clock.start(now)

    def step(self, moves: int) -> None:
        target = min(len(self.game.history) + moves, len(self._original.history))
        if moves < 0:
            self._rewind()
        while len(self.game.history) < target:
            self._advance()
        self._hold()

    @property
    def spots(self) -> Spots:
        """Where the last move was, until the end, which looks just as it did."""
        move = self._last_move
        if move is None or self.game.over or move.action is Action.HINT:
            return {}
        if move.action is Action.MOVE_MINE:
            return {move.square: Spot.SAFE, move.target: Spot.MINE}
        return {move.square: Spot.EVIDENCE}

    @property
    def caption(self) -> str:
        made, move = self.game.history, self._last_move
        what = _EVENTS.get(move.action, f"{seconds_text(made[-1][0])} s") if move else "start"
        return f"Replay {len(made)}/{len(self._original.history)}: {what}"

    @property
    def _last_move(self) -> Move | None:
        return self.game.history[-1][1] if self.game.history else None

    def _advance(self) -> None:
        time, move = self._original.history[len(self.game.history)]
        self.game.apply(move, time)

    def _hold(self) -> None:
        self._clock, self._offset = Clock(), self.game.history[-1][0] if self.game.history else -_LEAD_IN

    def _rewind(self) -> None:
        self.game = self._original.on(self._original.initial.copy())
        self._hold()

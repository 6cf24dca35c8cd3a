"""A walk along a record: at the pace at which it was played, faster or slower, or a move at a time."""

from bisect import bisect_left, bisect_right

from retro_minefield.field.clock import SECOND, seconds_text
from retro_minefield.field.entries import MOVES, Action, Entry
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.field.record import SAMPLE_TIME, STEPS_IN_A_SQUARE, Record

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
LEAD_IN = 600
_FRAME_TIME = 20
_EVENTS = {
    Action.HINT: "hint",
    Action.TELEPORT: "teleport",
    Action.MOVE_MINE: "a mine moves",
    Action.TIME_UP: "time is up",
}


class Replay:
    def __init__(self, record: Record, now: int) -> None:
        """A `now` of 0 is before the first tick."""
        self.record, self._now = record, now
        self._moves = [entry for entry in record.entries if entry.action in MOVES]
        self._counts = [0, *(count for count, entry in enumerate(record.entries, 1) if entry.action in MOVES)]
        """How many entries it takes to make each number of moves."""
        self.game = record.game_after(0)
        self.position: float = -LEAD_IN
        """On the game's clock."""
        self.playing, self.speed = True, 1.0

    @property
    def length(self) -> int:
        return self._moves[-1].time

    @property
    def time(self) -> int:
        return max(0, int(self.position))

    def tick(self, now: int) -> None:
        if self.playing and self._now:
            self.seek(self.position + (now - self._now) * self.speed)
        self._now = now

    def wake_at(self) -> int | None:
        """For the next move, the next second on the timer, or the pointer's next step."""
        if not self.playing:
            return None
        index = self._next_sample()
        upcoming = [self._moves[self.game.moves].time, (self.time // SECOND + 1) * SECOND]
        upcoming += [sample.time - 2 * SAMPLE_TIME for sample in self.record.path[index : index + 1]]
        return self._now + max(_FRAME_TIME, int((min(upcoming) - self.position) / self.speed))

    def seek(self, position: float) -> None:
        self.position = max(-LEAD_IN, min(position, self.length))
        self._show(bisect_right(self._moves, self.position, key=lambda move: move.time))

    def toggle(self) -> None:
        if not self.playing and self.game.moves == len(self._moves):
            self.seek(-LEAD_IN)
        self.playing = not self.playing

    def step(self, moves: int) -> None:
        self._show(max(0, min(self.game.moves + moves, len(self._moves))))
        self.position, self.playing = self._last_move.time if self._last_move else -LEAD_IN, False

    def change_speed(self, steps: int, *, wrapping: bool = False) -> None:
        index = SPEEDS.index(self.speed) + steps
        self.speed = SPEEDS[index % len(SPEEDS) if wrapping else max(0, min(index, len(SPEEDS) - 1))]

    def record_so_far(self) -> Record:
        """To play on from here; or, from the end, from just before the last move."""
        moves = self.game.moves - self.game.over
        time = self._moves[moves - 1].time if self.game.over and moves else 0 if self.game.over else self.time
        return self.record.cut(self._counts[moves], time)

    @property
    def pointer(self) -> tuple[int, int] | None:
        """Between two samples it glides, unless it lay still between them. The end looks just as it did."""
        path, index = self.record.path, self._next_sample()
        if self.game.over or not path:
            return None
        before, after = path[max(0, index - 1)], path[min(index, len(path) - 1)]
        if (move := self._last_move) and move.time >= before.time and move.action not in _EVENTS:
            x, y = (STEPS_IN_A_SQUARE * index + STEPS_IN_A_SQUARE // 2 for index in move.square)
            if max(abs(x - before.x), abs(y - before.y)) > STEPS_IN_A_SQUARE // 2:
                before = before._replace(time=move.time, x=x, y=y)
        start = max(before.time, after.time - 2 * SAMPLE_TIME)
        share = max(0.0, min((self.position - start) / (after.time - start), 1)) if after.time > start else 0
        return round(before.x + share * (after.x - before.x)), round(before.y + share * (after.y - before.y))

    @property
    def highlights(self) -> Highlights:
        """Where the last move was."""
        move = self._last_move
        if not move or self.game.over or move.action is Action.HINT:
            return {}
        if move.action is Action.MOVE_MINE:
            return {move.square: Highlight.SAFE, move.target: Highlight.MINE}
        return {move.square: Highlight.EVIDENCE}

    @property
    def caption(self) -> str:
        move = self._last_move
        what = _EVENTS.get(move.action, f"{seconds_text(move.time)} s") if move else "start"
        return f"Replay {self.game.moves}/{len(self._moves)}: {what}"

    @property
    def _last_move(self) -> Entry | None:
        return self._moves[self.game.moves - 1] if self.game.moves else None

    def _next_sample(self) -> int:
        return bisect_left(self.record.path, self.position + 1, key=lambda sample: sample.time)

    def _show(self, moves: int) -> None:
        if moves == self.game.moves + 1:
            self.game = self.game.copy()
            for entry in self.record.entries[self._counts[moves - 1] : self._counts[moves]]:
                self.game.apply(entry)
        elif moves != self.game.moves:
            self.game = self.record.game_after(self._counts[moves])
        self.playing &= moves < len(self._moves)

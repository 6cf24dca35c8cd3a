"""Plays a record back: at the pace at which it was played, faster or slower, or a move at a time."""

from bisect import bisect_left, bisect_right

from retro_minefield.field.clock import SECOND, seconds_text
from retro_minefield.field.entries import MOVES, Action, Entry
from retro_minefield.field.highlights import Highlight, Highlights
from retro_minefield.field.record import SAMPLE_TIME, STEPS_IN_A_SQUARE, Record, Sample
from retro_minefield.screen.geometry import clamp

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
LEAD_IN = 600
"""A replay shows the covered field for this many milliseconds before the first move."""
_SHORTEST_FRAME = 20
_GLIDE_TIME = 2 * SAMPLE_TIME
"""After a rest, the pointer starts to move this long before its next recorded place."""
_CAPTIONS = {
    Action.HINT: "hint",
    Action.TELEPORT: "teleport",
    Action.MOVE_MINE: "a mine moves",
    Action.TIME_UP: "time is up",
}
"""The moves that are not clicks on a square, each with its words for the bar."""


class Replay:
    """A place in a record, which moves on as time passes. `game` is the game as it stood at that place."""

    def __init__(self, record: Record, now: int) -> None:
        """Start playing from the beginning. If `now` is 0, the replay waits for its first tick to learn the time."""
        self.record = record
        self.game = record.game_after(0)
        self.position: float = -LEAD_IN
        """The place in the record, in milliseconds on the game's clock."""
        self.playing = True
        self.speed = 1.0
        self._now = now
        self._moves = [entry for entry in record.entries if entry.action in MOVES]
        self._entry_counts = [0]
        """Item n is the number of the record's entries that hold its first n moves."""
        self._entry_counts += [count for count, entry in enumerate(record.entries, 1) if entry.action in MOVES]

    @property
    def length(self) -> int:
        """The time of the last move."""
        return self._moves[-1].time

    @property
    def time(self) -> int:
        """The time on the replayed game's clock, which stands at 0 during the lead-in."""
        return max(0, int(self.position))

    def tick(self, now: int) -> None:
        if self.playing and self._now:
            self.seek(self.position + (now - self._now) * self.speed)
        self._now = now

    def wake_at(self) -> int | None:
        """Return when the picture next changes: for a move, a new second on the timer, or a step of the pointer."""
        if not self.playing:
            return None
        next_move = self._moves[self.game.moves].time
        next_second = (self.time // SECOND + 1) * SECOND
        next_change = min(next_move, next_second)
        sample = self._next_sample_index()
        if sample < len(self.record.path):
            next_change = min(next_change, self.record.path[sample].time - _GLIDE_TIME)
        return self._now + max(_SHORTEST_FRAME, int((next_change - self.position) / self.speed))

    def seek(self, position: float) -> None:
        """Go to a time on the game's clock."""
        self.position = max(-LEAD_IN, min(position, self.length))
        self._show_moves(bisect_right(self._moves, self.position, key=lambda move: move.time))

    def toggle(self) -> None:
        """Pause, or play. Playing from the end starts again from the beginning."""
        if not self.playing and self.game.moves == len(self._moves):
            self.seek(-LEAD_IN)
        self.playing = not self.playing

    def step(self, moves: int) -> None:
        """Go this many moves forwards, or backwards if it is negative, and pause there."""
        self._show_moves(clamp(self.game.moves + moves, 0, len(self._moves)))
        self.position = self._last_move.time if self._last_move else -LEAD_IN
        self.playing = False

    def change_speed(self, steps: int, *, wrapping: bool = False) -> None:
        """Go up or down the `SPEEDS`. With `wrapping`, the slowest speed follows the fastest."""
        index = SPEEDS.index(self.speed) + steps
        if wrapping:
            index %= len(SPEEDS)
        self.speed = SPEEDS[clamp(index, 0, len(SPEEDS) - 1)]

    def record_so_far(self) -> Record:
        """Return a record to play on from. At the end of a game, that is the record just before the last move."""
        if not self.game.over:
            return self.record.cut(self._entry_counts[self.game.moves], self.time)
        moves = self.game.moves - 1
        time = self._moves[moves - 1].time if moves else 0
        return self.record.cut(self._entry_counts[moves], time)

    @property
    def pointer(self) -> tuple[int, int] | None:
        """Where the player's pointer was, in sixteenths of a square. It glides from one recorded place to the next.

        There is no pointer at the end, so that the last picture looks just as it did in the game.
        """
        path = self.record.path
        if self.game.over or not path:
            return None
        index = self._next_sample_index()
        before = self._moved_to_last_click(path[max(0, index - 1)])
        after = path[min(index, len(path) - 1)]
        glide_start = max(before.time, after.time - _GLIDE_TIME)
        share = 0.0
        if after.time > glide_start:
            share = max(0.0, min((self.position - glide_start) / (after.time - glide_start), 1))
        x = before.x + share * (after.x - before.x)
        y = before.y + share * (after.y - before.y)
        return round(x), round(y)

    @property
    def highlights(self) -> Highlights:
        """The squares of the last move."""
        move = self._last_move
        if not move or self.game.over or move.action is Action.HINT:
            return {}
        if move.action is Action.MOVE_MINE:
            return {move.square: Highlight.SAFE, move.target: Highlight.MINE}
        is_open = move.square in self.game.field.opened
        return {move.square: Highlight.EVIDENCE if is_open else Highlight.POINTED}

    @property
    def caption(self) -> str:
        """The words for the bar, such as `Replay 2/3: 2.000 s`."""
        move = self._last_move
        what = _CAPTIONS.get(move.action, f"{seconds_text(move.time)} s") if move else "start"
        return f"Replay {self.game.moves}/{len(self._moves)}: {what}"

    @property
    def _last_move(self) -> Entry | None:
        return self._moves[self.game.moves - 1] if self.game.moves else None

    def _next_sample_index(self) -> int:
        return bisect_left(self.record.path, self.position + 1, key=lambda sample: sample.time)

    def _moved_to_last_click(self, sample: Sample) -> Sample:
        """Put the pointer on the square that was clicked since this sample, if the sample lies on another square."""
        move = self._last_move
        if not move or move.time < sample.time or move.action in _CAPTIONS:
            return sample
        half_a_square = STEPS_IN_A_SQUARE // 2
        column, row = move.square
        x = STEPS_IN_A_SQUARE * column + half_a_square
        y = STEPS_IN_A_SQUARE * row + half_a_square
        if max(abs(x - sample.x), abs(y - sample.y)) > half_a_square:
            return Sample(move.time, x, y)
        return sample

    def _show_moves(self, moves: int) -> None:
        """Make `game` the game after this many moves, and stop playing at the end."""
        if moves == self.game.moves + 1:
            # One move on is the usual case, and needs no walk from a checkpoint of the record.
            self.game = self.game.copy()
            for entry in self.record.entries[self._entry_counts[moves - 1] : self._entry_counts[moves]]:
                self.game.apply(entry)
        elif moves != self.game.moves:
            self.game = self.record.game_after(self._entry_counts[moves])
        if moves == len(self._moves):
            self.playing = False

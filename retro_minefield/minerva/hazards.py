"""The two hazards that strike during play: a teleport throws the cursor to a random square, and a mine jumps.

A game's `Record` is the list of all that has happened in it, and each strike becomes an `Entry` in that list. The
random numbers come from the record too, so the same strike is due after an undo or a resume.

Times are milliseconds on the game's clock, so a pause stops the hazards as well.
"""

from random import Random
from typing import NamedTuple

from retro_minefield.field.chance import pick, random_below
from retro_minefield.field.clock import SECOND
from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square, squared_distance
from retro_minefield.field.record import Record
from retro_minefield.field.rules import Hazard

TELEPORT_WAIT = range(8 * SECOND, 20 * SECOND)
JUMP_WAIT = range(6 * SECOND, 12 * SECOND)
FEWEST_SAFE_SQUARES_FOR_A_JUMP = 5

_ACTIONS = {Hazard.TELEPORT: Action.TELEPORT, Hazard.JUMPING_MINES: Action.MOVE_MINE}
_WAITS = {Action.TELEPORT: TELEPORT_WAIT, Action.MOVE_MINE: JUMP_WAIT}


class _PlannedStrike(NamedTuple):
    due: int
    rng: Random
    """The generator that chose the time, and that goes on to choose the squares."""


class _MineJump(NamedTuple):
    mine: Square
    target: Square


class HazardSchedule:
    """Decides when and where the hazards of one game strike. It reads the record, and never writes to it."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._actions = [action for hazard, action in _ACTIONS.items() if hazard in record.rules.hazards]
        self._plans: dict[Action, _PlannedStrike] = {}

    @property
    def due(self) -> int | None:
        """The time of the next strike, or None if neither hazard is on."""
        return min((self._plan(action).due for action in self._actions), default=None)

    def hold_off(self, time: int) -> None:
        """Keep every strike at least a second after `time`, because the player should not be disturbed."""
        for action in self._actions:
            self._postpone(action, until=time + SECOND)

    def strike(self, time: int, cursor: Square, *, button_down: bool) -> Entry | None:
        """Return a strike that is due and possible, if there is any. The caller must enter it in the record."""
        for action in self._actions:
            if time < self._plan(action).due:
                continue
            if action is Action.TELEPORT:
                entry = self._teleport_or_postpone(time, button_down=button_down)
            else:
                entry = self._jump_or_postpone(time, cursor)
            if entry is not None:
                # The next plan must wait until it is asked for, because by then the record has this entry.
                del self._plans[action]
                return entry
        return None

    def _teleport_or_postpone(self, time: int, *, button_down: bool) -> Entry | None:
        """Return a teleport, unless a mouse button is down: its release would open a square that nobody chose."""
        if button_down:
            self._postpone(Action.TELEPORT, until=time + SECOND)
            return None
        rng = self._plan(Action.TELEPORT).rng
        grid = self._record.game.grid
        x = random_below(grid.columns, rng)
        y = random_below(grid.rows, rng)
        return Entry(time, Action.TELEPORT, (x, y))

    def _jump_or_postpone(self, time: int, cursor: Square) -> Entry | None:
        """Return the jump of a mine. If no mine can jump, start a whole new wait."""
        rng = self._plan(Action.MOVE_MINE).rng
        jump = _choose_jump(self._record.game, cursor, rng)
        if jump is None:
            self._postpone(Action.MOVE_MINE, until=time + pick(JUMP_WAIT, rng))
            return None
        return Entry(time, Action.MOVE_MINE, jump.mine, jump.target)

    def _postpone(self, action: Action, *, until: int) -> None:
        plan = self._plan(action)
        self._plans[action] = _PlannedStrike(max(plan.due, until), plan.rng)

    def _plan(self, action: Action) -> _PlannedStrike:
        """Return the next strike of this kind. If none is planned, plan it for a random wait after the last."""
        if action not in self._plans:
            earlier_times = [entry.time for entry in self._record.entries if entry.action is action]
            rng = self._record.chance(action)
            due = max(earlier_times, default=0) + pick(_WAITS[action], rng)
            self._plans[action] = _PlannedStrike(due, rng)
        return self._plans[action]


def _choose_jump(game: Game, cursor: Square, rng: Random) -> _MineJump | None:
    """Choose an unmarked mine, and a square for it that is nearer to the cursor. Return None if no mine can jump.

    A mine lands only on a covered square that has no mine, mark or rock, and never right under the cursor.
    """
    if game.safe_squares_left < FEWEST_SAFE_SQUARES_FOR_A_JUMP:
        return None
    field = game.field
    barred = {cursor, *field.opened, *field.mines, *field.flags, *field.doubts, *field.rocks}
    distances = {square: squared_distance(square, cursor) for square in game.grid.squares() if square not in barred}
    if not distances:
        return None

    # A mine can come nearer only if it is further away than the nearest free square.
    shortest = min(distances.values())
    unmarked_mines = [mine for mine in field.mines if not field.is_marked(mine)]
    movable_mines = [mine for mine in unmarked_mines if squared_distance(mine, cursor) > shortest]
    if not movable_mines:
        return None

    mine = pick(movable_mines, rng)
    mine_distance = squared_distance(mine, cursor)
    nearer_squares = [square for square, distance in distances.items() if distance < mine_distance]
    return _MineJump(mine, pick(nearer_squares, rng))

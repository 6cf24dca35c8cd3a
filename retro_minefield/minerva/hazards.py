"""The hazards that strike during play. Their times are those of the game's clock, so a pause holds them too."""

from random import Random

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


class Strikes:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._actions = [action for hazard, action in _ACTIONS.items() if hazard in record.rules.hazards]
        self._next: dict[Action, tuple[int, Random]] = {}

    @property
    def due(self) -> int | None:
        return min((self._plan(action)[0] for action in self._actions), default=None)

    def hold_off(self, time: int) -> None:
        """Keep every strike at least a second away, while the player cannot or should not be disturbed."""
        for action in self._actions:
            due, rng = self._plan(action)
            self._next[action] = (max(due, time + SECOND), rng)

    def strike(self, time: int, cursor: Square, *, button_down: bool) -> Entry | None:
        """One that is due. The caller must enter it in the record."""
        game = self._record.game
        for action in self._actions:
            due, rng = self._plan(action)
            if time < due:
                continue
            if action is Action.MOVE_MINE and (squares := _jump(game, cursor, rng)):
                del self._next[action]
                return Entry(time, action, *squares)
            if action is Action.TELEPORT and not button_down:
                del self._next[action]
                return Entry(time, action, (random_below(game.grid.columns, rng), random_below(game.grid.rows, rng)))
            self._next[action] = (time + (SECOND if action is Action.TELEPORT else pick(JUMP_WAIT, rng)), rng)
        return None

    def _plan(self, action: Action) -> tuple[int, Random]:
        """When the next one is due, and its dice. Both follow from the record."""
        if action not in self._next:
            last = max((entry.time for entry in self._record.entries if entry.action is action), default=0)
            rng = self._record.chance(action)
            self._next[action] = (last + pick(_WAITS[action], rng), rng)
        return self._next[action]


def _jump(game: Game, cursor: Square, rng: Random) -> tuple[Square, Square] | None:
    field = game.field
    if game.safe_squares_left < FEWEST_SAFE_SQUARES_FOR_A_JUMP:
        return None
    barred = {cursor, *field.opened, *field.mines, *field.flags, *field.doubts, *field.rocks}
    targets = {square: squared_distance(square, cursor) for square in game.grid.squares() if square not in barred}
    if not targets:
        return None
    nearest = min(targets.values())
    jumpers = [mine for mine in field.mines if not field.is_marked(mine) and squared_distance(mine, cursor) > nearest]
    if not jumpers:
        return None
    mine = pick(jumpers, rng)
    return mine, pick([square for square, away in targets.items() if away < squared_distance(mine, cursor)], rng)

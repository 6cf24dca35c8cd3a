"""Dealing a field, and the hazards that lie in it or strike during play."""

from random import Random

from retro_minefield.field.chance import below, pick, scatter
from retro_minefield.field.clock import SECOND
from retro_minefield.field.field import Field
from retro_minefield.field.game import Action, Move
from retro_minefield.field.grid import CORNER, Square, distance
from retro_minefield.field.squareset import SquareSet
from retro_minefield.minerva.rules import MinervaGame
from retro_minefield.minerva.settings import Hazard

ROCK_PERCENT = 5
DETECTOR_FAILURE_PERCENT = 20
TELEPORT_WAIT = range(8 * SECOND, 20 * SECOND)
JUMP_WAIT = range(6 * SECOND, 12 * SECOND)
FEWEST_SAFE_SQUARES_FOR_A_JUMP = 5

_WAITS = {Hazard.TELEPORT: TELEPORT_WAIT, Hazard.JUMPING_MINES: JUMP_WAIT}


def game_on(mines: SquareSet, hazards: tuple[Hazard, ...], rng: Random) -> MinervaGame:
    """With the corner cleared, unless a board file has a mine there or nothing else to open."""
    grid, field = mines.grid, Field(mines)
    start = grid.corner_area()
    if Hazard.ROCKS in hazards:
        taken = {*start, *mines}
        field.rocks = scatter(grid, min(grid.area * ROCK_PERCENT // 100, grid.area - len(taken)), rng, avoiding=taken)
    if Hazard.DETECTOR in hazards:
        field.unreadable = scatter(
            grid, (grid.area - len(start)) * DETECTOR_FAILURE_PERCENT // 100, rng, avoiding=start
        )
    cleared = field.copy()
    if CORNER not in mines:
        cleared.open(CORNER)
    return MinervaGame(cleared if len(cleared.opened) + len(mines) < grid.area else field, hazards)


class Strikes:
    """Times the hazards that move. They go by the game's clock, so a pause holds them too."""

    def __init__(self, game: MinervaGame, rng: Random) -> None:
        self._game, self._rng = game, rng
        self._due = {hazard: pick(_WAITS[hazard], rng) for hazard in _WAITS if hazard in game.hazards}

    def wake_at(self, now: int) -> int | None:
        clock = self._game.clock
        return now + max(0, min(self._due.values()) - clock.elapsed(now)) if self._due and clock.running else None

    def hold_off(self, now: int) -> None:
        """Keep every strike at least a second away, while the player cannot or should not be disturbed."""
        soonest = self._game.clock.elapsed(now) + SECOND
        self._due = {hazard: max(due, soonest) for hazard, due in self._due.items()}

    def due(self, now: int, cursor: Square, *, button_down: bool) -> Move | None:
        elapsed = self._game.clock.elapsed(now)
        for hazard, due in self._due.items():
            if self._game.clock.running and elapsed >= due:
                if hazard is Hazard.TELEPORT and button_down:
                    self._due[hazard] = elapsed + SECOND
                    continue
                self._due[hazard] = elapsed + pick(_WAITS[hazard], self._rng)
                return self._teleport() if hazard is Hazard.TELEPORT else jump(self._game, cursor, self._rng)
        return None

    def _teleport(self) -> Move:
        columns, rows = self._game.grid
        return Move(Action.TELEPORT, (below(columns, self._rng), below(rows, self._rng)))


def jump(game: MinervaGame, cursor: Square, rng: Random) -> Move | None:
    field = game.field
    if game.safe_squares_left < FEWEST_SAFE_SQUARES_FOR_A_JUMP:
        return None
    barred = {cursor, *field.opened, *field.mines, *field.flags, *field.doubts, *field.rocks}
    targets = {square: distance(square, cursor) for square in game.grid.squares() if square not in barred}
    if not targets:
        return None
    nearest = min(targets.values())
    jumpers = [mine for mine in field.mines if not field.is_marked(mine) and distance(mine, cursor) > nearest]
    if not jumpers:
        return None
    mine = pick(jumpers, rng)
    nearer = [square for square, away in targets.items() if away < distance(mine, cursor)]
    return Move(Action.MOVE_MINE, mine, pick(nearer, rng))

"""The best guess, where nothing is safe. The first of the stages that gives a square decides."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property
from math import isclose, prod
from typing import NamedTuple

from retro_minefield.field.grid import Square, distance
from retro_minefield.field.work import Work, finish
from retro_minefield.solver import lookahead
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.endgame import Endgame
from retro_minefield.solver.fifties import Threat, fifty_fifties, threats
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.position import Position, around
from retro_minefield.solver.prospects import Prospects

PERFECT_LAYOUTS, _TRIED_LAYOUTS = 256, 750
_SLICE = WORK_LIMIT // 2
_SLICES_TO_BE_PERFECT, _SLICES_TO_TRY = 100, 2
_LOOK_AHEAD_LIMIT, _CANDIDATES_IN_A_SLICE = 2 * WORK_LIMIT, 16


class Reason(Enum):
    WINS_MOST = auto()
    FIFTY_FIFTY = auto()
    SAFE_OR_FIFTY_FIFTY = auto()
    LEADS_ON = auto()
    SAFEST = auto()


class Guess(NamedTuple):
    square: Square
    reason: Reason
    wins: int = 0
    """How many layouts it wins with perfect play, if that was worked out."""
    safest_wins: int = 0


class Choice:
    """What the stages share."""

    def __init__(self, position: Position, odds: Odds, near: Square, *, avoids_dead: bool) -> None:
        self.position, self.odds, self.near, self._avoids_dead = position, odds, near, avoids_dead
        self.prospects = Prospects(position, odds, Budget(_LOOK_AHEAD_LIMIT))

    def is_dead(self, square: Square, opened: Square | None) -> bool:
        return self._avoids_dead and (square == opened or self.prospects.is_dead(square, opened))

    @cached_property
    def living(self) -> set[Square]:
        """A dead square is a risk that tells nothing, so it is chosen only if all are."""
        unknown = self.prospects.unknown
        return unknown - {square for square in self.prospects.touching if self.is_dead(square, None)} or unknown

    @cached_property
    def fifty_fifties(self) -> set[Square]:
        return fifty_fifties(self.position.grid, self.odds)

    @cached_property
    def threats(self) -> list[Threat]:
        return threats(self.prospects, self.prospects.touching)


Stage = Callable[[Choice], Work[Guess | None]]


def exact_endgame(choice: Choice) -> Work[Guess | None]:
    position, odds, unknown = choice.position, choice.odds, choice.prospects.unknown
    if odds.layouts > _TRIED_LAYOUTS:
        return None
    budget, slices = Budget(0), _SLICES_TO_BE_PERFECT if odds.layouts <= PERFECT_LAYOUTS else _SLICES_TO_TRY
    rest = position._replace(covered=unknown, mines=(position.mines or 0) - len(odds.mines))
    endgame = Endgame(position.grid, unknown, list(layouts(rest, choice.prospects.clues)), budget)
    ordered = sorted(unknown, key=lambda square: (square not in choice.living, distance(square, choice.near), square))
    lowest = min(odds.chances.values())
    for done in range(slices):
        budget.left = _SLICE
        with suppress(TooMuchWorkError):  # What it has solved stays solved.
            square = endgame.best(other for other in ordered if other in (choice.fifty_fifties or unknown))
            safest = endgame.best(other for other in ordered if odds.chances[other] == lowest)
            reason = Reason.FIFTY_FIFTY if choice.fifty_fifties else Reason.WINS_MOST
            return Guess(square, reason, endgame.wins(square), endgame.wins(safest))
        yield done / slices
    return None


def fifty_fifty_first(choice: Choice) -> Work[Guess | None]:
    """It has to be guessed some time, and its number may help now. So may a square that is safe unless it is in one."""
    if squares := choice.fifty_fifties & choice.living or choice.fifty_fifties:
        return Guess((yield from _best_scoring(choice, sorted(squares))), Reason.FIFTY_FIFTY)
    chances = choice.odds.chances
    squares = {
        square for threat in choice.threats for square in threat.squares if isclose(threat.share, chances[square])
    }
    if squares & choice.living:
        return Guess((yield from _best_scoring(choice, sorted(squares & choice.living))), Reason.SAFE_OR_FIFTY_FIFTY)
    return None


def look_ahead(choice: Choice) -> Work[Guess | None]:
    squares = lookahead.candidates(choice.prospects, choice.living, choice.threats, choice.near)
    return Guess((yield from _best_scoring(choice, squares)), Reason.LEADS_ON)


STAGES: tuple[Stage, ...] = (exact_endgame, fifty_fifty_first, look_ahead)


def best_guess(position: Position, odds: Odds, near: Square) -> Guess:
    return finish(choose_guess(position, odds, near))


def choose_guess(
    position: Position, odds: Odds, near: Square, stages: Sequence[Stage] = STAGES, *, avoids_dead: bool = True
) -> Work[Guess]:
    """Of equally good squares, the one nearest to `near`. The last two arguments are for measuring each stage."""
    among = position.covered - odds.mines
    if odds.exact and position.mines is not None:
        with suppress(TooMuchWorkError):
            choice = Choice(position, odds, near, avoids_dead=avoids_dead)
            for stage in stages:
                if guess := (yield from stage(choice)):
                    return guess
            among = choice.living
    return Guess(_safest(among, odds, near), Reason.SAFEST)


def _best_scoring(choice: Choice, squares: Sequence[Square]) -> Work[Square]:
    """If the work runs out, the best so far."""
    best, highest = squares[0], -1.0
    with suppress(TooMuchWorkError):
        for done, square in enumerate(squares if len(squares) > 1 else (), 1):
            chance = choice.odds.chances[square]
            influence = lookahead.influence(square, choice.threats, chance)
            if lookahead.best_possible(chance, influence) > highest:
                score = round(lookahead.score(square, choice.prospects, influence, choice.is_dead), 12)
                best, highest = (square, score) if score > highest else (best, highest)
            if not done % _CANDIDATES_IN_A_SLICE:
                yield done / len(squares)
    return best


def _safest(squares: set[Square], odds: Odds, near: Square) -> Square:
    """Of those, the likeliest to be blank, as if its neighbours did not depend on each other."""
    lowest = min(odds.chances[square] for square in squares)

    def rank(square: Square) -> tuple[float, int, Square]:
        beside = sorted(1 - chance for other in around(square) if (chance := odds.chances.get(other, 1)) < 1)
        return -prod(beside) if beside else 0, distance(square, near), square

    return min((square for square in squares if odds.chances[square] == lowest), key=rank)

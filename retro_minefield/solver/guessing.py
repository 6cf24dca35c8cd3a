"""Chooses the best guess, in a position where no square is safe.

Three *stages* are tried in turn, and the first stage that gives a square decides:

1. `exact_endgame` plays perfectly, if the layouts are few. A *layout* is one way to lay the mines that fits.
2. `fifty_fifty_first` takes a guess that cannot be avoided. A *50/50* is a set of squares whose mines can lie in two
   ways, which no later number can tell apart. A *threat* is a set of squares that may become a 50/50.
3. `look_ahead` scores squares by the chance of surviving this guess and the next.

If the odds are not exact, or the work runs out, the guess is simply a safest square.

A square is *dead* if the number that it would show is known beforehand, so that opening it is a risk that tells
nothing. The other squares are *living*.

The stages are generators (`Work`) that yield their progress after each slice of work, so that a window stays alive.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property
from math import isclose, prod
from typing import NamedTuple

from retro_minefield.field.grid import Square, squared_distance
from retro_minefield.field.work import Work, finish
from retro_minefield.solver import lookahead
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.endgame import Endgame
from retro_minefield.solver.fifties import Threat, fifty_fifties, find_threats
from retro_minefield.solver.layouts import layouts
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.position import Position, around
from retro_minefield.solver.prospects import Prospects

PERFECT_LAYOUTS = 256
"""The most layouts for which the endgame search gets a budget that is meant to let it finish."""
_MOST_LAYOUTS_TRIED = 750
"""The most layouts for which the endgame search is tried at all. Above `PERFECT_LAYOUTS` the try is short."""
_STEPS_PER_SLICE = WORK_LIMIT // 2
_SLICES_FOR_PERFECT_PLAY = 100
_SLICES_FOR_A_SHORT_TRY = 2

_LOOK_AHEAD_LIMIT = 2 * WORK_LIMIT
_CANDIDATES_PER_SLICE = 16
_SCORE_DECIMALS = 12
"""Scores are rounded, so that floating-point error does not decide between squares that are equally good."""


class Reason(Enum):
    """Why a square was chosen as the guess."""

    WINS_MOST = auto()
    """The square wins the most layouts with perfect play."""
    FIFTY_FIFTY = auto()
    """The square is part of a 50/50."""
    SAFE_OR_FIFTY_FIFTY = auto()
    """The square is safe unless it is part of a 50/50."""
    LEADS_ON = auto()
    """The square gives the best chance of surviving this guess and the next."""
    SAFEST = auto()
    """The square has the lowest chance of a mine, and nothing more was worked out."""


class Guess(NamedTuple):
    """The square to open, and the reason for choosing it."""

    square: Square
    reason: Reason
    wins: int = 0
    """How many layouts the square wins with perfect play, or 0 if that was not worked out."""
    safest_wins: int = 0
    """The same count for the best of the safest squares, as a comparison."""


class GuessContext:
    """The position to guess in, and the results that several stages need. Each result is worked out on first use."""

    def __init__(self, position: Position, odds: Odds, near: Square, *, avoids_dead: bool) -> None:
        self.position = position
        self.odds = odds
        self.near = near
        self.prospects = Prospects(position, odds, Budget(_LOOK_AHEAD_LIMIT))
        self._avoids_dead = avoids_dead

    def is_dead(self, square: Square, opened: Square | None) -> bool:
        """Return True if `square` would tell nothing once `opened` is open. This needs `avoids_dead` to be on."""
        if not self._avoids_dead:
            return False
        return square == opened or self.prospects.is_dead(square, opened)

    @cached_property
    def living(self) -> set[Square]:
        """The unknown squares that are not dead, or all the unknown squares if all of them are dead."""
        unknown = self.prospects.unknown
        dead = {square for square in self.prospects.touching if self.is_dead(square, None)}
        return (unknown - dead) or unknown

    @cached_property
    def fifty_fifties(self) -> set[Square]:
        return fifty_fifties(self.position.grid, self.odds)

    @cached_property
    def threats(self) -> list[Threat]:
        """The threats that include a square beside a number."""
        return find_threats(self.prospects, self.prospects.touching)


Stage = Callable[[GuessContext], Work[Guess | None]]
"""A function that chooses a guess, or returns None to leave the choice to the next stage."""


def exact_endgame(context: GuessContext) -> Work[Guess | None]:
    """Choose the square that wins the most layouts, if the search ends in time. A 50/50 is always taken first."""
    odds = context.odds
    if odds.layout_count > _MOST_LAYOUTS_TRIED:
        return None
    slices = _SLICES_FOR_PERFECT_PLAY if odds.layout_count <= PERFECT_LAYOUTS else _SLICES_FOR_A_SHORT_TRY
    budget = Budget(0)
    endgame = _set_up_endgame(context, budget)

    def tie_break(square: Square) -> tuple[bool, int, Square]:
        return square not in context.living, squared_distance(square, context.near), square

    squares = sorted(context.prospects.unknown, key=tie_break)
    lowest_chance = min(odds.chances.values())
    safest_squares = [square for square in squares if odds.chances[square] == lowest_chance]
    reason = Reason.WINS_MOST
    if context.fifty_fifties:
        squares = [square for square in squares if square in context.fifty_fifties]
        reason = Reason.FIFTY_FIFTY

    # The search remembers what it has solved, so each slice starts the same calls again and gets further.
    for slices_done in range(slices):
        budget.steps_left = _STEPS_PER_SLICE
        with suppress(TooMuchWorkError):
            best = endgame.best(squares)
            best_of_safest = endgame.best(safest_squares)
            return Guess(best, reason, endgame.wins(best), endgame.wins(best_of_safest))
        yield slices_done / slices
    return None


def fifty_fifty_first(context: GuessContext) -> Work[Guess | None]:
    """Choose a square of a 50/50, because it has to be guessed some time and its number may help now.

    The same goes for a square that is safe unless it is part of a 50/50.
    """
    if context.fifty_fifties:
        squares = (context.fifty_fifties & context.living) or context.fifty_fifties
        best = yield from _best_scoring(context, sorted(squares))
        return Guess(best, Reason.FIFTY_FIFTY)

    # If a threat accounts for a square's whole chance of a mine, the square is a mine only when the 50/50 arises.
    safe_unless_fifty_fifty = set()
    for threat in context.threats:
        for square in threat.squares:
            if isclose(threat.share, context.odds.chances[square]):
                safe_unless_fifty_fifty.add(square)
    squares = safe_unless_fifty_fifty & context.living
    if not squares:
        return None
    best = yield from _best_scoring(context, sorted(squares))
    return Guess(best, Reason.SAFE_OR_FIFTY_FIFTY)


def look_ahead(context: GuessContext) -> Work[Guess | None]:
    """Choose the square with the best chance of surviving this guess and the next. This stage always gives a square."""
    candidates = lookahead.choose_candidates(context.prospects, context.living, context.threats, context.near)
    best = yield from _best_scoring(context, candidates)
    return Guess(best, Reason.LEADS_ON)


STAGES: tuple[Stage, ...] = (exact_endgame, fifty_fifty_first, look_ahead)


def best_guess(position: Position, odds: Odds, near: Square) -> Guess:
    """Run `choose_guess` to its end without a pause, and return the guess."""
    return finish(choose_guess(position, odds, near))


def choose_guess(
    position: Position, odds: Odds, near: Square, stages: Sequence[Stage] = STAGES, *, avoids_dead: bool = True
) -> Work[Guess]:
    """Choose the best guess, in slices of work. Of equally good squares, the square nearest to `near` is chosen.

    `stages` and `avoids_dead` let the benchmark measure what each part of the method is worth.
    """
    fallback_squares = position.covered - odds.mines
    if odds.exact and position.mines is not None:
        with suppress(TooMuchWorkError):
            context = GuessContext(position, odds, near, avoids_dead=avoids_dead)
            for stage in stages:
                guess = yield from stage(context)
                if guess is not None:
                    return guess
            fallback_squares = context.living
    return Guess(_safest(fallback_squares, odds, near), Reason.SAFEST)


def _set_up_endgame(context: GuessContext, budget: Budget) -> Endgame:
    """List the layouts of the unknown squares, leaving out the mines that are certain, and make a search of them."""
    position = context.position
    unknown = context.prospects.unknown
    mines_left = (position.mines or 0) - len(context.odds.mines)
    unknown_part = position._replace(covered=unknown, mines=mines_left)
    all_layouts = list(layouts(unknown_part, context.prospects.clues))
    return Endgame(position.grid, unknown, all_layouts, budget)


def _best_scoring(context: GuessContext, squares: Sequence[Square]) -> Work[Square]:
    """Return the first of the squares with the highest look-ahead score, or the best so far if the work runs out."""
    best = squares[0]
    if len(squares) == 1:
        return best
    highest_score = -1.0
    with suppress(TooMuchWorkError):
        for squares_done, square in enumerate(squares, 1):
            chance = context.odds.chances[square]
            influence = lookahead.threat_influence(square, context.threats, chance)
            if lookahead.highest_possible_score(chance, influence) > highest_score:
                score = lookahead.score(square, context.prospects, influence, context.is_dead)
                score = round(score, _SCORE_DECIMALS)
                if score > highest_score:
                    best = square
                    highest_score = score
            if squares_done % _CANDIDATES_PER_SLICE == 0:
                yield squares_done / len(squares)
    return best


def _safest(squares: set[Square], odds: Odds, near: Square) -> Square:
    """Return a square with the lowest chance of a mine. A tie goes to the square that is likeliest to be blank.

    The chance of a blank is estimated as if the neighbours did not depend on each other, and ignores certain mines.
    """

    def tie_break(square: Square) -> tuple[float, int, Square]:
        neighbour_chances = [odds.chances[neighbour] for neighbour in around(square) if neighbour in odds.chances]
        safeties = sorted(1 - chance for chance in neighbour_chances if chance < 1)
        chance_of_blank = prod(safeties) if safeties else 0
        return -chance_of_blank, squared_distance(square, near), square

    lowest_chance = min(odds.chances[square] for square in squares)
    safest_squares = [square for square in squares if odds.chances[square] == lowest_chance]
    return min(safest_squares, key=tie_break)

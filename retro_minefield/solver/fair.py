"""The rule of a Fair game, in which luck neither saves a mistake nor punishes a guess that had to be made.

A *guess* opens a square that is not provably safe. A guess is *needless* if some square is provably safe, and *forced*
if none is. A needless guess always hits a mine. A forced guess never does, unless the numbers prove that it must.
A chord opens several squares at once, and is one guess.

If the mines as they lie would give the wrong outcome, they are laid again. The new layout is picked evenly from all
those that fit the numbers and give the right outcome. So the player learns nothing from it but the outcome, and the
odds of the position stay true.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random

from retro_minefield.field.chance import pick_weighted
from retro_minefield.field.grid import Square
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.odds import ImpossibleError, Odds, work_out_odds
from retro_minefield.solver.position import Clue, Position
from retro_minefield.solver.sampling import LayoutPool

_OFF_THE_FIELD: Square = (-1, -1)
"""The place of a clue that no number shows."""


def fair_layout(position: Position, opening: Sequence[Square], mines: set[Square], rng: Random) -> set[Square] | None:
    """Return the mines that make it fair to open these squares, or None if the present `mines` can stay.

    The position must be a whole field with its number of mines. Raise `TooMuchWorkError` if it is too hard to judge.
    """
    odds = work_out_odds(position, near=opening[0])
    guessed = frozenset(opening) - odds.safe
    if not guessed or guessed & odds.mines:
        return None
    if not odds.exact:
        raise TooMuchWorkError

    is_needless = bool(odds.safe)
    hits_a_mine = bool(guessed & mines)
    if hits_a_mine == is_needless:
        return None
    mine_counts = range(1, len(guessed) + 1) if is_needless else [0]
    pools = _pools_with(mine_counts, guessed, position, odds)
    if not pools:
        return None  # This is a chord whose marks cannot all be right, so nothing can save it.
    return pick_weighted(pools, rng).pick(rng)


def must_hold_a_mine(squares: Iterable[Square], position: Position, odds: Odds) -> bool:
    """Return whether the numbers prove that at least one of the squares is a mine, though perhaps not which one."""
    if odds.exact and position.mines is not None:
        with suppress(TooMuchWorkError):
            return not _pools_with([0], frozenset(squares), position, odds)
    return False


def _pools_with(
    mine_counts: Iterable[int], squares: frozenset[Square], position: Position, odds: Odds
) -> dict[LayoutPool, int]:
    """Return a pool, with its size, for each of these numbers of mines that the squares can hold."""
    assert position.mines is not None
    pools = {}
    for count in mine_counts:
        outcome = Clue(_OFF_THE_FIELD, count, count, squares)
        with suppress(ImpossibleError):
            pool = LayoutPool(position.covered, position.mines, [*odds.clues, outcome], Budget(WORK_LIMIT))
            if pool.size:
                pools[pool] = pool.size
    return pools

"""The daily field: one field for each date, which can be cleared from the top left square without a guess.

The field of a date is the same for everyone, for ever. So it is *defined* here, by steps that leave nothing open, and
it shares no code with the dealer or the solver, which may change:

1. The day of the week gives the size, the number of mines and the *reach*: how many numbers the player must look at
   together. `dailyproof.py` defines that in mathematical terms.
2. Draw n, from 0, is the SHA-256 of a text such as `retro-minefield daily 2027-01-04 n`, read as a big-endian number.
   To *pick* from some squares is to put them in reading order, and to take the one whose index is the next draw modulo
   their count. The *free* squares are those that have no mine, and are not among the four in the top left corner.
3. Each mine is laid on a square that is picked from the free squares. This is repeated from an empty field until the
   layout is *hard enough*: a player of the day's reach gets further than a player of any smaller reach.
4. While that player gets stuck, a mine is moved. It is picked from the undecided mines that touch an open number, or
   from all the mines if there are none. It goes to a square that is picked from the free squares. A move is taken back
   if the layout is then no longer hard enough. If the player is still stuck after 20 moves, go back to step 3.

Only whole numbers and a standard hash are used. Nothing depends on the `random` module, the order of a set, the clock
or the speed of any code. Any change to these steps or to their numbers would change fields that people have played. The
tests pin years of them.
"""

import hashlib
from collections.abc import Collection, Iterator
from datetime import date, timedelta
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from retro_minefield.field.grid import CORNER, Grid
from retro_minefield.field.luck import Grade, Luck
from retro_minefield.field.record import Deal, Origin
from retro_minefield.field.squareset import SquareSet
from retro_minefield.referee.dailyproof import TOP_LEFT, Place, neighbours_in, play_from_corner

_REACH = {Grade.EASY: 1, Grade.MEDIUM: 2, Grade.HARD: 3}
_MOST_MOVES = 20
_DAYS_TO_SEARCH = 7


class DayPlan(NamedTuple):
    """What the fields of one day of the week are like."""

    grid: Grid
    mine_count: int
    grade: Grade


_WEEK = (
    DayPlan(Grid(16, 16), 36, Grade.EASY),
    DayPlan(Grid(16, 16), 42, Grade.EASY),
    DayPlan(Grid(16, 16), 42, Grade.MEDIUM),
    DayPlan(Grid(18, 16), 52, Grade.MEDIUM),
    DayPlan(Grid(20, 16), 62, Grade.MEDIUM),
    DayPlan(Grid(20, 16), 66, Grade.HARD),
    DayPlan(Grid(22, 16), 75, Grade.HARD),
)
"""The plans for the days from Monday to Sunday."""


def plan_for(day: date) -> DayPlan:
    return _WEEK[day.weekday()]


def daily_deal(day: date) -> Deal:
    """Return the field of a date, with its top left square open."""
    plan = plan_for(day)
    squares = list(plan.grid.squares())
    mines = SquareSet(plan.grid, [squares[place] for place in _daily_mines(day)])
    no_squares = SquareSet(plan.grid)
    luck = Luck.without_guessing(plan.grade)
    return Deal(Origin.DAILY, mines, rocks=no_squares, unreadable=no_squares, start=CORNER, luck=luck, day=day)


def day_of_field(mines: SquareSet, today: date) -> date | None:
    """Return the date whose daily field has these mines, if it is at most a week before or after today."""
    for offset in sorted(range(-_DAYS_TO_SEARCH, _DAYS_TO_SEARCH + 1), key=abs):
        day = today + timedelta(days=offset)
        plan = plan_for(day)
        if plan.grid == mines.grid and plan.mine_count == len(mines) and daily_deal(day).mines == mines:
            return day
    return None


@lru_cache(maxsize=1)
def _daily_mines(day: date) -> frozenset[Place]:
    search = _Search(day)
    while True:
        if mines := search.mend(search.lay_mines()):
            return mines


class _Search:
    """The steps that lead to the field of one date."""

    def __init__(self, day: date) -> None:
        self._plan = plan_for(day)
        self._reach = _REACH[self._plan.grade]
        self._draws = _draws_for(day)
        neighbours = neighbours_in(self._plan.grid)
        self._outside_corner = set(neighbours) - {TOP_LEFT} - neighbours[TOP_LEFT]

    def lay_mines(self) -> frozenset[Place]:
        free = sorted(self._outside_corner)
        return frozenset(free.pop(self._draw_below(len(free))) for _ in range(self._plan.mine_count))

    def mend(self, mines: frozenset[Place]) -> frozenset[Place] | None:
        """Move mines until the player clears the field. Return None if it is not hard enough, or cannot be mended."""
        progress = play_from_corner(self._plan.grid, mines, self._reach)
        if progress.reach_needed < self._reach:
            return None
        for _ in range(_MOST_MOVES):
            if progress.is_cleared:
                break
            source = self._pick((progress.border & mines) or mines)
            target = self._pick(self._outside_corner - mines)
            moved = (mines - {source}) | {target}
            progress_after_move = play_from_corner(self._plan.grid, moved, self._reach)
            if progress_after_move.reach_needed == self._reach:
                mines = moved
                progress = progress_after_move
        return mines if progress.is_cleared else None

    def _pick(self, places: Collection[Place]) -> Place:
        return sorted(places)[self._draw_below(len(places))]

    def _draw_below(self, limit: int) -> int:
        return next(self._draws) % limit


def _draws_for(day: date) -> Iterator[int]:
    for number in count():
        text = f"retro-minefield daily {day.isoformat()} {number}"
        yield int.from_bytes(hashlib.sha256(text.encode("ascii")).digest(), "big")

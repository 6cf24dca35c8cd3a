"""What would follow if a square were opened, in a position where nothing is safe."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from math import comb
from typing import NamedTuple

from retro_minefield.field.grid import Square
from retro_minefield.solver.budget import Budget
from retro_minefield.solver.counting import Box, Frontiers, Tally, clues_by_square, groups
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.position import Clue, Position, around


class Outcome(NamedTuple):
    """Of one number that a square could show."""

    share: float
    """Of all layouts, those in which the square is safe and shows it."""
    chances: list[tuple[float, Box]]
    """Of a mine afterwards, at the numbers, from the lowest."""
    chance_elsewhere: float


class Prospects:
    """The odds must be exact, and the count of mines known. Its methods raise `TooMuchWorkError`."""

    def __init__(self, position: Position, odds: Odds, budget: Budget) -> None:
        self.position, self.odds, self._budget = position, odds, budget
        self.unknown = position.covered - odds.mines
        self.clues = [rest for clue in odds.undecided if (rest := clue.knowing(odds.mines)).squares]
        self.touching = dict(clues_by_square(self.clues))
        self._mines = (position.mines or 0) - len(odds.mines)
        self._groups = [
            (group, frozenset[Square]().union(*(clue.squares for clue in group)), Tally(group, budget))
            for group in groups(self.clues)
        ]

    def unknown_around(self, square: Square) -> frozenset[Square]:
        return around(square) & self.unknown

    def is_dead(self, square: Square, opened: Square | None = None) -> bool:
        """Whether its number is known beforehand, so that opening it tells nothing. It misses some that are."""
        beside = self.unknown_around(square)
        left, gone = beside - {opened}, {square, opened}
        groups = [clue.squares for other in left for clue in self.touching.get(other, ())]
        for group in sorted([*groups, self.unknown_around(opened)] if opened else groups, key=len, reverse=True):
            if (group := group - gone) <= left:
                left -= group
        return not left

    def share_with(self, mines: Collection[Square], safe: Collection[Square]) -> float:
        """Of all layouts, those in which these squares are so."""
        frontiers, elsewhere = self._recount(mines, safe)
        left = self._mines - len(mines)
        return sum(ways * _ways(elsewhere, left - held) for held, ways in frontiers.ways.items()) / self.odds.layouts

    def outcomes(self, square: Square) -> list[Outcome]:
        watched, bits = self.unknown_around(square), self.odds.layouts.bit_length()
        frontiers, elsewhere = self._recount((), [square], watched, bits)
        after = {held: _ways(elsewhere, self._mines - held) for held in frontiers.ways}
        totals = sum(ways * after[held] for held, ways in frontiers.ways.items())
        mines_elsewhere = sum(
            ways * _ways(elsewhere - 1, self._mines - held - 1) for held, ways in frontiers.ways.items()
        )
        boxes, digit, outcomes = frontiers.mined_weights(after), (1 << bits) - 1, []
        self._budget.spend(2 * len(boxes) * len(watched))
        for shift in range(0, totals.bit_length(), bits):
            if total := totals >> shift & digit:
                chances = sorted([((weight >> shift & digit) / total, box) for box, weight in boxes])
                beyond = (mines_elsewhere >> shift & digit) / total if elsewhere else 1
                outcomes.append(Outcome(total / self.odds.layouts, chances, beyond))
        return outcomes

    def _recount(
        self, mines: Iterable[Square], safe: Iterable[Square], watched: frozenset[Square] = frozenset(), bits: int = 0
    ) -> tuple[Frontiers, int]:
        """Only the groups that are affected are counted again. Also says how many squares lie outside all of them."""
        affected, changed, tallies = watched.union(mines, safe), list[Clue](), []
        for group, squares, tally in self._groups:
            if squares.isdisjoint(affected):
                tallies.append(tally)
            else:
                changed += (clue.knowing(mines, safe) for clue in group)
        tallies.append(Tally(changed, self._budget, watched, bits))
        return Frontiers(tallies, self._budget), len(self.unknown) - len(self.touching) - len(
            affected.difference(self.touching)
        )


@lru_cache(maxsize=1024)
def _ways(squares: int, mines: int) -> int:
    return comb(squares, mines) if 0 <= mines <= squares else 0

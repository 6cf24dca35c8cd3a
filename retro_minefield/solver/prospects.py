"""Works out what would follow if a square were opened, in a position where no square is safe.

A *clue* says that an open number needs so many mines among certain covered squares, and a *group* is a set of clues
joined by shared squares. A *layout* is one way to lay the mines that meets every clue. An *unknown* square is a covered
square that is not certain to be a mine. The unknown squares that no clue touches are said to lie *elsewhere*.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from math import comb
from typing import NamedTuple

from retro_minefield.field.grid import Square
from retro_minefield.solver.budget import Budget
from retro_minefield.solver.counting import Box, CombinedTally, Tally
from retro_minefield.solver.grouping import clues_by_square, group_clues
from retro_minefield.solver.odds import Odds
from retro_minefield.solver.position import Clue, Position, around


class NumberOutcome(NamedTuple):
    """The odds that would follow if an opened square showed one particular number."""

    share: float
    """The fraction of all layouts in which the square is safe and shows this number."""
    chances: list[tuple[float, Box]]
    """Each chance of a mine beside the numbers, lowest first, with squares that have that chance."""
    chance_elsewhere: float
    """The chance of a mine on a square that touches no number, or 1 if there is no such square."""


class _CountedGroup(NamedTuple):
    clues: list[Clue]
    squares: frozenset[Square]
    tally: Tally


class Prospects:
    """Answers "what if" questions about a position. Each answer counts again only the groups that it affects.

    The odds must be exact, and the number of mines must be known. Making the object, `share_with` and `outcomes` raise
    `TooMuchWorkError` when the budget runs out.
    """

    def __init__(self, position: Position, odds: Odds, budget: Budget) -> None:
        self.position = position
        self.odds = odds
        self.unknown = position.covered - odds.mines
        reduced_clues = [clue.knowing(odds.mines) for clue in odds.undecided]
        self.clues = [clue for clue in reduced_clues if clue.squares]
        """The clues about the unknown squares."""
        self.touching = dict(clues_by_square(self.clues))
        """Each unknown square that touches a number, with its clues."""
        self._budget = budget
        self._mines_left = (position.mines or 0) - len(odds.mines)
        self._groups = []
        for group in group_clues(self.clues):
            squares = frozenset[Square]().union(*(clue.squares for clue in group))
            self._groups.append(_CountedGroup(group, squares, Tally(group, budget)))

    def unknown_around(self, square: Square) -> frozenset[Square]:
        return around(square) & self.unknown

    def is_dead(self, square: Square, opened: Square | None = None) -> bool:
        """Return True if the square's number is known beforehand, so that opening the square tells nothing.

        If `opened` is given, the answer is for the time when that square is open too.

        The number is known if the square's unknown neighbours can be divided into sets whose mines are each counted by
        another number. The sets are chosen greedily, largest first, so some dead squares are missed.
        """
        unexplained = self.unknown_around(square) - {opened}
        counted_sets = [clue.squares for neighbour in unexplained for clue in self.touching.get(neighbour, ())]
        if opened is not None:
            counted_sets.append(self.unknown_around(opened))
        counted_sets.sort(key=len, reverse=True)

        taken_as_safe = {square, opened}
        for counted_set in counted_sets:
            still_covered = counted_set - taken_as_safe
            if still_covered <= unexplained:
                unexplained -= still_covered
        return not unexplained

    def share_with(self, mines: Collection[Square], safe: Collection[Square]) -> float:
        """Return the fraction of all layouts in which all of `mines` are mines and all of `safe` are safe."""
        tally, room_elsewhere = self._recount(mines, safe)
        mines_left = self._mines_left - len(mines)
        layout_count = sum(ways * _ways_to_lay(room_elsewhere, mines_left - held) for held, ways in tally.ways.items())
        return layout_count / self.odds.layout_count

    def outcomes(self, square: Square) -> list[NumberOutcome]:
        """Return an outcome for each number that the square could show, from the lowest number.

        One count serves all the numbers. With the square's neighbours "watched", `Tally` packs each result into a row
        of digits, in which digit `n` is the result for the layouts where the square shows `n`. A digit is wide enough
        to hold the number of all layouts, so it never overflows into the next digit.
        """
        neighbours = self.unknown_around(square)
        digit_bits = self.odds.layout_count.bit_length()
        digit_mask = (1 << digit_bits) - 1
        tally, room_elsewhere = self._recount((), [square], neighbours, digit_bits)

        ways_elsewhere = {}
        packed_totals = 0
        packed_mined_elsewhere = 0  # This counts the layouts with a mine on one given square elsewhere.
        for held, ways in tally.ways.items():
            mines_elsewhere = self._mines_left - held
            ways_elsewhere[held] = _ways_to_lay(room_elsewhere, mines_elsewhere)
            packed_totals += ways * ways_elsewhere[held]
            packed_mined_elsewhere += ways * _ways_to_lay(room_elsewhere - 1, mines_elsewhere - 1)
        packed_boxes = tally.mined_weights(ways_elsewhere)
        self._budget.spend(2 * len(packed_boxes) * len(neighbours))

        outcomes = []
        for shift in range(0, packed_totals.bit_length(), digit_bits):
            total = (packed_totals >> shift) & digit_mask
            if not total:
                continue
            chances = sorted([(((packed >> shift) & digit_mask) / total, box) for box, packed in packed_boxes])
            mined_elsewhere = (packed_mined_elsewhere >> shift) & digit_mask
            chance_elsewhere = mined_elsewhere / total if room_elsewhere else 1
            outcomes.append(NumberOutcome(total / self.odds.layout_count, chances, chance_elsewhere))
        return outcomes

    def _recount(
        self,
        mines: Iterable[Square],
        safe: Iterable[Square],
        watched: frozenset[Square] = frozenset(),
        digit_bits: int = 0,
    ) -> tuple[CombinedTally, int]:
        """Count the layouts of the clues and the `watched` squares, supposing the given mines and safe squares.

        Return that count, and the number of unknown squares that it leaves out and that are not supposed either.
        """
        affected = watched.union(mines, safe)
        tallies = []
        affected_clues: list[Clue] = []
        for group in self._groups:
            if group.squares.isdisjoint(affected):
                tallies.append(group.tally)
            else:
                affected_clues += [clue.knowing(mines, safe) for clue in group.clues]
        tallies.append(Tally(affected_clues, self._budget, watched, digit_bits))

        affected_elsewhere = affected.difference(self.touching)
        room_elsewhere = len(self.unknown) - len(self.touching) - len(affected_elsewhere)
        return CombinedTally(tallies, self._budget), room_elsewhere


@lru_cache(maxsize=1024)
def _ways_to_lay(squares: int, mines: int) -> int:
    """Return the number of ways to lay so many mines on so many squares, which is 0 if they do not fit."""
    return comb(squares, mines) if 0 <= mines <= squares else 0

"""Says how hard a field is to clear without a guess.

The grade of a field is the weakest set of methods that clears it from its start:

- Easy: what one number proves.
- Medium: also what two numbers prove together.
- Hard: also what a chain of any length proves, and what the count of mines proves.

The last squares may be all safe or all mines, as the counter shows at a glance. That is allowed at every grade.

Whatever a method proves, it still proves when more squares are known. So a set of methods always gets equally far, in
whatever order it is used. A harder method is tried only when the easier methods are stuck on the whole field. So the
hardest method that was used was really needed, and the grade depends only on the mines and the start.
"""

from retro_minefield.field.grid import Square
from retro_minefield.field.luck import Grade
from retro_minefield.field.squareset import SquareSet
from retro_minefield.solver.budget import WORK_LIMIT, Budget, TooMuchWorkError
from retro_minefield.solver.counting import Tally
from retro_minefield.solver.grouping import group_clues
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Position
from retro_minefield.solver.proofs import ProofKind
from retro_minefield.solver.sweep import MineArray, Sweep

MOST_SQUARES = 10_000
"""The size of the largest field that is graded, or dealt so that it needs no guess."""

_GRADING_WORK_LIMIT = 15 * WORK_LIMIT
"""The steps allowed for all the hard methods on one field. They take about half a second."""
_STEPS_PER_UNDECIDED_SQUARE = 3
_NUMBERS_AT_ONCE = 100_000

_GRADE_OF_KIND = {
    ProofKind.ONE_NUMBER: Grade.EASY,
    ProofKind.TWO_NUMBERS: Grade.MEDIUM,
    ProofKind.CHAIN: Grade.HARD,
    ProofKind.MINE_COUNT: Grade.HARD,
}


def grade_of(mines: SquareSet, start: Square) -> Grade | None:
    """Return the grade of a field whose first open square is `start`, or None if the field needs a guess.

    Raise `TooMuchWorkError` if the field is too large or too tangled to tell.
    """
    if mines.grid.area > MOST_SQUARES:
        raise TooMuchWorkError
    if start in mines:
        return None
    layout = MineArray(mines.grid)
    layout.lay(mines)
    sweep = Sweep(layout, start)
    budget = Budget(_GRADING_WORK_LIMIT)
    while True:
        while sweep.advance(_NUMBERS_AT_ONCE):
            pass
        if sweep.solved:
            return grade_of_sweep(sweep)
        if not take_hard_step(sweep, budget):
            return None


def grade_of_sweep(sweep: Sweep) -> Grade:
    """Return the grade of the hardest step that a sweep has taken."""
    return max(_GRADE_OF_KIND[kind] for kind in sweep.kinds_used)


def take_hard_step(sweep: Sweep, budget: Budget, *, may_count: bool = True) -> bool:
    """Give a stuck sweep all that chains prove, or else all that counting proves. Return False if that is nothing.

    Raise `TooMuchWorkError`, and leave the sweep as it was, if the budget is not enough to tell.
    """
    budget.spend(_STEPS_PER_UNDECIDED_SQUARE * len(sweep.undecided))
    position = sweep.position()
    if proved := _proved_by_chains(position, budget):
        sweep.accept_proof(ProofKind.CHAIN, proved)
        return True
    if may_count and (proved := _proved_by_counting(position, budget)):
        sweep.accept_proof(ProofKind.MINE_COUNT, proved)
        return True
    return False


def _proved_by_chains(position: Position, budget: Budget) -> set[Square]:
    """Return the squares that the numbers alone make certain: those that are mines in every layout, or in none."""
    proved: set[Square] = set()
    for group in group_clues(position.clues()):
        tally = Tally(group, budget)
        all_layouts = sum(tally.ways.values())
        equal_weights = dict.fromkeys(tally.ways, 1)
        for box, mined_layouts in tally.mined_weights(equal_weights, budget):
            if mined_layouts in (0, all_layouts):
                proved.update(box)
    return proved


def _proved_by_counting(position: Position, budget: Budget) -> set[Square]:
    """Return the squares that the numbers and the count of mines make certain together."""
    budget.spend(WORK_LIMIT)  # The odds do not tell how much work they did, so they pay for the most that they may do.
    odds = work_out_odds(position, work_limit=WORK_LIMIT)
    proved = odds.safe | odds.mines
    if not proved and not odds.exact:
        raise TooMuchWorkError
    return proved

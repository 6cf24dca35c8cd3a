"""3BV, the usual measure of how much work a board is: the fewest clicks that open every safe square.

A "blank" is a safe square that no mine touches. One click opens a whole area of blanks and the numbers around it. So
each such area takes one click, and so does each number that touches no blank.
"""

from retro_minefield.field.squareset import SquareSet

MAX_3BV_SQUARES = 250_000
"""The area of the largest field whose 3BV is counted. A larger field would take too long."""


def three_bv(mines: SquareSet, opened: SquareSet | None = None) -> int:
    """Return the 3BV of a board. If some squares are `opened` already, return the 3BV of what is left."""
    if opened is None:
        opened = SquareSet(mines.grid)
    blanks = ~mines.with_neighbours()
    lone_numbers = ~blanks.with_neighbours() - mines

    clicks = len(lone_numbers - opened)
    flooded = SquareSet(mines.grid)
    for blank in (blanks - opened).members_outside(flooded):
        flooded.flood(blank, mines)
        clicks += 1
    return clicks

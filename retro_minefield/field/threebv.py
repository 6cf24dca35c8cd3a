"""3BV: the fewest clicks that open every safe square. Each blank area takes one, and so does each other number."""

from retro_minefield.field.squareset import SquareSet

MOST_SQUARES = 250_000


def three_bv(mines: SquareSet, opened: SquareSet | None = None) -> int:
    """Of the whole field; or of what is left, with these squares open."""
    none = SquareSet(mines.grid)
    blanks = ~mines.with_neighbours()
    clicks = len(~blanks.with_neighbours() - mines - (opened or none))
    flooded = SquareSet(mines.grid)
    for blank in (blanks - (opened or none)).members_outside(flooded):
        flooded.flood(blank, mines)
        clicks += 1
    return clicks

"""50/50s: two ways to lay some mines, which nothing that is opened later can tell apart."""

from collections.abc import Sequence

from retro_minefield.field.grid import Grid, Square
from retro_minefield.solver.counting import groups
from retro_minefield.solver.position import Clue


def fifty_fifties(grid: Grid, clues: Sequence[Clue], mines: set[Square]) -> list[set[Square]]:
    """The `clues` have what is certain taken off them, and `mines` are the certain ones.

    Pairs that hold one mine each, joined end to end, can be filled in just two ways. Those cannot be told apart if
    they take as many mines, and every other square that could show a number touches as many in both.
    """
    found = []
    for pairs in groups([clue for clue in clues if clue.need == 1 and len(clue.squares) == 2]):
        side = {min(pairs[0].squares): 1}
        for one, other in (sorted(pair.squares, key=side.__contains__) for pair in pairs):
            side[one] = -side[other]
        tells: dict[Square, int] = {}
        for square, sign in side.items():
            for neighbour in grid.neighbours(square):
                tells[neighbour] = tells.get(neighbour, 0) + sign
        if not sum(side.values()) and all(at in side or at in mines for at, change in tells.items() if change):
            found.append(set(side))
    return found

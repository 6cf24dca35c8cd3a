"""A solver that is too simple to be wrong, against which the real solver is checked on small positions."""

from itertools import combinations


def layouts(position):
    """Return every set of mines that fits a position, found by trying them all."""
    covered = sorted(position.covered)
    counts = range(len(covered) + 1) if position.mines is None else [position.mines]
    around = {square: set(position.grid.neighbours(square)) for square in position.numbers}

    def fits(mines):
        return all(len(around[square].intersection(mines)) == number for square, number in position.numbers.items())

    return [set(mines) for count in counts for mines in combinations(covered, count) if fits(mines)]

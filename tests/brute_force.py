from itertools import combinations


def layouts(position):
    """Every set of mines that fits a position, found by trying them all."""
    covered = sorted(position.covered)
    counts = range(len(covered) + 1) if position.mines is None else [position.mines]
    around = {square: set(position.grid.neighbours(square)) for square in position.numbers}
    return [
        set(mines)
        for count in counts
        for mines in combinations(covered, count)
        if all(len(around[square].intersection(mines)) == number for square, number in position.numbers.items())
    ]

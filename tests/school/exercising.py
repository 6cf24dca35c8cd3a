"""Helpers for the tests of exercises. They know what is certain without the project's solver."""

from retro_minefield.field.highlights import Highlight
from retro_minefield.solver.position import position_of
from tests.school.checker import Limit, possible_counts


def seen(exercise):
    """Return the position that the player of an exercise sees, with the mines that its counter stands for."""
    game = exercise.game
    mines = None if exercise.mine_counter is None else exercise.mine_counter + len(game.field.flags)
    return position_of(game.grid, game.field.tiles, mines)


def certainties(position):
    """Return each unmarked square that is certain, mapped to True for a mine, by trying every layout."""
    limits = [
        Limit(position.covered.intersection(position.grid.neighbours(square)), number, number)
        for square, number in position.numbers.items()
        if number
    ]
    if position.mines is not None:
        limits.append(Limit(position.covered, position.mines, position.mines))
    counts = {square: possible_counts({square}, limits) for square in position.covered - position.marks}
    return {square: count == {1} for square, count in counts.items() if len(count) == 1}


def squares_with(page, *highlights):
    return {square for square, highlight in page.highlights.items() if highlight in highlights}


def moves_on(pages):
    """Return the moves that some pages show, mapped to True for a mine."""
    return {
        square: page.highlights[square] is Highlight.MINE
        for page in pages
        for square in squares_with(page, Highlight.SAFE, Highlight.MINE)
    }


def fits(mines, position, numbers):
    """Return whether some mines, together with the marks, meet these numbers."""
    mines = mines | position.marks
    return all(len(mines.intersection(position.grid.neighbours(at))) == position.numbers[at] for at in numbers)

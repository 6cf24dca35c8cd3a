"""A field that needs no guess, and is made only when the player has chosen the square to start from."""

from retro_minefield.field.entries import Action
from retro_minefield.field.game import Game
from retro_minefield.field.grid import Square
from retro_minefield.field.record import Record
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import Work
from retro_minefield.screen.buttons import Click
from retro_minefield.solver.noguess import NoGuessDeal
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_near

_MOST_TRIES = 50
"""With very few mines, nearly every field is cleared by its first click. After this many, such a field is accepted."""


def mines_around(start: Square, record: Record) -> Work[SquareSet]:
    """Search in slices for mines that need no guess from this start, and that leave the player something to do.

    Raise `NoSuchFieldError` if none can be found.
    """
    deal = record.deal
    grid = deal.mines.grid
    rng = record.chance(Action.OPEN)
    for _ in range(_MOST_TRIES):
        mines = yield from NoGuessDeal(grid, len(deal.mines), rng, start=start, grade=deal.luck.grade).work()
        if not deal._replace(mines=mines, start=start).field().is_cleared:
            break
        yield 0
    return mines


def is_harmless(click: Click, square: Square, game: Game) -> bool:
    """Tell whether a click that was made before the first area appeared can still be carried out, without a risk.

    A mark can. A square is opened only if the numbers prove it safe, so the answer tells nothing of the hidden mines.
    """
    field = game.field
    if square in field.opened:
        return False
    if click is not Click.OPEN:
        return click is Click.MARK
    unopened = game.grid.area - len(field.opened)
    position = position_near(square, game.grid, field.tiles, len(field.mines), unopened)
    return square in work_out_odds(position, square).safe

"""Fills a history without a program, which is much quicker than playing each game in one."""

from uuid import uuid4

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.grid import Grid
from retro_minefield.field.luck import Luck
from retro_minefield.field.record import Deal, Origin, Record
from retro_minefield.field.rules import Rules
from retro_minefield.field.setup import CLASSIC
from retro_minefield.field.squareset import SquareSet
from retro_minefield.records.history import GameResult, History

FIRST_DATE = 1_793_000_000


def finished_game(game, milliseconds, *, won=True, setup=CLASSIC["Beginner"], helped=False, **options):
    """Return the record of a game that ends at this time. Each option is the deal's `luck` or `origin`, or a rule.

    The mines fill the last squares, so that few clicks clear the rest.
    """
    grid = Grid(setup.columns, setup.rows)
    mines = SquareSet(grid, sorted(grid.squares())[-setup.mines :])
    origin = options.pop("origin", Origin.CHANCE)
    deal = Deal(origin, mines, SquareSet(grid), SquareSet(grid), luck=options.pop("luck", Luck.AS_DEALT))
    record = Record(Rules(game, **{"classic": True, **options}), deal, seed=1, started=FIRST_DATE)
    if helped:
        record.add(Entry(0, Action.RESUME))
    for square in ~mines if won else mines:
        if not record.game.over and square not in record.game.field.opened:
            record.add(Entry(milliseconds, Action.OPEN, square))
    return record


def file_game(home, game, milliseconds, *, date=FIRST_DATE, **options):
    """File a game that `finished_game` makes, and return what came of that."""
    home.mkdir(exist_ok=True)
    return History(home).add(GameResult(uuid4().hex, finished_game(game, milliseconds, **options), date))

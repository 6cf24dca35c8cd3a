"""`retro-minefield deal`: board files."""

from argparse import Namespace
from collections.abc import Sequence
from random import Random

from retro_minefield.commands.arguments import CommandError, Parser, number_from, pair, seed
from retro_minefield.field.chance import scatter
from retro_minefield.field.grid import Grid
from retro_minefield.field.setup import Setup
from retro_minefield.formats.board import MineMap, write_board
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError, check_limits

_MOST_BOARDS = 1_000_000


def main(arguments: Sequence[str]) -> int:
    parser = Parser("retro-minefield deal", "Print boards for --board: * is a mine and . is a safe square.")
    add = parser.add_argument
    add("size", type=pair, metavar="COLSxROWS", help="such as 30x16")
    add("--mines", required=True, type=int, metavar="N", help="how many mines")
    add("--no-guess", action="store_true", help="solvable from the top left square without a guess")
    add("--seed", type=seed, metavar="N", help="the same boards for the same N")
    add("--count", type=number_from(1, _MOST_BOARDS), default=1, metavar="K", help="how many, with blank lines between")
    options = parser.parse_args(arguments)
    try:
        columns, rows = options.size
        grid = Setup(columns, rows, options.mines).grid
        if options.no_guess:
            check_limits(grid, options.mines)
    except (ValueError, NoSuchFieldError) as error:
        parser.error(str(error))
    return parser.run(lambda: _deal(grid, options))


def _deal(grid: Grid, options: Namespace) -> int:
    rng = Random(options.seed)
    for index in range(options.count):
        try:
            mines = (
                NoGuessDeal(grid, options.mines, rng).finish()
                if options.no_guess
                else scatter(grid, options.mines, rng)
            )
        except NoSuchFieldError as error:
            raise CommandError(error) from None
        print("\n" * (index > 0) + write_board(MineMap(*grid, mines.digits())), end="")
    return 0

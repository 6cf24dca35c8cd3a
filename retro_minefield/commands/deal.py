"""`retro-minefield deal`: prints boards, in the text form that the game's `--board` option reads.

A *board* says where the mines of a field are. To *deal* a board is to place its mines at random.
"""

from argparse import ArgumentTypeError, Namespace
from collections.abc import Sequence
from datetime import date
from random import Random

from retro_minefield.boards.board import MineMap, write_board
from retro_minefield.commands.arguments import CommandError, Parser, pair, seed, whole_number_between
from retro_minefield.commands.codeoption import add_code_option
from retro_minefield.field.chance import scatter
from retro_minefield.field.clock import local_day, parse_day, seconds_since_1970
from retro_minefield.field.grid import Grid
from retro_minefield.field.luck import Grade
from retro_minefield.field.setup import Setup
from retro_minefield.field.squareset import SquareSet
from retro_minefield.referee.dailyfield import daily_deal
from retro_minefield.school.examples import examples
from retro_minefield.solver.needs import NeedsDeal
from retro_minefield.solver.noguess import NoGuessDeal, NoSuchFieldError, check_limits
from retro_minefield.solver.repertoire import KIND_OF_PATTERN, no_harder_than

_DESCRIPTION = "Print boards for --board: * is a mine and . is a safe square."
_MOST_BOARDS = 1_000_000
_GRADES = {grade.name.lower(): grade for grade in Grade}


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    parser = Parser("retro-minefield deal", _DESCRIPTION)
    parser.add_argument("size", nargs="?", type=pair, metavar="COLSxROWS", help="such as 30x16")
    parser.add_argument("--mines", type=int, metavar="N", help="how many mines")
    parser.add_argument("--no-guess", action="store_true", help="solvable from the top left square without a guess")
    difficulty = parser.add_mutually_exclusive_group()
    difficulty.add_argument(
        "--grade",
        choices=_GRADES,
        help="like --no-guess; easy needs one number at a time, medium two, and hard a chain or counting",
    )
    difficulty.add_argument(
        "--needs",
        type=_pattern,
        metavar="PATTERN",
        help="like --no-guess, and cannot be cleared without this pattern, such as 1-2-1",
    )
    parser.add_argument("--seed", type=seed, metavar="N", help="the same boards for the same N")
    parser.add_argument(
        "--count",
        type=whole_number_between(1, _MOST_BOARDS),
        metavar="K",
        help="how many, with blank lines between",
    )
    parser.add_argument(
        "--daily",
        nargs="?",
        type=_day,
        const=local_day(seconds_since_1970()),
        metavar="YYYY-MM-DD",
        help="the daily field of this date, or of today; it needs no size",
    )
    add_code_option(parser, "the board of this code; it needs no size")
    options = parser.parse_args(arguments)
    if options.daily:
        _refuse_other_choices(parser, options, "daily", "the field that is the same for everyone")
        return parser.run(lambda: _print_board(daily_deal(options.daily).mines))
    if options.code:
        _refuse_other_choices(parser, options, "code", "the sender's field")
        return parser.run(lambda: _print_board(options.code.mines))
    if options.grade or options.needs:
        options.no_guess = True
    grid = _checked_grid(parser, options)
    return parser.run(lambda: _print_boards(grid, options))


def _day(text: str) -> date:
    try:
        return parse_day(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _refuse_other_choices(parser: Parser, options: Namespace, option: str, field: str) -> None:
    """Exit with a usage error if anything but this option was given. `field` says what the option prints."""
    for name, value in vars(options).items():
        if name != option and value is not None and value is not False:
            choice = "a size" if name == "size" else f"--{name.replace('_', '-')}"
            parser.error(f"--{option} prints {field}, and does not go with {choice}")


def _pattern(text: str) -> str:
    """Return the code of the pattern that has this code or this name, in any letter case."""
    choices = ", ".join(KIND_OF_PATTERN)
    for code, example in examples().items():
        if text.casefold() not in (code.casefold(), example.name.casefold(), example.title.casefold()):
            continue
        if code not in KIND_OF_PATTERN:
            raise ArgumentTypeError(f"{text!r} is a guess, and these fields need no guess; choose from {choices}")
        return code
    raise ArgumentTypeError(f"{text!r} is not a pattern; choose from {choices}")


def _checked_grid(parser: Parser, options: Namespace) -> Grid:
    """Return the size of the boards. Exit with a usage error if boards of that size and mine count cannot be dealt."""
    if options.size is None or options.mines is None:
        parser.error("give a size and --mines N, such as 30x16 --mines 99, or else --daily or --code")
    columns, rows = options.size
    try:
        setup = Setup(columns, rows, options.mines)  # Raises ValueError if the size or the count is out of range.
        if options.no_guess:
            check_limits(setup.grid, options.mines)
    except (ValueError, NoSuchFieldError) as error:
        parser.error(str(error))
    return setup.grid


def _as_board(mines: SquareSet) -> str:
    return write_board(MineMap(mines.grid.columns, mines.grid.rows, mines.digits()))


def _print_board(mines: SquareSet) -> int:
    print(_as_board(mines), end="")
    return 0


def _print_boards(grid: Grid, options: Namespace) -> int:
    rng = Random(options.seed)
    for index in range(options.count or 1):
        board = _as_board(_place_mines(grid, options, rng))
        separator = "\n" if index > 0 else ""
        print(separator + board, end="")
    return 0


def _place_mines(grid: Grid, options: Namespace, rng: Random) -> SquareSet:
    """Return the mines of one board. Raise `CommandError` if the search for a board that needs no guess gives up."""
    if not options.no_guess:
        return scatter(grid, options.mines, rng)
    try:
        if options.needs:
            taught = no_harder_than(options.needs)
            return NeedsDeal(grid, options.mines, rng, needs=[options.needs], taught=taught).finish()
        return NoGuessDeal(grid, options.mines, rng, grade=_GRADES.get(options.grade)).finish()
    except NoSuchFieldError as error:
        raise CommandError(error) from None

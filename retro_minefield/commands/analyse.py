"""`retro-minefield analyse`: reads a position, and prints what it proves and the odds of a mine.

A *position* is a field as a player sees it: numbers, covered squares and marks. The output is text for a person, or
JSON for a program. Either way it has the certain moves with their proofs, and the best guess if no square is safe.
"""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from retro_minefield.boards.position import MAX_BYTES, MOST_SQUARES, read_position
from retro_minefield.commands.arguments import Parser, read_input, whole_number_between
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.files.errors import FormatError, prefix_errors
from retro_minefield.school.examples import title_of
from retro_minefield.school.guesses import explain_guess
from retro_minefield.school.names import CoordinateNames, in_reading_order
from retro_minefield.school.steps import steps_of
from retro_minefield.solver.budget import Budget
from retro_minefield.solver.guessing import Guess, best_guess
from retro_minefield.solver.odds import Odds, UnmetCountError, UnmetNumberError, work_out_odds
from retro_minefield.solver.position import Position, position_from
from retro_minefield.solver.proofs import NO_SQUARES
from retro_minefield.solver.prover import Prover
from retro_minefield.solver.words import counted

_DESCRIPTION = """\
Show a position's certain moves with their reasons, and the odds of a mine.
A position is text, a row a line: # covered, X marked, . or 0 to 8 open.
Other common spellings, emoji and .mine files are read too."""
_LEGEND = """\
o safe   * mine   X mark, proved right   x mark, not proved   ! wrong mark   # not certain
r2c3 is row 2, column 3"""

# These limits are in the solver's own steps. They are higher than in a game, where a window is waiting.
_ODDS_WORK_LIMIT = 2_000_000
_PROOF_WORK_LIMIT = 1_000_000

_MOST_SQUARES_LISTED = 12


class Move(NamedTuple):
    """Squares that one proof shows to be all safe or all mines. The names of the fields are keys in the JSON."""

    squares: list[Square]
    mine: bool
    pattern: str
    """The name of the arrangement of numbers that the proof uses, such as 1-2-1."""
    steps: list[str]
    """The proof, as a short text for each step."""


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    parser = Parser("retro-minefield analyse", _DESCRIPTION)
    parser.add_argument("position", type=Path, metavar="POSITION", help="the file, or - for standard input")
    parser.add_argument(
        "--mines",
        type=whole_number_between(0, MOST_SQUARES),
        metavar="N",
        help="on the whole field, marked or not (default: what the file says)",
    )
    parser.add_argument("--json", action="store_true", help="print the odds of every square as JSON")
    options = parser.parse_args(arguments)
    return parser.run(lambda: _analyse(parser, options))


def _analyse(parser: Parser, options: Namespace) -> int:
    with prefix_errors(options.position):  # Puts the file's name in front of the message of any error.
        position = _load_position(parser, options)
        source_of_count = "its own count of" if options.mines is None else "--mines"
        odds = _solve(position, source_of_count)
    if options.json:
        print(_as_json(position, odds))
    else:
        print("\n".join(_text_lines(position, odds)))
    return 0


def _load_position(parser: Parser, options: Namespace) -> Position:
    """Read the position, and warn of anything odd in the file. `--mines` overrides the file's count of mines."""
    parsed = read_position(read_input(options.position, MAX_BYTES))
    for remark in parsed.remarks:
        parser.complain(f"{options.position}: {remark}")
    mines = parsed.mines if options.mines is None else options.mines
    if mines is None:
        parser.error(f"{options.position} does not say how many mines it has; give --mines N")
    return position_from(parsed.rows, mines)


def _solve(position: Position, source_of_count: str) -> Odds:
    """Return the odds, or raise `FormatError` if no placing of the mines fits the position.

    `source_of_count` tells the user, in that error, where the count of mines came from.
    """
    try:
        return work_out_odds(position, work_limit=_ODDS_WORK_LIMIT)
    except UnmetNumberError as error:
        raise FormatError(error) from None
    except UnmetCountError as error:
        raise FormatError(f"the numbers cannot be met with {source_of_count} {position.mines}: {error}") from None


def _certain_moves(position: Position, odds: Odds) -> Iterator[Move]:
    """Yield every certain move, the easiest first. A proof that finds both mines and safe squares gives two moves."""
    budget = Budget(_PROOF_WORK_LIMIT)
    for proof in Prover(position, odds, _PROOF_WORK_LIMIT).all_proofs():
        mines_only = proof._replace(safe=NO_SQUARES)
        safe_only = proof._replace(mines=NO_SQUARES)
        for half in (mines_only, safe_only):
            if not half.squares:
                continue
            steps = steps_of(half, position, CoordinateNames(), budget)
            yield Move(
                squares=in_reading_order(half.squares),
                mine=bool(half.mines),
                pattern=half.pattern,
                steps=[step.page.text for step in steps],
            )


def _guess_if_needed(position: Position, odds: Odds) -> Guess | None:
    """Return the best guess, or None if some square is certainly safe or nothing but mines is left."""
    if odds.safe or position.covered <= odds.mines:
        return None
    return best_guess(position, odds, near=CORNER)


def _as_json(position: Position, odds: Odds) -> str:
    """Return the analysis as JSON. The odds are a list of rows, with null for each open square.

    A square is `[column, row]`, counted from 0. The text for people puts the row first, and counts from 1.
    """
    columns, rows = position.grid
    chances = [[odds.chances.get((x, y)) for x in range(columns)] for y in range(rows)]
    moves = [move._asdict() for move in _certain_moves(position, odds)]
    guess = _guess_if_needed(position, odds)
    analysis = {
        "odds": chances,
        "exact": odds.exact,
        "numbers_left_out": odds.left_out,
        "moves": moves,
        "guess": guess.square if guess else None,
    }
    return json.dumps(analysis)


def _text_lines(position: Position, odds: Odds) -> Iterator[str]:
    """Yield the analysis as text: a picture of the field, each move with its proof, and any guess."""
    yield from _picture_lines(position, odds)
    yield f"\n{_LEGEND}\n"

    moves = list(_certain_moves(position, odds))
    for move in moves:
        yield _move_heading(move, position)
        for step in move.steps:
            yield f"    {step}"

    if guess := _guess_if_needed(position, odds):
        kind = "The best guess" if odds.exact else "A guess"
        yield f"No square is known to be safe. {kind} is {_row_and_column(guess.square)}."
        yield f"    {explain_guess(guess, odds)}"
    elif not moves:
        yield "Nothing is left to do."
    if not odds.exact:
        yield f"The odds are estimates: the work limit left out the {counted(odds.left_out, 'farthest number')}."


def _move_heading(move: Move, position: Position) -> str:
    """Return a line such as "Safe: row 1, column 3  [Equal pair (1-1)]"."""
    if move.mine:
        verdict = "Mine"
    elif position.marks.isdisjoint(move.squares):
        verdict = "Safe"
    else:
        verdict = "Safe, though marked"
    places = "; ".join(_row_and_column(square) for square in move.squares[:_MOST_SQUARES_LISTED])
    unlisted = len(move.squares) - _MOST_SQUARES_LISTED
    if unlisted > 0:
        places += f"; and {unlisted:,} more"
    return f"{verdict}: {places}  [{title_of(move.pattern)}]"


def _row_and_column(square: Square) -> str:
    column, row = square
    return f"row {row + 1}, column {column + 1}"


def _picture_lines(position: Position, odds: Odds) -> Iterator[str]:
    """Yield the field in the symbols of the legend, with its columns and rows numbered from 1."""
    columns, rows = position.grid
    label_width = len(str(rows))
    cell_width = len(str(columns)) + 1

    def line(label: str, cells: list[str]) -> str:
        return label.rjust(label_width) + " " + "".join(cell.rjust(cell_width) for cell in cells)

    yield line("", [str(x + 1) for x in range(columns)])
    for y in range(rows):
        yield line(str(y + 1), [_symbol((x, y), position, odds) for x in range(columns)])


def _symbol(square: Square, position: Position, odds: Odds) -> str:
    """Return the character for a square: its number if it is open, and otherwise a symbol of the legend."""
    if square in position.numbers:
        number = position.numbers[square]
        return str(number) if number else "."
    is_marked = square in position.marks
    if square in odds.safe:
        return "!" if is_marked else "o"
    if square in odds.mines:
        return "X" if is_marked else "*"
    return "x" if is_marked else "#"

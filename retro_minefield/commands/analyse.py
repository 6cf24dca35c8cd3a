"""`retro-minefield analyse`: what a position proves, and its odds."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from retro_minefield.commands.arguments import Parser, number_from, read_input
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.formats.files import FormatError, naming
from retro_minefield.formats.position import MAX_BYTES, MOST_SQUARES, read_position
from retro_minefield.school.guesses import why
from retro_minefield.school.steps import Places, steps_of
from retro_minefield.solver.budget import Budget
from retro_minefield.solver.guessing import Guess, best_guess
from retro_minefield.solver.odds import Odds, UnmetCountError, UnmetNumberError, work_out_odds
from retro_minefield.solver.position import Position, position_from
from retro_minefield.solver.proofs import NONE
from retro_minefield.solver.prover import Prover
from retro_minefield.solver.words import counted

_DESCRIPTION = """\
Show a position's certain moves with their reasons, and the odds of a mine.
A position is text, a row a line: # covered, X marked, . or 0 to 8 open.
Other common spellings, emoji and .mine files are read too."""
_LEGEND = """\
o safe   * mine   X mark, proved right   x mark, not proved   ! wrong mark   # not certain
r2c3 is row 2, column 3"""
_WORK_LIMIT, _MOST_LISTED = 1_000_000, 12


class Move(NamedTuple):
    squares: list[Square]
    mine: bool
    pattern: str
    steps: list[str]


def main(arguments: Sequence[str]) -> int:
    parser = Parser("retro-minefield analyse", _DESCRIPTION)
    add = parser.add_argument
    add("position", type=Path, metavar="POSITION", help="the file, or - for standard input")
    add(
        "--mines",
        type=number_from(0, MOST_SQUARES),
        metavar="N",
        help="on the whole field, marked or not (default: what the file says)",
    )
    add("--json", action="store_true", help="print the odds of every square as JSON")
    options = parser.parse_args(arguments)
    return parser.run(lambda: _analyse(parser, options))


def _analyse(parser: Parser, options: Namespace) -> int:
    with naming(options.position):
        grid = read_position(read_input(options.position, MAX_BYTES))
        for remark in grid.remarks:
            parser.complain(f"{options.position}: {remark}")
        mines, source = (grid.mines, "its own count of") if options.mines is None else (options.mines, "--mines")
        if mines is None:
            parser.error(f"{options.position} does not say how many mines it has; give --mines N")
        position = position_from(grid.rows, mines)
        try:
            odds = work_out_odds(position, work_limit=2 * _WORK_LIMIT)
        except UnmetNumberError as unmet:
            raise FormatError(unmet) from None
        except UnmetCountError as unmet:
            raise FormatError(f"the numbers cannot be met with {source} {mines}: {unmet}") from None
    print(_as_json(position, odds) if options.json else "\n".join(_as_text(position, odds)))
    return 0


def _place(square: Square) -> str:
    return f"row {square[1] + 1}, column {square[0] + 1}"


def _as_json(position: Position, odds: Odds) -> str:
    columns, rows = position.grid
    table = [[odds.chances.get((x, y)) for x in range(columns)] for y in range(rows)]
    moves = [move._asdict() for move in _moves(position, odds)]
    guess = _guess(position, odds)
    answer = {"odds": table, "exact": odds.exact, "numbers_left_out": odds.left_out}
    return json.dumps({**answer, "moves": moves, "guess": guess and guess.square})


def _moves(position: Position, odds: Odds) -> Iterator[Move]:
    budget = Budget(_WORK_LIMIT)
    for proof in Prover(position, odds, _WORK_LIMIT).all_proofs():
        for half in (proof._replace(safe=NONE), proof._replace(mines=NONE)):
            if half.squares:
                steps = [step.page.text for step in steps_of(half, position, Places(), budget)]
                yield Move(sorted(half.squares, key=lambda square: square[::-1]), bool(half.mines), half.pattern, steps)


def _guess(position: Position, odds: Odds) -> Guess | None:
    return best_guess(position, odds, CORNER) if not odds.safe and position.covered - odds.mines else None


def _as_text(position: Position, odds: Odds) -> Iterator[str]:
    yield from _picture(position, odds)
    yield f"\n{_LEGEND}\n"
    moves = list(_moves(position, odds))
    for squares, mine, pattern, steps in moves:
        verdict = "Mine" if mine else "Safe" if position.marks.isdisjoint(squares) else "Safe, though marked"
        places = "; ".join(map(_place, squares[:_MOST_LISTED]))
        more = f"; and {len(squares) - _MOST_LISTED:,} more" * (len(squares) > _MOST_LISTED)
        yield f"{verdict}: {places}{more}  [{pattern}]"
        yield from (f"    {step}" for step in steps)
    if guess := _guess(position, odds):
        kind = "The best guess" if odds.exact else "A guess"
        yield f"No square is known to be safe. {kind} is {_place(guess.square)}."
        yield f"    {why(guess, odds)}"
    elif not moves:
        yield "Nothing is left to do."
    if not odds.exact:
        yield f"The odds are estimates: the work limit left out the {counted(odds.left_out, 'farthest number')}."


def _picture(position: Position, odds: Odds) -> Iterator[str]:
    def sign(square: Square) -> str:
        if square in position.numbers:
            return str(position.numbers[square] or ".")
        signs = "!Xx" if square in position.marks else "o*#"
        return signs[0 if square in odds.safe else 1 if square in odds.mines else 2]

    columns, rows = position.grid
    margin, width = len(str(rows)), len(str(columns)) + 1
    yield " " * (margin + 1) + "".join(f"{x + 1:>{width}}" for x in range(columns))
    for y in range(rows):
        yield f"{y + 1:>{margin}} " + "".join(f"{sign((x, y)):>{width}}" for x in range(columns))

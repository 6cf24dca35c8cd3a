"""`retro-minefield analyse`: what a position proves, and its odds."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from retro_minefield.commands.arguments import Parser, number_from
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.formats.files import FormatError, naming, read_file, too_large
from retro_minefield.formats.position import MAX_BYTES, MOST_SQUARES, read_position
from retro_minefield.school.steps import Places, steps_of
from retro_minefield.solver.guessing import best_guess
from retro_minefield.solver.odds import Odds, UnmetCountError, UnmetNumberError, work_out_odds
from retro_minefield.solver.position import Clue, Position, position_from
from retro_minefield.solver.proofs import NONE
from retro_minefield.solver.prover import Prover
from retro_minefield.solver.words import counted, percent

_DESCRIPTION = """\
Show a position's certain moves with their reasons, and the odds of a mine.
A position is text, a row a line: # covered, X marked, . or 0 to 8 open."""
_LEGEND = """\
o safe   * mine   X mark, proved right   x mark, not proved   ! wrong mark   # not certain
r2c3 is row 2, column 3"""
_WORK_LIMIT, _MOST_LISTED = 1_500_000, 12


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
        required=True,
        type=number_from(0, MOST_SQUARES),
        metavar="N",
        help="on the whole field, marked or not",
    )
    add("--json", action="store_true", help="print the odds of every square as JSON")
    options = parser.parse_args(arguments)
    return parser.run(lambda: _analyse(options))


def _analyse(options: Namespace) -> int:
    with naming(options.position):
        position = position_from(read_position(_read(options.position)), options.mines)
        try:
            odds = work_out_odds(position, work_limit=_WORK_LIMIT)
        except UnmetNumberError as unmet:
            raise FormatError(_unmet_number(unmet)) from None
        except UnmetCountError as unmet:
            raise FormatError(_unmet_count(unmet, options.mines)) from None
    print(_as_json(position, odds) if options.json else "\n".join(_as_text(position, odds)))
    return 0


def _read(path: Path) -> bytes:
    data = sys.stdin.buffer.read(MAX_BYTES + 1) if str(path) == "-" else read_file(path, MAX_BYTES)
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return data


def _place(square: Square) -> str:
    return f"row {square[1] + 1}, column {square[0] + 1}"


def _name(clue: Clue) -> str:
    return f"the {clue.number} at ({_place(clue.at)})"


def _unmet_number(unmet: UnmetNumberError) -> str:
    if not unmet.others:
        return f"{_name(unmet.clue)} cannot be met: it touches {counted(len(unmet.clue.squares), 'covered square')}"
    others = " and ".join(map(_name, unmet.others[:2])) + " and others" * (len(unmet.others) > 2)
    return f"{_name(unmet.clue)} cannot be met, given what follows from {others}"


def _unmet_count(unmet: UnmetCountError, mines: int) -> str:
    possible = f"exactly {unmet.fewest}" if unmet.fewest == unmet.most else f"from {unmet.fewest} to {unmet.most}"
    but = f", but never {mines}" * (unmet.fewest < mines < unmet.most)
    return f"the numbers cannot be met with --mines {mines}: the position holds {possible}{but}"


def _as_json(position: Position, odds: Odds) -> str:
    columns, rows = position.grid
    table = [[odds.chances.get((x, y)) for x in range(columns)] for y in range(rows)]
    moves = [move._asdict() for move in _moves(position, odds)]
    answer = {"odds": table, "exact": odds.exact, "numbers_left_out": odds.left_out}
    return json.dumps({**answer, "moves": moves, "guess": _guess(position, odds)})


def _moves(position: Position, odds: Odds) -> Iterator[Move]:
    for proof in Prover(position, odds, _WORK_LIMIT).all_proofs():
        for half in (proof._replace(safe=NONE), proof._replace(mines=NONE)):
            if half.squares:
                steps = [step.page.text for step in steps_of(half, position, Places())]
                yield Move(sorted(half.squares, key=lambda square: square[::-1]), bool(half.mines), half.pattern, steps)


def _guess(position: Position, odds: Odds) -> Square | None:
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
    if square := _guess(position, odds):
        figure = "about " * (not odds.exact) + percent(odds.chances[square])
        yield f"No square is known to be safe. The best guess is {_place(square)}; its chance of a mine is {figure}."
    elif not moves:
        yield "Nothing is left to do."
    if not odds.exact:
        yield f"The work limit left out the {counted(odds.left_out, 'number')} farthest from the upper left corner."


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

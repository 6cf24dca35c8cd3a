"""`retro-minefield review`: every opening of a replay, judged."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from retro_minefield.commands.arguments import Parser
from retro_minefield.commands.progress import ProgressLine
from retro_minefield.field.clock import seconds_text
from retro_minefield.field.measures import measures_of
from retro_minefield.referee.exchange import load_replay
from retro_minefield.school.review import Judgement, Review, Verdict
from retro_minefield.school.steps import place
from retro_minefield.solver.words import counted, percent

_DESCRIPTION = "Judge each opening of a game: proved, a forced guess, a needless guess or a blunder."


def main(arguments: Sequence[str]) -> int:
    parser = Parser("retro-minefield review", _DESCRIPTION)
    parser.add_argument("replay", type=Path, metavar="REPLAY", help="a .replay, .evf or .avf file")
    parser.add_argument("--json", action="store_true", help="print every opening as JSON")
    options = parser.parse_args(arguments)
    return parser.run(lambda: _review(options))


def _review(options: Namespace) -> int:
    review = Review(load_replay(options.replay, "minefield"))
    with ProgressLine("Reviewing") as progress:
        for share in review.work():
            progress.show(share)
    print(json.dumps(_as_json(review)) if options.json else "\n".join(_as_text(review)))
    return 0


def _as_json(review: Review) -> dict[str, object]:
    game = review.record.game
    measures = measures_of(game)
    moves = [
        {"milliseconds": one.time, "square": one.square, "verdict": one.verdict.value} for one in review.judgements
    ]
    field = {"columns": game.grid.columns, "rows": game.grid.rows, "mines": len(game.field.mines)}
    return {**field, "bbbv": measures.bbbv, "won": game.won, "milliseconds": measures.milliseconds, "moves": moves}


def _as_text(review: Review) -> Iterator[str]:
    game = review.record.game
    measures = measures_of(game)
    outcome = "won in" if game.won else "lost after" if game.over else "left after"
    bbbv = f", 3BV {measures.bbbv}" * (measures.bbbv is not None)
    mines = counted(len(game.field.mines), "mine")
    yield f"{game.grid} with {mines}{bbbv}: {outcome} {seconds_text(measures.milliseconds)} s."
    yield from review.summary()
    if review.guesses:
        yield "\n Seconds  Square (row, column)"
        yield from map(_line, review.guesses)


def _line(judgement: Judgement) -> str:
    chance = "" if judgement.verdict is Verdict.BLUNDER else f", {percent(judgement.chance)} a mine"
    overlooked = f"; overlooked: {judgement.pattern}" * bool(judgement.pattern)
    return (
        f"{seconds_text(judgement.time):>8}  {place(judgement.square):<8} {judgement.verdict.value}{chance}{overlooked}"
    )

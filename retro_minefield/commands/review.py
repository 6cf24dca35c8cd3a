"""`retro-minefield review`: reads a replay, and judges each square that the player opened.

Each such *opening* is judged by what could be proved at the time. The text lists only the openings that were not
proved, and the JSON lists them all. *3BV* is the fewest left clicks that clear a field, a common measure of its size.
"""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from retro_minefield.commands.arguments import Parser
from retro_minefield.commands.progress import ProgressLine
from retro_minefield.field.clock import seconds_text
from retro_minefield.field.game import Game
from retro_minefield.field.measures import measures_of
from retro_minefield.records.exchange import READABLE_REPLAYS, load_replay
from retro_minefield.registry import DEFAULT_GAME
from retro_minefield.school.examples import title_of
from retro_minefield.school.names import coordinates
from retro_minefield.school.review import Judgement, Review, Verdict
from retro_minefield.solver.words import counted, percent

_DESCRIPTION = "Judge each square that was opened in a game: was it safe, a guess or a mistake?"
_VERDICT_TEXTS = {
    Verdict.FORCED_GUESS: "You had to guess.",
    Verdict.NEEDLESS_GUESS: "You did not need to guess.",
    Verdict.BLUNDER: "You could have known that you would open a mine.",
}


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    parser = Parser("retro-minefield review", _DESCRIPTION)
    parser.add_argument("replay", type=Path, metavar="REPLAY", help=READABLE_REPLAYS)
    parser.add_argument("--json", action="store_true", help="print every opening as JSON")
    options = parser.parse_args(arguments)
    return parser.run(lambda: _review(options))


def _review(options: Namespace) -> int:
    review = Review(load_replay(options.replay, DEFAULT_GAME.id))
    with ProgressLine("Reviewing") as progress:
        for share_done in review.work():
            progress.show(share_done)
    if options.json:
        print(_as_json(review))
    else:
        print("\n".join(_text_lines(review)))
    return 0


def _as_json(review: Review) -> str:
    game = review.record.game
    measures = measures_of(game)
    moves = [
        {"milliseconds": judgement.time, "square": judgement.square, "verdict": judgement.verdict.value}
        for judgement in review.judgements
    ]
    report = {
        "columns": game.grid.columns,
        "rows": game.grid.rows,
        "mines": len(game.field.mines),
        "bbbv": measures.bbbv,
        "won": game.won,
        "milliseconds": measures.milliseconds,
        "moves": moves,
    }
    return json.dumps(report)


def _text_lines(review: Review) -> Iterator[str]:
    """Yield the review as text: a headline, a summary, and a table of the openings that were not proved."""
    yield _headline(review.record.game)
    yield from review.summary()
    if review.guesses:
        yield "\n Seconds  Square (row, column)"
        for judgement in review.guesses:
            yield _table_row(judgement)


def _headline(game: Game) -> str:
    """Return a line that says what the field was, how the game ended, and how long it took."""
    measures = measures_of(game)
    field = f"{game.grid} with {counted(len(game.field.mines), 'mine')}"
    if measures.bbbv is not None:
        field += f", 3BV {measures.bbbv}"
    if game.won:
        outcome = "won in"
    elif game.over:
        outcome = "lost after"
    else:
        outcome = "left after"
    return f"{field}: {outcome} {seconds_text(measures.milliseconds)} s."


def _table_row(judgement: Judgement) -> str:
    verdict = _VERDICT_TEXTS[judgement.verdict]
    if judgement.verdict is not Verdict.BLUNDER:  # A blunder was certain to be a mine, so it has no odds to give.
        verdict += f" The chance of a mine was {percent(judgement.chance)}."
    if judgement.pattern:
        verdict += f' You missed the pattern "{title_of(judgement.pattern)}".'
    return f"{seconds_text(judgement.time):>8}  {coordinates(judgement.square):<8} {verdict}"

"""The benchmarks of the school: how quickly it answers.

A hint is the coach's proof of a move, in pages. A drill is a small field that is made to practise one pattern. A review
judges every move of a finished game. An Expert field is 30x16 with 99 mines. The peer, ms_toollib, is
an independent Minesweeper library.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.highlights import Highlight
from retro_minefield.field.record import Deal, Origin, Record
from retro_minefield.field.rules import standard_rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import finish
from retro_minefield.school.coach import Coach
from retro_minefield.school.drill import Stage, drill_for
from retro_minefield.school.examples import examples
from retro_minefield.school.review import Review
from retro_minefield.solver.position import position_of
from tools.bench.players import EXPERT, EXPERT_MINES, expert_field, peer_odds
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import percentile, time_call

_HINTED_GAMES = 20
_MS_BETWEEN_MOVES = 400
_MOVES_PER_PEER_SAMPLE = 4
"""The peer is timed at every fourth move."""
_DRILLS_PER_PATTERN = 20
_LONGEST_HINT = 0.016
_LONGEST_DRILL = 0.1
_LONGEST_REVIEW = 1


def measure_speed(folder: Path) -> Iterator[Measurement]:
    """Time hints, drills and reviews."""
    examples()  # The first call loads the course, which is no part of a hint's time.
    records = []
    hint_times = []
    for seed in range(_HINTED_GAMES):
        record, times = _play_by_hints(seed)
        records.append(record)
        hint_times += times
    peer_times = _time_peer_odds(records)

    slow_hint = percentile(hint_times, 0.99)
    yield Measurement(
        work=f"A hint with its steps, {len(hint_times):,} times: 99th percentile",
        ours=format_ms(slow_hint),
        baseline=f"ms_toollib's odds alone {format_ms(percentile(peer_times, 0.99))}",
        target="16 ms",
        met=slow_hint <= _LONGEST_HINT,
    )

    for stage in Stage:
        yield _measure_drills(stage)

    slowest_review = max(time_call(Review(record).finish) for record in records)
    peer_time_per_game = _MOVES_PER_PEER_SAMPLE * sum(peer_times) / len(records)
    yield Measurement(
        work=f"The review of a whole Expert game: slowest of {len(records)}",
        ours=format_ms(slowest_review),
        baseline=f"ms_toollib's odds at every move {format_ms(peer_time_per_game)}",
        target=f"{_LONGEST_REVIEW} s",
        met=slowest_review <= _LONGEST_REVIEW,
    )


def _play_by_hints(seed: int) -> tuple[Record, list[float]]:
    """Win an Expert game by following every hint. Return the game's record and the time that each hint took.

    Where nothing can be proved, the player makes a lucky guess. A guess does not count as a hint.
    """
    rng = Random(seed)
    no_squares = SquareSet(EXPERT)
    deal = Deal(Origin.SEED, expert_field(seed).mines, no_squares, no_squares)
    record = Record(standard_rules("minefield"), deal, 0)
    game = record.game
    hint_times: list[float] = []
    squares = [CORNER]
    while True:
        for square in squares:
            if not game.over and game.can_open(square):
                action = Action.FLAG if square in game.field.mines else Action.OPEN
                record.add(Entry(game.time + _MS_BETWEEN_MOVES, action, square))
        if game.over:
            return record, hint_times
        last_square = squares[-1]
        coach = Coach(game, last_square)
        unmarked_mines = coach.odds.mines - coach.position.marks
        if coach.odds.safe or unmarked_mines:
            hint_times.append(time_call(partial(_work_out_hint, game, last_square)))
            squares = _squares_proved_by_hint(coach)
        else:
            safe_squares = [square for square in ~game.field.mines if game.can_open(square)]
            squares = [rng.choice(safe_squares)]


def _work_out_hint(game: Game, near: Square) -> None:
    """Ask a new coach for a hint, so that the work includes the odds."""
    finish(Coach(game, near).hint())


def _squares_proved_by_hint(coach: Coach) -> list[Square]:
    """Return the squares that the last page of the coach's hint shows as safe or as mines."""
    last_page = finish(coach.hint()).pages[-1]
    verdicts = (Highlight.SAFE, Highlight.MINE)
    return [square for square, highlight in last_page.highlights.items() if highlight in verdicts]


def _time_peer_odds(records: Sequence[Record]) -> list[float]:
    """Return how long the peer takes to work out the odds, at a sample of the moves of these games."""
    games = []
    for record in records:
        for move_count in range(1, len(record.entries), _MOVES_PER_PEER_SAMPLE):
            games.append(record.game_after(move_count))
    times = []
    for game in games:
        position = position_of(EXPERT, game.field.tiles, EXPERT_MINES)
        times.append(time_call(partial(peer_odds, position)))
    return times


def _measure_drills(stage: Stage) -> Measurement:
    times = []
    for pattern in examples():
        for seed in range(_DRILLS_PER_PATTERN):
            times.append(time_call(partial(drill_for, pattern, stage, Random(seed))))
    slow_time = percentile(times, 0.99)
    return Measurement(
        work=f"A {stage.value} drill, {_DRILLS_PER_PATTERN} of each pattern: 99th percentile",
        ours=format_ms(slow_time),
        baseline=f"median {format_ms(percentile(times, 0.5))}",
        target=format_ms(_LONGEST_DRILL),
        met=slow_time <= _LONGEST_DRILL,
    )

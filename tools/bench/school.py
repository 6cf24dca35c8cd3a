"""The school: how quickly it answers, and how far its course takes a player."""

from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

from retro_minefield.field.entries import Action, Entry
from retro_minefield.field.field import Field
from retro_minefield.field.game import Game
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.record import Deal, Origin, Record
from retro_minefield.field.rules import standard_rules
from retro_minefield.field.squareset import SquareSet
from retro_minefield.field.work import finish
from retro_minefield.school.coach import Coach
from retro_minefield.school.course import examples
from retro_minefield.school.exercises import drill_for
from retro_minefield.school.review import Review
from retro_minefield.solver.noguess import NoGuessDeal
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import position_of
from tools.bench.players import EXPERT, EXPERT_MINES, expert_field, is_cleared, peer_odds
from tools.bench.pupil import Pupil
from tools.bench.report import Figure, ms, percentile, seconds

_GAMES_HINTED, _DRILLS_OF_EACH, _FIELDS = 20, 20, 1000


def _hint(game: Game, near: Square) -> None:
    finish(Coach(game, near).hint())


def _hinted_game(seed: int) -> tuple[Record, list[float]]:
    """It follows each hint to the end, and guesses luckily. Also gives the time of each hint that had a proof."""
    none, times, rng = SquareSet(EXPERT), list[float](), Random(seed)
    record = Record(standard_rules("minefield"), Deal(Origin.SEED, expert_field(seed).mines, none, none), 0)
    game, moves = record.game, [CORNER]
    while True:
        for square in moves:
            if not game.over and game.can_open(square):
                record.add(Entry(game.time + 400, Action.FLAG if square in game.field.mines else Action.OPEN, square))
        if game.over:
            return record, times
        coach = Coach(game, moves[-1])
        if coach.odds.safe or coach.odds.mines - coach.position.marks:
            times.append(seconds(partial(_hint, game, moves[-1])))
            moves = [
                square
                for square, look in finish(coach.hint()).pages[-1].highlights.items()
                if look.name in ("SAFE", "MINE")
            ]
        else:
            moves = [rng.choice([square for square in ~game.field.mines if game.can_open(square)])]


def speed(folder: Path) -> Iterator[Figure]:
    examples()
    records, times = zip(*map(_hinted_game, range(_GAMES_HINTED)), strict=True)
    hints = [time for some in times for time in some]
    games = [record.game_after(count) for record in records for count in range(1, len(record.entries), 4)]
    peer = [seconds(partial(peer_odds, position_of(EXPERT, game.field.tiles, EXPERT_MINES))) for game in games]
    slow, baseline = percentile(hints, 0.99), f"ms_toollib's odds alone {ms(percentile(peer, 0.99))}"
    yield Figure(
        f"A hint with its steps, {len(hints):,} times: 99th percentile", ms(slow), baseline, "16 ms", slow <= 0.016
    )

    drills = [
        seconds(partial(drill_for, one, Random(seed))) for one in examples().values() for seed in range(_DRILLS_OF_EACH)
    ]
    slow = percentile(drills, 0.99)
    yield Figure(
        f"A drill, {_DRILLS_OF_EACH} of each pattern: 99th percentile",
        ms(slow),
        f"median {ms(percentile(drills, 0.5))}",
        "100 ms",
        slow <= 0.1,
    )

    slow = max(seconds(Review(record).finish) for record in records)
    baseline = f"ms_toollib's odds at every move {ms(4 * sum(peer) / len(records))}"
    yield Figure(f"The review of a whole Expert game: slowest of {len(records)}", ms(slow), baseline, "1 s", slow <= 1)


def pupil_clears(seed: int) -> bool:
    field = Field(NoGuessDeal(EXPERT, EXPERT_MINES, Random(seed)).finish())
    field.open(CORNER)
    Pupil(field).play_until_stuck()
    return is_cleared(field)


def pupils_share(seed: int) -> tuple[int, int]:
    """How many squares the pupil proves in an ordinary game, and how many only the solver does. Guesses are lucky."""
    field, rng = expert_field(seed), Random(seed)
    pupil, by_pupil, by_solver = Pupil(field), 0, 0
    field.open(CORNER)
    while True:
        by_pupil += pupil.play_until_stuck()
        if is_cleared(field):
            return by_pupil, by_solver
        odds = work_out_odds(position_of(EXPERT, field.tiles, EXPERT_MINES))
        missed = len(odds.safe) + len(odds.mines - pupil.marks)
        by_solver += missed
        pupil.marks |= odds.mines
        for square in odds.safe if missed else [rng.choice([s for s in ~field.mines if s not in field.opened])]:
            field.open(square)


def course(folder: Path) -> Iterator[Figure]:
    with Pool() as pool:
        cleared = sum(pool.map(pupil_clears, range(_FIELDS), 10))
        by_pupil, by_solver = map(sum, zip(*pool.map(pupils_share, range(_FIELDS), 10), strict=True))
    work = "No-guess Expert fields cleared by a program that knows only the course"
    yield Figure(work, f"{cleared:,} of {_FIELDS:,}", "", "all", cleared == _FIELDS)
    share = by_pupil / (by_pupil + by_solver)
    work = f"Provable moves of {_FIELDS:,} ordinary Expert games that it finds"
    yield Figure(work, f"{share:.2%}", f"the solver: all {by_pupil + by_solver:,}", "99%", share >= 0.99)

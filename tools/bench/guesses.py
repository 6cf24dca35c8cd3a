"""How often each way of guessing wins, on the same fields of 30x16 with 99 mines."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from retro_minefield.field.field import Field
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.work import finish
from retro_minefield.solver import guessing
from retro_minefield.solver.guessing import STAGES, Stage
from retro_minefield.solver.odds import Odds, work_out_odds
from retro_minefield.solver.position import Position, position_of
from retro_minefield.solver.sweep import MineArray, Sweep
from tools.bench import oldguesser
from tools.bench.players import EXPERT, EXPERT_MINES, expert_field
from tools.bench.report import Figure, ms, percentile, seconds

_FIRST_SEED, _FIELDS, _FIELDS_TIMED = 1_000_000, 40_000, 300
"""Lower seeds were played while the guesser was written."""
_FEW_NUMBERS = 4
_SQUARES = dict(zip(MineArray(EXPERT).indices, EXPERT.squares(), strict=True))
Guesser = Callable[[Position, Odds], Square]


def _old(position: Position, odds: Odds) -> Square:
    return oldguesser.best_guess(position, odds, CORNER)


def _new(position: Position, odds: Odds, stages: Sequence[Stage] = STAGES, avoids_dead: bool = True) -> Square:
    return finish(guessing.choose_guess(position, odds, CORNER, stages, avoids_dead=avoids_dead)).square


def _without(stage: Stage) -> Guesser:
    return partial(_new, stages=[other for other in STAGES if other is not stage])


GUESSERS: dict[str, Guesser] = {
    "the coach": _new,
    "the guesser of b76a473": _old,
    "without the exact endgame": _without(guessing.exact_endgame),
    "without avoiding dead squares": partial(_new, avoids_dead=False),
    "without taking 50/50s first": _without(guessing.fifty_fifty_first),
    "without looking ahead": _without(guessing.look_ahead),
}
_openings: dict[object, Square] = {}
"""The first few guesses are the same in many games."""


def _stuck(field: Field) -> tuple[Position, Odds] | None:
    """Makes every certain move, mostly with the quick solver. None if that clears the field."""
    layout = MineArray(EXPERT)
    layout.lay(field.mines)
    first, *others = field.opened
    sweep = Sweep(layout, first)
    while True:
        for square in others:
            sweep.open(square)
        sweep.advance(10**6)
        safe = {
            square for index, square in _SQUARES.items() if index not in sweep.undecided and not layout.mined[index]
        }
        if len(safe) + EXPERT_MINES == EXPERT.area:
            return None
        for square in safe.difference(field.opened):
            field.opened.add(square)
        position = position_of(EXPERT, field.tiles, EXPERT_MINES)
        odds = work_out_odds(position)
        if not (others := sorted(odds.safe)):
            return position, odds


def winners(guessers: dict[str, Guesser], seed: int) -> set[str]:
    """They play together for as long as they agree."""
    start, won = expert_field(seed), set[str]()
    start.opened.add(CORNER)
    games = [(start, list(guessers))]
    while games:
        field, names = games.pop()
        if not (stuck := _stuck(field)):
            won.update(names)
            continue
        numbers, by_square = stuck[0].numbers, dict[Square, list[str]]()
        for name in names:
            key = (name, *numbers.items())
            square = _openings.get(key) or guessers[name](*stuck)
            _openings.update({key: square} if len(numbers) <= _FEW_NUMBERS else {})
            by_square.setdefault(square, []).append(name)
        for square, agreed in by_square.items():
            if square not in field.mines:
                games.append((field.copy(), agreed))
                games[-1][0].opened.add(square)
    return won


def _compare(names: Sequence[str], fields: int) -> Iterator[Figure]:
    with Pool() as pool:
        results = pool.map(
            partial(winners, {name: GUESSERS[name] for name in names}), range(_FIRST_SEED, _FIRST_SEED + fields), 50
        )
    ours, *others = names
    rate = sum(ours in won for won in results) / fields
    margin = 1.96 * math.sqrt(rate * (1 - rate) / fields)
    yield Figure(
        f"Wins on {fields:,} fields",
        f"{rate:.2%} ± {100 * margin:.2f}",
        "the best published, 41.13%",
        "41.13%",
        rate > 0.4113,
    )
    for other in others:
        only_ours, only_theirs = (
            sum(one in won and two not in won for won in results) for one, two in ((ours, other), (other, ours))
        )
        gain, margin = 100 * (only_ours - only_theirs) / fields, 196 * math.sqrt(only_ours + only_theirs) / fields
        figure = f"{gain:+.2f} ± {margin:.2f} points ({only_ours} fields against {only_theirs})"
        baseline = f"{other}: {sum(other in won for won in results) / fields:.2%}"
        is_old = GUESSERS[other] is _old
        yield Figure("Its gain", figure, baseline, "1.2 points" * is_old, gain >= 1.2 if is_old else None)


def gain(folder: Path) -> Iterator[Figure]:
    return _compare(list(GUESSERS)[:2], _FIELDS)


def stages(folder: Path) -> Iterator[Figure]:
    return _compare([name for name, guesser in GUESSERS.items() if guesser is not _old], _FIELDS // 4)


def speed(folder: Path) -> Iterator[Figure]:
    ours, old = list[float](), list[float]()

    def timed(position: Position, odds: Odds) -> Square:
        ours.append(seconds(partial(_new, position, odds)))
        old.append(seconds(partial(_old, position, odds)))
        return _new(position, odds)

    for seed in range(_FIRST_SEED, _FIRST_SEED + _FIELDS_TIMED):
        _openings.clear()
        winners({"timed": timed}, seed)
    for name, share, target in (("median", 0.5, None), ("99th percentile", 0.99, 0.1)):
        time = percentile(ours, share)
        met = target and time <= target
        yield Figure(
            f"A guess, {len(ours):,} times: {name}",
            ms(time),
            f"that of b76a473 {ms(percentile(old, share))}",
            "100 ms" * bool(target),
            None if met is None else bool(met),
        )

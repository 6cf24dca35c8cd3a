"""The benchmarks of guessing: how often each way of guessing wins the same Expert fields, and how long a guess takes.

An Expert field is 30x16 with 99 mines. A position is what a player can see of a field, and its odds give each covered
square's chance of a mine. A guesser chooses a square to open when no square is certainly safe. The coach, who gives
the game's hints, guesses by trying several methods in order; these methods are called stages.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from retro_minefield.field.field import Field
from retro_minefield.field.grid import CORNER, Square
from retro_minefield.field.work import finish
from retro_minefield.solver import guessing
from retro_minefield.solver.guessing import STAGES, Stage
from retro_minefield.solver.odds import Odds, work_out_odds
from retro_minefield.solver.position import Position, position_of
from retro_minefield.solver.sweep import MineArray, Sweep
from tools.bench.players import EXPERT, EXPERT_MINES, expert_field
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import SPAWN, percentile, time_call

_FIRST_SEED = 1_000_000
"""The coach was tuned on lower seeds, so results on those seeds would flatter it."""
_FIELDS_FOR_GAIN = 40_000
_FIELDS_FOR_STAGES = 10_000
_FIELDS_FOR_SPEED = 300
_FIELDS_PER_TASK = 50

_BEST_PUBLISHED_WIN_RATE = 0.4113
_LEAST_GAIN = 1.2
"""The coach must win this many percentage points more often than opening the safest square does."""
_LONGEST_GUESS_SECONDS = 0.1
_STANDARD_ERRORS_FOR_95_PERCENT = 1.96

_UNLIMITED_STEPS = 10**6
_SQUARE_AT_INDEX = dict(zip(MineArray(EXPERT).indices, EXPERT.squares(), strict=True))
"""The quick solver, `Sweep`, knows a square by its index in a `MineArray`."""

Guesser = Callable[[Position, Odds], Square]


# The guessers


def _coach_guess(position: Position, odds: Odds, stages: Sequence[Stage] = STAGES, avoids_dead: bool = True) -> Square:
    """Return the coach's guess. A dead square is one whose number, if it is safe, would tell the player nothing."""
    guess = finish(guessing.choose_guess(position, odds, CORNER, stages, avoids_dead=avoids_dead))
    return guess.square


def _safest_square(position: Position, odds: Odds) -> Square:
    """Return the square with the lowest chance of a mine. A tie goes to the leftmost square, then to the topmost."""
    return min(odds.chances, key=lambda square: (odds.chances[square], square))


def _coach_without(left_out: Stage) -> Guesser:
    return partial(_coach_guess, stages=[stage for stage in STAGES if stage is not left_out])


_COACH = "the coach"
_SAFEST_SQUARE = "the safest square"
_WEAKENED_COACHES: dict[str, Guesser] = {
    "without the exact endgame": _coach_without(guessing.exact_endgame),
    "without avoiding dead squares": partial(_coach_guess, avoids_dead=False),
    "without taking 50/50s first": _coach_without(guessing.fifty_fifty_first),
    "without looking ahead": _coach_without(guessing.look_ahead),
}
GUESSERS: dict[str, Guesser] = {_COACH: _coach_guess, _SAFEST_SQUARE: _safest_square, **_WEAKENED_COACHES}


# Playing a field

_MOST_NUMBERS_IN_AN_OPENING = 4
_opening_guesses: dict[object, Square] = {}
"""Guesses by the guesser's name and the numbers that show. Many games start with the same few positions."""


def winners(guessers: Mapping[str, Guesser], seed: int) -> set[str]:
    """Let every guesser play the Expert field of this seed, and return the names of those who clear it.

    To save time, guessers share one game for as long as they choose the same squares. Where they disagree, the game
    is copied for each square that was chosen.
    """
    first_field = expert_field(seed)
    first_field.opened.add(CORNER)
    winning_names: set[str] = set()
    unfinished_games = [(first_field, list(guessers))]
    while unfinished_games:
        field, names = unfinished_games.pop()
        stuck_at = _play_until_stuck(field)
        if stuck_at is None:
            winning_names.update(names)
            continue
        position, odds = stuck_at
        names_by_guess: dict[Square, list[str]] = {}
        for name in names:
            square = _cached_guess(name, guessers[name], position, odds)
            names_by_guess.setdefault(square, []).append(name)
        for square, agreeing_names in names_by_guess.items():
            if square not in field.mines:
                next_field = field.copy()
                next_field.opened.add(square)
                unfinished_games.append((next_field, agreeing_names))
    return winning_names


def _cached_guess(name: str, guesser: Guesser, position: Position, odds: Odds) -> Square:
    """Return the guesser's choice, which is worked out only once for a position from the start of a game."""
    if len(position.numbers) > _MOST_NUMBERS_IN_AN_OPENING:
        return guesser(position, odds)
    key = (name, *position.numbers.items())
    if key not in _opening_guesses:
        _opening_guesses[key] = guesser(position, odds)
    return _opening_guesses[key]


def _play_until_stuck(field: Field) -> tuple[Position, Odds] | None:
    """Make every certain move. Return the position that needs a guess with its odds, or None if the field is cleared.

    The quick solver finds most of the moves. The odds are slower, and are worked out only when it finds no more.
    """
    layout = MineArray(EXPERT)
    layout.lay(field.mines)
    first_square, *squares_to_open = field.opened  # The first is the corner, where every such game starts.
    sweep = Sweep(layout, first_square)
    while True:
        for square in squares_to_open:
            sweep.open(square)
        sweep.advance(_UNLIMITED_STEPS)
        proved_safe = {
            square
            for index, square in _SQUARE_AT_INDEX.items()
            if index not in sweep.undecided and not layout.mined[index]
        }
        if len(proved_safe) + EXPERT_MINES == EXPERT.area:
            return None
        for square in proved_safe.difference(field.opened):
            field.opened.add(square)
        position = position_of(EXPERT, field.tiles, EXPERT_MINES)
        odds = work_out_odds(position)
        if not odds.safe:
            return position, odds
        squares_to_open = sorted(odds.safe)


# How often the coach wins


def measure_gain(folder: Path) -> Iterator[Measurement]:
    """Measure how much more often the coach wins than a player who always opens the safest square."""
    results = _play_fields([_COACH, _SAFEST_SQUARE], _FIELDS_FOR_GAIN)
    yield _win_rate_row(results)
    yield _gain_row(results, _SAFEST_SQUARE, least_gain=_LEAST_GAIN)


def measure_stages(folder: Path) -> Iterator[Measurement]:
    """Measure what each piece of the coach's method is worth, by playing without that piece."""
    results = _play_fields([_COACH, *_WEAKENED_COACHES], _FIELDS_FOR_STAGES)
    yield _win_rate_row(results)
    for rival in _WEAKENED_COACHES:
        yield _gain_row(results, rival)


def _play_fields(names: Sequence[str], field_count: int) -> list[set[str]]:
    """Let these guessers play the same fields, and return the names of the winners of each field."""
    guessers = {name: GUESSERS[name] for name in names}
    seeds = range(_FIRST_SEED, _FIRST_SEED + field_count)
    with SPAWN.Pool() as pool:
        return pool.map(partial(winners, guessers), seeds, chunksize=_FIELDS_PER_TASK)


def _fields_won(results: Sequence[set[str]], name: str) -> set[int]:
    """Return the indices of the fields that a guesser won."""
    return {index for index, winning_names in enumerate(results) if name in winning_names}


def _win_rate_row(results: Sequence[set[str]]) -> Measurement:
    win_rate = len(_fields_won(results, _COACH)) / len(results)
    standard_error = math.sqrt(win_rate * (1 - win_rate) / len(results))
    margin_in_points = 100 * _STANDARD_ERRORS_FOR_95_PERCENT * standard_error
    return Measurement(
        work=f"Wins on {len(results):,} fields",
        ours=f"{win_rate:.2%} ± {margin_in_points:.2f}",
        baseline=f"the best published, {_BEST_PUBLISHED_WIN_RATE:.2%}",
        target=f"{_BEST_PUBLISHED_WIN_RATE:.2%}",
        met=win_rate > _BEST_PUBLISHED_WIN_RATE,
    )


def _gain_row(results: Sequence[set[str]], rival: str, least_gain: float | None = None) -> Measurement:
    """Return the row that says by how many percentage points the coach beats a rival guesser.

    Both played the same fields, so only the fields that just one of them won bear on the gain and on its error.
    """
    coach_wins = _fields_won(results, _COACH)
    rival_wins = _fields_won(results, rival)
    only_coach = len(coach_wins - rival_wins)
    only_rival = len(rival_wins - coach_wins)
    gain_in_points = 100 * (only_coach - only_rival) / len(results)
    standard_error = math.sqrt(only_coach + only_rival) / len(results)
    margin_in_points = 100 * _STANDARD_ERRORS_FOR_95_PERCENT * standard_error
    row = Measurement(
        work="The gain over a simpler way to guess",
        ours=f"{gain_in_points:+.2f} ± {margin_in_points:.2f} points ({only_coach} fields against {only_rival})",
        baseline=f"{rival}: {len(rival_wins) / len(results):.2%}",
    )
    if least_gain is None:
        return row
    return row._replace(target=f"{least_gain} points", met=gain_in_points >= least_gain)


# How long a guess takes


def measure_speed(folder: Path) -> Iterator[Measurement]:
    """Time every guess of the coach's games, without the odds that a guess starts from."""
    coach_times: list[float] = []
    safest_times: list[float] = []

    def timed_guess(position: Position, odds: Odds) -> Square:
        coach_times.append(time_call(partial(_coach_guess, position, odds)))
        safest_times.append(time_call(partial(_safest_square, position, odds)))
        return _coach_guess(position, odds)

    for seed in range(_FIRST_SEED, _FIRST_SEED + _FIELDS_FOR_SPEED):
        _opening_guesses.clear()  # A guess from the cache would not be timed.
        winners({"timed": timed_guess}, seed)

    yield Measurement(
        work=f"A guess, {len(coach_times):,} times: median",
        ours=format_ms(percentile(coach_times, 0.5)),
        baseline=f"{_SAFEST_SQUARE} {format_ms(percentile(safest_times, 0.5))}",
    )
    slow_time = percentile(coach_times, 0.99)
    yield Measurement(
        work=f"A guess, {len(coach_times):,} times: 99th percentile",
        ours=format_ms(slow_time),
        baseline=f"{_SAFEST_SQUARE} {format_ms(percentile(safest_times, 0.99))}",
        target=format_ms(_LONGEST_GUESS_SECONDS),
        met=slow_time <= _LONGEST_GUESS_SECONDS,
    )

"""The benchmarks of the solver: its odds, and its no-guess fields.

The odds of a position give each covered square's chance of a mine. A no-guess field can be cleared from its corner by
logic alone. Both are checked against the peer, ms_toollib, which is an independent Minesweeper library.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from retro_minefield.app.profile import Profile
from retro_minefield.field.grid import Grid
from retro_minefield.field.squareset import SquareSet
from retro_minefield.looks.amiga.modes import ScreenMode
from retro_minefield.minefield.app import Minefield
from retro_minefield.minefield.levels import PRESETS
from retro_minefield.minefield.levels import Level as MinefieldLevel
from retro_minefield.minerva.settings import FieldSize, MinervaLevel
from retro_minefield.referee.dealer import Dealer
from retro_minefield.solver.noguess import NoGuessDeal
from retro_minefield.solver.odds import work_out_odds
from retro_minefield.solver.position import Position
from tools.bench.players import expert_positions, peer_clears_without_guessing, peer_odds
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import SPAWN, median_time, percentile, run_command, time_call

_POSITIONS = 500
_RUNS_PER_POSITION = 3
_LARGEST_DIFFERENCE = 1e-9
_LONGEST_ODDS_SECONDS = 0.1

_FIELDS_PER_SETTING = 100
_FIELDS_PER_TASK = 10
_DENSE_GRID = Grid(34, 23)
_DENSE_MINES = 258
_LONGEST_DEAL_SECONDS = 1


# Odds


def measure_odds(folder: Path) -> Iterator[Measurement]:
    """Compare our odds with the peer's, on positions from real play: first the answers, and then the speed."""
    positions = expert_positions(_POSITIONS)
    difference = max(_largest_difference_from_peer(position) for position in positions)
    yield Measurement(
        work=f"Odds on {_POSITIONS} positions: largest difference",
        ours=f"{difference:.0e}",
        baseline="ms_toollib",
        target="1e-9",
        met=difference <= _LARGEST_DIFFERENCE,
    )
    yield from _measure_odds_speed(positions)


def _largest_difference_from_peer(position: Position) -> float:
    peer_chances = peer_odds(position)
    our_chances = work_out_odds(position).chances
    return max(abs(chance - peer_chances[y][x]) for (x, y), chance in our_chances.items())


def _measure_odds_speed(positions: Sequence[Position]) -> Iterator[Measurement]:
    our_times = []
    peer_times = []
    for _ in range(_RUNS_PER_POSITION):
        for position in positions:
            our_times.append(time_call(partial(work_out_odds, position)))
            peer_times.append(time_call(partial(peer_odds, position)))

    our_median = percentile(our_times, 0.5)
    peer_median = percentile(peer_times, 0.5)
    yield Measurement(
        work="Odds: median",
        ours=format_ms(our_median),
        baseline=f"ms_toollib {format_ms(peer_median)}",
        target="level with it",
        met=our_median <= peer_median,
    )
    slow_time = percentile(our_times, 0.99)
    yield Measurement(
        work="Odds: 99th percentile",
        ours=format_ms(slow_time),
        baseline=f"ms_toollib {format_ms(percentile(peer_times, 0.99))}",
        target=format_ms(_LONGEST_ODDS_SECONDS),
        met=slow_time <= _LONGEST_ODDS_SECONDS,
    )


# No-guess fields


def measure_no_guess(folder: Path) -> Iterator[Measurement]:
    """Let the peer judge no-guess fields at every setting of both games, and time the dealing of a dense field."""
    settings = _all_settings(folder)
    deals = [(grid, mine_count, seed) for grid, mine_count in settings for seed in range(_FIELDS_PER_SETTING)]
    with SPAWN.Pool() as pool:
        verdicts = pool.starmap(_peer_accepts_deal, deals, chunksize=_FIELDS_PER_TASK)
    yield Measurement(
        work=f"No-guess fields cleared without a guess, {_FIELDS_PER_SETTING} at each of {len(settings)} settings",
        ours=f"{verdicts.count(True)} of {len(deals)}",
        baseline="judged by ms_toollib",
        target="all",
        met=all(verdicts),
    )

    times = [time_call(partial(_deal, _DENSE_GRID, _DENSE_MINES, seed)) for seed in range(_FIELDS_PER_SETTING)]
    yield Measurement(
        work=f"No-guess field of {_DENSE_GRID} with {_DENSE_MINES} mines: median",
        ours=format_ms(median(times)),
        baseline=_time_sgt_mines(),
        target=f"{_LONGEST_DEAL_SECONDS} s",
        met=median(times) <= _LONGEST_DEAL_SECONDS,
    )


def _all_settings(folder: Path) -> list[tuple[Grid, int]]:
    """Return the grid and the number of mines of every level of both games. Equal levels count once."""
    settings = {(setup.grid, setup.mines) for setup in PRESETS.values()}
    # Minefield's Suicidal level fills the screen, so its size depends on the screen mode.
    for mode in ScreenMode:
        app = Minefield(Profile(folder), Dealer(), {"mode": mode, "level": MinefieldLevel.SUICIDAL})
        game = app.referee.game
        settings.add((game.grid, len(game.field.mines)))
    for size in FieldSize:
        for level in MinervaLevel:
            settings.add((size.value, level.mines_on(size.value)))
    return sorted(settings)


def _deal(grid: Grid, mine_count: int, seed: int) -> SquareSet:
    """Return the mines of a no-guess field."""
    return NoGuessDeal(grid, mine_count, Random(seed)).finish()


def _peer_accepts_deal(grid: Grid, mine_count: int, seed: int) -> bool:
    """Deal a no-guess field, and return True if it has all its mines and the peer clears it without a guess."""
    mines = _deal(grid, mine_count, seed)
    return len(mines) == mine_count and peer_clears_without_guessing(mines)


def _time_sgt_mines() -> str:
    """Time Simon Tatham's Mines, which also deals no-guess fields, and return the text of the baseline."""
    program = shutil.which("sgt-mines", path=f"{os.environ['PATH']}:/usr/games")
    if program is None:
        return "sgt-mines is not installed"
    generate = partial(run_command, program, "--generate", 1, f"{_DENSE_GRID}n{_DENSE_MINES}")
    return f"sgt-mines {format_ms(median_time(generate, _FIELDS_PER_SETTING))}, with its start"

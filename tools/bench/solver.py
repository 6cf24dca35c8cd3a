"""The solver: its odds, its no-guess fields, and how well the coach plays."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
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
from tools.bench.players import expert_positions, peer_clears_without_guessing, peer_odds
from tools.bench.report import Figure, ms, percentile, seconds

_POSITIONS, _FIELDS = 500, 100


def odds(folder: Path) -> Iterator[Figure]:
    positions = expert_positions(_POSITIONS)
    worst = 0.0
    for position in positions:
        theirs = peer_odds(position)
        worst = max(worst, *(abs(chance - theirs[y][x]) for (x, y), chance in work_out_odds(position).chances.items()))
    yield Figure(
        f"Odds on {_POSITIONS} positions: largest difference", f"{worst:.0e}", "ms_toollib", "1e-9", worst <= 1e-9
    )
    in_turn = (
        [seconds(partial(solve, position)) for solve in (work_out_odds, peer_odds)] for position in positions * 3
    )
    ours, peer = zip(*in_turn, strict=True)
    for name, share, target in (("median", 0.5, percentile(peer, 0.5)), ("99th percentile", 0.99, 0.1)):
        time = percentile(ours, share)
        yield Figure(
            f"Odds: {name}",
            ms(time),
            f"ms_toollib {ms(percentile(peer, share))}",
            "level with it" if share == 0.5 else "100 ms",
            time <= target,
        )


def _deal(grid: Grid, count: int, seed: int) -> SquareSet:
    return NoGuessDeal(grid, count, Random(seed)).finish()


def _is_proven(task: tuple[Grid, int, int]) -> bool:
    grid, count, seed = task
    mines = _deal(grid, count, seed)
    return len(mines) == count and peer_clears_without_guessing(mines)


def no_guess(folder: Path) -> Iterator[Figure]:
    suicidal = (
        Minefield(Profile(folder), Dealer(), {"mode": mode, "level": MinefieldLevel.SUICIDAL}).referee.game
        for mode in ScreenMode
    )
    settings = {(setup.grid, setup.mines) for setup in PRESETS.values()}
    settings |= {(game.grid, len(game.field.mines)) for game in suicidal}
    settings |= {(size.value, level.mines_on(size.value)) for size in FieldSize for level in MinervaLevel}
    tasks = [(grid, count, seed) for grid, count in sorted(settings) for seed in range(_FIELDS)]
    with Pool() as pool:
        proven = sum(pool.map(_is_proven, tasks, 10))
    work = f"No-guess fields cleared without a guess, {_FIELDS} at each of {len(settings)} settings"
    yield Figure(work, f"{proven} of {len(tasks)}", "judged by ms_toollib", "all", proven == len(tasks))

    ours = median(seconds(partial(_deal, Grid(34, 23), 258, seed)) for seed in range(_FIELDS))
    baseline = "sgt-mines is not installed"
    if program := shutil.which("sgt-mines", path=f"{os.environ['PATH']}:/usr/games"):
        generate = partial(subprocess.run, [program, "--generate", "1", "34x23n258"], capture_output=True, check=True)
        baseline = f"sgt-mines {ms(median(seconds(generate) for _ in range(_FIELDS)))}, with its start"
    yield Figure("No-guess field of 34x23 with 258 mines: median", ms(ours), baseline, "1 s", ours <= 1)

"""Runs every stress test in a temporary folder, prints a line about each, and stops at the first fault."""

import argparse
import resource
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.monkey.codes import fuzz_codes
from tools.monkey.converters import fuzz_converters, fuzz_font_readers
from tools.monkey.fuzz import fuzz_replays
from tools.monkey.games import MinefieldMonkey, MinervaMonkey, play_game
from tools.monkey.kills import kill_during_saves
from tools.monkey.resumes import kill_during_play

_MEMORY_CAP = 2**30
"""The bytes that the converters may use. A damaged file that makes them ask for more is a fault."""


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("make monkey ARGS=...")
    parser.add_argument("--events", type=int, default=1_000_000, help="for each game")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--kills-in-play", type=int, default=1000)
    parser.add_argument("--replays", type=int, default=200_000, help="to damage")
    parser.add_argument("--codes", type=int, default=200_000, help="to damage")
    parser.add_argument("--files", type=int, default=50_000, help="for the converters, to damage")
    parser.add_argument("--seed", type=int, default=1993)
    return parser.parse_args()


def _play_both_games(folder: Path, events: int, seed: int) -> None:
    """Send random events to the two games at once, each in a separate process."""
    play = partial(play_game, folder, events, seed)
    with ProcessPoolExecutor() as pool:
        reports = list(pool.map(play, (MinefieldMonkey, MinervaMonkey)))
    print("\n".join(reports))


def main() -> None:
    options = _parse_options()
    with TemporaryDirectory() as folder_name, chdir(folder_name):
        folder = Path(folder_name)
        _play_both_games(folder, options.events, options.seed)

        kills_in_a_write = kill_during_saves(folder / "kills", options.kills, options.seed)
        print(f"{options.kills} kills, {kills_in_a_write} of them in the middle of writing a file; every file whole")

        print(kill_during_play(folder / "play", options.kills_in_play, options.seed))

        refused = fuzz_replays(folder, options.replays, options.seed)
        print(f"{options.replays:,} damaged replays: {refused:,} refused with one line, and the rest played")

        refused = fuzz_codes(options.codes, options.seed)
        print(f"{options.codes:,} damaged or forged codes: {refused:,} refused with one line, and the rest played")

        # The converters come last, because the cap cannot be lifted again.
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_CAP, _MEMORY_CAP))
        refused = fuzz_converters(folder, options.files, options.seed)
        print(f"{options.files:,} damaged disks, archives, fonts and pictures: {refused:,} refused, and the rest read")
        refused = fuzz_font_readers(folder, options.files, options.seed)
        print(f"{options.files:,} damaged BDF files, atlases and grids: {refused:,} refused, and the rest read")


if __name__ == "__main__":
    main()

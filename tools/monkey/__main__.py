import argparse
import resource
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.monkey.converters import fuzz_converters
from tools.monkey.fuzz import fuzz_replays
from tools.monkey.games import MinefieldMonkey, MinervaMonkey, play_game
from tools.monkey.kills import kill_during_saves
from tools.monkey.resumes import kill_during_play

_MEMORY_CAP = 2**30


def main() -> None:
    parser = argparse.ArgumentParser("make monkey ARGS=...")
    parser.add_argument("--events", type=int, default=1_000_000, help="for each game")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--kills-in-play", type=int, default=1000)
    parser.add_argument("--replays", type=int, default=200_000, help="to damage")
    parser.add_argument("--files", type=int, default=50_000, help="for the converters, to damage")
    parser.add_argument("--seed", type=int, default=1993)
    options = parser.parse_args()
    with TemporaryDirectory() as folder, chdir(folder):
        with ProcessPoolExecutor() as pool:
            play = partial(play_game, Path(folder), options.events, options.seed)
            print(*pool.map(play, (MinefieldMonkey, MinervaMonkey)), sep="\n")
        midway = kill_during_saves(Path(folder, "kills"), options.kills, options.seed)
        print(f"{options.kills} kills, {midway} of them in the middle of writing a file; every file whole")
        print(kill_during_play(Path(folder, "play"), options.kills_in_play, options.seed))
        refused = fuzz_replays(Path(folder), options.replays, options.seed)
        print(f"{options.replays:,} damaged replays: {refused:,} refused with one line, and the rest played")
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_CAP, _MEMORY_CAP))
        refused = fuzz_converters(Path(folder), options.files, options.seed)
        print(f"{options.files:,} damaged disks, archives, fonts and pictures: {refused:,} refused, and the rest read")


if __name__ == "__main__":
    main()

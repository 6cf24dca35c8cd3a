import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.monkey.fuzz import fuzz_replays
from tools.monkey.games import MinefieldMonkey, MinervaMonkey
from tools.monkey.kills import kill_during_saves
from tools.monkey.resumes import kill_during_play


def _play(folder: Path, options: argparse.Namespace, kind: type[MinefieldMonkey | MinervaMonkey]) -> str:
    start, monkey = time.monotonic(), kind(folder / kind.__name__, options.seed)
    monkey.run(options.events)
    assert not monkey.missed(), f"never reached: {monkey.missed()}"
    seconds = time.monotonic() - start
    return f"{monkey.app.title}: {monkey.sent:,} events in {seconds:.0f} s; every menu item and dialog reached"


def main() -> None:
    parser = argparse.ArgumentParser("make monkey ARGS=...")
    parser.add_argument("--events", type=int, default=1_000_000, help="for each game")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--kills-in-play", type=int, default=1000)
    parser.add_argument("--replays", type=int, default=200_000, help="to damage")
    parser.add_argument("--seed", type=int, default=1993)
    options = parser.parse_args()
    with TemporaryDirectory() as folder, chdir(folder):
        with ProcessPoolExecutor() as pool:
            print(*pool.map(partial(_play, Path(folder), options), (MinefieldMonkey, MinervaMonkey)), sep="\n")
        midway = kill_during_saves(Path(folder, "kills"), options.kills, options.seed)
        print(f"{options.kills} kills, {midway} of them in the middle of writing a file; every file whole")
        print(kill_during_play(Path(folder, "play"), options.kills_in_play, options.seed))
        refused = fuzz_replays(Path(folder), options.replays, options.seed)
        print(f"{options.replays:,} damaged replays: {refused:,} refused with one line, and the rest played")


if __name__ == "__main__":
    main()

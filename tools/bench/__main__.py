"""The benchmark's command line: run the chosen parts, and print their measurements as a Markdown table."""

import argparse
import compileall
import os
import platform
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import retro_minefield
from tools.bench.parts import ALL_PARTS, DEFAULT_PARTS, LONG_PARTS, run_part
from tools.bench.report import TABLE_HEADING, Measurement
from tools.bench.spread import merged_row
from tools.bench.timing import SPAWN


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("make bench ARGS=...")
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"of {', '.join(DEFAULT_PARTS)}; by default all. Only if named: {', '.join(LONG_PARTS)}",
    )
    parser.add_argument(
        "--runs", type=int, default=1, metavar="N", help="run each part N times, and show the spread of each figure"
    )
    return parser


def _compile_package() -> None:
    """Write the package's bytecode, even where PYTHONDONTWRITEBYTECODE is set.

    An installed game has bytecode, and so do the baselines. Without it, every start would time the compiler.
    """
    compileall.compile_dir(Path(retro_minefield.__file__).parent, quiet=1)


def _run_in_new_process(part_name: str) -> list[Measurement]:
    """Run a part with a fresh heap.

    The heap that one part leaves behind would slow the next part. It would also count towards the peak memory of the
    processes that the next part starts.
    """
    with ProcessPoolExecutor(max_workers=1, mp_context=SPAWN) as process:
        return process.submit(run_part, part_name).result()


def main() -> None:
    parser = _make_parser()
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    part_names = options.parts or list(DEFAULT_PARTS)
    unknown_names = [name for name in part_names if name not in ALL_PARTS]
    if unknown_names:
        parser.error(f"no such part: {', '.join(unknown_names)}")

    _compile_package()
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print(TABLE_HEADING, flush=True)
    for name in part_names:
        runs = [_run_in_new_process(name) for _ in range(options.runs)]
        for same_row in zip(*runs, strict=True):
            print(merged_row(same_row), flush=True)


if __name__ == "__main__":
    main()

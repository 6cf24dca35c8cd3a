"""The benchmark's command line: run the chosen parts, and print their measurements as a Markdown table."""

import argparse
import compileall
import os
import platform
from pathlib import Path

import retro_minefield
from tools.bench.parts import ALL_PARTS, DEFAULT_PARTS, LONG_PARTS, run_part
from tools.bench.report import TABLE_HEADING
from tools.bench.timing import SPAWN


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("make bench ARGS=...")
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"of {', '.join(DEFAULT_PARTS)}; by default all. Only if named: {', '.join(LONG_PARTS)}",
    )
    return parser


def _compile_package() -> None:
    """Write the package's bytecode, even where PYTHONDONTWRITEBYTECODE is set.

    An installed game has bytecode, and so do the baselines. Without it, every start would time the compiler.
    """
    compileall.compile_dir(Path(retro_minefield.__file__).parent, quiet=1)


def main() -> None:
    parser = _make_parser()
    part_names = parser.parse_args().parts or list(DEFAULT_PARTS)
    unknown_names = [name for name in part_names if name not in ALL_PARTS]
    if unknown_names:
        parser.error(f"no such part: {', '.join(unknown_names)}")

    _compile_package()
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print(TABLE_HEADING, flush=True)
    for name in part_names:
        # Each part gets a new process. Otherwise the heap that one part leaves behind would slow the next part,
        # and would count towards the peak memory of the processes that the next part starts.
        process = SPAWN.Process(target=run_part, args=(name,))
        process.start()
        process.join()
        if process.exitcode:
            parser.exit(1, f"{name} failed\n")


if __name__ == "__main__":
    main()

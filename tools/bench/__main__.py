import argparse
import compileall
import os
import platform
from multiprocessing import Process
from pathlib import Path
from tempfile import TemporaryDirectory

import retro_minefield
from tools.bench import converter, engine, guesses, processes, remembering, school, solver, worst
from tools.bench.report import HEADING

PARTS = {
    "start": processes.start,
    "idle": processes.idle,
    "convert": converter.convert,
    "input": engine.input_to_picture,
    "flip": processes.event_to_flip,
    "monitor": processes.monitor,
    "record": remembering.record,
    "history": remembering.history,
    "huge": engine.huge_field,
    "memory": processes.memory,
    "growth": engine.growth,
    "odds": solver.odds,
    "no-guess": solver.no_guess,
    "worst": worst.worst,
    "guess": guesses.speed,
    "school": school.speed,
    "course": school.course,
}
LONG_PARTS = {"gain": guesses.gain, "stages": guesses.stages}


def _measure(part: str) -> None:
    with TemporaryDirectory() as folder:
        os.environ["RETRO_MINEFIELD_HOME"] = folder
        for figure in (PARTS | LONG_PARTS)[part](Path(folder)):
            print(figure, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("make bench ARGS=...")
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"of {', '.join(PARTS)}; by default all. Only if named: {', '.join(LONG_PARTS)}",
    )
    chosen = parser.parse_args().parts or list(PARTS)
    if unknown := set(chosen) - {*PARTS, *LONG_PARTS}:
        parser.error(f"no such part: {', '.join(unknown)}")
    # As after an install, and as the baselines are, even where PYTHONDONTWRITEBYTECODE is set.
    compileall.compile_dir(Path(retro_minefield.__file__).parent, quiet=1)
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print(HEADING, flush=True)
    for name in chosen:
        # One part's heap would slow the next, and count towards the peak memory of that one's children.
        process = Process(target=_measure, args=(name,))
        process.start()
        process.join()
        if process.exitcode:
            parser.exit(1, f"{name} failed\n")


if __name__ == "__main__":
    main()

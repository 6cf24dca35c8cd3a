"""The benchmark of converting a colour font to TTF and WOFF2, which is timed as a whole process.

The font is `sherbert/61`, a real Amiga colour font of 61 rows and 8 colours. It is other people's work, so it is not in
the repository. It is looked for in the folder that RETRO_MINEFIELD_CORPUS names.
"""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tools.bench.report import Measurement, format_ms
from tools.bench.timing import median_time, run_command

_CONVERTER = Path(__file__).parents[1] / "convert_font.py"
_FONT_IN_CORPUS = Path("more", "collections", "sherbert", "61")
_RUNS = 5
_MOST_SECONDS = 3


def measure_colour_outlines(folder: Path) -> Iterator[Measurement]:
    """Time the conversion of the colour font to each format, and to both formats in one run."""
    corpus = os.environ.get("RETRO_MINEFIELD_CORPUS")
    if not corpus:
        yield Measurement(work="Converting a colour font", ours="not measured: RETRO_MINEFIELD_CORPUS is not set")
        return
    font = Path(corpus) / _FONT_IN_CORPUS
    for formats in ("ttf", "woff2", "ttf,woff2"):
        convert = partial(run_command, sys.executable, _CONVERTER, font, "-o", folder, "--format", formats)
        seconds = median_time(convert, _RUNS)
        yield Measurement(
            work=f"Converting a colour font of 61 rows to `{formats}`, whole process",
            ours=format_ms(seconds),
            target=f"{_MOST_SECONDS} s",
            met=seconds < _MOST_SECONDS,
        )

"""The benchmark of the font converter, tools/convert_font.py, which is timed as a whole process.

The baseline is monobit, an independent converter. An Amiga font is a contents file, NAME.font, beside a folder NAME
that holds one size file for each height.
"""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from retro_minefield.files.bundled import DATA
from retro_minefield.fonts.diskfont import read_size_file
from retro_minefield.fonts.diskfont_writer import write_contents_file
from tools.bench.report import Measurement, format_ms
from tools.bench.timing import ProcessCost, median_times_in_turn, process_cost, run_command

_CONVERTER = Path(__file__).parents[1] / "convert_font.py"
_RUNS = 61
_LEAST_SPEEDUP = 3
_FEW_FONTS = 200
_MANY_FONTS = 2000
_MOST_GROWTH = 11
"""Ten times as many fonts may cost this many times as much."""


def measure_conversion(folder: Path) -> Iterator[Measurement]:
    """Time the conversion of one font, and then see how the cost grows with the number of fonts."""
    yield _measure_one_font(folder)
    few = _cost_of_converting(_FEW_FONTS, folder)
    many = _cost_of_converting(_MANY_FONTS, folder)
    yield _growth_row("time", "s", few.cpu_seconds, many.cpu_seconds)
    yield _growth_row("memory", "MB", few.peak_megabytes, many.peak_megabytes)


def _measure_one_font(folder: Path) -> Measurement:
    font = DATA / "fonts" / "Minefield.font"
    monobit = Path(sys.executable).parent / "monobit-convert"
    run_ours = partial(run_command, sys.executable, _CONVERTER, font, "-o", folder)
    run_monobit = partial(run_command, monobit, font, "to", folder / "peer.fnt", "--format=bmfont", "--overwrite")
    our_time, monobit_time = median_times_in_turn([run_ours, run_monobit], _RUNS)
    return Measurement(
        work="Converting one font, whole process",
        ours=f"{format_ms(our_time)}, {monobit_time / our_time:.1f} times as fast",
        baseline=f"monobit-convert {format_ms(monobit_time)}",
        target=f"{_LEAST_SPEEDUP} times",
        met=monobit_time >= _LEAST_SPEEDUP * our_time,
    )


def _cost_of_converting(font_count: int, folder: Path) -> ProcessCost:
    source = folder / f"in{font_count}"
    destination = folder / f"out{font_count}"
    _write_fonts(source, font_count)
    return process_cost([sys.executable, _CONVERTER, source, "-o", destination], folder)


def _write_fonts(folder: Path, count: int) -> None:
    """Fill a folder with copies of one font, laid out as in an Amiga's Fonts drawer."""
    size_file = (DATA / "fonts" / "Minefield" / "11").read_bytes()
    font = read_size_file(size_file)
    for index in range(count):
        name = f"font{index}"
        (folder / name).mkdir(parents=True)
        (folder / name / "11").write_bytes(size_file)
        (folder / f"{name}.font").write_bytes(write_contents_file({f"{name}/11": font}))


def _growth_row(resource: str, unit: str, cost_of_few: float, cost_of_many: float) -> Measurement:
    return Measurement(
        work=f"{_MANY_FONTS:,} fonts: {resource}",
        ours=f"{cost_of_many:.1f} {unit}, {cost_of_many / cost_of_few:.1f} times",
        baseline=f"{_FEW_FONTS} fonts {cost_of_few:.1f} {unit}",
        target=f"{_MOST_GROWTH} times",
        met=cost_of_many <= _MOST_GROWTH * cost_of_few,
    )

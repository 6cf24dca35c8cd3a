"""The font converter, as a whole process."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from retro_minefield.files.bundled import DATA
from retro_minefield.fonts.diskfont import read_size_file, write_contents_file
from tools.bench.report import Figure, ms, seconds, time_and_memory

_RUNS = 61
_SCRIPT = Path(__file__).parents[1] / "convert_font.py"


def _run(*command: object) -> None:
    subprocess.run(list(map(str, command)), capture_output=True, check=True)


def _collection(folder: Path, count: int) -> Path:
    """As in a Fonts drawer: a contents file and a folder for each."""
    data = (DATA / "fonts" / "Minefield" / "11").read_bytes()
    font = read_size_file(data)
    for name in (f"font{index}" for index in range(count)):
        (folder / name).mkdir(parents=True)
        (folder / name / "11").write_bytes(data)
        (folder / f"{name}.font").write_bytes(write_contents_file({f"{name}/11": font}))
    return folder


def convert(folder: Path) -> Iterator[Figure]:
    font, commands = DATA / "fonts" / "Minefield.font", Path(sys.executable).parent
    ours = partial(_run, sys.executable, _SCRIPT, font, "-o", folder)
    peer = partial(
        _run, commands / "monobit-convert", font, "to", folder / "peer.fnt", "--format=bmfont", "--overwrite"
    )
    in_turn = ((seconds(ours), seconds(peer)) for _ in range(_RUNS))
    ours_time, peer_time = map(median, zip(*in_turn, strict=True))
    figure, baseline = f"{ms(ours_time)}, {peer_time / ours_time:.1f} times as fast", f"monobit-convert {ms(peer_time)}"
    yield Figure("Converting one font, whole process", figure, baseline, "3 times", peer_time >= 3 * ours_time)

    few, many = (
        time_and_memory(
            [sys.executable, _SCRIPT, _collection(folder / f"in{count}", count), "-o", folder / f"out{count}"], folder
        )
        for count in (200, 2000)
    )
    for what, unit, small, large in zip(("time", "memory"), ("s", "MB"), few, many, strict=True):
        figure = f"{large:.1f} {unit}, {large / small:.1f} times"
        yield Figure(f"2,000 fonts: {what}", figure, f"200 fonts {small:.1f} {unit}", "11 times", large <= 11 * small)

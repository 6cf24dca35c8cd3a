"""Damages small replays at random. Each must then be refused with one line, or be fit to watch and export."""

import gzip
import struct
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from retro_minefield.files.errors import FormatError
from retro_minefield.records.exchange import EXPORT_SUFFIXES, export, load_replay
from retro_minefield.records.replayfile import write_replay
from retro_minefield.referee.replay import Replay

_FOLDER = Path(__file__).parents[2] / "tests" / "records" / "samples"
TINY_EVENTS = [
    *[(0, 3, 8, 8), (0, 5, 8, 8), (500, 9, 56, 8), (600, 1, 40, 24), (650, 3, 40, 24), (700, 5, 40, 24)],
    *[(750, 17, 40, 24), (900, 1, 80, 64), (1200, 3, 56, 24), (1220, 9, 56, 24), (1300, 17, 56, 24)],
    *[(1320, 5, 56, 24), (1400, 3, 24, 56), (1450, 5, 24, 56), (1950, 3, 56, 56), (2000, 5, 56, 56)],
]
"""The game of the two EVF samples, as AVF's time, code, x and y."""


def avf(events: Sequence[tuple[int, int, int, int]], *, question_marks: bool = False) -> bytes:
    """We write no AVF, so this follows the description of the format."""
    mines = bytes([1, 4, 4, 1, 4, 3, 4, 5])
    head = bytes([52, 1, 2, 3, 4, 6, 4, 3, 0, 4]) + mines + b"junk[" * 5 + bytes([17 if question_marks else 127, 9])
    records = (
        struct.pack("8B", code, x >> 8, time // 1000 + 1, x & 255, time % 1000 // 10, y >> 8, 0, y & 255)
        for time, code, x, y in events
    )
    return head + b"[3|W5H4M4|start|end|B8T3.00]\7\7\7\7\7" + b"".join(records) + bytes(8) + b"cs=RealTime: 2\r"


SAMPLES: dict[str, Callable[[], bytes]] = {
    "tiny-v3.evf": (_FOLDER / "tiny-v3.evf").read_bytes,
    "tiny-v4.evf": (_FOLDER / "tiny-v4.evf").read_bytes,
    "tiny.avf": lambda: avf(TINY_EVENTS),
    "ours.replay": lambda: write_replay(load_replay(_FOLDER / "tiny-v4.evf", "minerva")),
}


def _damaged(data: bytes, rng: Random) -> bytes:
    for _ in range(rng.randint(1, 3)):
        start, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        new = rng.choice([rng.randbytes(1), b"\xff", b"\0", b"", b"-", b"9" * rng.randint(1, 12), data[other:][:20]])
        data = data[:start] + new + data[start + rng.choice((0, 1, 1, 1, 8)) :]
    return data


def fuzz_replays(folder: Path, rounds: int, seed: int) -> int:
    """Returns how many were refused."""
    rng, refused = Random(seed), 0
    samples = {name: make() for name, make in SAMPLES.items()}
    samples["plain.replay"] = gzip.decompress(samples["ours.replay"])
    for _ in range(rounds):
        name = rng.choice(list(samples))
        (folder / name).write_bytes(_damaged(samples[name], rng))
        try:
            record = load_replay(folder / name, "minerva")
        except FormatError as error:
            if "\n" in str(error):
                raise
            refused += 1
            continue
        replay = Replay(record, 1)
        for position in (replay.length // 2, replay.length):
            replay.seek(position)
            assert replay.caption
            assert not replay.record_so_far().game.over
            _ = replay.pointer, replay.highlights, replay.wake_at()
        for suffix in EXPORT_SUFFIXES:
            with suppress(FormatError):
                export(record, suffix)
    return refused

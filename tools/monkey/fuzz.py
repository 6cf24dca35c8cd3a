"""Damages small replays at random. Each must then be refused with one line, or be fit to watch and export.

The samples are one tiny game in our own format and in three formats of other programs: EVF, AVF and RMV.
Two more games, in our own format, lay their mines during play.
"""

import gzip
import struct
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from retro_minefield.field.record import Record
from retro_minefield.files.errors import FormatError
from retro_minefield.records.exchange import EXPORT_SUFFIXES, export, load_replay
from retro_minefield.records.replayfile import write_replay
from retro_minefield.referee.replay import Replay
from tools.monkey.rmvfiles import rmv

_FOLDER = Path(__file__).parents[2] / "tests" / "records" / "samples"
_LAID_DURING_PLAY = Path(__file__).parents[2] / "tests" / "storage" / "samples" / "replay-2"

# AVF's codes for what the mouse did.
_MOVE = 1
_LEFT_DOWN = 3
_LEFT_UP = 5
_RIGHT_DOWN = 9
_RIGHT_UP = 17

_AVF_VERSION = 52
_CUSTOM_LEVEL = 6
_QUESTION_MARKS_ON = 17
_QUESTION_MARKS_OFF = 127


class SampleEvent(NamedTuple):
    """A mouse event of an AVF file. The time is in milliseconds, and the place is in pixels, 16 to a square."""

    time: int
    code: int
    x: int
    y: int


TINY_EVENTS = [
    SampleEvent(0, _LEFT_DOWN, 8, 8),
    SampleEvent(0, _LEFT_UP, 8, 8),
    SampleEvent(500, _RIGHT_DOWN, 56, 8),
    SampleEvent(600, _MOVE, 40, 24),
    SampleEvent(650, _LEFT_DOWN, 40, 24),
    SampleEvent(700, _LEFT_UP, 40, 24),
    SampleEvent(750, _RIGHT_UP, 40, 24),
    SampleEvent(900, _MOVE, 80, 64),
    SampleEvent(1200, _LEFT_DOWN, 56, 24),
    SampleEvent(1220, _RIGHT_DOWN, 56, 24),
    SampleEvent(1300, _RIGHT_UP, 56, 24),
    SampleEvent(1320, _LEFT_UP, 56, 24),
    SampleEvent(1400, _LEFT_DOWN, 24, 56),
    SampleEvent(1450, _LEFT_UP, 24, 56),
    SampleEvent(1950, _LEFT_DOWN, 56, 56),
    SampleEvent(2000, _LEFT_UP, 56, 56),
]
"""The game of the two EVF samples, as AVF's events."""


def avf(events: Sequence[tuple[int, int, int, int]], *, question_marks: bool = False) -> bytes:
    """Return an AVF file of the tiny field with these events, each of which has the fields of a `SampleEvent`.

    The package writes no AVF, so this function follows the description of the format.
    """
    columns = 5
    rows = 4
    mines = [(1, 4), (4, 1), (4, 3), (4, 5)]  # The row and the column, counted from 1.
    parts = [
        bytes([_AVF_VERSION]),
        bytes([1, 2, 3, 4]),  # A reader skips these four bytes.
        struct.pack(">BBBH", _CUSTOM_LEVEL, columns - 1, rows - 1, len(mines)),
        *(bytes(mine) for mine in mines),
        b"junk[" * 5,  # A reader must not take these brackets for the start of the description.
        bytes([_QUESTION_MARKS_ON if question_marks else _QUESTION_MARKS_OFF, 9]),
        b"[3|W5H4M4|start|end|B8T3.00]",  # The description of the game.
        b"\7" * 5,  # Filler before the first event.
        *(_pack_event(SampleEvent(*event)) for event in events),
        bytes(8),  # An event of zeros ends the list.
        b"cs=RealTime: 2\r",
    ]
    return b"".join(parts)


def _pack_event(event: SampleEvent) -> bytes:
    """Return the eight bytes of an event. AVF interleaves the bytes of the numbers, and counts seconds from 1."""
    x_high, x_low = divmod(event.x, 256)
    y_high, y_low = divmod(event.y, 256)
    seconds, milliseconds = divmod(event.time, 1000)
    seconds_high, seconds_low = divmod(seconds + 1, 256)
    hundredths = milliseconds // 10
    return bytes([event.code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low])


SAMPLES: dict[str, Callable[[], bytes]] = {
    "tiny-v3.evf": (_FOLDER / "tiny-v3.evf").read_bytes,
    "tiny-v4.evf": (_FOLDER / "tiny-v4.evf").read_bytes,
    "tiny.avf": lambda: avf(TINY_EVENTS),
    "tiny-v1.rmv": lambda: rmv(version=1),
    "tiny-v2.rmv": lambda: rmv(version=2),
    "ours.replay": lambda: write_replay(load_replay(_FOLDER / "tiny-v4.evf", "minerva")),
}
"""The undamaged files: a function that returns the content, by file name."""


def damaged(data: bytes, rng: Random) -> bytes:
    """Return the data with up to three places changed. At each place, bytes are inserted, replaced or removed."""
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        copied_from = rng.randrange(len(data) + 1)
        random_byte = rng.randbytes(1)
        large_number = b"9" * rng.randint(1, 12)
        copied = data[copied_from : copied_from + 20]
        inserted = rng.choice([random_byte, b"\xff", b"\0", b"", b"-", large_number, copied])
        removed_length = rng.choice((0, 1, 1, 1, 8))
        data = data[:start] + inserted + data[start + removed_length :]
    return data


def _watch_and_export(record: Record) -> None:
    """Look at the middle and the end of the replay, and export it in every format that will take it."""
    replay = Replay(record, 1)
    for position in (replay.length // 2, replay.length):
        replay.seek(position)
        assert replay.caption
        assert not replay.record_so_far().game.over
        # The screen asks for these three. Any answer will do, but not an exception.
        _ = replay.pointer
        _ = replay.highlights
        replay.wake_at()
    for suffix in EXPORT_SUFFIXES:
        with suppress(FormatError):
            export(record, suffix)


def fuzz_replays(folder: Path, rounds: int, seed: int) -> int:
    """Damage and load that many replays, and return how many were refused."""
    rng = Random(seed)
    samples = {name: make() for name, make in SAMPLES.items()}
    # Damage to the compressed file seldom gets past gzip's checksum, so the text inside is a sample too.
    samples["plain.replay"] = gzip.decompress(samples["ours.replay"])
    samples |= {path.name: path.read_bytes() for path in sorted(_LAID_DURING_PLAY.iterdir())}
    samples["flagged.rmv"] = rmv(version=2, flags=[(0, 3), (4, 3)], question_marks=True, square_pixels=24)
    refused = 0
    for _ in range(rounds):
        name = rng.choice(list(samples))
        path = folder / name
        path.write_bytes(damaged(samples[name], rng))
        try:
            record = load_replay(path, "minerva")
        except FormatError as error:
            if "\n" in str(error):
                raise
            refused += 1
        else:
            _watch_and_export(record)
    return refused

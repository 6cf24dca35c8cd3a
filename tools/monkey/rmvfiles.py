"""Writes small RMV replays for the tests and the fuzzing. The package itself writes no RMV."""

import struct
from collections.abc import Sequence

from retro_minefield.field.grid import Grid, Square

# RMV's codes for what the mouse did.
MOVE = 1
LEFT_DOWN = 2
LEFT_UP = 3
RIGHT_DOWN = 4
RIGHT_UP = 5

_SHOWS_A_BLANK = 18
_WON = 16
_GAME_TIME_BYTES = 3
_CHECKSUM = bytes(18)
BYTES_AFTER_THE_EVENTS = _GAME_TIME_BYTES + len(_CHECKSUM)

_PROGRAM = b"A sample."
_NORMAL_MODE = 0
_CUSTOM_LEVEL = 3
_V1_FIELD_CORNER = (12, 56)
"""Version 1 measures from the corner of the window, and the field starts this many pixels further on."""

_TINY_GRID = Grid(5, 4)
_TINY_MINES = ((3, 0), (0, 3), (2, 3), (4, 3))
_TINY_3BV = 8

Event = tuple[int, int, int, int]
"""The milliseconds, the code, and x and y from the corner of the field, at 16 pixels to a square."""

TINY_EVENTS: Sequence[Event] = (
    (0, LEFT_UP, 8, 8),
    (500, RIGHT_DOWN, 56, 8),
    (600, MOVE, 40, 24),
    (650, LEFT_DOWN, 40, 24),
    (700, LEFT_UP, 40, 24),
    (750, RIGHT_UP, 40, 24),
    (900, MOVE, 80, 64),
    (1200, LEFT_DOWN, 56, 24),
    (1220, RIGHT_DOWN, 56, 24),
    (1300, RIGHT_UP, 56, 24),
    (1320, LEFT_UP, 56, 24),
    (1400, LEFT_DOWN, 24, 56),
    (1450, LEFT_UP, 24, 56),
    (1950, LEFT_DOWN, 56, 56),
    (2000, LEFT_UP, 56, 56),
)
"""The game of the other tiny samples. The recording begins when the first click is released."""


def rmv(
    events: Sequence[Event] = TINY_EVENTS,
    *,
    version: int,
    flags: Sequence[Square] = (),
    name: bytes = b"Player",
    question_marks: bool = False,
    square_pixels: int = 16,
    raw_events: bytes = b"",
) -> bytes:
    """Return an RMV file of the tiny field. `flags` were set before the start, and `raw_events` follow the others."""
    player = struct.pack(">HB", 1, len(name)) + name
    board = struct.pack(">IBB", 1_700_000_000, *_TINY_GRID) + _pack_squares(_TINY_MINES)
    earlier_flags = _pack_squares(flags) if flags else b""
    options = bytes([question_marks, False, _NORMAL_MODE, _CUSTOM_LEVEL])
    if version == 1:
        start = b"*rmv" + struct.pack(">H", version)
        summary = b"\nLEVEL:Custom#SCORE:2.00#NAME:%b#NICK:#3BV:%d#NF:0#TIMESTAMP:1700000000#\n" % (name, _TINY_3BV)
        names_are_utf8 = b"\1"
        sections = [summary, _PROGRAM, player, board, earlier_flags, options + names_are_utf8]
        corner = _V1_FIELD_CORNER
    else:
        start = b"*rmv" + struct.pack(">HBB", version, 1, 5)  # Also the program's number, and its version.
        options += struct.pack("<HB", _TINY_3BV, square_pixels)
        no_extensions = bytes(2)
        sections = [_PROGRAM, player, board, earlier_flags, options, no_extensions]
        corner = (0, 0)

    video = b"".join(_pack_event(event, corner, square_pixels) for event in events)
    video += bytes([_SHOWS_A_BLANK, 0, 0]) + raw_events
    video += bytes([_WON]) + events[-1][0].to_bytes(_GAME_TIME_BYTES)
    lengths = b"".join(struct.pack(">H", len(section)) for section in sections)
    lengths += struct.pack(">IH", len(video), len(_CHECKSUM))
    rest = lengths + b"".join(sections) + video + _CHECKSUM
    file_size = len(start) + struct.calcsize(">I") + len(rest)
    return start + struct.pack(">I", file_size) + rest


def _pack_squares(squares: Sequence[Square]) -> bytes:
    return struct.pack(">H", len(squares)) + b"".join(bytes(square) for square in squares)


def _pack_event(event: Event, corner: tuple[int, int], square_pixels: int) -> bytes:
    time, code, x, y = event
    left, top = corner
    place = (left + x * square_pixels // 16, top + y * square_pixels // 16)
    return struct.pack(">B3sxHH", code, time.to_bytes(3), *place)

"""EVF, the replay format of Metasweeper: versions 3 and 4 in, version 4 out."""

import struct
from enum import IntFlag
from typing import Any, NamedTuple

from retro_minefield.formats.board import MineMap
from retro_minefield.formats.files import FormatError
from retro_minefield.formats.recording import SIDE, Mouse, MouseEvent, Recording, check_count

LONGEST_SIDE = 255
STANDARD, SEEN_BEFORE, NO_GUESS = 0, 1, 5
_OTHER_RULES = range(11, 17)
_HEADER = ">BBBBBHBHH"
_QUESTION_MARKS_OFF = 0x80
_MOUSE_CODES = range(1, 13)
_END, _TEXT_MEASURE, _PAUSE = 0, 201, 255
_SKIPPED = dict.fromkeys((81, 82, 83, 99), ">B") | {200: ">B10x", _TEXT_MEASURE: ">B2x", _PAUSE: ">H"}
_SKIPPED |= dict.fromkeys((*range(100, 109), 110, 111, 114, 115, 116, 118, 120, 121), ">B2x")
"""The layouts of the events that only add time."""


class Summary(IntFlag):
    WON = 0x80
    FAIR = 0x20
    NO_FLAGS = 0x10
    CONVERTED = 0x08


class Claims(NamedTuple):
    """What a header says of its game. A reader works all this out again."""

    summary: Summary
    mode: int
    bbbv: int
    milliseconds: int
    started: int
    """In seconds since 1970."""


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def take(self, layout: str) -> tuple[Any, ...]:
        start, self._at = self._at, self._at + struct.calcsize(layout)
        if self._at > len(self._data):
            raise FormatError("it is cut short")
        return struct.unpack_from(layout, self._data, start)

    def skip_strings(self, count: int) -> None:
        for _ in range(count):
            if not (end := self._data.find(0, self._at) + 1):
                raise FormatError("it is cut short")
            self._at = end

    def skip_counted_bytes(self) -> None:
        self.take(f"{self.take('>H')[0]}x")


def read_evf(data: bytes) -> Recording:
    if data and data[0] not in (3, 4):
        raise FormatError(f"it is not EVF, or it is version {data[0]}; versions 3 and 4 can be read")
    reader = _Reader(data)
    version, summary, _, rows, columns, _, side, mode, _ = reader.take(_HEADER)
    if not (rows and columns and side):
        raise FormatError(f"a field of {columns}x{rows} with squares of {side} pixels is not possible")
    if mode in _OTHER_RULES:
        raise FormatError(f"it was played in mode {mode}, whose recursive chords or flags these games do not have")
    if version == 3:
        reader.take("3x")
        reader.skip_strings(8)
    else:
        reader.take("22x")
        reader.skip_strings(6 if summary & Summary.CONVERTED else 4)
        reader.skip_counted_bytes()
    (bitmap,) = reader.take(f"{(rows * columns + 7) // 8}s")
    by_rows = f"{int.from_bytes(bitmap):0{8 * len(bitmap)}b}".encode()[: rows * columns]
    mines = MineMap(columns, rows, b"".join(by_rows[x::columns] for x in range(columns)))
    events = _events_of_3(reader) if version == 3 else _events_of_4(reader)
    return Recording(mines, [event._replace(x=event.x * SIDE // side, y=event.y * SIDE // side) for event in events])


def _events_of_3(reader: _Reader) -> list[MouseEvent]:
    events: list[MouseEvent] = []
    while (code := reader.take("B")[0]) not in (0, 255):
        if code not in _MOUSE_CODES:
            raise _unknown(code)
        time, x, y = reader.take(">3sHH")
        events.append(MouseEvent(int.from_bytes(time), Mouse(code), x, y))
        check_count(events)
    reader.take("32x" if code == 0 else "")
    return events


def _events_of_4(reader: _Reader) -> list[MouseEvent]:
    reader.skip_strings(reader.take(">H")[0])
    events: list[MouseEvent] = []
    time = x = y = 0
    while (code := reader.take("B")[0]) != _END:
        if code in _MOUSE_CODES:
            later, right, down = reader.take(">Bhh")
            time, x, y = time + later, x + right, y + down
            events.append(MouseEvent(time, Mouse(code), x, y))
            check_count(events)
        elif code in _SKIPPED:
            time += reader.take(_SKIPPED[code])[0]
            reader.skip_strings(code == _TEXT_MEASURE)
        else:
            raise _unknown(code)
    reader.skip_counted_bytes()
    return events


def _unknown(code: int) -> FormatError:
    return FormatError(f"it is damaged: no event has the code {code}")


def write_evf(recording: Recording, claims: Claims) -> bytes:
    columns, rows, digits = recording.mines
    by_rows = b"".join(digits[y::rows] for y in range(rows))
    length = (len(digits) + 7) // 8
    start = claims.started * 10**6
    header = (4, claims.summary, _QUESTION_MARKS_OFF, rows, columns, digits.count(b"1"), SIDE, claims.mode, claims.bbbv)
    parts = [
        struct.pack(_HEADER, *header),
        struct.pack(">I2sQQ", claims.milliseconds, b"XX", start, start + 1000 * claims.milliseconds),
        b"Retro Minefield\0" + b"\0" * 3 + struct.pack(">H", 0),
        int(by_rows.ljust(8 * length, b"0"), 2).to_bytes(length),
        struct.pack(">H", 0),
    ]
    last = MouseEvent(0, Mouse.MOVE, 0, 0)
    for event in recording.events:
        gap = event.time - last.time
        while gap > 255:
            parts.append(struct.pack(">BH", _PAUSE, pause := min(gap, 65535)))
            gap -= pause
        parts.append(struct.pack(">BBhh", event.kind, gap, event.x - last.x, event.y - last.y))
        last = event
    return b"".join([*parts, struct.pack(">BH", _END, 0)])

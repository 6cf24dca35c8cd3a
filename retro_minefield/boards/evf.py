"""EVF, the replay format of Metasweeper. Versions 3 and 4 are read, and version 4 is written.

A file holds a header, details of the game and its player, a bitmap of the mines, the events, and a checksum.
Numbers are big-endian, and a string ends with a zero byte. In version 3 an event gives its time and place in full.
In version 4 it gives only the change since the event before.
"""

import math
import struct
from enum import IntFlag
from typing import Any, NamedTuple

from retro_minefield.boards.board import MineMap
from retro_minefield.boards.recording import SQUARE_PIXELS, MouseAction, MouseEvent, Recording, check_event_count
from retro_minefield.files.errors import FormatError

LONGEST_SIDE = 255
"""The most columns or rows that a field in an EVF file can have."""

# The game modes that a header can state.
STANDARD = 0
SEEN_BEFORE = 1
NO_GUESS = 5
FORCED_GUESSES_ARE_SAFE = 7
_RECURSIVE_MODES = range(11, 17)

_QUESTION_MARKS_OFF = 0x80
"""A bit of the header's `settings`."""


class Summary(IntFlag):
    """The bits of the header's `summary`."""

    WON = 0x80
    FAIR = 0x20
    """The player used no help."""
    NO_FLAGS = 0x10
    CONVERTED = 0x08
    """The file was converted from another format."""


class Claims(NamedTuple):
    """What the header of a file says about its game. Our reader does not rely on it, as the game is played again."""

    summary: Summary
    mode: int
    bbbv: int
    """The field's 3BV, which is the fewest left clicks that clear it."""
    milliseconds: int
    started: int
    """The start of the game, in seconds since 1970."""


class _Header(NamedTuple):
    """The fields that every version starts with, in the order of `_HEADER`."""

    version: int
    summary: int
    settings: int
    rows: int
    columns: int
    mines: int
    square_pixels: int
    mode: int
    bbbv: int


_HEADER = struct.Struct(">BBBBBHBHH")
_BYTE = struct.Struct("B")
_COUNT = struct.Struct(">H")
_MOUSE_CODES = range(1, 13)

_V3_GAME_TIME_BYTES = 3
_V3_STRINGS = 8  # Program, player, contest, unique name, start, end, country, device.
_V3_MOUSE_EVENT = struct.Struct(">3sHH")  # Milliseconds in 24 bits, x, y.
_V3_END_WITH_CHECKSUM = 0
_V3_END_WITHOUT_CHECKSUM = 255
_V3_CHECKSUM_BYTES = 32

_V4_GAME_DETAILS = struct.Struct(">I2sQQ")  # Milliseconds, country, start and end in microseconds since 1970.
_V4_UNKNOWN_COUNTRY = b"XX"
_V4_STRINGS = 4  # Program, player, contest, unique name.
_V4_CONVERSION_STRINGS = 2  # The converting program, and the text encoding of its source.
_V4_MOUSE_EVENT = struct.Struct(">Bhh")  # The changes in milliseconds, x and y.
_V4_MAX_EVENT_DELAY = 255
_V4_PAUSE_EVENT = struct.Struct(">H")  # Milliseconds.
_V4_MAX_PAUSE = 65535

# The event codes of version 4, other than those of the mouse. A measure is a statistic that the recorder chose to add.
_V4_END = 0
_V4_GAME_STATE_CODES = (81, 82, 83, 99)
_V4_SQUARE_CHANGE_CODES = (*range(100, 109), 110, 111, 114, 115, 116, 118, 120, 121)
_V4_NUMBER_MEASURE = 200
_V4_TEXT_MEASURE = 201
_V4_PAUSE = 255
_V4_TIME_ONLY_EVENTS = {
    **dict.fromkeys(_V4_GAME_STATE_CODES, struct.Struct(">B")),
    **dict.fromkeys(_V4_SQUARE_CHANGE_CODES, struct.Struct(">B2x")),  # A row and a column are skipped.
    _V4_NUMBER_MEASURE: struct.Struct(">B10x"),  # An index and a float are skipped.
    _V4_TEXT_MEASURE: struct.Struct(">B2x"),  # An index is skipped, and a string follows.
    _V4_PAUSE: _V4_PAUSE_EVENT,
}
"""The layouts of the events from which we take only the milliseconds that have passed, by event code."""


class _Reader:
    """Reads the parts of a file one after another. Reading past the end raises `FormatError`."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offset = 0

    def read_bytes(self, count: int) -> bytes:
        start = self._offset
        self._offset += count
        if self._offset > len(self._data):
            raise FormatError("it is cut short")
        return self._data[start : self._offset]

    def read_fields(self, layout: struct.Struct) -> tuple[Any, ...]:
        return layout.unpack(self.read_bytes(layout.size))

    def read_number(self, layout: struct.Struct) -> int:
        """Read a layout that has a single field."""
        number: int = layout.unpack(self.read_bytes(layout.size))[0]
        return number

    def skip(self, count: int) -> None:
        self.read_bytes(count)

    def skip_strings(self, count: int) -> None:
        for _ in range(count):
            terminator = self._data.find(b"\0", self._offset)
            if terminator == -1:
                raise FormatError("it is cut short")
            self._offset = terminator + 1

    def skip_counted_bytes(self) -> None:
        """Skip a 16-bit length, and then that many bytes."""
        self.skip(self.read_number(_COUNT))


def read_evf(data: bytes) -> Recording:
    """Return the game in an EVF file, or raise `FormatError`."""
    if data and data[0] not in (3, 4):
        raise FormatError(f"it is not EVF, or it is version {data[0]}; versions 3 and 4 can be read")
    reader = _Reader(data)
    header = _Header(*reader.read_fields(_HEADER))
    _check_header(header)
    _skip_game_details(reader, header)
    mines = _read_mines(reader, header.columns, header.rows)
    events = _read_v3_events(reader) if header.version == 3 else _read_v4_events(reader)
    return Recording(mines, [_rescale(event, header.square_pixels) for event in events])


def _check_header(header: _Header) -> None:
    if 0 in (header.rows, header.columns, header.square_pixels):
        raise FormatError(
            f"a field of {header.columns}x{header.rows} with squares of {header.square_pixels} pixels is not possible"
        )
    if header.mode in _RECURSIVE_MODES:
        raise FormatError(
            f"it was played in mode {header.mode}, whose recursive chords or flags these games do not have"
        )


def _skip_game_details(reader: _Reader, header: _Header) -> None:
    """Skip everything between the header and the mines."""
    if header.version == 3:
        reader.skip(_V3_GAME_TIME_BYTES)
        reader.skip_strings(_V3_STRINGS)
        return
    reader.skip(_V4_GAME_DETAILS.size)
    reader.skip_strings(_V4_STRINGS)
    if header.summary & Summary.CONVERTED:
        reader.skip_strings(_V4_CONVERSION_STRINGS)
    reader.skip_counted_bytes()  # The id of the device.


def _read_mines(reader: _Reader, columns: int, rows: int) -> MineMap:
    """Read the bitmap of the mines, which runs row after row, into a map, which runs column after column."""
    area = columns * rows
    bitmap = reader.read_bytes(math.ceil(area / 8))
    bits = "".join(f"{byte:08b}" for byte in bitmap)
    digits_by_row = bits[:area].encode()
    digits_by_column = b"".join(digits_by_row[x::columns] for x in range(columns))
    return MineMap(columns, rows, digits_by_column)


def _read_v3_events(reader: _Reader) -> list[MouseEvent]:
    """Read the events of version 3, and skip the checksum after them."""
    events: list[MouseEvent] = []
    while True:
        code = reader.read_number(_BYTE)
        if code in _MOUSE_CODES:
            time, x, y = reader.read_fields(_V3_MOUSE_EVENT)
            events.append(MouseEvent(int.from_bytes(time), MouseAction(code), x, y))
            check_event_count(events)
        elif code == _V3_END_WITH_CHECKSUM:
            reader.skip(_V3_CHECKSUM_BYTES)
            return events
        elif code == _V3_END_WITHOUT_CHECKSUM:
            return events
        else:
            raise _unknown_event(code)


def _read_v4_events(reader: _Reader) -> list[MouseEvent]:
    """Read the mouse events of version 4. Skip the names of the measures before them, and the checksum after them."""
    measure_count = reader.read_number(_COUNT)
    reader.skip_strings(measure_count)
    events: list[MouseEvent] = []
    time = x = y = 0
    while True:
        code = reader.read_number(_BYTE)
        if code in _MOUSE_CODES:
            delay, dx, dy = reader.read_fields(_V4_MOUSE_EVENT)
            time += delay
            x += dx
            y += dy
            events.append(MouseEvent(time, MouseAction(code), x, y))
            check_event_count(events)
        elif code in _V4_TIME_ONLY_EVENTS:
            time += reader.read_number(_V4_TIME_ONLY_EVENTS[code])
            if code == _V4_TEXT_MEASURE:
                reader.skip_strings(1)
        elif code == _V4_END:
            reader.skip_counted_bytes()
            return events
        else:
            raise _unknown_event(code)


def _unknown_event(code: int) -> FormatError:
    return FormatError(f"it is damaged: no event has the code {code}")


def _rescale(event: MouseEvent, square_pixels: int) -> MouseEvent:
    """Convert the place of an event from the file's size of square to the size that every `Recording` uses."""
    return event._replace(x=event.x * SQUARE_PIXELS // square_pixels, y=event.y * SQUARE_PIXELS // square_pixels)


def write_evf(recording: Recording, claims: Claims) -> bytes:
    """Return a game as an EVF file of version 4, which names no player and has no checksum."""
    mines = recording.mines
    header = _Header(
        version=4,
        summary=claims.summary,
        settings=_QUESTION_MARKS_OFF,
        rows=mines.rows,
        columns=mines.columns,
        mines=mines.digits.count(b"1"),
        square_pixels=SQUARE_PIXELS,
        mode=claims.mode,
        bbbv=claims.bbbv,
    )
    start_microseconds = claims.started * 1_000_000
    end_microseconds = start_microseconds + claims.milliseconds * 1000
    parts = [
        _HEADER.pack(*header),
        _V4_GAME_DETAILS.pack(claims.milliseconds, _V4_UNKNOWN_COUNTRY, start_microseconds, end_microseconds),
        b"Retro Minefield\0",  # The program.
        b"\0\0\0",  # The player, the contest and the unique name are empty strings.
        _COUNT.pack(0),  # The length of the device's id.
        _pack_mines(mines),
        _COUNT.pack(0),  # The number of measures.
        _pack_v4_events(recording.events),
        _BYTE.pack(_V4_END),
        _COUNT.pack(0),  # The length of the checksum.
    ]
    return b"".join(parts)


def _pack_mines(mines: MineMap) -> bytes:
    """Return the bitmap of the mines: row after row, high bit first, and padded with zeros only at the very end."""
    digits_by_row = b"".join(mines.digits[y :: mines.rows] for y in range(mines.rows))
    byte_count = math.ceil(len(digits_by_row) / 8)
    padded = digits_by_row.ljust(8 * byte_count, b"0")
    return int(padded, 2).to_bytes(byte_count)


def _pack_v4_events(events: list[MouseEvent]) -> bytes:
    """Encode each event as its change from the event before. A delay too long for an event is written as pauses."""
    packed = bytearray()
    previous = MouseEvent(0, MouseAction.MOVE, 0, 0)
    for event in events:
        delay = event.time - previous.time
        while delay > _V4_MAX_EVENT_DELAY:
            pause = min(delay, _V4_MAX_PAUSE)
            packed.append(_V4_PAUSE)
            packed += _V4_PAUSE_EVENT.pack(pause)
            delay -= pause
        packed.append(event.kind)
        packed += _V4_MOUSE_EVENT.pack(delay, event.x - previous.x, event.y - previous.y)
        previous = event
    return bytes(packed)

"""Reads AVF, the replay format of Minesweeper Arbiter.

AVF has no published definition, so the parts whose length is unknown are searched for. A file holds, in this order:

- a version byte, four unknown bytes, and the level;
- the size of the field and the number of mines, for the custom level only;
- the row and the column of each mine, counted from 1;
- some unknown bytes, and then a summary of the game in ASCII between square brackets;
- a few more unknown bytes, and then the mouse events, of eight bytes each.
"""

import re
import struct
from typing import NamedTuple

from retro_minefield.boards.board import mine_map
from retro_minefield.boards.recording import MouseAction, MouseEvent, Recording, check_event_count
from retro_minefield.files.errors import FormatError


class _FieldSize(NamedTuple):
    columns: int
    rows: int
    mines: int


_HEADER = struct.Struct("5xB")  # The level.
_CUSTOM_SIZE = struct.Struct(">BBH")  # Columns - 1, rows - 1, mines.
_MINE = struct.Struct("BB")  # Row + 1, column + 1.
_EVENT = struct.Struct("8B")  # The bytes of its numbers are interleaved: see `_read_events`.

_STANDARD_LEVELS = {3: _FieldSize(8, 8, 10), 4: _FieldSize(16, 16, 40), 5: _FieldSize(30, 16, 99)}
_CUSTOM_LEVEL = 6

_SUMMARY = re.compile(rb"(?P<question_marks>.).\[[0-3]\|[^\]]{0,400}B\d+T\d+[.,]\d\d\]", re.DOTALL)
"""The summary, such as `[0|start|end|B8T6.42]`, and the two bytes before it."""
_SUMMARY_SEARCH_BYTES = 1000
_QUESTION_MARKS_ON = 17

_FIRST_EVENT = re.compile(b".[\x00\x01]\x01", re.DOTALL)
"""The start of an event that has any code, an x below 512, and a time within the first second."""
_FIRST_EVENT_SEARCH_BYTES = 100

_EVENT_KINDS = {
    1: MouseAction.MOVE,
    3: MouseAction.LEFT_DOWN,
    5: MouseAction.LEFT_UP,
    21: MouseAction.LEFT_UP,
    9: MouseAction.RIGHT_DOWN,
    17: MouseAction.RIGHT_UP,
    145: MouseAction.RIGHT_UP,
    33: MouseAction.MIDDLE_DOWN,
    65: MouseAction.MIDDLE_UP,
    193: MouseAction.MIDDLE_UP,
}
_SHIFT_CLICK = 11


def read_avf(data: bytes) -> Recording:
    """Return the game in an AVF file, or raise `FormatError`."""
    size, mines_start = _read_header(data)
    mines_end = mines_start + size.mines * _MINE.size

    summary = _SUMMARY.search(data, mines_end, mines_end + _SUMMARY_SEARCH_BYTES)
    first_event = None
    if summary:
        first_event = _FIRST_EVENT.search(data, summary.end(), summary.end() + _FIRST_EVENT_SEARCH_BYTES)
    if not summary or not first_event:
        raise FormatError("it is cut short, or damaged before its first event")

    events = _read_events(memoryview(data)[first_event.start() :])
    places = [(column - 1, row - 1) for row, column in _MINE.iter_unpack(data[mines_start:mines_end])]
    mines = mine_map(size.columns, size.rows, places)
    has_question_marks = ord(summary["question_marks"]) == _QUESTION_MARKS_ON
    return Recording(mines, events, has_question_marks)


def _read_header(data: bytes) -> tuple[_FieldSize, int]:
    """Return the size of the field, and the offset at which the list of mines starts."""
    custom_header_length = _HEADER.size + _CUSTOM_SIZE.size
    if len(data) < custom_header_length:
        raise FormatError("it is cut short")
    (level,) = _HEADER.unpack_from(data)
    if level in _STANDARD_LEVELS:
        return _STANDARD_LEVELS[level], _HEADER.size
    if level != _CUSTOM_LEVEL:
        raise FormatError(f"it is not AVF, or it is damaged: there is no level {level}")
    last_column, last_row, mines = _CUSTOM_SIZE.unpack_from(data, _HEADER.size)
    return _FieldSize(last_column + 1, last_row + 1, mines), custom_header_length


def _read_events(data: memoryview) -> list[MouseEvent]:
    """Read events from the start of the data, up to the record that ends the list."""
    whole_records = data[: len(data) - len(data) % _EVENT.size]
    events: list[MouseEvent] = []
    for record in _EVENT.iter_unpack(whole_records):
        code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low = record
        # The seconds are counted from 1, and 0 ends the list.
        seconds = (seconds_high << 8) | seconds_low
        if seconds == 0:
            return events
        if code == _SHIFT_CLICK:
            raise FormatError("it has a click with Shift, which these games do not have")
        if code not in _EVENT_KINDS:
            raise FormatError(f"it is damaged: no event has the code {code}")
        milliseconds = 1000 * (seconds - 1) + 10 * hundredths
        x = (x_high << 8) | x_low
        y = (y_high << 8) | y_low
        events.append(MouseEvent(milliseconds, _EVENT_KINDS[code], x, y))
        check_event_count(events)
    raise FormatError("it is cut short")

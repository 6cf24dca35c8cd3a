"""AVF, the replay format of Minesweeper Arbiter. It has no published definition, so parts of it are searched for."""

import re
import struct

from retro_minefield.formats.board import mine_map
from retro_minefield.formats.files import FormatError
from retro_minefield.formats.recording import Mouse, MouseEvent, Recording, check_count

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_QUESTION_MARKS_ON = 17
_NOTES = re.compile(rb"(.).\[[0-3]\|[^\]]{0,400}B\d+T\d+[.,]\d\d\]", re.DOTALL)
_FIRST_EVENT = re.compile(b".[\x00\x01]\x01", re.DOTALL)
_KINDS = {1: Mouse.MOVE, 3: Mouse.LEFT_DOWN, 9: Mouse.RIGHT_DOWN, 33: Mouse.MIDDLE_DOWN}
_KINDS |= {5: Mouse.LEFT_UP, 21: Mouse.LEFT_UP, 17: Mouse.RIGHT_UP, 145: Mouse.RIGHT_UP}
_KINDS |= {65: Mouse.MIDDLE_UP, 193: Mouse.MIDDLE_UP}
_SHIFT_CLICK = 11


def read_avf(data: bytes) -> Recording:
    if len(data) < 10:
        raise FormatError("it is cut short")
    if data[5] == _CUSTOM:
        (columns, rows, count), start = (data[6] + 1, data[7] + 1, int.from_bytes(data[8:10])), 10
    elif data[5] in _LEVELS:
        (columns, rows, count), start = _LEVELS[data[5]], 6
    else:
        raise FormatError(f"it is not AVF, or it is damaged: there is no level {data[5]}")
    end = start + 2 * count
    notes = _NOTES.search(data, end, end + 1000)
    first = notes and _FIRST_EVENT.search(data, notes.end(), notes.end() + 100)
    if not (notes and first):
        raise FormatError("it is cut short, or damaged before its first event")
    places = [(column - 1, row - 1) for row, column in struct.iter_unpack("BB", data[start:end])]
    events = _events(memoryview(data)[first.start() :])
    return Recording(mine_map(columns, rows, places), events, notes[1][0] == _QUESTION_MARKS_ON)


def _events(data: memoryview) -> list[MouseEvent]:
    events: list[MouseEvent] = []
    for code, x_high, low, x_low, hundredths, y_high, high, y_low in struct.iter_unpack(
        "8B", data[: len(data) // 8 * 8]
    ):
        if not (seconds := high << 8 | low):
            return events
        if code == _SHIFT_CLICK:
            raise FormatError("it has a click with Shift, which these games do not have")
        if code not in _KINDS:
            raise FormatError(f"it is damaged: no event has the code {code}")
        time = 1000 * (seconds - 1) + 10 * hundredths
        events.append(MouseEvent(time, _KINDS[code], x_high << 8 | x_low, y_high << 8 | y_low))
        check_count(events)
    raise FormatError("it is cut short")

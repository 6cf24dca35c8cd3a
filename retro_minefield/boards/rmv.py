"""Reads RMV, the replay format of Viennasweeper, through the package `sweeping-view`.

The package trusts its input. It has no limits, raises whatever a damaged file happens to cause, and stops at a player's
name that it cannot decode. This module guards against all three.
"""

import io
import logging
import struct
from typing import Any

from sweeping_view.exceptions import InvalidReplayError
from sweeping_view.rmv import RMVReplay

from retro_minefield.boards.board import mine_map
from retro_minefield.boards.recording import (
    MAX_BYTES,
    SQUARE_PIXELS,
    MouseAction,
    MouseEvent,
    Recording,
    check_event_count,
)
from retro_minefield.files.errors import FormatError, too_large

# The package warns of an old kind of event, which does no harm.
logging.getLogger("sweeping_view").setLevel(logging.ERROR)

_VERSION = struct.Struct(">4xH")
_V1_HEADER = struct.Struct(">10xHH14x")  # The lengths of the summary and of the program's name, which follow in turn.
_V2_HEADER = struct.Struct(">12xH16x")  # The length of the program's name, which follows.
_PLAYER_FIELD_COUNT = struct.Struct(">H")
_PLAYER_FIELD_LENGTH = struct.Struct("B")
_SHORTEST_SUMMARY = b"3BV:0"
"""The package needs this entry in the summary. We count the 3BV ourselves."""

_EVENT_KINDS = {
    "move": MouseAction.MOVE,
    "lmb_down": MouseAction.LEFT_DOWN,
    "lmb_up": MouseAction.LEFT_UP,
    "rmb_down": MouseAction.RIGHT_DOWN,
    "rmb_up": MouseAction.RIGHT_UP,
    "mmb_down": MouseAction.MIDDLE_DOWN,
    "mmb_up": MouseAction.MIDDLE_UP,
}


class _LimitedFile(io.BytesIO):
    """The file that the package reads from. It stops the reading as soon as there are too many events."""

    def __init__(self, data: bytes, replay: RMVReplay) -> None:
        super().__init__(data)
        self._replay = replay

    def read(self, size: int | None = -1) -> bytes:
        check_event_count(self._replay.events)
        return super().read(size)


class _GuardedReplay(RMVReplay):  # type: ignore[misc]  # The package has no type annotations.
    """The package's reading of a file. A file that is damaged or too long raises `FormatError`."""

    def __init__(self, data: bytes) -> None:
        self.events: list[dict[str, Any]] = []
        file = _LimitedFile(data, self)
        try:
            super().__init__(file)
        except InvalidReplayError:
            raise FormatError("it is damaged, or has a mode, a level or an event that we do not know") from None
        except (TypeError, ValueError, LookupError):
            raise FormatError("it is cut short" if file.tell() == len(data) else "it is damaged") from None


def read_rmv(data: bytes) -> Recording:
    """Return the game in an RMV file, or raise `FormatError`."""
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    try:
        nameless = _without_names(data)
    except struct.error:
        raise FormatError("it is cut short") from None
    replay = _GuardedReplay(nameless)
    if 0 in (replay.cols, replay.rows, replay.square_size):
        raise FormatError(
            f"a field of {replay.cols}x{replay.rows} with squares of {replay.square_size} pixels is not possible"
        )
    mines = mine_map(replay.cols, replay.rows, [(column, row) for row, column in replay.mines])
    events = _earlier_flags(replay) + _with_first_press(_mouse_events(replay))
    return Recording(mines, events, has_question_marks=replay.properties["questionmarks"])


def _without_names(data: bytes) -> bytes:
    """Return the file with spaces in place of the player's names. Raise `struct.error` if it ends too early.

    We do not need the names, and they may be in any encoding. In version 1 they also stand in a summary of the form
    `NAME:Ann#3BV:23`, which the package cannot split if a name has a `:` or a `#`.
    """
    (version,) = _VERSION.unpack_from(data)
    erased = bytearray(data)
    if version == 1:
        summary_length, program_length = _V1_HEADER.unpack_from(data)
        summary_end = _V1_HEADER.size + summary_length
        erased[_V1_HEADER.size : summary_end] = _SHORTEST_SUMMARY.ljust(summary_length)[:summary_length]
        offset = summary_end + program_length
    elif version == 2:
        (program_length,) = _V2_HEADER.unpack_from(data)
        offset = _V2_HEADER.size + program_length
    else:
        raise FormatError(f"it is version {version} of RMV; versions 1 and 2 can be read")

    (field_count,) = _PLAYER_FIELD_COUNT.unpack_from(data, offset)
    offset += _PLAYER_FIELD_COUNT.size
    for _ in range(field_count):
        (length,) = _PLAYER_FIELD_LENGTH.unpack_from(data, offset)
        offset += _PLAYER_FIELD_LENGTH.size
        erased[offset : offset + length] = b" " * length
        offset += length
    return bytes(erased)


def _earlier_flags(replay: RMVReplay) -> list[MouseEvent]:
    """Return an event for each flag that was set before the first square was opened."""
    events = []
    for row, column in replay.preflags:
        if column >= replay.cols or row >= replay.rows:
            raise FormatError(f"the flag at x={column}, y={row} lies outside the {replay.cols}x{replay.rows} field")
        x = column * SQUARE_PIXELS + SQUARE_PIXELS // 2
        y = row * SQUARE_PIXELS + SQUARE_PIXELS // 2
        events.append(MouseEvent(0, MouseAction.EARLIER_FLAG, x, y))
    return events


def _mouse_events(replay: RMVReplay) -> list[MouseEvent]:
    """Return what the mouse did. The other events tell how the squares looked, which follows from the mouse."""
    return [
        MouseEvent(
            time=event["gametime"],
            kind=_EVENT_KINDS[event["subtype"]],
            x=event["xpos"] * SQUARE_PIXELS // replay.square_size,
            y=event["ypos"] * SQUARE_PIXELS // replay.square_size,
        )
        for event in replay.events
        if event["type"] == "mouse"
    ]


def _with_first_press(events: list[MouseEvent]) -> list[MouseEvent]:
    """Add the press of the first click, if the recording began only when that button was released."""
    first_of_a_button = next((event for event in events if event.kind is not MouseAction.MOVE), None)
    if first_of_a_button is None or first_of_a_button.kind is not MouseAction.LEFT_UP:
        return events
    return [events[0]._replace(kind=MouseAction.LEFT_DOWN), *events]

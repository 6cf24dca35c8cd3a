"""A game as other minesweepers record it: where the mines lay, and what the mouse did.

The readers of their replay formats, EVF, AVF and RMV, all return a `Recording`.
"""

from collections.abc import Sized
from enum import IntEnum
from typing import NamedTuple

from retro_minefield.boards.board import MineMap
from retro_minefield.files.errors import MEGABYTE, FormatError

MAX_BYTES = 8 * MEGABYTE
MOST_EVENTS = 500_000
SQUARE_PIXELS = 16
"""The side of a square, in the pixels in which a `MouseEvent` gives its place."""


class MouseAction(IntEnum):
    """What the mouse did in an event. The values are the event codes of the EVF format."""

    MOVE = 1
    LEFT_DOWN = 2
    LEFT_UP = 3
    RIGHT_DOWN = 4
    RIGHT_UP = 5
    MIDDLE_DOWN = 6
    MIDDLE_UP = 7
    EARLIER_FLAG = 8
    """A flag that was set before the recording began."""
    BOTH_DOWN = 9
    """The left or the right button is pressed while the other is already down."""
    # Each of these is a press if the button is up, and a release if it is down.
    LEFT_CHANGES = 10
    RIGHT_CHANGES = 11
    MIDDLE_CHANGES = 12


class MouseEvent(NamedTuple):
    """An action of the mouse, at a place that is measured in pixels from the top left corner of the field."""

    time: int
    """The milliseconds since the recording began."""
    kind: MouseAction
    x: int
    y: int


class Recording(NamedTuple):
    """A recorded game. Its moves and its result are found only by playing the events on the mines."""

    mines: MineMap
    events: list[MouseEvent]
    has_question_marks: bool = False
    """True if a right click turns a flag into a question mark."""


def check_event_count(events: Sized) -> None:
    """Raise `FormatError` if there are too many events. A reader calls this after each event, so as to stop early."""
    if len(events) > MOST_EVENTS:
        raise FormatError(f"more than the limit of {MOST_EVENTS:,} events")

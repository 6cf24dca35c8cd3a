"""A game as other minesweepers record it: the mines, and what the mouse did."""

from enum import IntEnum
from typing import NamedTuple

from retro_minefield.formats.board import MineMap
from retro_minefield.formats.files import MEGABYTE, FormatError

MAX_BYTES = 8 * MEGABYTE
MOST_EVENTS = 500_000
SIDE = 16
"""Of a square, in the pixels of an event."""


class Mouse(IntEnum):
    """The values are EVF's."""

    MOVE = 1
    LEFT_DOWN = 2
    LEFT_UP = 3
    RIGHT_DOWN = 4
    RIGHT_UP = 5
    MIDDLE_DOWN = 6
    MIDDLE_UP = 7
    EARLIER_FLAG = 8
    BOTH_DOWN = 9
    LEFT_CHANGES = 10
    RIGHT_CHANGES = 11
    MIDDLE_CHANGES = 12


class MouseEvent(NamedTuple):
    time: int
    kind: Mouse
    x: int
    y: int


class Recording(NamedTuple):
    mines: MineMap
    events: list[MouseEvent]
    doubts: bool = False
    """Whether a right click turns a flag into a question mark."""


def check_count(events: list[MouseEvent]) -> None:
    if len(events) > MOST_EVENTS:
        raise FormatError(f"more than the limit of {MOST_EVENTS:,} events")

"""A note: something that the Extras say beside the field, without keeping the player from it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from retro_minefield.field.highlights import Highlights
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.kit import Kit
from retro_minefield.screen.widgets.base import Command, Widget

_MOST_AVOIDED = 24


class Note(NamedTuple):
    title: str
    text: str
    answers: Mapping[str, Command]
    """Its buttons, besides the way to close it."""
    highlights: Highlights
    strip: Callable[[Kit[Any], int], Widget] | None = None
    """Builds controls of a given width, which are then all that the note shows."""


def place_for_note(size: Size, room: Box, field: Box, highlights: Sequence[Box], counters: Sequence[Box] = ()) -> Box:
    """Off the highlights, the counters and what surrounds the highlights; then as far off the field as it can be."""
    tops = (room.bottom - size.height, *range(room.y, room.bottom - size.height, 8))
    middle = room.centred(size).x
    places = [Box(x, y, *size) for y in tops for x in (middle, room.x, room.right - size.width)]
    highlights = highlights[:_MOST_AVOIDED]
    surroundings = [box.inset(-box.width, -box.height) for box in highlights]

    def harm(place: Box) -> list[int]:
        overlaps = [sum(map(place.overlap, boxes)) for boxes in (highlights, counters, surroundings, [field])]
        return [*overlaps, min(place.y - room.y, room.bottom - place.bottom)]

    return min(places, key=harm)

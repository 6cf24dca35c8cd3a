"""A note: a small box of text and buttons that stands beside the field, and does not keep the player from playing.

A panel of the Extras says what its note holds. Each game draws the note in its own style.
"""

from collections.abc import Callable, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from retro_minefield.app.fieldview import FieldView
from retro_minefield.field.highlights import Highlights
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.text import ScreenFont
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Commands, Widget

WidgetBuilder = Callable[[WidgetFactory[Any], int], Widget]
"""A function that makes a widget of a given width, from one game's parts."""

_MOST_CONSIDERED = 24
"""Only this many pages, and this many squares of a page, decide a note's size and place. That bounds the work."""
_PLACE_STEP = 8


class Note(NamedTuple):
    """What a note holds at one moment."""

    title: str
    text: str = ""
    buttons: Commands = MappingProxyType({})
    """The buttons by their labels. None makes a button disabled. Each game adds its own way to close a note."""
    highlights: Highlights = {}  # noqa: RUF012 (it is never changed)
    """The squares of the field that the text is about."""
    strip: WidgetBuilder | None = None
    """A row of controls. A note that has a strip shows nothing else."""
    figure: WidgetBuilder | None = None
    """A picture to show under the text."""
    pages: Sequence[tuple[str, Highlights]] = ()
    """The text and highlights of every page that the note can turn to. It keeps one size and place for them all."""
    topic: str = ""
    """The pattern or figure whose lesson F1 opens from this note."""

    def wrapped_text(self, font: ScreenFont, width: int) -> str:
        """Return the text in lines that fit the width, with blank lines added to match the longest page."""
        lines = font.wrap(self.text, width)
        most_lines = max((len(font.wrap(text, width)) for text, _ in self.pages[:_MOST_CONSIDERED]), default=0)
        return "\n".join(lines + [""] * (most_lines - len(lines)))

    def boxes_to_avoid(self, field: FieldView) -> list[Box]:
        """Return the boxes of the squares in view that any page highlights."""
        pages = [highlights for _, highlights in self.pages[:_MOST_CONSIDERED]] or [self.highlights]
        squares = dict.fromkeys(square for page in pages for square in list(page)[:_MOST_CONSIDERED])
        return [field.box_of(square) for square in squares if field.shows(square)]


def place_for_note(size: Size, room: Box, field: Box, highlights: Sequence[Box], counters: Sequence[Box] = ()) -> Box:
    """Choose where in the room a note of this size covers least.

    It keeps off the highlights first of all, then off the counters, then off the squares around the highlights, and
    then off the rest of the field. Of equally good places it takes the nearest to the top or the bottom.
    """
    lowest = room.bottom - size.height
    tops = [lowest, *range(room.y, lowest, _PLACE_STEP)]
    lefts = [room.centred(size).x, room.x, room.right - size.width]
    places = [Box(x, y, size.width, size.height) for y in tops for x in lefts]
    highlights = highlights[:_MOST_CONSIDERED]
    surroundings = [box.inset(-box.width, -box.height) for box in highlights]
    for boxes in (highlights, counters, surroundings, [field]):
        covered = {place: sum(map(place.overlap, boxes)) for place in places}
        least = min(covered.values())
        places = [place for place in places if covered[place] == least]
    return min(places, key=lambda place: min(place.y - room.y, room.bottom - place.bottom))

"""A note: something that the Extras say beside the field, without keeping the player from it."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from retro_minefield.app.fieldview import FieldView
from retro_minefield.field.highlights import Highlights
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.text import ScreenFont
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget

Builder = Callable[[WidgetFactory[Any], int], Widget]
"""Makes a widget of a given width."""
_MOST_AVOIDED = 24


class Note(NamedTuple):
    title: str
    text: str
    answers: Mapping[str, Callback]
    """Its buttons, besides the way to close it."""
    highlights: Highlights
    strip: Builder | None = None
    """Controls, which are then all that the note shows."""
    figure: Builder | None = None
    """Stands under the text."""
    keys: Mapping[str, Callback] = MappingProxyType({})
    pages: Sequence[tuple[str, Highlights]] = ()
    """All that it can be turned to. It keeps one size and place for them."""
    topic: str = ""
    """In the school."""

    def lines(self, font: ScreenFont, width: int) -> str:
        lines = font.wrap(self.text, width)
        most = max((len(font.wrap(text, width)) for text, _ in self.pages[:_MOST_AVOIDED]), default=0)
        return "\n".join(lines + [""] * (most - len(lines)))

    def boxes_to_avoid(self, field: FieldView) -> list[Box]:
        pages = [highlights for _, highlights in self.pages[:_MOST_AVOIDED]] or [self.highlights]
        squares = dict.fromkeys(square for page in pages for square in list(page)[:_MOST_AVOIDED])
        return [field.box_of(square) for square in squares if field.shows(square)]


class ProgressBar(Widget):
    stretches = True

    def __init__(self, share_done: Callable[[], float], kit: WidgetFactory[Any], width: int) -> None:
        super().__init__(Size(width // 2, kit.font.height))
        self._kit, self._share_done = kit, share_done

    def paint(self, canvas: Canvas) -> None:
        self._kit.paint_chart_paper(canvas, self.box)
        inner = self.box.inset(4, 2)
        canvas.fill(inner._replace(width=int(inner.width * self._share_done())), self._kit.chart_pens.dots)


def place_for_note(size: Size, room: Box, field: Box, highlights: Sequence[Box], counters: Sequence[Box] = ()) -> Box:
    """Off the highlights, the counters and what surrounds the highlights; then as far off the field as it can be."""
    tops = (room.bottom - size.height, *range(room.y, room.bottom - size.height, 8))
    middle = room.centred(size).x
    places = [Box(x, y, *size) for y in tops for x in (middle, room.x, room.right - size.width)]
    highlights = highlights[:_MOST_AVOIDED]
    surroundings = [box.inset(-box.width, -box.height) for box in highlights]
    for boxes in (highlights, counters, surroundings, [field]):
        harm = [sum(map(place.overlap, boxes)) for place in places]
        least = min(harm)
        places = [place for place, its_harm in zip(places, harm, strict=True) if its_harm == least]
    return min(places, key=lambda place: min(place.y - room.y, room.bottom - place.bottom))

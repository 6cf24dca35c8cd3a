"""A note: a small box of text and buttons that stands beside the field, and does not keep the player from playing.

A panel of the Extras says what its note holds. Each game draws the note in its own style, and `noteplacer.py`
chooses its width and its place.
"""

import re
from collections.abc import Callable, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from retro_minefield.field.grid import Square
from retro_minefield.field.highlights import Highlights
from retro_minefield.screen.text import ScreenFont
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Commands, Widget

WidgetBuilder = Callable[[WidgetFactory[Any], int], Widget]
"""A function that makes a widget of a given width, from one game's parts."""

_MOST_CONSIDERED = 24
"""Only this many pages, and this many squares of a page, decide a note's size and place. That bounds the work."""
_FIGURE_GAP = "   "
"""Three spaces separate the figures in a line such as `Time: 12.000 s   Clicks: 34`."""
_SPACE_BEFORE_SECONDS = re.compile(r"(?<=\d) (?=s\b)")
_NO_BREAK_SPACE = "\xa0"
_TITLE_GAP = "  "
"""Two spaces separate the parts of a title such as `Review  2/3  step 1/4`."""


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
    later_pages: Sequence[tuple[str, Highlights]] = ()
    """Stand-ins for pages that are not written yet. The note keeps room for them, and avoids them if it can."""

    def title_within(self, font: ScreenFont, width: int) -> str:
        """Return the title, without its last parts if it is too wide."""
        title = self.title
        while font.width(title) > width and _TITLE_GAP in title:
            title, _, _ = title.rpartition(_TITLE_GAP)
        return font.shortened(title, width)

    def wrapped_text(self, font: ScreenFont, width: int) -> str:
        """Return the text in lines that fit the width, with blank lines added to match the longest page."""
        lines = _wrap(self.text, font, width)
        pages = [*self.pages[:_MOST_CONSIDERED], *self.later_pages[:_MOST_CONSIDERED]]
        most_lines = max((len(_wrap(text, font, width)) for text, _ in pages), default=0)
        return "\n".join(lines + [""] * (most_lines - len(lines)))

    @property
    def squares(self) -> list[Square]:
        """The squares that any page highlights."""
        return _squares_of(self.pages or [(self.text, self.highlights)])

    @property
    def later_squares(self) -> list[Square]:
        return _squares_of(self.later_pages)


def _squares_of(pages: Sequence[tuple[str, Highlights]]) -> list[Square]:
    squares = (square for _, highlights in pages[:_MOST_CONSIDERED] for square in list(highlights)[:_MOST_CONSIDERED])
    return list(dict.fromkeys(squares))


def _wrap(text: str, font: ScreenFont, width: int) -> list[str]:
    """Break a text into lines. A figure stays with its name, and a number of seconds with its `s`."""
    lines = []
    for paragraph in _SPACE_BEFORE_SECONDS.sub(_NO_BREAK_SPACE, text).split("\n"):
        first, *other_figures = paragraph.split(_FIGURE_GAP)
        lines += font.wrap(first, width)
        for figure in other_figures:
            if font.width(lines[-1] + _FIGURE_GAP + figure) <= width:
                lines[-1] += _FIGURE_GAP + figure
            else:
                lines += font.wrap(figure, width)
    return [line.replace(_NO_BREAK_SPACE, " ") for line in lines]

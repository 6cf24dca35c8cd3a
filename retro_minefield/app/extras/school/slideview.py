"""How one slide is laid out: the field on the left, and the text on the right."""

from collections.abc import Sequence
from typing import Any

from retro_minefield.app.extras.school.host import SchoolHost
from retro_minefield.app.fieldview import FieldView, FieldViewState
from retro_minefield.field.grid import Grid
from retro_minefield.school.diagrams import COVERED_SAFE, game_on
from retro_minefield.school.drillbank import LARGEST_SIDE
from retro_minefield.school.slides import Slide
from retro_minefield.screen.geometry import Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Widget
from retro_minefield.screen.widgets.fieldinput import ClickCommand
from retro_minefield.screen.widgets.layout import Align, Column, MinimumSize, Row

_FRAME_WIDTH = 40
"""The dialog's borders and margins take this many pixels of the screen's width."""
_FEWEST_LETTERS = 30
_MOST_LETTERS = 44
_LETTERS_WITHOUT_A_FIELD = 56
_LINES_OF_TEXT = 17


def body_size(widgets: WidgetFactory[Any], host: SchoolHost) -> Size:
    """Return the size that every slide has, so that the window's buttons stay under the pointer from page to page."""
    largest = game_on(dict.fromkeys(Grid(LARGEST_SIDE, LARGEST_SIDE).squares(), COVERED_SAFE))
    _view, picture = host.diagram(FieldViewState(largest), None)
    font = widgets.font
    beside_picture = picture.size.width + widgets.gap.width
    least_width = beside_picture + font.width("n" * _FEWEST_LETTERS)
    best_width = beside_picture + font.width("n" * _MOST_LETTERS)
    width = max(least_width, min(best_width, widgets.room.width - _FRAME_WIDTH))
    return Size(width, max(picture.size.height, _LINES_OF_TEXT * (font.height + 1)))


class SlideView(MinimumSize):
    """Shows a slide. `legend` has a sentence for each sign that is new to the learner."""

    def __init__(
        self, widgets: WidgetFactory[Any], host: SchoolHost, slide: Slide, legend: Sequence[str], click: ClickCommand
    ) -> None:
        self._widgets = widgets
        self._host = host
        self.field: FieldView | None = None
        size = body_size(widgets, host)
        font = widgets.font
        if slide.game is None:
            super().__init__(self._text(slide, legend, font.width("n" * _LETTERS_WITHOUT_A_FIELD)), size)
            return

        widest_picture = size.width - widgets.gap.width - font.width("n" * _FEWEST_LETTERS)
        is_small = max(slide.game.grid) <= LARGEST_SIDE
        room = None if is_small else Size(widest_picture, size.height)
        self.field, picture = host.diagram(FieldViewState(slide.game, slide.page.highlights), click, room)
        text_width = min(font.width("n" * _MOST_LETTERS), size.width - widgets.gap.width - picture.size.width)
        stage = MinimumSize(picture, Size(size.width - widgets.gap.width - text_width, 0))
        text = MinimumSize(self._text(slide, legend, text_width), Size(text_width, 0))
        super().__init__(Row(stage, text, gap=widgets.gap.width), size)

    def _text(self, slide: Slide, legend: Sequence[str], width: int) -> Widget:
        widgets = self._widgets

        def wrapped(text: str) -> str:
            return "\n".join(widgets.font.wrap(text, width))

        parts: list[Widget] = []
        if slide.mine_counter is not None:
            counter = self._host.mine_counter(slide.mine_counter)
            parts.append(Row(counter, widgets.label("mines not marked"), gap=widgets.gap.width))
        parts.append(widgets.label(wrapped(slide.page.text)))
        if legend:
            parts.append(widgets.label(wrapped("\n".join(legend)), heading=True))
        column = Column(*parts, gap=widgets.gap.height, align=Align.START)
        column.stretches = slide.game is not None
        return column

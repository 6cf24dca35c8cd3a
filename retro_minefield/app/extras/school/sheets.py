"""The two sheets of small pictures: the tutorial's four figures, and every pattern with its answer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from retro_minefield.app.fieldview import FieldViewState
from retro_minefield.plurals import amount
from retro_minefield.school.examples import examples
from retro_minefield.school.figures import FIGURES, Figure
from retro_minefield.school.slides import summary_of_example
from retro_minefield.screen.geometry import Box, Size
from retro_minefield.screen.widgetfactory import WidgetFactory
from retro_minefield.screen.widgets.base import Callback, Widget
from retro_minefield.screen.widgets.button import Button
from retro_minefield.screen.widgets.layout import Align, Column, MinimumSize, Row, Table

PictureMaker = Callable[[FieldViewState], Widget]
"""A function that draws a field with small squares, inside its frame."""

_FIGURE_GAP = Size(32, 6)
_CAPTION_GAP = 3
_LETTERS_IN_A_CAPTION = 15


class Thumbnail(Button):
    """A picture above its caption, which together act as a button."""

    def __init__(self, picture: Widget, caption: Widget, label: str, command: Callback) -> None:
        self._content = Column(picture, caption, gap=_CAPTION_GAP)
        super().__init__(self._content.size, command)
        self.children = [self._content]
        self.label = label

    def place(self, box: Box) -> None:
        super().place(box)
        self._content.place(box)


def figure_sheet(widgets: WidgetFactory[Any], draw: PictureMaker, choose: Callable[[Figure], object]) -> Widget:
    """Return the four figures in two rows. A click passes a figure to `choose`."""
    pictures = _equally_tall([draw(FieldViewState(figure.game())) for figure in FIGURES])
    thumbnails = [
        Thumbnail(picture, widgets.label(figure.caption), figure.caption, partial(choose, figure))
        for figure, picture in zip(FIGURES, pictures, strict=True)
    ]
    return Table([thumbnails[:2], thumbnails[2:]], (Align.CENTRE, Align.CENTRE), _FIGURE_GAP)


def pattern_rows(
    widgets: WidgetFactory[Any], draw: PictureMaker, choose: Callable[[str], object], width: int
) -> list[Widget]:
    """Return every pattern with its answer, in rows that fit the width. A click passes a pattern's code to `choose`."""
    gap = 2 * widgets.gap.width
    rows: list[list[Widget]] = [[]]
    for pattern in examples():
        thumbnail = _pattern_thumbnail(widgets, draw, pattern, partial(choose, pattern))
        if rows[-1] and Row(*rows[-1], thumbnail, gap=gap).size.width > width:
            rows.append([])
        rows[-1].append(thumbnail)
    return [Row(*row, gap=gap, align=Align.START) for row in rows]


def in_pages(rows: Sequence[Widget], height: int, gap: int) -> list[Widget]:
    """Stack the rows in as many columns as it takes for each column to fit the height."""
    pages: list[list[Widget]] = [[]]
    for row in rows:
        if pages[-1] and Column(*pages[-1], row, gap=gap).size.height > height:
            pages.append([])
        pages[-1].append(row)
    return [Column(*page, gap=gap) for page in pages]


def _pattern_thumbnail(widgets: WidgetFactory[Any], draw: PictureMaker, pattern: str, command: Callback) -> Thumbnail:
    _first, answer = summary_of_example(pattern)
    assert answer.game
    picture = draw(FieldViewState(answer.game, answer.page.highlights))
    title = examples()[pattern].title
    width = max(picture.size.width, widgets.font.width("n" * _LETTERS_IN_A_CAPTION))
    caption = title if answer.mine_counter is None else f"{title}: {amount(answer.mine_counter, 'mine')} left"
    lines = [widgets.label(line) for line in widgets.font.wrap(caption, width)]
    return Thumbnail(picture, Column(*lines, gap=1), title, command)


def _equally_tall(pictures: Sequence[Widget]) -> list[Widget]:
    """Pad the pictures to the height of the tallest, so that their captions line up."""
    height = max(picture.size.height for picture in pictures)
    return [MinimumSize(picture, Size(0, height)) for picture in pictures]

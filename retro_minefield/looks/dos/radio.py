"""The radio buttons of the DOS interface: in a framed column, or in a row."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from retro_minefield.looks.dos import style
from retro_minefield.looks.dos.controls import CHOICE_EXTRA_WIDTH, CHOICE_HEIGHT, symbol
from retro_minefield.looks.dos.style import BLACK, BLUE, DARK_GREY, GREY, WHITE
from retro_minefield.screen.canvas import Canvas
from retro_minefield.screen.geometry import Box, Margins, Point, Size
from retro_minefield.screen.widgets.base import Callback, nothing
from retro_minefield.screen.widgets.choice import Choice, ChoiceRow

T = TypeVar("T")

_GROUP_MARGINS = Margins(left=8, top=18, right=8, bottom=6)
_FEWEST_LETTERS = 12
_BUTTON_WIDTH = 14
_LABEL_OFFSET = Point(20, 3)
_GAP_IN_A_ROW = 8


class RadioGroup(Choice[T]):
    """A column of radio buttons in a titled frame."""

    stretches = True
    key_steps: ClassVar[Mapping[str, int]] = {"up": -1, "left": -1, "down": 1, "right": 1}

    def __init__(self, title: str, choices: Mapping[T, str], value: T, on_change: Callback = nothing) -> None:
        texts = [title, *choices.values(), "n" * _FEWEST_LETTERS]
        line_width = max(style.font().width(text) for text in texts) + CHOICE_EXTRA_WIDTH
        size = _GROUP_MARGINS.around(Size(line_width, CHOICE_HEIGHT * len(choices)))
        super().__init__(size, choices, value, on_change)
        self.title = title

    def box_of(self, value: T) -> Box:
        first_line = self.box.within(_GROUP_MARGINS)._replace(height=CHOICE_HEIGHT)
        index = list(self.choices).index(value)
        return first_line.moved(0, index * CHOICE_HEIGHT)

    def paint(self, canvas: Canvas) -> None:
        self._paint_frame(canvas)
        for value in self.choices:
            _paint_radio_button(canvas, self, value)

    def _paint_frame(self, canvas: Canvas) -> None:
        """Paint a groove around the group, with the title set into its top edge."""
        font = style.font()
        groove = self.box.within(Margins(left=0, top=7, right=1, bottom=1))
        canvas.outline(groove.moved(1, 1), WHITE)
        canvas.outline(groove, DARK_GREY)
        title_box = Box(self.box.x + 6, self.box.y, font.width(self.title) + 8, font.height)
        canvas.fill(title_box, GREY)
        canvas.text_centred(font, self.title, title_box, BLUE)


class DosRadioRow(ChoiceRow[T]):
    """Radio buttons side by side, without a frame."""

    def __init__(self, choices: Mapping[T, str], value: T) -> None:
        extra_width = CHOICE_EXTRA_WIDTH + _GAP_IN_A_ROW
        super().__init__(style.font(), choices, value, extra_width=extra_width, height=CHOICE_HEIGHT)

    def paint_choice(self, canvas: Canvas, value: T) -> None:
        _paint_radio_button(canvas, self, value)


def _paint_radio_button(canvas: Canvas, group: Choice[T], value: T) -> None:
    font = style.font()
    text = group.choices[value]
    line = group.box_of(value)
    is_chosen = value == group.value
    ink = BLACK if group.enabled else DARK_GREY
    dot_pen = BLACK if is_chosen and group.enabled else WHITE
    canvas.stamp_centred(symbol("radio", dot_pen), line._replace(width=_BUTTON_WIDTH))
    text_corner = line.moved(*_LABEL_OFFSET).origin
    canvas.text(font, text, text_corner, ink)
    if group.focused and is_chosen:
        around_text = Box(text_corner.x - 3, line.y + 1, font.width(text) + 6, line.height - 1)
        style.paint_focus_dots(canvas, around_text)
